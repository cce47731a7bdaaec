"""These modules back the database up, restore it, and remove what is old or deleted."""
