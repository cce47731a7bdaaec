"""Runs the tests. It takes the options of `pytest`, and `--slow` for all of them."""

import os

from bootstrap import ROOT, run

os.chdir(ROOT)
run("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", extras="[test]")
