"""These modules back the database up, and remove what is old or deleted."""
