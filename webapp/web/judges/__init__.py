"""These modules serve the pages that rank typed hands."""
