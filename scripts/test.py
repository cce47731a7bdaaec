"""Runs the tests. It takes the options of `pytest`, and `--slow` for all of them."""

import os

from bootstrap import ROOT, run

os.chdir(ROOT)
# One more than there are cores, since many tests wait for a browser or a server.
workers = min((os.cpu_count() or 1) + 1, 5)
run("pytest", f"--numprocesses={workers}", "--dist=worksteal", extras="[test]")
