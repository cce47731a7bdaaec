"""The games themselves: pure, immutable, and standard library only."""
