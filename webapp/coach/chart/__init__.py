"""The strategy chart and the house edge, for any rules."""
