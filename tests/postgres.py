"""Runs a real PostgreSQL in a temporary folder, on a free loopback port."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.programs import IS_ROOT, free_port, running


def _programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL is not installed: initdb was not found")
    return found[-1].parent


class Postgres:
    def __enter__(self):
        self.programs = _programs()
        self.folder = tempfile.mkdtemp(prefix="upcard-postgres-")
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if IS_ROOT else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self._run("initdb", "-U", "upcard", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def new_database(self, name, encoding="UTF8"):
        server = f"postgres://upcard@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return f"{server}/{name}"

    @contextmanager
    def frozen(self):
        first = psutil.Process(int(Path(self.folder, "data/postmaster.pid").read_text().split()[0]))
        first.suspend()
        others = first.children()
        for process in others:
            process.suspend()
        try:
            yield
        finally:
            for process in (*others, first):
                process.resume()

    @contextmanager
    def through_pgbouncer(self, address):
        """Run PgBouncer in transaction mode, with one server connection for all its clients."""
        port, settings = free_port(), Path(self.folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=upcard\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        with running(port, "pgbouncer", settings, user=self.user):
            yield address.replace(f":{self.port}/", f":{port}/")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)
