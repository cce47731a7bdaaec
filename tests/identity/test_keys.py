import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.visitor import KEY, Visitor
from webapp import create_app
from webapp.cli import main
from webapp.config import read_settings

OTHER_KEY = "another key, as long as the first one"
RELEASE_1 = Path(__file__).parents[1] / "fixtures/release-1.0"


@pytest.fixture
def start(tmp_path, caplog):
    """Give a function that starts the site, lets a player in, and returns what was logged."""

    def start_with(**settings):
        caplog.clear()
        app = create_app(read_settings({"UPCARD_DATA_DIR": str(tmp_path)} | settings))
        Visitor(app).open("/blackjack")
        app.extensions["upcard"].store.close()
        return caplog.text

    return start_with


def test_a_wrong_or_missing_key_is_said_at_every_start_until_it_is_back(start, tmp_path):
    assert start() == ""
    key = (tmp_path / "secret_key").read_text()
    assert "does not match this database" in start(UPCARD_SECRET_KEY=OTHER_KEY)
    (tmp_path / "secret_key").unlink()
    for _ in range(2):
        said = start()
        assert "put the right key back" in said
        assert key not in said
    assert start(UPCARD_SECRET_KEY=key) == ""


def test_after_a_rotation_the_database_knows_the_new_key(start):
    start(UPCARD_SECRET_KEY=KEY)
    assert start(UPCARD_SECRET_KEY=OTHER_KEY, UPCARD_OLD_SECRET_KEYS=KEY) == ""
    assert start(UPCARD_SECRET_KEY=OTHER_KEY) == ""


def test_a_database_without_players_takes_any_key(make_app, caplog):
    make_app()
    make_app(secret_key=OTHER_KEY)
    assert caplog.text == ""


def test_a_key_that_is_gone_for_good_can_be_replaced(start, tmp_path):
    start(UPCARD_SECRET_KEY=KEY)
    assert "upcard adopt-key" in start()
    result = CliRunner().invoke(main, ["adopt-key"], env={"UPCARD_DATA_DIR": str(tmp_path)})
    assert (result.exit_code, start()) == (0, "")


def test_release_1s_database_without_its_key_file_is_said_too(start, tmp_path):
    shutil.copy(RELEASE_1 / "upcard.sqlite3", tmp_path)
    assert "does not match" in start()
    assert start(UPCARD_SECRET_KEY=KEY) == ""


def test_a_short_key_is_warned_of(start):
    said = start(UPCARD_SECRET_KEY="hunter2")
    assert ("too short" in said, "hunter2" in said) == (True, False)
