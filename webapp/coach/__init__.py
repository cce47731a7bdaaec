"""The exact coach. It sees cards, rules and views, never a shoe. The method is in docs/coach.md.

Cards here are their points, 1 (ace) to 10. `spot` and `count` load without NumPy.
"""
