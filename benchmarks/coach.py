"""Measure the coach's speed on one core, cold, beside release 1.3's in the same run.

Each figure comes from a new process, which has first worked on an unrelated game, so that no answer
is cached but the lists of hands are built. The release is taken from the project's git history.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
RELEASE, TURNS = "b0c66f1", 5
SAME_DEALER = (
    *("blackjack_pays=6:5", "surrender=none", "das=no", "double=10-11", "split_hands=3"),
    *("resplit_aces=yes", "hole_card=none"),
)
NEW_RULES = (
    "hole_card=obo",
    "hit_split_aces=yes",
    "charlie=5",
    "dealer_22=pushes",
    "free_bets=yes",
)
# This runs in either version, so it uses only what both have.
MEASURE = """
import json, sys, time
from itertools import combinations_with_replacement, product
from statistics import median
from webapp.coach.chart.cells import chart
from webapp.coach.engine.advice import advise
from webapp.coach.counting.index_table import index_table
from webapp.coach.counting.systems import HI_LO
from webapp.coach.engine.spot import spot_from_cards
from webapp.model.games.blackjack.rules import Rules
from webapp.model.notation import read_ranks

def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)

index_table(Rules.parse("decks=1"), HI_LO)
found = {"cold indices": timed(index_table, Rules.parse("decks=8"), HI_LO)}
found["cold chart"] = timed(chart, Rules())
found |= {change: timed(chart, Rules.parse(change)) for change in sys.argv[1:]}
hands = map(" ".join, combinations_with_replacement("A23456789T", 2))
decisions = [
    timed(advise, spot_from_cards(read_ranks(hand), *read_ranks(up), [], Rules()))
    for hand, up in product(hands, "A23456789T")
    if hand != "A T"
]
found |= {"median decision": median(decisions), "worst decision": max(decisions)}
print(json.dumps(found))
"""
MEASURE_RULES = """
import json, time
from webapp.coach.chart.cells import chart
from webapp.coach.chart.rule_changes import prices
from webapp.model.games.blackjack.rules import Rules

chart(Rules.parse("decks=1&soft17=hit&charlie=5"))
chart(Rules.parse("decks=2&soft17=hit"))
start = time.process_time()
assert not prices("", seconds=60).waiting
print(json.dumps({"the whole of /rules": 1000 * (time.process_time() - start)}))
"""


def run(folder, script, *arguments):
    settings = os.environ | {"PYTHONPATH": str(folder)}
    command = [sys.executable, "-c", script, *arguments]
    return json.loads(subprocess.check_output(command, cwd=folder, env=settings))


def main():
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE, "webapp"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        turns = [
            (
                run(release, MEASURE, *SAME_DEALER),
                run(ROOT, MEASURE, *SAME_DEALER, *NEW_RULES) | run(ROOT, MEASURE_RULES),
            )
            for _ in range(TURNS)
        ]
    print(f"{'':22}{'ms':>8}{'of 1.3':>8}{'of a cold chart':>17}")
    for work in turns[0][1]:
        ratios = [now[work] / then[work] for then, now in turns if work in then]
        of_release = f"{median(ratios):.2f}" if ratios else ""
        charts = median(now[work] / now["cold chart"] for _, now in turns)
        print(f"{work:22}{median(now[work] for _, now in turns):8.1f}{of_release:>8}{charts:17.2f}")


if __name__ == "__main__":
    main()
