"""Run `upcard backup` and `upcard restore`, as a host would."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from tests.visitor import Visitor, strict_app
from webapp.cli import main
from webapp.config import ConfigError, read_settings
from webapp.store import StoreError
from webapp.store.engine import running
from webapp.store.upkeep.backup import read_only_address

RELEASES = sorted((Path(__file__).parents[2] / "fixtures").glob("release-*"))


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("UPCARD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UPCARD_DATA_DIR", str(tmp_path / "site" / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "site" / "data"


def upcard(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def visit(visitor=None, rounds=0):
    """Start the site, play some rounds, and stop it. The visitor is left at the history."""
    app = strict_app(read_settings())
    visitor = visitor.going_to(app) if visitor else Visitor(app)
    visitor.open("/high-low")
    visitor.play("deal " * rounds)
    visitor.played = len(visitor.rounds())
    visitor.store.close()
    return visitor


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.stat().st_size}


def test_a_site_that_lost_its_folder_carries_on_with_the_old_cookie(data):
    visitor = visit(rounds=3)
    assert "holds the secret key" in upcard("backup --complete all.zip").output
    shutil.rmtree(data.parent)
    assert upcard("restore all.zip").output.count(
        "and its secret key.\nHistories that were deleted"
    )
    assert visit(visitor, rounds=1).played == 4
    for file in (Path("all.zip"), data / "secret_key", data / "upcard.sqlite3"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_keys_from_the_environment_come_along_with_the_older_ones(data, monkeypatch):
    monkeypatch.setenv("UPCARD_SECRET_KEY", "old " * 10)
    early = visit(rounds=1)
    monkeypatch.setenv("UPCARD_OLD_SECRET_KEYS", "old " * 10)
    monkeypatch.setenv("UPCARD_SECRET_KEY", "new " * 10)
    late = visit(rounds=2)
    upcard("backup --complete all.zip")
    shutil.rmtree(data)
    monkeypatch.delenv("UPCARD_OLD_SECRET_KEYS")
    monkeypatch.setenv("UPCARD_SECRET_KEY", "odd " * 10)
    assert "Unset it" in upcard("restore all.zip").output
    monkeypatch.delenv("UPCARD_SECRET_KEY")
    assert (visit(early).played, visit(late).played) == (1, 2)


@pytest.mark.parametrize("kind", ["", "--complete"])
def test_what_is_replaced_is_kept_and_can_be_restored_in_turn(data, kind):
    visitor = visit(rounds=1)
    upcard(f"backup {kind} copy")
    visit(visitor, rounds=2)
    said = upcard("restore copy").output
    [kept] = data.glob("replaced-*")
    assert str(kept) in said and "cookie" not in said and visit(visitor).played == 1
    assert (kept / "secret_key").exists() == bool(kind)
    upcard(f"restore {kept}/upcard.sqlite3")
    assert visit(visitor).played == 3


def test_a_database_that_was_copied_with_its_log_loses_no_move(data):
    visitor = Visitor(strict_app(read_settings()))
    visitor.open("/high-low")
    visitor.play("deal deal")
    shutil.copytree(data, "crashed")
    visitor.store.close()
    upcard("restore crashed/upcard.sqlite3")
    assert visit(visitor).played == 2


def test_a_plain_backup_on_a_new_machine_asks_for_its_key(data):
    visit(rounds=1)
    upcard("backup copy")
    shutil.rmtree(data)
    assert "secret key is not here" in upcard("restore copy").output
    assert not (data / "secret_key").exists()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_backup_of_any_release_takes_the_place_of_a_damaged_database(data, release):
    data.mkdir(parents=True)
    (data / "upcard.sqlite3").write_bytes(b"damaged " * 1000)
    assert upcard(f"restore {release}/upcard.sqlite3").exit_code == 0
    assert visit(rounds=1).played == 1


def test_it_refuses_while_the_site_runs_even_if_that_is_idle(data):
    visit(rounds=1)
    upcard("backup --complete all.zip")
    with closing(strict_app(read_settings()).extensions["upcard"].store) as store:
        store.disconnect()
        result = upcard("restore all.zip")
    assert (result.exit_code, "is running" in result.output) == (1, True)
    assert not list(data.glob("replaced-*"))


def test_the_site_does_not_start_in_the_middle_of_a_restore(data):
    visit()
    with (
        running.while_stopped(data / "upcard.sqlite3"),
        pytest.raises(StoreError, match="restored"),
    ):
        strict_app(read_settings())


def test_a_file_that_is_no_good_backup_changes_nothing(data):
    visit(rounds=1)
    upcard("backup --complete all.zip")
    upcard("backup plain")
    whole, plain = Path("all.zip").read_bytes(), Path("plain").read_bytes()
    Path("short.zip").write_bytes(whole[:-300])
    Path("flipped.zip").write_bytes(whole[:900] + bytes([whole[900] ^ 255]) + whole[901:])
    Path("short").write_bytes(plain[:20_000])
    Path("empty").touch()
    with ZipFile("other.zip", "w") as other:
        other.writestr("photo.jpg", "")
    with closing(sqlite3.connect("plain")) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = files_in(data)
    for name, cause in {
        **dict.fromkeys(("short.zip", "flipped.zip", "short"), "damaged or cut off"),
        **dict.fromkeys(("empty", "other.zip", RELEASES[0] / "history.json"), "not a backup"),
        "plain": "newer version",
        "missing": "No such file",
        data / "upcard.sqlite3": "live database",
    }.items():
        result = upcard(f"restore {name}")
        assert (result.exit_code, cause in result.output) == (1, True), result.output
    assert files_in(data) == before


def test_a_complete_backup_needs_the_right_key_and_replaces_no_better_one(data):
    visit(rounds=1)
    upcard("backup --complete all.zip")
    good = Path("all.zip").read_bytes()
    (data / "secret_key").write_text("another key")
    assert "does not match" in upcard("backup --complete all.zip").output
    (data / "secret_key").unlink()
    assert "Cannot read the secret key" in upcard("backup --complete all.zip").output
    shutil.rmtree(data)
    visit(rounds=2)
    assert "left as it is" in upcard("backup --complete all.zip").output
    assert Path("all.zip").read_bytes() == good


def test_only_a_backup_of_the_same_site_and_kind_is_replaced(data, monkeypatch):
    visit(rounds=1)
    upcard("backup --complete all.zip"), upcard("backup plain")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("UPCARD_DATA_DIR", "elsewhere")
        visit()
        upcard("backup theirs")
    Path("notes.txt").write_text("Buy milk.")
    Path("short.zip").write_bytes(Path("all.zip").read_bytes()[:-300])
    shutil.copy(RELEASES[0] / "upcard.sqlite3", "first")
    for arguments, cause in {
        "all.zip": "only with --complete",
        "--complete plain": "a plain backup",
        **dict.fromkeys(("theirs", "first", "elsewhere/upcard.sqlite3"), "another site"),
        **dict.fromkeys(
            ("notes.txt", "--complete short.zip", f"{data}/secret_key"), "not a backup"
        ),
    }.items():
        before = (target := Path(arguments.split()[-1])).read_bytes()
        result = upcard(f"backup {arguments}")
        assert (result.exit_code, cause in result.output) == (1, True), result.output
        assert target.read_bytes() == before
    Path("empty").touch()
    for arguments in ("--complete all.zip", "plain", "empty"):
        assert upcard(f"backup {arguments}").exit_code == 0


def test_the_daily_backups_go_on_after_a_restore(data):
    visitor = visit(rounds=1)
    upcard("backup --complete Mon.zip")
    visit(visitor, rounds=5)
    upcard("backup --complete Tue.zip")
    upcard("restore Mon.zip")
    visit(visitor, rounds=1)
    assert upcard("backup --complete Tue.zip").exit_code == 0


@pytest.mark.parametrize("folder", ["backup/", "a/b/", "backup\\"])
def test_a_backup_that_was_unpacked_and_zipped_again_in_a_folder(data, folder):
    visitor = visit(rounds=2)
    upcard("backup --complete all.zip")
    shutil.rmtree(data)
    with ZipFile("all.zip") as first, ZipFile("again.zip", "w") as again:
        for name in first.namelist():
            again.writestr(folder + name, first.read(name))
            again.writestr(f"__MACOSX/{folder}._{name}", "")
    assert upcard("restore again.zip").exit_code == 0 and visit(visitor).played == 2


def test_a_network_path_names_no_host():
    address = urlsplit(read_only_address(PureWindowsPath(r"\\nas\share\up card?.sqlite3")))
    assert (address.netloc, unquote(address.path)) == ("", r"\\nas\share\up card?.sqlite3")


@pytest.mark.parametrize("private_since", ["before the backup", "after it"])
def test_a_private_site_stays_closed_until_its_host_says(data, monkeypatch, private_since):
    def start():
        strict_app(read_settings()).extensions["upcard"].store.close()

    start()
    upcard("backup --complete early.zip")
    with monkeypatch.context() as private:
        private.setenv("UPCARD_PASSWORD", "sesame")
        start()
        upcard("backup --complete late.zip")
    backup = "early.zip" if private_since == "after it" else "late.zip"
    if backup == "late.zip":
        shutil.rmtree(data)
    assert "had a password" in upcard(f"restore {backup}").output
    for _ in range(2):
        with pytest.raises(ConfigError, match="upcard no-password"):
            start()
    upcard("no-password")
    assert visit(rounds=1).played == 1
    upcard("restore late.zip")
    with monkeypatch.context() as private:
        private.setenv("UPCARD_PASSWORD", "sesame")
        start()
    start()  # taking the password away from a running site is the host's own word


def test_postgresql_is_left_to_its_own_tools(monkeypatch):
    monkeypatch.setenv("UPCARD_DATABASE_URL", "postgresql:///upcard")
    assert "pg_restore" in upcard("restore copy").output
