"""Measure the coach's speed on one core, cold.

Each turn is a new process, which has first worked on an unrelated game, so that no answer is cached
but the lists of hands are built.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations_with_replacement, product
from statistics import median

from webapp.coach.chart.cells import chart
from webapp.coach.chart.rule_changes import prices
from webapp.coach.counting.index_table import index_table
from webapp.coach.counting.systems import HI_LO
from webapp.coach.engine.advice import advise
from webapp.coach.engine.spot import spot_from_cards
from webapp.model.games.blackjack.rules import USUAL_RULES, Rules
from webapp.model.notation import read_ranks

TURNS, RANKS = 5, "A23456789T"
CHANGES = (
    *("blackjack_pays=6:5", "surrender=none", "das=no", "double=10-11", "split_hands=3"),
    *("resplit_aces=yes", "hole_card=none", "hole_card=obo", "hit_split_aces=yes", "charlie=5"),
    *("dealer_22=pushes", "free_bets=yes"),
)


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def charts_and_decisions():
    index_table(Rules.parse("decks=1"), HI_LO)
    found = {"cold indices": timed(index_table, Rules.parse("decks=8"), HI_LO)}
    found["cold chart"] = timed(chart, USUAL_RULES)
    found |= {change: timed(chart, Rules.parse(change)) for change in CHANGES}
    hands = map(" ".join, combinations_with_replacement(RANKS, 2))
    decisions = [
        timed(advise, spot_from_cards(read_ranks(hand), *read_ranks(up), [], USUAL_RULES))
        for hand, up in product(hands, RANKS)
        if hand != "A T"
    ]
    return found | {"median decision": median(decisions), "worst decision": max(decisions)}


def every_rule():
    chart(Rules.parse("decks=1&soft17=hit&charlie=5"))
    chart(Rules.parse("decks=2&soft17=hit"))
    return {"the whole of /rules": timed(prices, USUAL_RULES, 60)}


def main():
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        turns = [
            fresh.submit(charts_and_decisions).result() | fresh.submit(every_rule).result()
            for _ in range(TURNS)
        ]
    print(f"{'':22}{'ms':>8}{'of a cold chart':>17}")
    for work in turns[0]:
        charts = median(turn[work] / turn["cold chart"] for turn in turns)
        print(f"{work:22}{median(turn[work] for turn in turns):8.1f}{charts:17.2f}")


if __name__ == "__main__":
    main()
