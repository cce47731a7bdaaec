"""Makes the project's virtual environment, `.venv`, and runs things in it."""

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(module: str, *options: str, extras: str = "") -> None:
    """Install if need be, then become `python -m module` with these and this script's options."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Upcard needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    prepare(extras)
    command = [str(PYTHON), "-m", module, *options, *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def prepare(extras: str) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + f"{ROOT}{extras}".encode()).hexdigest()[:12]
    done = VENV / f"installed-{wanted}"
    if not _fits_this_python():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    if not done.exists():
        print("Installing into .venv; this happens once.", file=sys.stderr)
        _install(extras)
        done.touch()


def _fits_this_python() -> bool:
    """Say whether `.venv` was made for this Python, which an upgrade may have replaced."""
    settings = VENV / "pyvenv.cfg"
    if not (PYTHON.exists() and settings.exists()):
        return False
    made_for = re.search(r"(?m)^version(?:_info)? *= *(\d+)\.(\d+)", settings.read_text())
    return made_for is not None and tuple(map(int, made_for.groups())) == sys.version_info[:2]


def _install(extras: str) -> None:
    if not _succeeds("pip", "--version", quiet=True):  # uv makes one without it
        _succeeds("ensurepip", quiet=True)
    install = ("pip", "install", "-q", "--prefer-binary", "-e", f".{extras}")
    if _succeeds(*install, "--only-binary=:all:", "-c", "constraints.txt", quiet=True):
        return
    # A Python that is newer than the pins has no wheels for them.
    print("The pinned versions did not install; trying the newest.", file=sys.stderr)
    if not _succeeds(*install):
        sys.exit("The installation failed; pip says why above.")


def _succeeds(module: str, *arguments: str, quiet: bool = False) -> bool:
    command = [str(PYTHON), "-m", module, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0
