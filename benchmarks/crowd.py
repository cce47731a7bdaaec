"""Play many tables with friends at once, from one thread so that the client costs little."""

import asyncio
import gzip
import re
import time
from random import Random
from urllib.parse import urlencode

_SIGNED = re.compile(r'name="(csrf_token|step)"\s+value="([^"]*)"')


class AsyncPhone:
    """This takes over a seated `Phone`, and keeps its page up to date as the site's script does."""

    def __init__(self, phone, port):
        self.phone, self.port, self.busy = phone, port, asyncio.Lock()
        self.news, self.shown = asyncio.Event(), (phone.version, 0.0)
        phone.connection.close()

    async def connect(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        events, self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        self.stream.write(self._head("GET", f"{self.phone.address}/events"))
        self.following = asyncio.create_task(self._follow(events))

    async def move(self):
        fields = dict(_SIGNED.findall(self.phone.page)) | self.phone.choose()
        async with self.busy:
            await self._request("POST", self.phone.address, urlencode(fields).encode())

    async def seen(self, version):
        """Give the time at which the phone first had this version."""
        while self.shown[0] < version:
            self.news.clear()
            await self.news.wait()
        return self.shown[1]

    async def _follow(self, events):
        async for line in events:
            if line.startswith(b"data:"):
                async with self.busy:
                    if int(line[5:]) > self.phone.version:
                        await self._request("GET", f"{self.phone.address}?since=0")

    async def _request(self, method, path, body=b""):
        self.writer.write(self._head(method, path, len(body)) + body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        page = await self.reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        self.phone.page = gzip.decompress(page).decode()
        self.shown = (self.phone.version, time.monotonic())
        self.news.set()

    def _head(self, method, path, length=0):
        return (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.phone.cookie}\r\n"
            "X-Upcard-Page: 1\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {length}\r\n\r\n"
        ).encode()


async def _play(phones, begins, taps):
    delays = []
    for tap in range(taps):
        await asyncio.sleep(begins + 2 * tap - time.monotonic())
        mover = next(each for each in phones if each.phone.is_waited_for)
        start = time.monotonic()
        await mover.move()
        others = (each for each in phones if each is not mover)
        delays.append([await each.seen(mover.phone.version) - start for each in others])
    return delays


async def play_tables(tables, port, seconds):
    """Move each table every 2 s. Give, by table and by tap, the delay to each other screen."""
    seated = [[AsyncPhone(phone, port) for phone in table] for table in tables]
    for phone in (phone for table in seated for phone in table):
        await phone.connect()
    start = time.monotonic() + 1
    begins = (start + 2 * place / len(seated) for place in range(len(seated)))
    async with asyncio.timeout(5 * seconds):
        return await asyncio.gather(
            *(_play(table, at, seconds // 2) for table, at in zip(seated, begins, strict=True))
        )


def out_of_step(phones, seed):
    """Play a table some way into a round, since real tables do not all deal in the same second."""
    for _ in range(Random(seed).randrange(10)):
        next(phone for phone in phones if phone.is_waited_for).move()
        for phone in phones:
            phone.look()
    return phones
