"""The model holds the games themselves. It is pure and immutable, and needs no other package."""
