"""Measure the lab: its CPU time beside the model, and a move's wait beside it."""

import itertools
import time
from random import Random
from statistics import median, quantiles

from benchmarks.harness import Player, fresh_server
from tests.coach.test_lab import by_the_model
from webapp.coach.counting.ramp import usual_ramp
from webapp.coach.counting.systems import HI_LO
from webapp.coach.lab import Game
from webapp.coach.lab.simulator import batch
from webapp.coach.lab.tally import WANTED_ROUNDS
from webapp.model.games.blackjack.rules import Rules
from webapp.model.shoe import Shoe

USUAL_RAMP = usual_ramp(HI_LO, 6)
RULES = ("decks=6", "decks=2&soft17=hit", "decks=1&das=no", "decks=8&hole_card=none")


def by_the_lab(game, ramp):
    """Give the tally, the time to reach the wanted error on this ramp, and the time to finish."""
    start, seeds = time.process_time(), itertools.count()
    tally = batch(game, next(seeds))
    while tally.worth(ramp).as_good_as < WANTED_ROUNDS:
        tally = tally.plus(batch(game, next(seeds)))
    reached = time.process_time() - start
    while tally.progress < 1:
        tally = tally.plus(batch(game, next(seeds)))
    return tally, reached, time.process_time() - start


def simulate(game):
    """Simulate from cold, so that the time includes the chart and any indices."""
    tally, reached, whole = by_the_lab(game, USUAL_RAMP)
    start = time.process_time()
    rounds = sum(len(list(by_the_model(game, Shoe(str(n), 6), set()))) for n in range(300))
    models = (time.process_time() - start) / rounds * WANTED_ROUNDS
    print(
        f"indices={game.indices}: that error in {reached:.2f} s, {models / reached:,.0f}x the "
        f"model's {models:,.0f} s; all {tally.played:,} rounds in {whole:.1f} s, as good as "
        f"{tally.worth(USUAL_RAMP).as_good_as / 1e6:.0f} million"
    )


def seconds(work):
    start = time.monotonic()
    work()
    return time.monotonic() - start


def until(player, path, is_there):
    deadline = time.monotonic() + 60
    while not is_there(player.request(path)) and time.monotonic() < deadline:
        time.sleep(0.2)  # as the page's script does


def moves(name, player, count=400):
    waits = []
    for _ in range(count):
        waits.append(1000 * seconds(player.move))
        time.sleep(0.02)
    print(f"a move {name}: median {median(waits):.0f} ms, p99 {quantiles(waits, n=100)[-1]:.0f} ms")


def beside_the_lab():
    with fresh_server() as server:
        player, other = Player(server.port, Random(1)).sit_down("review"), Player(server.port, None)
        for _ in range(600):  # until the coach has met most hands
            player.move()
        moves("alone", player)
        for rules in RULES:
            other.request(f"/count/systems?{rules}")
        moves("beside a busy lab", player)
        assert any("data-working" in other.request(f"/count/systems?{rules}") for rules in RULES)


def main():
    simulate(Game(Rules(), 75, False))
    simulate(Game(Rules.parse("soft17=hit"), 75, True))
    beside_the_lab()


if __name__ == "__main__":
    main()
