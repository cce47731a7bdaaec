"""Challenges: the same hands for everyone who has the link."""
