"""These modules serve the lobby and the preferences."""
