"""Scripted phones, which play at a table with friends, and follow its events as the script does."""

import re
import socket
import threading
import time
from contextlib import suppress
from copy import copy
from http.client import HTTPException
from random import Random

from benchmarks.harness import Player

_VERSION = re.compile(r'data-version="(\d+)"')
_OWN_SEAT = re.compile(r'id="seat-(\d)"\s+data-mine[^>]*data-chips="([\d.]+)"')


class Phone(Player):
    @property
    def version(self):
        return int(_VERSION.search(self.page)[1])

    @property
    def is_waited_for(self):
        return 'class="banner yours"' in self.page

    def look(self):
        return self.request(self.address)

    def choose(self):
        """Choose a bet of one chip, or any legal move."""
        fields = {"move": self.generator.choice(self.legal_moves)}
        if fields["move"] == "deal":  # the button's id
            fields = {"move": "bet", f"bet-{_OWN_SEAT.search(self.page)[1]}": "1"}
        return fields

    def move(self, direct=True):
        return self.request(self.address, self.choose(), direct)

    def open_stream(self):
        """Yield the versions as they come."""
        connection = copy(self.connection)
        connection.sock, connection.timeout = None, None
        connection.request("GET", f"{self.address}/events", headers={"Cookie": self.cookie})
        self.stream_socket = connection.sock
        lines = connection.getresponse()
        assert lines.status == 200
        return (int(line[5:]) for line in lines if line.startswith(b"data:"))

    def close_stream(self):
        self.stream_socket.shutdown(socket.SHUT_RDWR)


def seat_phones(ports, seed=0, **options):
    """Seat one phone on each port, at a table that has begun. The first is the host."""
    host, *guests = (Phone(port, Random(10 * seed + n)) for n, port in enumerate(ports))
    host.request("/friends")
    host.request("/friends", {"move": "open", "player-1": "P0", "clock": "0"} | options)
    for number, guest in enumerate(guests, 1):
        guest.request(host.address)
        guest.request(host.address, {"move": "sit", "name": f"P{number}"})
    host.request(host.address, {"move": "start"})
    for guest in guests:
        guest.look()
    return [host, *guests]


class LiveTable:
    """Each phone fetches its page on an event, in a thread of its own."""

    def __init__(self, phones):
        self.phones, self.shown_at = phones, {}
        self.changed, self.locks = threading.Condition(), {p: threading.Lock() for p in phones}
        for phone in phones:
            threading.Thread(
                target=self._follow, args=(phone, phone.open_stream()), daemon=True
            ).start()

    def _follow(self, phone, versions):
        with suppress(OSError, HTTPException):
            for version in versions:
                with self.locks[phone]:
                    if version != phone.version:
                        phone.request(f"{phone.address}?since={phone.version}", direct=True)
                with self.changed:
                    self.shown_at[phone] = (phone.version, time.monotonic())
                    self.changed.notify_all()

    def move(self):
        """Move, and give the seconds until each other phone has the page that shows it."""
        mover = next(phone for phone in self.phones if phone.is_waited_for)
        others, start = [phone for phone in self.phones if phone is not mover], time.monotonic()
        with self.locks[mover]:
            mover.move()
        with self.changed:
            assert self.changed.wait_for(
                lambda: all(self.shown_at.get(p, (0,))[0] >= mover.version for p in others), 30
            )
            return [self.shown_at[phone][1] - start for phone in others]

    def close(self):
        for phone in self.phones:
            phone.close_stream()
