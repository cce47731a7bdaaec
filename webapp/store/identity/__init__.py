"""Devices and codes, and who owns what after a merge."""
