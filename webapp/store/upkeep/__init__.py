"""Backups, and the removal of what is old or deleted."""
