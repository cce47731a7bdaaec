"""Live tables: they join the model, the store and the coach, and know nothing of HTTP."""
