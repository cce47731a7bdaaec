"""Starts the site. It takes the options and commands of `upcard`."""

from bootstrap import run

run("webapp")
