"""Measure the CPU time of the planner's pages, beside the lab's first figures."""

import tempfile
import time
from itertools import count
from statistics import median

from tests.visitor import KEY
from webapp import create_app
from webapp.coach.lab import Game
from webapp.coach.lab.simulator import batch
from webapp.config import Settings
from webapp.model.games.blackjack.rules import Rules

THREE_TABLES = "/trip?table-2=soft17%3Dhit&bet-2=10&table-3=decks%3D2&bet-3=5&side_bet=pairs&side=5"
PLANS = {
    "one table": "/trip?decks=6",
    "one table, with the Martingale": "/trip?betting=martingale",
    "three tables, one with a side bet": THREE_TABLES,
    "the three betting systems": "/trip/systems?decks=6",
}


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main(client):
    def page(address):
        while "data-working" in (answer := client.get(address)).text:
            pass
        assert answer.status_code == 200

    bets = count(10)
    for name, address in PLANS.items():
        page(address)
        short, long = (
            median(seconds(page, f"{address}&hours={hours}&bet={next(bets)}") for _ in range(7))
            for hours in (4, 40)
        )
        print(f"{name:36}4 hours {short:.3f} s, 40 hours {long:.2f} s")
    # Each pair has rules that neither has met, and that cost the same.
    pairs = [
        (
            seconds(page, f"/trip?decks={decks}"),
            seconds(batch, Game(Rules.parse(f"decks={decks}&soft17=hit"), 75, False), 0),
        )
        for decks in (3, 4, 5, 8)
    ]
    first, ratio = median(ours for ours, _ in pairs), median(ours / lab for ours, lab in pairs)
    print(f"new rules: {first:.2f} s, {ratio:.2f}x the lab's first batch by the chart")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(create_app(Settings(f"sqlite:///{folder}/upcard.sqlite3", KEY)).test_client())
