"""The planner for a night out, and the page on betting systems."""
