"""What two people's rounds together come to: their chips, mistakes, luck and evenings.

The sums come from the rounds alone, in order, and only new rounds are added. Whatever changes the
past, such as a merge, an import, a new name or a new coach, changes their basis, and they are made
again.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple, cast
from urllib.parse import urlencode

import msgspec

from webapp.coach import ENGINE_VERSION
from webapp.coach.duel.review import judge
from webapp.coach.side_bets import side_edge
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.history.skill import Skill
from webapp.model.duel import decisions_in
from webapp.model.games import GAMES
from webapp.model.reading.names import name_key
from webapp.model.receipt import RoundReceipt
from webapp.model.record import WINS
from webapp.store import Db, Store, jobs, pairs, players, rounds, search
from webapp.store.engine import batches
from webapp.store.identity import joining, ownership
from webapp.store.jobs import Job, Pause
from webapp.store.pairs import Reached
from webapp.store.players import Roster

NIGHT = 6 * 3600  # seconds without a round together, after which it is another evening
ROUNDS_AT_ONCE = 100
PAUSE_SECONDS = 0.05  # while another job moves the rounds


class Share(NamedTuple):
    """One person's part in some rounds."""

    net: int = 0
    wins: int = 0
    luck: float = 0.0
    skill: Skill = Skill()  # by the chart
    in_duels: Skill = Skill()  # in chances of winning, with 1 as each round's bet

    def plus(self, other: "Share") -> "Share":
        net, wins, luck = (ours + theirs for ours, theirs in zip(self[:3], other[:3], strict=True))
        skills = self.skill.plus(other.skill), self.in_duels.plus(other.in_duels)
        return Share(int(net), int(wins), luck, *skills)


@dataclass
class Pair:
    """It is stored by field name. The two are in the order of their names' keys."""

    names: tuple[str, str]
    rounds: int = 0
    with_chips: int = 0  # of those rounds, but for duels
    first_at: int = 0
    last_at: int = 0
    shares: tuple[Share, Share] = (Share(), Share())
    lead: tuple[int, int] = (0, 0)  # the first's on the latest evening: in chips, and in wins
    earlier: list[int] = field(default_factory=lambda: [0, 0, 0])  # evenings: level, won, lost
    earlier_run: int = 0

    def add(self, finished_at: int, first: Share, second: Share) -> None:
        if self.rounds and finished_at - self.last_at >= NIGHT:
            self.earlier, self.earlier_run, self.lead = self.evenings, self.run, (0, 0)
        self.first_at, self.last_at = self.first_at or finished_at, finished_at
        self.rounds, self.with_chips = self.rounds + 1, self.with_chips + bool(first.skill.bet)
        self.shares = self.shares[0].plus(first), self.shares[1].plus(second)
        self.lead = self.lead[0] + first.net - second.net, self.lead[1] + first.wins - second.wins

    @property
    def latest(self) -> int:
        """How the latest evening stands for the first: 1, 0 or −1."""
        return (self.lead > (0, 0)) - (self.lead < (0, 0))

    @property
    def evenings(self) -> list[int]:
        return [
            count + (result == self.latest)
            for result, count in zip((0, 1, -1), self.earlier, strict=True)
        ]

    @property
    def run(self) -> int:
        """Evenings in a row for the first, or below zero for the second."""
        return self.latest + self.earlier_run * (self.earlier_run * self.latest > 0)


_read = msgspec.json.Decoder(Pair).decode


def keys_of(names: Sequence[str]) -> tuple[str, str]:
    first, second = sorted(map(name_key, names))
    return first, second


def pair(db: Db, visitor: str, names: Sequence[str]) -> Pair | None:
    stored = pairs.sums(db, visitor, keys_of(names))
    return _read(stored) if stored else None


def step(store: Store, job: Job) -> Pause:
    with batches.sparingly():
        return jobs.unless_done(catch_up(store, job.key, batches.STEP_SECONDS))


def catch_up(store: Store, visitor: str, seconds: float) -> bool:
    """Add up new rounds for about this long, and say whether any are left."""
    deadline = time.monotonic() + seconds
    while _add_some(store, visitor):
        if time.monotonic() >= deadline:
            return True
    return False


