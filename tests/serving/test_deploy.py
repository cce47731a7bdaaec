"""Run the files in docs/deploy, as far as they can run with no systemd or Docker."""

import configparser
import json
import os
import shlex
import shutil
import ssl
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from benchmarks.harness import Player, Server, environment
from benchmarks.importing import bring, history
from benchmarks.phones import Phone
from tests.programs import IS_ROOT, find_program, free_port, is_listening, running, wait_until
from tests.serving.test_nginx import Browser

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "docs/deploy"
UNITS = ("upcard.service", "upcard-backup.service", "upcard-backup.timer")


@pytest.fixture
def units(tmp_path):
    """Copy the units, with this environment and a scratch folder in place of the machine's."""
    for name in UNITS:
        text = (DEPLOY / name).read_text().replace("/opt/upcard", sys.prefix)
        (tmp_path / name).write_text(text.replace("/var/lib", str(tmp_path)))
    return tmp_path


def service(file):
    """Give a unit's command and its settings."""
    unit = configparser.ConfigParser()
    unit.read(file)
    settings = dict(pair.split("=") for pair in unit["Service"]["Environment"].split())
    return shlex.split(unit["Service"]["ExecStart"].replace("$$", "$")), settings


def test_systemd_finds_no_fault_in_the_units_and_little_exposed(units):
    analyze = find_program("systemd-analyze")
    files = [units / name for name in UNITS]
    verified = subprocess.run([analyze, "verify", *files], capture_output=True, text=True)
    assert (verified.returncode, "upcard" in verified.stderr) == (0, False), verified.stderr
    for file in files[:2]:
        rate = [analyze, "security", "--offline=true", "--threshold=25", file]  # in tenths
        assert subprocess.run(rate, capture_output=True).returncode == 0


def test_friends_play_through_caddy_behind_a_password_and_are_backed_up(units):
    (program, *arguments), settings = service(units / "upcard.service")
    port, authority = free_port(), units / "caddy/pki/authorities/local/root.crt"
    settings["UPCARD_PASSWORD"] = "open sesame"
    with Server(None, command=[program, *arguments[:1]], **settings) as server:
        # Caddy issues this certificate itself, and neither it nor its own API leaves loopback.
        options = "admin off\n local_certs\n skip_install_trust\n auto_https disable_redirects"
        site = (DEPLOY / "Caddyfile").read_text().replace(":8000", f":{server.port}")
        site = site.replace("cards.example {", f"127.0.0.1:{port} {{\n bind 127.0.0.1")
        (units / "Caddyfile").write_text(f"{{\n {options}\n}}\n{site}")
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(units))
        with running(port, "caddy", "run", cwd=units, env=os.environ | folders):
            wait_until(lambda: list(units.glob("caddy/certificates/*/*/*.crt")))
            ann, bo = (let_in(port, authority) for _ in range(2))
            play_a_round(ann, bo)
            bring(bo, history(1500, "moved", days_ago=1))
            assert len(json.loads(bo.request("/history.json"))["rounds"]) == 1501
        command, settings = service(units / "upcard-backup.service")
        (units / "upcard-backups").mkdir()
        subprocess.run(command, env=environment(None, **settings), check=True)
        assert len(list(units.glob("upcard-backups/???.zip"))) == 1 and server.logged() == ""


def let_in(port, authority):
    phone, trust = Phone(0, Random(1)), ssl.create_default_context(cafile=authority)
    phone.connection = Browser("127.0.0.1", port, context=trust, timeout=30)
    phone.request("/password")
    phone.request("/password", {"password": "open sesame"})
    return phone


def play_a_round(ann, bo):
    ann.request("/friends")
    ann.request("/friends", {"move": "open", "player-1": "Ann", "clock": "0"})
    assert f"https://127.0.0.1:{ann.connection.port}{ann.address}" in ann.page
    bo.request(ann.address)
    bo.request(ann.address, {"move": "sit", "name": "Bo"})
    versions = bo.open_stream()
    bo.stream_socket.settimeout(10)
    next(versions)
    ann.request(ann.address, {"move": "start"})
    while "data-outcome" not in ann.page:
        assert next(versions) == max(ann.version, bo.version)
        ann.look(), bo.look()
        (ann if ann.is_waited_for else bo).move()
        ann.look()
    bo.close_stream()


def test_the_dockerfiles_commands_work_in_a_clean_folder(tmp_path):
    source, data, port = tmp_path / "source", tmp_path / "data", free_port()
    source.mkdir()
    for name in (DEPLOY / "Dockerfile.dockerignore").read_text().split("\n!")[1:]:
        kept = ROOT / name.strip()
        (shutil.copytree if kept.is_dir() else shutil.copy)(kept, source / kept.name)
    text = (DEPLOY / "Dockerfile").read_text().replace("/opt/source", str(source))
    text = (
        text.replace("/data", str(data)).replace("0.0.0.0", "127.0.0.1").replace("8000", str(port))
    )
    steps = [line.split(" ", 1) for line in text.splitlines()]
    image = dict(steps)
    settings = dict(setting.split("=") for setting in image["ENV"].split())
    user = image["USER"].split(":")[0]
    assert int(user) > 0 and settings["UPCARD_DATA_DIR"] == image["VOLUME"]
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "python"], check=True)
    env = environment(data, PATH=f"{tmp_path}/python/bin:{os.environ['PATH']}") | settings
    for kind, command in steps:
        if kind == "RUN":
            mine = command.replace(f"-o {user} -g {user}", "") if not IS_ROOT else command
            subprocess.run(mine, shell=True, env=env, check=True, capture_output=True)
    check = json.loads(image["HEALTHCHECK"].removeprefix("CMD "))
    assert subprocess.run(check, env=env, capture_output=True).returncode == 1
    with subprocess.Popen(json.loads(image["CMD"]), env=env, cwd="/") as site:
        try:
            wait_until(lambda: is_listening(port))
            assert subprocess.run(check, env=env).returncode == 0
            assert "data-seat" in Player(port, None).request("/blackjack")
        finally:
            site.terminate()
    assert site.returncode == 0 and (data / "secret_key").exists()
