"""Alembic's scripts.

A file in `versions` starts with its four-digit revision.
"""
