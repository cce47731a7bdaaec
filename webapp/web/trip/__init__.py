"""These modules serve the planner for a night out, and the page on betting systems."""
