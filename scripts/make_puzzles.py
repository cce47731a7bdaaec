"""How the bank of puzzles was made: `python scripts/make_puzzles.py FILE`.

A puzzle's rating comes from its theme, from how close it is, and from whether the chart misleads.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import log
from pathlib import Path
from random import Random

from webapp.coach.chart.cells import chart_move, move_among, row_at
from webapp.coach.chart.hands import hands_against
from webapp.coach.chart.rows import UP_CARDS, read_row
from webapp.coach.duel import values
from webapp.coach.engine.advice import advise
from webapp.coach.engine.spot import full_shoe, spot_of, without
from webapp.model.cards import DECK
from webapp.model.duel import BETS, Cards
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import USUAL_RULES, Rules
from webapp.training.puzzles.puzzle import AS_GOOD, MARGINS, TENS, Puzzle, bust_risk
from webapp.training.strategy.syllabus import syllabus
from webapp.web.duel.reasons import IF

RULES = {
    "dealers-rule": ("soft17=hit", "hole_card=none", "dealer_22=pushes"),
    "players-rule": ("das=no", "charlie=5"),
    "decks": ("decks=1", "decks=2"),
}
# Each theme's ratings run from this to `SPAN` more.
EASIEST = dict.fromkeys(RULES, 1150) | {"own-cards": 1350, "seen-cards": 1450}
EASIEST |= {"duel-move": 1350, "duel-bet": 1500}
SPAN, MISLEADING = 750, 350
CHART_RATINGS = {"plain": 450, "bold": 750, "tricky": 850}
OBVIOUS = 0.25  # a margin
SKEW = 0.045  # how far the share of tens must be from a full shoe's, to be noticed
MOST_OF_A_SORT = 500
PIPS = (*range(1, 11), 10, 10, 10)
chance = Random("upcard puzzles")


def closeness(margin: float, kind: str) -> float:
    """From 0 for an obvious answer to 1 for the closest that is fair."""
    return max(log(OBVIOUS / margin) / log(OBVIOUS / MARGINS[kind]), 0)


def rated(puzzle: Puzzle, margin: float) -> Puzzle:
    floor = 0 if puzzle.is_by_the_chart else MISLEADING
    rating = EASIEST[puzzle.theme] + floor + (SPAN - floor) * closeness(margin, puzzle.kind)
    return puzzle._replace(rating=round(rating + chance.uniform(-40, 40)))


def dealt(theme: str, hand: Cards, up: int, rules: str = "", seen: Cards = ()) -> Puzzle | None:
    """Give each card a suit, from one deck."""
    left, cards = chance.sample(DECK, len(DECK)), []
    for pips in (*hand, up, *seen):
        if not (card := next((card for card in left if card.pips == pips), None)):
            return None
        left.remove(card)
        cards.append(card.code)
    held = len(hand)
    return Puzzle(
        theme, 0, (), "", tuple(cards[:held]), cards[held], rules, tuple(cards[held + 1 :])
    )


def best_of(worth: Mapping[str, float]) -> tuple[str, float]:
    best, second, *__ = sorted(worth, key=worth.__getitem__, reverse=True)
    return best, worth[best] - worth[second]


def answered(puzzle: Puzzle) -> tuple[Puzzle, float]:
    spot = puzzle.spot
    best, margin = best_of(advise(spot).values)
    usual = move_among(spot.moves, spot.hand, spot.up, USUAL_RULES)
    return puzzle._replace(answers=(best,), usual=usual), margin


@cache
def openings() -> list[tuple[Cards, int]]:
    """The hands that following the chart leads to."""
    return [(held.cards, up) for up in UP_CARDS for held in hands_against(up, USUAL_RULES)]


def of_the_chart() -> Iterator[Puzzle]:
    for hand, up in openings():
        is_soft, is_long = count(hand)[1], len(hand) > 2
        if (is_long and not is_soft and chance.random() > 0.12) or not (
            bare := dealt("hard", hand, up)
        ):
            continue
        puzzle, margin = answered(bare)
        row = row_at(puzzle.spot)
        fact = syllabus(USUAL_RULES).get(f"{puzzle.answers[0]} {row} {up}")
        if fact and puzzle.is_by_the_chart and margin >= MARGINS["chart"]:
            theme = "long" if is_long and is_soft else read_row(row).kind
            rating = CHART_RATINGS[fact.level] + 200 * (theme == "long") + 100 * (theme != "hard")
            rating += round(550 * closeness(margin, "chart") + chance.uniform(-40, 40))
            yield puzzle._replace(theme=theme, rating=rating)


def of_rules() -> Iterator[Puzzle]:
    """Hands whose cell the rule changes, and their neighbours on the chart, which it seems to."""
    for theme, text in [(name, each) for name, texts in RULES.items() for each in texts]:
        rules, found = Rules.parse(text), []
        for hand, up in openings():
            if (len(hand) == 2 or rules.charlie) and (bare := dealt(theme, hand, up, rules.text)):
                puzzle, margin = answered(bare)
                if margin >= MARGINS["rule"] and chart_move(puzzle.spot) == puzzle.answers[0]:
                    found.append((puzzle, margin, place_on_the_chart(hand, up)))
        changed = {place for puzzle, __, place in found if not puzzle.is_by_the_chart}
        steps = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
        near = {(sort, row + a, up + b) for sort, row, up in changed for a, b in steps}
        fair = [rated(puzzle, margin) for puzzle, margin, place in found if place in near]
        yield from at_most(80, fair, lambda puzzle: puzzle.is_by_the_chart)


def place_on_the_chart(hand: Cards, up: int) -> tuple[object, int, int]:
    total, is_soft = count(hand)
    is_pair = len(hand) == 2 and hand[0] == hand[1]
    return (is_pair, is_soft, len(hand)), hand[0] if is_pair else total, UP_CARDS.index(up)


def of_own_cards() -> Iterator[Puzzle]:
    """Stiff hands in one deck. Where the chart misleads, the risk of a bust must show why."""
    rules = Rules.parse("decks=1")
    for __ in range(12_000):
        hand, up = tuple(chance.choices(PIPS, k=chance.randint(2, 5))), chance.choice(PIPS)
        total, is_soft = count(hand)
        if is_soft or not 12 <= total <= 16 or count(hand[:-1])[0] > 17:
            continue
        if not (bare := dealt("own-cards", hand, up, rules.text)):
            continue
        puzzle, margin = answered(bare)
        riskier = advise(puzzle.spot).bust_risk - bust_risk(total)
        wanted = "hit" if riskier < 0 else "stand"
        is_plain = puzzle.is_by_the_chart or (puzzle.answers == (wanted,) and abs(riskier) > 0.015)
        is_close = MARGINS["cards"] <= margin < 0.1
        if is_plain and is_close and chart_move(puzzle.spot) == puzzle.usual:
            yield rated(puzzle, margin)


def of_seen_cards() -> Iterator[Puzzle]:
    """One deck that is clearly rich or poor in tens. Rich, one hits less; poor, one hits more."""
    rules = Rules.parse("decks=1")
    pool = [(hand, up) for hand, up in openings() if len(hand) == 2]
    for __ in range(14_000):
        hand, up = chance.choice(pool)
        from_ = chance.choice([(2, 3, 4, 5, 6) * 3 + PIPS, (10,) * 15 + PIPS])
        seen = tuple(chance.choices(from_, k=chance.randint(6, 10)))
        if not (bare := dealt("seen-cards", hand, up, rules.text, seen)):
            continue
        richer = bare.spot.unseen[-1] / sum(bare.spot.unseen) - TENS
        if abs(richer) < SKEW:
            continue
        puzzle, margin = answered(bare)
        off_the_top = spot_of(hand, up, without(full_shoe(1), *hand, up), rules)
        boldness = ["hit", "stand", "surrender"] if count(hand)[0] > 11 else ["hit", "double"]
        moves = (puzzle.usual, puzzle.answers[0])
        is_plain = puzzle.is_by_the_chart or (
            not count(hand)[1]
            and set(moves) <= set(boldness)
            and "hit" in moves
            and (moves[0] == "hit") == (richer > 0)
        )
        is_close = MARGINS["cards"] <= margin < 0.15
        if is_plain and is_close and best_of(advise(off_the_top).values)[0] == puzzle.usual:
            yield rated(puzzle, margin)


def in_a_duel(puzzle: Puzzle) -> Puzzle | None:
    found = values.chances(puzzle.position)
    most = max(found.values())
    right = tuple(choice for choice in found if found[choice] >= most - AS_GOOD / 2)
    wrong = [chance for choice, chance in found.items() if choice not in right]
    margin = min(found[choice] for choice in right) - max(wrong, default=1)
    if margin < MARGINS["duel"] or len(right) > len(found) / 3 + 0.5:
        return None
    usual = values.usual_move(puzzle.position) if puzzle.hand else ""
    return rated(puzzle._replace(answers=right, usual=usual), margin)


def of_duels_moves() -> Iterator[Puzzle]:
    for __ in range(9000):
        hand, other = (tuple(chance.choices(PIPS, k=2)) for __ in range(2))
        up, score = (
            chance.choice(PIPS[1:]),
            (5 * chance.randint(-24, 24), *chance.choices(BETS, k=2)),
        )
        has_stood = count(other)[0] >= (17 if up > 6 or count(other)[1] else 12)
        bare = dealt("duel-move", hand, up, seen=other)
        if bare and has_stood and max(count(hand)[0], count(other)[0]) < 21:
            puzzle = in_a_duel(bare._replace(score=score))
            if puzzle and len(puzzle.answers) == 1 and is_usual_for_all(puzzle):
                yield puzzle


def is_usual_for_all(puzzle: Puzzle) -> bool:
    """The duel's odds and the chart's six decks must agree on the usual move."""
    position = puzzle.position
    return puzzle.usual == move_among(puzzle.choices, position.in_play, position.up, USUAL_RULES)


def of_duels_bets() -> Iterator[Puzzle]:
    """Every wrong bet must fall short of a right one in some plain way for the round to end."""
    for lead, bets in product(range(-150, 155, 5), [(), *((bet,) for bet in BETS)]):
        if puzzle := in_a_duel(Puzzle("duel-bet", 0, (), "", score=(lead, *bets))):
            position, best = puzzle.position, int(values.best_choice(puzzle.position))
            if all(
                any(position.lead_if(best, *r) > 0 >= position.lead_if(bet, *r) for r in IF)
                for bet in BETS
                if str(bet) not in puzzle.answers
            ):
                yield puzzle


def at_most(
    most: int, puzzles: Sequence[Puzzle], sort_of: Callable[[Puzzle], object]
) -> Iterator[Puzzle]:
    by_sort = defaultdict(list)
    for puzzle in puzzles:
        by_sort[sort_of(puzzle)].append(puzzle)
    for each in by_sort.values():
        yield from chance.sample(each, min(most, len(each)))


def main() -> None:
    makers = (of_the_chart, of_rules, of_own_cards, of_seen_cards, of_duels_moves, of_duels_bets)
    made = [puzzle for maker in makers for puzzle in maker()]
    kept = at_most(MOST_OF_A_SORT, made, lambda puzzle: (puzzle.theme, puzzle.is_by_the_chart))
    lines = (json.dumps(p, separators=(",", ":")) for p in sorted(kept, key=lambda p: p.rating))
    Path(sys.argv[1]).write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
