"""These modules serve the lessons, the trainer, the test and the daily ten."""
