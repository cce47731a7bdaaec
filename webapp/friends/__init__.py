"""This package runs tables with friends, which the code calls rooms. See docs/friends.md."""
