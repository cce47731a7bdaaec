"""Tables with friends, which the code calls rooms. See docs/friends.md."""
