"""Runs other servers on loopback. A test skips if one is not installed."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def find_program(*names):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def wait_until(is_so, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := is_so()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(port, name, *arguments, **options):
    command = [find_program(name), *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet, **options) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield process
        finally:
            process.terminate()
