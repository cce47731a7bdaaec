"""A visitor's own table, and the presenters of any table."""
