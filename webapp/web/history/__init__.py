"""Past rounds, statistics and the proof of fairness."""
