"""This measures the coach's speed on one core, cold, beside the plain recursive solver."""

import os
import time
from itertools import combinations_with_replacement, product
from statistics import median

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tests.coach.plain_solver import PlainSolver
from webapp.coach import chart, dealer, draws, engine
from webapp.coach.spot import spot_from_cards
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.notation import read_ranks


def spot(hand, up, rules):
    return spot_from_cards(read_ranks(hand), *read_ranks(up), [], read_rules(rules))


def milliseconds(work, *arguments, first_ever=False):
    """Time it with no answer cached.

    `first_ever` also drops the lists of dealer and player hands.
    """
    for cached in (engine.advise, chart.chart, chart._deals, chart._split):
        cached.cache_clear()
    for cached in (dealer.plan, draws.draws) if first_ever else ():
        cached.cache_clear()
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def plainly(decision):
    solver, hand, unseen = PlainSolver(decision.up, decision.rules), decision.hand, decision.unseen
    for move in decision.moves:
        solver.split_once(hand[0], unseen) if move == "split" else getattr(solver, move)(
            hand, unseen
        )


def main():
    whole = [milliseconds(chart.chart, read_rules(), first_ever=True) for _ in range(5)]
    print(f"chart and edge, nothing cached: {median(whole):.0f} ms")
    hands = map(" ".join, combinations_with_replacement("A23456789T", 2))
    deals = [deal for deal in product(hands, "A23456789T") if deal[0] != "A T"]
    for name, rules in (("one split", "split_hands=2"), ("resplits", "")):
        times = [milliseconds(engine.advise, spot(*deal, rules)) for deal in deals]
        print(f"opening deals, {name}: median {median(times):.2f} ms, worst {max(times):.1f} ms")
    for deal in (("T 6", "T"), ("6 5", "5"), ("2 2", "2")):
        decision = spot(*deal, "split_hands=2")
        first = milliseconds(engine.advise, decision, first_ever=True)
        ours = median(milliseconds(engine.advise, decision) for _ in range(9))
        ratio = milliseconds(plainly, decision) / ours
        print(
            f"{' v '.join(deal)}: {ours:.2f} ms ({first:.0f} first), {ratio:,.0f}x the plain solver"
        )


if __name__ == "__main__":
    main()
