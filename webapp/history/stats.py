"""The figures on /stats. Practice rounds and rebuys are not counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import Any, NamedTuple

from webapp.coach.side_bets import side_edge
from webapp.history import grading
from webapp.model.game import Info
from webapp.model.games import COACHED_GAMES, GAMES
from webapp.model.reading.names import name_key
from webapp.model.record import Standing, load_standing
from webapp.store import Store, grades, players
from webapp.store.grades import Edge

CHART_POINTS = 200
SPREAD_PER_BET = 1.15  # the standard deviation of one round of blackjack, in bets
TOGETHER = 0.36  # the correlation between two seats, which meet the same dealer
BAND = 2  # standard deviations: about 19 runs in 20


class PlayerTotals(NamedTuple):
    player: int
    name: str
    game: str
    with_friends: bool
    standing: Standing


class Rivalry(NamedTuple):
    name: str
    rival: str
    game: str
    ahead: int
    level: int
    behind: int

    @property
    def rounds(self) -> int:
        return self.ahead + self.level + self.behind


class Habit(NamedTuple):
    move: str
    better: str
    row: str
    up: int
    times: int
    cost: float

    @classmethod
    def stored(cls, habit: str, times: int, cost: float) -> "Habit":
        move, better, row, up = habit.split()
        return cls(move, better, row, int(up), times, cost)


class Point(NamedTuple):
    """A point holds the running totals after some rounds, in hundredths of a chip."""

    rounds: int = 0
    net: int = 0
    edge: float = 0.0  # what the house edge takes from these bets, on average
    cost: float = 0.0  # what moves off the chart gave away, less what any gained
    variance: float = 0.0
    counting: float = 0.0  # what the count at each bet added, for a player who counts

    @property
    def expected(self) -> float:
        return self.counting - self.edge - self.cost

    @property
    def band(self) -> float:
        return BAND * sqrt(self.variance)


class SideBets(NamedTuple):
    """The sums of one kind of side bet, in hundredths of a chip."""

    name: str
    staked: int = 0
    net: int = 0
    edge: float = 0.0  # what the house edge takes from these bets, on average


class Study(NamedTuple):
    """A study sums up how one player has played blackjack."""

    has_rounds: bool  # besides duels
    decisions: int
    graded: int
    errors: int
    lost_to_mistakes: float
    habits: list[Habit]
    # These two leave out challenges. `luck` is None until the edge of all its rules is known.
    luck: list[Point] | None
    lost_beside_luck: float
    side_bets: list[SideBets]  # which `luck` leaves out


def overview(store: Store, visitor: str) -> tuple[list[PlayerTotals], list[Rivalry]]:
    with store.reading() as db:
        standings = players.all_standings(db, visitor)
        meetings = players.all_rivalries(db, visitor)
        with_friends = [Rivalry(*meeting) for meeting in players.all_meetings(db, visitor)]
    all_totals = sorted(
        map(_totals_in, standings), key=lambda totals: (list(GAMES).index(totals.game), totals[:4])
    )
    return all_totals, [Rivalry(*meeting) for meeting in meetings] + _once_each(with_friends)


def _totals_in(row: dict[str, Any]) -> PlayerTotals:
    game = row["game"].removesuffix(players.WITH_FRIENDS)
    standing = load_standing(row["standing"])
    return PlayerTotals(row["player"], row["name"], game, game != row["game"], standing)


def _once_each(rivalries: list[Rivalry]) -> list[Rivalry]:
    """List each rivalry once.

    After a merge, one history can have both sides of the same meetings.
    """
    by_pair: dict[tuple[str, frozenset[str]], Rivalry] = {}
    for each in sorted(rivalries, key=lambda each: -each.rounds):
        by_pair.setdefault((each.game, frozenset((each.name, each.rival))), each)
    return list(by_pair.values())


def pairs_in(rivalries: Iterable[Rivalry]) -> list[tuple[str, str]]:
    """The names of each two who have met, in any game, those with the most rounds first."""
    names: dict[frozenset[str], tuple[str, str]] = {}
    rounds = Counter[frozenset[str]]()
    for each in rivalries:
        keys = frozenset(map(name_key, (each.name, each.rival)))
        names.setdefault(keys, (each.name, each.rival))
        rounds[keys] += each.rounds
    return [names[keys] for keys, __ in rounds.most_common() if len(keys) == 2]


def coached_players(all_totals: Sequence[PlayerTotals]) -> dict[PlayerTotals, int]:
    """Give one set of totals for each player of a coached game, with their rounds in all."""
    by_player: dict[int, list[PlayerTotals]] = defaultdict(list)
    for totals in all_totals:
        if GAMES[totals.game].INFO.coached:
            by_player[totals.player].append(totals)
    return {own[0]: sum(totals.standing.rounds for totals in own) for own in by_player.values()}


def watchers(store: Store, visitor: str, coached: Iterable[PlayerTotals]) -> list[PlayerTotals]:
    """Give empty totals for each player who was checked as a counter, but has played no hand."""
    have_played = {totals.player for totals in coached}
    with store.reading() as db:
        checked = players.with_checks(db, visitor)
    return [
        PlayerTotals(player.id, player.name, COACHED_GAMES[0], False, Standing())
        for player in checked
        if player.id not in have_played
    ]


def study(store: Store, totals: PlayerTotals, rounds: int, standard: str, by_count: bool) -> Study:
    """Study a player. With `by_count`, each bet meets the edge at its own true count."""
    stride = ceil(rounds / CHART_POINTS)
    with store.reading() as db:
        sums = grades.sums(db, totals.player, totals.game, stride)
        habit_rows = grades.habits(db, totals.player, standard)
        by_chance, lost_on_chosen = [row for row in sums if not row.is_chosen], 0.0
        if len(by_chance) < len(sums):
            lost_on_chosen = grades.lost_on_chosen_deals(db, totals.player, totals.game, standard)
    habits = [Habit.stored(*row) for row in habit_rows]
    played = {row.rules for row in by_chance}
    edges = grading.house_edges(store, totals.game, played)
    return Study(
        has_rounds=bool(sums),
        decisions=sum(row.decisions for row in sums),
        graded=sum(row.graded for row in sums),
        errors=sum(getattr(row, f"{standard}_errors") for row in sums),
        lost_to_mistakes=sum(habit.cost for habit in habits),
        habits=habits[:5],
        luck=_luck(by_chance, edges, by_count) if played <= set(edges) else None,
        lost_beside_luck=sum(habit.cost for habit in habits) - lost_on_chosen,
        side_bets=_side_bets(sums, GAMES[totals.game].INFO),
    )


def _side_bets(sums: Sequence[Any], info: Info) -> list[SideBets]:
    found: dict[str, SideBets] = {}
    for row in sums:
        rules = info.rules.parse(row.rules)
        if row.side and (name := rules.side_bet):
            _, staked, net, edge = found.get(name, SideBets(name))
            edge += int(row.side) * side_edge(rules)
            found[name] = SideBets(name, staked + int(row.side), net + int(row.side_net), edge)
    return list(found.values())


def _luck(sums: Sequence[Any], edges: dict[str, Edge], by_count: bool) -> list[Point]:
    points = [Point()]
    for _, stretch in groupby(sums, key=lambda row: row.stretch):
        point = points[-1]
        for row in stretch:
            edge = edges[row.rules]
            squares = int(row.squares) - (1 - TOGETHER) * int(row.bet_products)
            point = Point(
                point.rounds + row.rounds,
                point.net + int(row.net - row.side_net),
                point.edge + int(row.bet) * edge.off_the_top,
                point.cost + row.cost,
                point.variance + squares * SPREAD_PER_BET**2,
                point.counting + by_count * row.bet_by_count * edge.per_count,
            )
        points.append(point)
    return points
