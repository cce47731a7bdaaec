"""This package teaches: it has the lessons, the strategy trainer and the counting school."""
