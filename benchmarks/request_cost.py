"""Measure the CPU per request of `upcard serve`, in turns with a bare Flask route."""

import re
import sys
import time
from collections import defaultdict
from functools import partial
from random import Random
from statistics import median

import psutil

from benchmarks.harness import Player, fresh_server
from tests.browser.student import chart_move

TURNS, REQUESTS = 21, 400
QUESTION = re.compile(r'data-question data-row="(.*?)" data-up="(.)"')


def serve_bare():
    from flask import Flask, render_template, session
    from jinja2 import DictLoader
    from waitress import create_server

    bare = Flask("bare")
    bare.secret_key = "for this run only"
    bare.jinja_loader = DictLoader({"bare.html": "<!doctype html><p>Visit {{ visits }}</p>"})

    @bare.get("/")
    def visit():
        session["visits"] = session.get("visits", 0) + 1
        return render_template("bare.html", visits=session["visits"])

    server = create_server(bare, host="127.0.0.1", port=0, threads=8)
    print(f"http://127.0.0.1:{server.effective_port}", flush=True)
    server.run()


def cpu(server):
    """Give a process's CPU seconds, to the nanosecond where Linux tells them."""
    if sys.platform == "linux":
        return time.clock_gettime(~server.process.pid << 3 | 2)  # as clock_getcpuclockid gives
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def cost(server, request, times=REQUESTS):
    start = cpu(server)
    for _ in range(times):
        request()
    return (cpu(server) - start) / times


def table_pages(server, player):
    """Fetch the page at every stage of a round, without counting the moves between."""
    stages = []
    for _ in range(REQUESTS // 25):
        player.move()
        stages.append(cost(server, partial(player.request, "/blackjack"), 25))
    return sum(stages) / len(stages)


def answers(server, learner):
    """Answer four in five right. Going on from a correction or a summary is not counted."""
    spent = 0
    for _ in range(REQUESTS):
        if not QUESTION.search(learner.page):
            learner.request("/train", {"move": "next"}, direct=True)
        move = chart_move(*QUESTION.search(learner.page).groups(), learner.legal_moves)
        if learner.generator.random() >= 0.8:
            move = "stand" if move == "hit" else "hit"
        spent += cost(server, partial(learner.request, "/train", {"move": move}, direct=True), 1)
    return spent / REQUESTS


def main():
    command = (sys.executable, "-m", "benchmarks.request_cost", "bare")
    with fresh_server(command=command) as bare, fresh_server() as site:
        cases = {"bare route": partial(cost, bare, partial(Player(bare.port, None).request, "/"))}
        for coach in ("off", "review"):
            player = Player(site.port, Random(1)).sit_down(coach)
            cases |= {
                f"coach {coach}: table page": partial(table_pages, site, player),
                f"coach {coach}: move with its page": partial(cost, site, player.move),
                f"coach {coach}: move, redirect, page": partial(
                    cost, site, partial(player.move, direct=False)
                ),
            }
        learner = Player(site.port, Random(1))
        learner.request("/train")
        cases["trainer: answer with its page"] = partial(answers, site, learner)
        costs = defaultdict(list)
        for _ in range(TURNS):  # taking turns spreads the machine's noise over all of them
            for name, measure in cases.items():
                costs[name].append(measure())
    print(f"{'':40}{'CPU µs':>8}{'rate':>7}")
    for name, turns in costs.items():
        rate = median(map(float.__truediv__, costs["bare route"], turns))
        print(f"{name:40}{median(turns) * 1e6:8.0f}{rate:7.2f}")


if __name__ == "__main__":
    serve_bare() if "bare" in sys.argv else main()
