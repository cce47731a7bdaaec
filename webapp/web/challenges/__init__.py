"""Challenges: opening one, its board, an entrant's table, and its hands."""
