"""The benchmarks and the hosting tests share this server process and quick scripted player.

All traffic goes to 127.0.0.1, to a server that was started here.
"""

import gzip
import http.client
import io
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from urllib.parse import urlencode, urlsplit

import psutil
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

UPCARD = (sys.executable, "-m", "webapp")
_HIDDEN = re.compile(r'name="(csrf_token|step|token)"\s+value="([^"]*)"')
_ENABLED = re.compile(r'id="do-(\w+)"\s+class="move(?![^>]*\sdisabled)')
_CHIPS = re.compile(r'data-seat="\d"[^>]*data-chips="([\d.]+)"')


def environment(folder, **settings):
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("UPCARD_")}
    return inherited | {"UPCARD_DATA_DIR": str(folder)} | settings


class Server:
    def __init__(self, folder, *options, command=UPCARD, port=0, **settings):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "--port", str(port), *options],
            env=environment(folder, **settings),
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
            start_new_session=True,
        )
        first_line = self.process.stdout.readline()
        if "http://" not in first_line:
            raise RuntimeError(f"The server did not start: {self.logged()}")
        self.url = first_line.split()[-1]
        self.port = urlsplit(self.url).port

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def kill(self):
        """Send SIGKILL to the server and its workers."""
        if self.process.returncode is None:
            if os.name == "posix":
                with suppress(ProcessLookupError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.log.close()


@contextmanager
def fresh_server(*options, **settings):
    with tempfile.TemporaryDirectory() as folder, Server(folder, *options, **settings) as server:
        yield server


def wait_until_idle(server):
    """Wait for a server to finish warming up, and any jobs."""
    process = psutil.Process(server.process.pid)
    while process.cpu_percent(0.25) > 15:
        pass


class Player:
    """A player has two seats at blackjack, over one kept-alive connection."""

    def __init__(self, port, generator, timeout=30):
        self.generator, self.timeout, self.cookie, self.page = generator, timeout, "", ""
        self.connect(port)

    def connect(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=self.timeout)

    def request(self, path, fields=None, direct=False):
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        headers |= {"X-Upcard-Page": "1"} if direct else {}
        body = fields and urlencode(dict(_HIDDEN.findall(self.page)) | fields).encode()
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self._send(path, body, headers)

    def upload(self, path, file, **fields):
        parts = dict(_HIDDEN.findall(self.page)) | fields
        boundary, body = encode_multipart(parts | {"file": FileStorage(io.BytesIO(file), "file")})
        kind = f"multipart/form-data; boundary={boundary}"
        return self._send(path, body, {"Cookie": self.cookie, "Content-Type": kind})

    def _send(self, path, body, headers):
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        data = response.read()
        is_packed = response.getheader("Content-Encoding") == "gzip"
        text = (gzip.decompress(data) if is_packed else data).decode("utf-8-sig")
        self.cookie = (response.getheader("Set-Cookie") or self.cookie).partition(";")[0]
        if response.status == 303:
            self.address = response.getheader("Location").partition("?")[0]
            return self.request(response.getheader("Location"))
        if response.status == 204:  # unchanged
            return self.page
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
        self.page = text
        return text

    def sit_down(self, coach):
        self.request("/preferences")
        self.request("/preferences", {"coach": coach})
        self.request("/blackjack/setup")
        self.request("/blackjack/setup", {"player-1": "Ann", "player-2": "Bo"})
        return self

    @property
    def legal_moves(self):
        return _ENABLED.findall(self.page)

    def move(self, direct=True):
        """Make one legal move, mostly a stand or a hit, and fetch the page after it."""
        legal = self.legal_moves
        weights = [{"stand": 6, "hit": 4}.get(move, 1) for move in legal]
        fields = {"move": self.generator.choices(legal, weights)[0]}
        if fields["move"] == "deal":
            fields |= {"bet-1": "1", "bet-2": "1"}
            for seat, chips in enumerate(_CHIPS.findall(self.page), 1):
                if float(chips) < 1:
                    fields = {"move": "rebuy", "seat": seat}
        return self.request("/blackjack", fields, direct)
