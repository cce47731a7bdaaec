"""The exact value of each move, for any cards. See docs/coach.md."""
