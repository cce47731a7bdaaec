"""The server's CPU per request, beside a bare Flask route in the same waitress process."""

import sys
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.harness import Player, fresh_server

TURNS, REQUESTS = 41, 200


def serve():
    import time

    from flask import Flask, render_template, session
    from jinja2 import DictLoader

    from webapp import create_app, serving

    bare, site = Flask("bare"), create_app()
    bare.secret_key = site.secret_key
    bare.jinja_loader = DictLoader({"bare.html": "<!doctype html><p>Visit {{ visits }}</p>"})

    @bare.get("/bare/write")
    def write():
        session["visits"] = session.get("visits", 0) + 1
        return render_template("bare.html", visits=session["visits"])

    @bare.get("/bare/read")
    def read():
        return render_template("bare.html", visits=session["visits"])

    @bare.get("/bare/cpu")
    def cpu():
        return str(time.process_time())

    def both(environ, start_response):
        return (bare if environ["PATH_INFO"].startswith("/bare") else site)(environ, start_response)

    listener = serving.listen("127.0.0.1", 0)
    print(*serving.announcement(*listener.getsockname()), flush=True)
    serving.run_waitress(both, listener)


def main():
    command = (sys.executable, "-m", "benchmarks.request_cost", "serve")
    with fresh_server(command=command) as server:
        bare, meter = Player(server.port, None), Player(server.port, None)
        player = Player(server.port, Random(1)).sit_down("off")

        def table_pages():
            for number in range(REQUESTS):  # every stage of a round, without counting the moves
                if number % 25 == 0:
                    spent = cpu()
                    player.move()
                    uncounted[0] += cpu() - spent
                player.request("/blackjack")

        def cpu():
            return float(meter.request("/bare/cpu"))

        def repeat(request):
            return lambda: [request() for _ in range(REQUESTS)]

        cases = {
            "bare route, session rewritten": repeat(lambda: bare.request("/bare/write")),
            "bare route, session only read": repeat(lambda: bare.request("/bare/read")),
            "table page": table_pages,
            "move, answered with its page": repeat(player.move),
            "move, redirect, then the page": repeat(lambda: player.move(direct=False)),
        }
        costs = defaultdict(list)
        for _ in range(TURNS):  # taking turns spreads the machine's noise over all of them
            for name, run in cases.items():
                uncounted, start = [0.0], cpu()
                run()
                costs[name].append((cpu() - start - uncounted[0]) / REQUESTS)
    rewritten, read, *_ = costs.values()
    print(f"{'':32}{'CPU µs':>8}{'rate vs rewritten':>19}{'vs read':>9}")
    for name, cost in costs.items():
        ratios = [median(map(float.__truediv__, bare, cost)) for bare in (rewritten, read)]
        print(f"{name:32}{median(cost) * 1e6:8.0f}{ratios[0]:19.2f}{ratios[1]:9.2f}")


if __name__ == "__main__":
    serve() if "serve" in sys.argv else main()
