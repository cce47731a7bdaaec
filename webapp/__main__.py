"""This module makes `python -m webapp` the same as the `upcard` command."""

from webapp.cli import main

main(prog_name="upcard")
