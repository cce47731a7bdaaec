"""The lessons, the strategy trainer and the counting school."""
