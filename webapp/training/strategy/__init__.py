"""The trainer, the test and the daily ten."""
