"""These modules serve the pages that link a visitor's devices."""
