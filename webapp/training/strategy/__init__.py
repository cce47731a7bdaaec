"""These modules teach the strategy chart through the trainer, the test and the daily ten."""
