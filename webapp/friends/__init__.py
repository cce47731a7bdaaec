"""Tables with friends, and matches. In the code such a table is a room; see docs/friends.md."""
