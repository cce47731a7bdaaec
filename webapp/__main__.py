"""`python -m webapp` is the `upcard` command."""

from webapp.cli import main

main(prog_name="upcard")
