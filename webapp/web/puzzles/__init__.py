"""Puzzles: rated ones, the sprint and the daily ten."""
