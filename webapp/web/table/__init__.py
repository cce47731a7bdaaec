"""These modules serve a visitor's own table, and present any table for its template."""