def _add_some(store: Store, visitor: str) -> bool:
    with store.reading() as db:
        seen, roster = pairs.reached(db, visitor), players.roster(db, visitor)
        basis, is_moving = _basis(db, visitor, roster), joining.is_history_moving(db, visitor)
    if is_moving:
        time.sleep(PAUSE_SECONDS)
        return True
    with store.reading() as db:
        is_sound = set(seen.basis) <= set(basis)
        after = seen.round_id if is_sound else 0
        counted = search.Search(visitor, tuple(GAMES), counted_only=True)
        ids = search.find(db, counted, ROUNDS_AT_ONCE, after=after, oldest_first=True)
        entries = rounds.entries(db, visitor, ids)
    if is_sound and not ids:
        return False
    played = list(_shares(store, visitor, entries, roster))
    with store.writing(visitor) as db:
        # Another request may have added the same rounds, or changed the past.
        if (pairs.reached(db, visitor), _basis(db, visitor, players.roster(db, visitor))) != (
            seen,
            basis,
        ):
            return True
        if not ownership.owned(db, visitor):
            return False
        if not is_sound:
            pairs.clear(db, visitor)
        pairs.save(
            db, visitor, _with_rounds(db, visitor, played), Reached(max(ids, default=0), basis)
        )
    return len(ids) == ROUNDS_AT_ONCE


def _basis(db: Db, visitor: str, roster: Roster) -> list[str]:
    """What the sums rest on. It may grow, as by a new player, but none of it may change."""
    names = (f"{player} is {now.name_key}" for player, now in roster.players.items())
    return sorted([f"{ENGINE_VERSION} {len(ownership.owned(db, visitor))}", *names])


class _Person(NamedTuple):
    name: str
    is_own: bool


def _shares(
    store: Store, visitor: str, entries: Sequence[rounds.Entry], roster: Roster
) -> Iterator[tuple[int, dict[_Person, Share]]]:
    """Yield when each round of several people ended, and what each had of it."""
    together = []
    for entry in entries:
        receipt = cast(RoundReceipt, entry.receipt)
        if len(set(filter(None, people := _people(receipt, roster)))) > 1:
            together.append((entry, receipt, people))
    coached = [entry.id for entry, receipt, __ in together if GAMES[receipt["game"]].INFO.coached]
    verdicts = grading.verdicts_of_all(store, visitor, coached)
    edges: dict[str, float] = {}
    for entry, receipt, people in together:
        info = GAMES[receipt["game"]].INFO
        rules = info.rules.parse(urlencode(receipt["rules"]))  # which is cached
        if info.coached and rules.text not in edges:
            edges[rules.text] = grading.house_edges(store, info.slug, {rules.text})[
                rules.text
            ].off_the_top
        both = edges[rules.text] if info.coached else 0.0, side_edge(rules)
        shares: dict[_Person, Share] = {}
        for index, person in enumerate(people):
            if person:
                own = _share(receipt, index, verdicts.get(entry.id, ()), both)
                shares[person] = shares[person].plus(own) if person in shares else own
        yield entry.finished_at, shares


def _people(receipt: RoundReceipt, roster: Roster) -> list[_Person | None]:
    """By seat; None for a computer, or a seat that sat out."""
    return [
        _Person(roster.name_of(seat["player"], seat["name"]), bool(seat["player"]))
        if seat["result"] and not seat.get("computer")
        else None
        for seat in receipt["seats"]
    ]


def _share(
    receipt: RoundReceipt, index: int, verdicts: Sequence[Verdict], edges: tuple[float, float]
) -> Share:
    seat, costs = receipt["seats"][index], [v.loss("chart") for v in verdicts if v.seat == index]
    if "duel" in receipt:
        gave = sum(
            judge(each).cost for each in decisions_in(receipt) if each.position.turn == index
        )
        return Share(seat["net"], in_duels=Skill(1, gave, gave**2))
    mistakes = [cost for cost in costs if cost > 0]
    expected_loss = edges[0] * seat["bet"] + edges[1] * seat.get("side", 0) + sum(costs)
    skill = Skill(seat["bet"], sum(mistakes), sum(cost**2 for cost in mistakes))
    is_a_win = seat["result"] in WINS and not seat["bet"]  # with chips, those decide
    return Share(seat["net"], is_a_win, seat["net"] + expected_loss, skill)


def _with_rounds(
    db: Db, visitor: str, played: Sequence[tuple[int, Mapping[_Person, Share]]]
) -> dict[tuple[str, str], Pair]:
    changed: dict[tuple[str, str], Pair] = {}
    for finished_at, shares in played:
        for one, other in combinations(sorted(shares, key=lambda p: name_key(p.name)), 2):
            names = one.name, other.name
            if (one.is_own or other.is_own) and len(set(keys := keys_of(names))) == 2:
                if keys not in changed:
                    changed[keys] = pair(db, visitor, names) or Pair(names)
                changed[keys].names = names
                changed[keys].add(finished_at, shares[one], shares[other])
    return changed
