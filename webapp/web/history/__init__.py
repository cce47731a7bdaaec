"""These modules serve past rounds, statistics and the proof of fairness."""
