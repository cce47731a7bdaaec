"""The coach works out exact values. It sees cards, rules and views, but never a shoe.

The method is in docs/coach.md. A card here is its points, from 1 (ace) to 10.
"""

# This is stored with every grade and edge. Raise it when any of them could come out differently,
# and they are rebuilt.
ENGINE_VERSION = 2
