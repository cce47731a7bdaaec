"""Live tables, which join the model, the store and the coach, and know no HTTP."""
