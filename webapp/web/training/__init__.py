"""The lessons, the trainer, the test and the daily ten."""
