"""The duel: opening one, its table, its review, and any position."""
