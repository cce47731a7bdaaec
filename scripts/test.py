"""Runs the tests. It takes the options of `pytest`."""

import os

from bootstrap import ROOT, run

os.chdir(ROOT)
run("pytest", extras="[test]")
