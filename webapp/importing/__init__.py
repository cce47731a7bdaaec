"""Reading an exported history back in. See docs/moving.md."""

LARGEST_FILE = 128 * 1024 * 1024
MOST_ROUNDS = 100_000  # with rebuys
