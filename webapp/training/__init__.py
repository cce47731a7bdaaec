"""Lessons, the trainer, the test and the daily ten. NumPy loads when a chart is first needed."""
