"""Rated puzzles, and the sprint."""
