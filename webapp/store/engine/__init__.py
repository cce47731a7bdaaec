"""These modules connect to SQLite or PostgreSQL, run transactions and migrate the schema."""
