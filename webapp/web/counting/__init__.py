"""These modules serve the counting school, the index plays and the bet lab."""
