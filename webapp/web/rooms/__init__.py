"""Tables with friends, and matches."""
