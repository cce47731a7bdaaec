"""Measure rooms: the delay from a tap to the other screens, idle streams, and a crowd.

Give `delay`, `idle` or `crowd` to run one part, and a number for another count of tables.
"""

import asyncio
import socket
import sys
import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks.crowd import out_of_step, play_tables
from benchmarks.harness import fresh_server
from benchmarks.phones import LiveTable, seat_phones
from tests.postgres import Postgres
from tests.visitor import KEY

TABLES = next((int(word) for word in sys.argv if word.isdigit()), 100)
SECONDS, STREAMS = 40, 1000


def report(name, delays):
    half, p99 = 1000 * median(delays), 1000 * quantiles(delays, n=100)[98]
    print(f"{name}: median {half:.0f} ms, p99 {p99:.0f} ms, over {len(delays):,} screens")


def one_table(name, ports):
    table, delays = LiveTable(seat_phones(ports)), []
    for _ in range(150):
        time.sleep(Random().uniform(0.05, 0.1))  # out of step with the watcher's tick
        delays += table.move()
    table.close()
    report(name, delays)


def delay(postgres):
    for name, settings in databases(postgres, "delay"):
        for workers in ("1", "2"):
            with fresh_server("--workers", workers, **settings) as server:
                one_table(f"{name}, {workers} worker(s)", [server.port] * 4)
    shared = {"UPCARD_DATABASE_URL": postgres.new_database("two"), "UPCARD_SECRET_KEY": KEY}
    with fresh_server(**shared) as first, fresh_server(**shared) as second:
        one_table("PostgreSQL, two servers", [first.port, second.port] * 2)


def open_streams(stack, port, addresses):
    for address in addresses:
        stream = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        stream.sendall(f"GET {address}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert stream.recv(4096).startswith(b"HTTP/1.1 200")


def idle(postgres):
    for name, settings in databases(postgres, "idle"):
        with fresh_server(**settings) as server, ExitStack() as stack:
            addresses = [seat_phones([server.port])[0].address for _ in range(STREAMS // 4)]
            process = psutil.Process(server.process.pid)
            threads, memory = process.num_threads(), process.memory_info().rss
            open_streams(stack, server.port, addresses * 4)
            time.sleep(3)
            share = process.cpu_percent(interval=30)
            print(
                f"{name}, {STREAMS:,} idle streams: {share:.1f}% of a core, "
                f"{process.num_threads() - threads} more thread(s), "
                f"{(process.memory_info().rss - memory) / 1e6:.0f} MB more"
            )


def crowd(postgres):
    """In the first run every table deals in the same second. The second is the steady state."""
    for name, settings in databases(postgres, "crowd"):
        for state, prepare in (("in step", lambda phones, _: phones), ("steady", out_of_step)):
            with fresh_server("--workers", "2", **settings) as server:
                seated = (seat_phones([server.port] * 4, seed) for seed in range(TABLES))
                tables = [prepare(phones, seed) for seed, phones in enumerate(seated)]
                workers = psutil.Process(server.process.pid).children()
                before, own = cpu_seconds(workers), time.process_time()
                runs = asyncio.run(play_tables(tables, server.port, SECONDS))
                delays = [delay for run in runs for tap in run for delay in tap]
                report(f"{name}, {TABLES} tables, {state}", delays)
                memory = max(worker.memory_info().rss for worker in workers) / 1e6
                cores = (cpu_seconds(workers) - before) / SECONDS
                print(
                    f"  cores needed: {cores:.2f} by the server, "
                    f"{(time.process_time() - own) / SECONDS:.2f} by the client; "
                    f"a worker holds {memory:.0f} MB"
                )
                assert server.logged() == "", server.logged()


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def databases(postgres, name):
    yield "SQLite", {}
    yield (
        "PostgreSQL",
        {"UPCARD_DATABASE_URL": postgres.new_database(name), "UPCARD_SECRET_KEY": KEY},
    )


if __name__ == "__main__":
    with Postgres() as database:
        parts = (delay, idle, crowd)
        for part in [each for each in parts if each.__name__ in sys.argv] or parts:
            part(database)
