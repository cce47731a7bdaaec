"""The exact coach. It sees cards, rules and views, never a shoe. The method is in docs/coach.md.

Cards here are their points, 1 (ace) to 10. `spot`, `count` and `verdict` load without NumPy.
"""

# Stored with every grade and edge. Raise it when any could come out differently: they are rebuilt.
ENGINE_VERSION = 1
