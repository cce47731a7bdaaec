"""The calculator, the strategy chart, and the cost of rules and side bets."""
