"""Time every page and command of `upcard serve`, as its users run it, and rank them by the wait.

Each history gets a new server, which is toured twice: cold, and then warm. Give `short` or `long`
for only one of them, and `postgres` for a temporary PostgreSQL.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from benchmarks.harness import UPCARD, Server, environment, wait_until_idle
from benchmarks.large_files import whole_export
from benchmarks.long_history import on_the_chosen_database, played, repeat_history
from benchmarks.tour import LAST, Tour, Wait, Wire
from tests.couple import Couple
from tests.entrant import Entrant
from tests.visitor import KEY, Visitor
from webapp import create_app
from webapp.cli import main as upcard
from webapp.config import Settings
from webapp.model.games import GAMES
from webapp.web.http.lanes import lane_finder

FIGURES_SECONDS, FINISHED_SECONDS, WORTH_LISTING = 0.3, 3, 0.1
NEW_RULES = [
    f"decks={decks}&soft17={soft17}&double={double}"
    for double, soft17, decks in product(("9-11", "10-11", "any"), ("hit", "stand"), "3458")
]
_HANDS = [" ".join(["".join(Random(n).choices("AKQJT98765432", k=5)), "7"]) for n in range(10_000)]
# What is typed into a page: as usual, and ten times as much or else the most that it takes.
INPUTS = {
    "/calculator": ("hand=2+2&up=2", "hand=2+2&up=2&seen=" + "+".join("3456789T" * 10)),
    "/trip": ("bet=15&hours=4", "bet=15&hours=40&bet-2=25&written-2=2D+H17&betting=martingale"),
    "/trip/systems": ("bet=15&hours=4", "bet=15&hours=40"),
    "/lab": ("ramp=1+2+4", "others=5&two_hands_from=2&system=zen&spread=100"),
    "/poker/judge": ("hands=AS+KS+QS+JS+9S%0AAD+KD+QD+JD+8D",),
}


def with_a_past(visitor):
    """Add what some pages need, and give their addresses."""
    couple, entrant = (kind(visitor.app) for kind in (Couple, Entrant))
    couple.client = entrant.client = visitor.client
    couple.match("Ann", "Bo").to_the_end()
    entrant.challenge().enter("Ann").hands(10)
    pictures = (f"{each.address}/invitation.svg" for each in (couple, entrant))
    games = (f"/{game}{page}" for game in GAMES for page in ("", "/setup/leave"))
    return couple.address, f"{couple.address}/events", entrant.address, *pictures, *games


def try_inputs(tour):
    lane_of, rules = lane_finder(tour.visitor.app), iter(NEW_RULES)
    for path in sorted(name for name in tour.waits if name.startswith("/") and "." not in name):
        if lane_of("GET", path) == "study" and "<" not in path:
            tour.time(f"{path}, other rules", f"{path}?{next(rules)}")
    for path, queries in INPUTS.items():
        for size, query in zip(("usual", "large"), queries, strict=False):
            tour.time(f"{path}, {size} input", f"{path}?{query}")
    for size in (1000, 10_000):
        hands = {"hands": "\n".join(_HANDS[:size])}
        tour.time(f"POST /camel-cards, {size:,} hands", "/camel-cards", hands)


def try_imports(tour, seed):
    for size in (1000, 10_000):
        export = json.dumps(whole_export(size, f"{seed} {size}", time.time() - 5 * size)).encode()
        form = tour.visitor.open("/history/import").form("[value=import]")
        fields = form[1] | {"file": (io.BytesIO(export), "history.json")}
        page = tour.time(f"describing an import of {size:,} rounds", form[0], fields)
        tour.time(f"importing {size:,} rounds", *page.form("[value=confirm]"))


def tour_the_site(database_url, folder, is_long):
    app = create_app(Settings(database_url, KEY))
    visitor = played(app)
    if is_long:
        repeat_history(visitor)
    starts, tours = with_a_past(visitor), {}
    start = time.monotonic()
    with Server(folder, UPCARD_DATABASE_URL=database_url, UPCARD_SECRET_KEY=KEY) as server:
        app.wsgi_app = wire = Wire(server.port)
        Visitor(app).open("/blackjack")
        starting = time.monotonic() - start
        wait_until_idle(server)
        for state in ("cold", "warm"):
            tour = tours[state] = Tour(visitor, wire)
            tour.go_everywhere(*starts)
            try_inputs(tour)
        cold = tours["cold"]
        cold.waits["upcard serve, to a first table"] = Wait(starting, starting, False, 200)
        if database_url.startswith("sqlite"):
            cold.waits |= try_commands(database_url, folder)
        try_imports(cold, "new")
        cold.time("POST /history/delete", *visitor.open("/history/delete").form("main .danger"))
        assert server.logged() == "" and all((each, "POST") in cold.reached for each in LAST)
    app.extensions["upcard"].store.close()
    return tours


def try_commands(database_url, folder):
    export, backup = Path(folder, "history.json"), Path(folder, "backup")
    export.write_text(json.dumps(whole_export(1000)))
    live = environment(folder, UPCARD_DATABASE_URL=database_url, UPCARD_SECRET_KEY=KEY)
    waits = {}
    for name, command in upcard.commands.items():
        if name != "serve":
            file = [export if name == "verify" else backup] * (
                "file" in {p.name for p in command.params}
            )
            settings = environment(Path(folder, "restored")) if name == "restore" else live
            start = time.monotonic()
            subprocess.run([*UPCARD, name, *file], env=settings, check=True, capture_output=True)
            waits[f"upcard {name}"] = Wait(*[time.monotonic() - start] * 2, False, 200)
    return waits


def report(title, tours):
    cold, warm = (tours[state].waits for state in ("cold", "warm"))
    print(f"\n{title:52}{'cold: answer':>13}{'end':>7}{'warm: answer':>14}{'end':>7}")
    ranked = sorted(cold, key=lambda name: -cold[name].blind)
    listed = [name for name in ranked if cold[name].finished >= WORTH_LISTING]
    for name in listed:
        first, again = cold[name], warm.get(name)
        is_slow = first.answered > FIGURES_SECONDS or first.blind > FINISHED_SECONDS
        print(
            f"{name:52}{first.answered:13.2f}{first.finished:7.2f}"
            + (f"{again.answered:14.2f}{again.finished:7.2f}" if again else " " * 21)
            + "  with progress" * first.shows_progress
            + "  SLOW" * is_slow
        )
    print(f"{len(ranked) - len(listed)} more are finished within {WORTH_LISTING} s.")
    print("Refused:", ", ".join(name for name in cold if cold[name].status >= 400))
    routes = tours["cold"].visitor.app.url_map.iter_rules()
    every = {(rule.endpoint, each) for rule in routes for each in rule.methods & {"GET", "POST"}}
    print("Not reached:", ", ".join(map(" ".join, sorted(every - tours["cold"].reached))))


def measure(size, database_url):
    with tempfile.TemporaryDirectory() as folder:
        report(
            f"seconds, with a {size} history", tour_the_site(database_url, folder, size == "long")
        )


if __name__ == "__main__":
    for size in [each for each in ("short", "long") if each in sys.argv] or ("short", "long"):
        on_the_chosen_database(partial(measure, size))
