"""What a visitor has learned, and the results of the bet lab."""
