"""Measure the lab beside a plain C loop, for every count, alone and with other players.

The loop plays 25 million rounds. The lab plays until its error on the same ramp is as small. Both
follow the chart, which neither has to work out. It needs `cc`.
"""

import resource
import subprocess
import tempfile
import zlib
from itertools import combinations_with_replacement
from pathlib import Path

from benchmarks.counting import by_the_lab
from webapp.coach.chart.cells import move_among
from webapp.coach.counting.ramp import usual_ramp
from webapp.coach.counting.systems import SYSTEMS
from webapp.coach.lab import Game
from webapp.coach.lab.lookups import MOVES, lookups
from webapp.coach.lab.tally import WANTED_ROUNDS
from webapp.model.games.blackjack.hand import count as total_of
from webapp.model.games.blackjack.rules import Rules

RULES = Rules()
MENUS = (("hit", "stand", "double", "surrender"), ("hit", "stand", "double"), ("hit", "stand"))


def chart_lines():
    """Give the loop's chart: a kind of hand, a pair, softness, a total, and ten moves."""
    lines = {}
    for kind, menu in enumerate(MENUS):
        for hand in combinations_with_replacement(range(1, 11), 2 + (kind == 2)):
            total, is_soft = total_of(hand)
            is_pair = hand == (hand[0],) * 2
            for pair in {0, hand[0] * is_pair} if total < 21 else ():
                offered = (*menu, "split") if pair else menu
                moves = [MOVES.index(move_among(offered, hand, up, RULES)) for up in range(1, 11)]
                lines[kind, pair, int(is_soft), total] = moves
    return [len(lines), *(number for key, moves in lines.items() for number in (*key, *moves))]


def by_the_loop(program, game, ramp):
    tags = [round(2 * tag) for tag in game.system.tags]
    head = [WANTED_ROUNDS, game.others, game.system.imbalance, *tags, ramp.start, len(ramp.bets)]
    given = " ".join(
        map(str, [zlib.crc32(game.key.encode()) >> 1, *head, *ramp.bets, *chart_lines()])
    )
    start = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    win = float(subprocess.check_output([program], input=given, text=True))
    return win, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - start


def main():
    lookups(RULES)
    with tempfile.TemporaryDirectory() as folder:
        program, source = f"{folder}/loop", Path(__file__).with_name("plain_loop.c")
        subprocess.run(["cc", "-O2", "-o", program, source, "-lm"], check=True)
        for others in (0, 2, 5):
            for system in SYSTEMS.values():
                game, ramp = (
                    Game(Rules(), 75, False, system, others),
                    usual_ramp(system, RULES.decks),
                )
                win, loop = by_the_loop(program, game, ramp)
                tally, reached, whole = by_the_lab(game, ramp)
                worth = tally.worth(ramp)
                apart = (worth.win - win) / (worth.sd / WANTED_ROUNDS**0.5)
                print(
                    f"{system.name:9} with {others} others: loop {loop:.1f} s; the lab has its "
                    f"error in {reached / loop:.2f} of that, and in {whole / loop:.2f} is as good "
                    f"as {worth.as_good_as / 1e6:.0f} million; wins {apart:+.1f} errors apart"
                )


if __name__ == "__main__":
    main()
