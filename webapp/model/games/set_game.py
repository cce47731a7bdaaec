"""In Set, players find three cards in which each feature is all the same or all different."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from webapp.model.errors import IllegalMove, quoted
from webapp.model.game import (
    Info,
    Picking,
    SetUp,
    WithFriends,
    outcomes_by_merit,
    replaced,
    require_legal,
)
from webapp.model.games.set_cards import SET_CARDS, find_set, flaw
from webapp.model.reading.text import plain
from webapp.model.record import Move, Record
from webapp.model.results import RoundResult, SeatResult
from webapp.model.shoe import Shoe
from webapp.model.view import HandView, SeatView, View
from webapp.words import _


def spell_card(typed: str) -> str:
    return " ".join(plain(typed).lower().split())


@dataclass(frozen=True, repr=False)
class _StackedDeck(Shoe):
    first: tuple[int, ...] = ()

    def shuffled(self, numbers: Iterable[int]) -> list[int]:
        return list(dict.fromkeys([*self.first, *numbers]))


def _deck_as_dealt(played: Mapping[str, Any]) -> Shoe:
    return _StackedDeck("", first=tuple(map(SET_CARDS.index, played["cards"])))


INFO = Info(
    "set",
    _("Set"),
    seats=range(1, 3),
    timed=True,
    deck_as_dealt=_deck_as_dealt,
    set_up=SetUp(practice=False),
    picking=Picking({"claim": "pick"}, spell_card),
    friends=WithFriends(
        absent_moves=("resign",),
        races=("claim",),
        host_moves=("resign",),
        aids=("hint",),
        most_seats=6,
    ),
)
LAYOUT = 12
MOST_MISSES = 200  # keeps a record, and so a replay, bounded


@dataclass(frozen=True)
class Round:
    deck: tuple[str, ...]
    dealt: int
    layout: tuple[str, ...]
    sets: tuple[int, ...]
    misses: tuple[int, ...]
    hint: str | None = None
    was_helped: bool = False
    resigned: bool = False
    last: Move | None = None

    @property
    def scores(self) -> list[int]:
        return [sets - misses for sets, misses in zip(self.sets, self.misses, strict=True)]

    @property
    def given_up(self) -> bool:
        return self.resigned or sum(self.misses) >= MOST_MISSES


def start(record: Record, shoe: Shoe) -> Round:
    deck = tuple(SET_CARDS[number] for number in shoe.shuffled(range(len(SET_CARDS))))
    zeros = (0,) * len(record.seats)
    return Round(deck, LAYOUT, deck[:LAYOUT], zeros, zeros)


def legal_moves(state: Round) -> tuple[str, ...]:
    if state.given_up:
        return ()
    if find_set(state.layout):
        return ("claim", "resign") if state.hint else ("claim", "hint", "resign")
    return ("claim", "more", "resign") if state.dealt < len(state.deck) else ()


def apply(state: Round, move: Move) -> Round:
    require_legal(move, legal_moves(state))
    if move.name == "claim":
        return _claim(state, move)
    state = replace(state, last=move)
    if move.name == "more":
        more = state.deck[state.dealt : state.dealt + 3]
        return replace(state, layout=state.layout + more, dealt=state.dealt + 3)
    if move.name == "hint":
        return replace(state, hint=find_set(state.layout)[0], was_helped=True)
    return replace(state, resigned=True)


def _claim(state: Round, move: Move) -> Round:
    seat = 0 if len(state.sets) == 1 else move.seat
    picks = tuple(dict.fromkeys(map(spell_card, move.cards)))
    if len(picks) != 3 or len(move.cards) != 3:
        raise IllegalMove(
            _("A set is three different cards; you picked %(count)s.", count=len(picks))
        )
    for card in picks:
        if card not in state.layout:
            raise IllegalMove(_("%(typed)s is not on the table.", typed=quoted(card)))
    if seat is None or seat not in range(len(state.sets)):
        raise IllegalMove(_("Say who claims this set."))
    state = replace(state, last=Move("claim", picks, seat))
    if flaw(*picks):
        return replace(state, misses=replaced(state.misses, seat, state.misses[seat] + 1))
    layout, dealt = _refill(state, picks)
    sets = replaced(state.sets, seat, state.sets[seat] + 1)
    return replace(state, layout=layout, dealt=dealt, sets=sets, hint=None)


def _refill(state: Round, taken: tuple[str, ...]) -> tuple[tuple[str, ...], int]:
    """Fill the gaps from the deck, or else from the end of the layout, so that few cards move."""
    if len(state.layout) <= LAYOUT and state.dealt < len(state.deck):
        staying, dealt = state.layout, state.dealt + 3
        fillers = iter(state.deck[state.dealt : dealt])
    else:
        staying, dealt = state.layout[:-3], state.dealt
        fillers = (card for card in state.layout[-3:] if card not in taken)
    return tuple(next(fillers) if card in taken else card for card in staying), dealt


class Score(HandView):
    total: int
    sets: int
    misses: int


class LastCall(TypedDict):
    move: str
    seat: int | None
    cards: list[str]
    flaw: list[str] | None


class SetView(View):
    seats: list[SeatView[Score]]
    layout: list[str]
    left: int
    hint: str | None
    given_up: bool
    last: LastCall | None


def view(state: Round) -> SetView:
    legal = legal_moves(state)
    hands: list[Score] = [
        {"cards": [], "total": score, "sets": sets, "misses": misses}
        for score, sets, misses in zip(state.scores, state.sets, state.misses, strict=True)
    ]
    if not legal:
        for hand, outcome in zip(hands, _outcomes(state), strict=True):
            hand["outcome"] = outcome
    return {
        "turn": None,
        "legal": list(legal),
        "layout": list(state.layout),
        "left": len(state.deck) - state.dealt,
        "hint": state.hint,
        "given_up": state.given_up,
        "last": _call(state.last) if state.last else None,
        "seats": [{"hands": [hand]} for hand in hands],
    }


def _call(move: Move) -> LastCall:
    failing = flaw(*move.cards) if move.cards else None
    return {"move": move.name, "seat": move.seat, "cards": list(move.cards), "flaw": failing}


def round_result(state: Round) -> RoundResult:
    may_set_time = len(state.scores) == 1 and not (state.given_up or state.was_helped)
    results = [
        SeatResult(outcome, score, may_set_time=may_set_time)
        for outcome, score in zip(_outcomes(state), state.scores, strict=True)
    ]
    return RoundResult(list(state.deck[: state.dealt]), tuple(results))


def _outcomes(state: Round) -> list[str]:
    if len(state.scores) > 1:
        return outcomes_by_merit(state.scores)
    return ["lose" if state.given_up else "win"]
