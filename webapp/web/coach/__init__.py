"""These modules serve the calculator and the strategy chart."""
