"""What the project declares, how it installs, and who may name a game."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from scripts import bootstrap
from webapp.model.games import GAMES

ROOT = Path(__file__).parents[1]


def nodes(*patterns):
    for pattern in patterns:
        files = list(ROOT.glob(pattern))
        assert files, pattern
        for file in files:
            yield from ((file, node) for node in ast.walk(ast.parse(file.read_text())))


def test_every_package_that_is_imported_is_declared():
    imported = set()
    for _, node in nodes("webapp/**/*.py"):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module.partition(".")[0])
    imported -= {*sys.stdlib_module_names, "webapp", "typing_extensions"}  # the last, by mypy only
    needed = {packages_distributions()[name][0].lower() for name in imported}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert "flask" in needed
    assert needed <= {re.match(r"[\w-]+", line)[0] for line in declared}


def test_shared_code_never_asks_a_games_name():
    shared = [f"webapp/{folder}/**/*.py" for folder in ("tables", "friends", "history", "store")]
    shared += [f"webapp/web/{folder}/*.py" for folder in ("table", "rooms", "history")]
    for file, node in nodes(*shared):
        if "migrations" in file.parts:  # each is about the games of its day
            continue
        if isinstance(node, ast.ImportFrom) and node.module.startswith("webapp.model.games"):
            assert node.module == "webapp.model.games", file
            assert all(alias.name.isupper() for alias in node.names), file
        is_a_name = isinstance(node, ast.Constant) and node.value in list(GAMES)
        has_results = file.name in ("filters_form.py", "kinds.py")  # "blackjack" is one of those
        assert not is_a_name or has_results, file


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """Make a `.venv` as the start script does, with its calls to pip recorded and not made."""
    calls = []

    def succeeds(*command, quiet=False):
        calls.append(command)
        return "install" not in command or "constraints.txt" not in command

    create = bootstrap.venv.create
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "bin/python")
    monkeypatch.setattr(bootstrap, "_succeeds", succeeds)
    monkeypatch.setattr(
        bootstrap.venv, "create", lambda folder, **how: create(folder, **how | {"with_pip": False})
    )
    bootstrap.prepare("")
    return calls


def test_pins_that_have_no_wheel_give_way_to_the_newest(environment):
    pinned, newest = (call for call in environment if "install" in call)
    assert ("constraints.txt" in pinned, "constraints.txt" in newest) == (True, False)


def test_the_environment_is_made_again_after_python_is_upgraded(environment, tmp_path):
    environment.clear()
    bootstrap.prepare("")
    assert environment == []
    (tmp_path / "pyvenv.cfg").write_text("version = 3.10.4\n")
    (tmp_path / "for-the-old-python").touch()
    bootstrap.prepare("")
    assert any("install" in call for call in environment)
    assert not (tmp_path / "for-the-old-python").exists()


def test_the_styles_need_nothing_newer_than_the_browsers_that_are_named():
    too_new = r"\bsafe \w|overflow[\w-]*: clip|[\d.]cq[whib]|@container|color-mix|subgrid"
    for file in ROOT.glob("static/css/**/*.css"):
        styles = re.sub(r"/\*.*?\*/", "", file.read_text(), flags=re.DOTALL)
        assert not re.search(too_new, styles), file
        assert styles.count(" user-select:") == styles.count("-webkit-user-select:"), file


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads as Linux lists them")
@pytest.mark.parametrize("module", ["webapp.app", "webapp.serving", "webapp.coach.judge"])
def test_numpy_starts_no_threads_of_its_own(module):
    script = f"import {module}, numpy, os; print(len(os.listdir('/proc/self/task')))"
    clean = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=clean).strip() == b"1"


def test_imports_stand_at_the_top_of_their_files():
    functions = [each for each in nodes("webapp/**/*.py") if isinstance(each[1], ast.FunctionDef)]
    lazy = {
        file.relative_to(ROOT).as_posix()
        for file, function in functions
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    assert lazy == {"webapp/cli.py", "webapp/__init__.py"}
