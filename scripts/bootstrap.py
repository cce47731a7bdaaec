"""Makes the project's virtual environment, `.venv`, and runs things in it."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(module: str, extras: str = "") -> None:
    """Install if need be, then become `python -m module` with this script's options."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Upcard needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = (
        VENV / f"installed-{hashlib.sha256(recipe + f'{ROOT}{extras}'.encode()).hexdigest()[:12]}"
    )
    if not (done.exists() and PYTHON.exists()):
        print("Installing into .venv; this happens once.", file=sys.stderr)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        install = ["-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".{extras}"]
        if subprocess.call([str(PYTHON), *install], cwd=ROOT):
            sys.exit("The installation failed; pip says why above.")
        done.touch()
    command = [str(PYTHON), "-m", module, *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
