"""These modules store devices and codes, and who owns what after a merge."""
