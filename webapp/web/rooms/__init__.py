"""These modules serve tables with friends, and matches."""
