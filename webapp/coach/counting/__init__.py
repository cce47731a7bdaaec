"""Counts, ramps and index plays. See docs/counting.md."""
