"""In Classic 21, each player in turn draws towards 21, against a score that the computer drew."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, ClassVar, NotRequired, TypedDict

from webapp.model.cards import CARDS, Card, codes
from webapp.model.choices import Choices
from webapp.model.errors import Refusal
from webapp.model.game import Info, Opponent, WithFriends, replaced, require_legal
from webapp.model.record import Move, Record
from webapp.model.results import RoundResult, SeatResult
from webapp.model.shoe import Shoe
from webapp.model.view import HandView, SeatView, View
from webapp.words import _

COMPUTER_SCORES = range(14, 22)


def _computer_score(shoe: Shoe) -> int:
    # The scores are shuffled as negative numbers, so that none is tied to a card's place.
    return -shoe.shuffled(-score for score in COMPUTER_SCORES)[0]


def _deck_as_dealt(played: Mapping[str, Any]) -> Shoe:
    """Stack a round's cards, under any seed that gives the computer the same score."""
    if played["computer"] not in COMPUTER_SCORES:
        raise Refusal(_("the computer never draws that score"))
    stack = tuple(CARDS[code] for code in played["cards"])
    decks = (Shoe(str(seed), stack=stack) for seed in count())
    return next(deck for deck in decks if _computer_score(deck) == played["computer"])


class Rules(Choices):
    OPTIONS: ClassVar = {"ace": ("11", "1")}


INFO = Info(
    "classic",
    _("Classic 21"),
    seats=range(1, 3),
    rules=Rules,
    deck_as_dealt=_deck_as_dealt,
    opponent=Opponent(is_unseated=True),
    friends=WithFriends(absent_moves=("stand",)),
)


@dataclass(frozen=True)
class Round:
    shoe: Shoe
    ace: int
    hands: tuple[tuple[Card, ...], ...]
    turn: int = 0
    last: tuple[str, int] | None = None  # the move and its seat

    def score(self, seat: int) -> int:
        return sum(card.points(self.ace) for card in self.hands[seat])

    @property
    def computer(self) -> int:
        return _computer_score(self.shoe)


def status(score: int) -> str:
    return "BlackJack" if score == 21 else "Bust" if score > 21 else "Continue"


def outcome(score: int, computer: int) -> str:
    if score > 21:
        return "bust"
    if score == 21 or score > computer:
        return "win"
    return "push" if score == computer else "lose"


def start(record: Record, shoe: Shoe) -> Round:
    return Round(shoe, int(INFO.rules_of(record)["ace"]), ((),) * len(record.seats))


def legal_moves(state: Round) -> tuple[str, ...]:
    return ("hit", "stand") if state.turn < len(state.hands) else ()


def apply(state: Round, move: Move) -> Round:
    require_legal(move, legal_moves(state))
    seat = state.turn
    if move.name == "hit":
        hand = state.hands[seat] + state.shoe.deal(sum(map(len, state.hands)), 1)
        state = replace(state, hands=replaced(state.hands, seat, hand))
    finished = move.name == "stand" or state.score(seat) >= 21
    return replace(state, turn=seat + finished, last=(move.name, seat))


def round_result(state: Round) -> RoundResult:
    results = [
        SeatResult(outcome(score, state.computer), merit=score if score <= 21 else -1)
        for score in map(state.score, range(len(state.hands)))
    ]
    return RoundResult([card.code for hand in state.hands for card in hand], tuple(results))


class ClassicHand(HandView):
    total: int
    status: str


class LastTurn(TypedDict):
    move: str
    seat: int


class ClassicView(View):
    seats: list[SeatView[ClassicHand]]
    last: LastTurn | None
    computer: NotRequired[int]  # these two once the round is over
    better: NotRequired[int | None]


def view(state: Round) -> ClassicView:
    legal = legal_moves(state)
    hands: list[ClassicHand] = [
        {"cards": codes(cards), "total": state.score(seat), "status": status(state.score(seat))}
        for seat, cards in enumerate(state.hands)
    ]
    seen: ClassicView = {
        "turn": state.turn if legal else None,
        "legal": list(legal),
        "last": {"move": state.last[0], "seat": state.last[1]} if state.last else None,
        "seats": [{"hands": [hand]} for hand in hands],
    }
    if not legal:
        for hand in hands:
            hand["outcome"] = outcome(hand["total"], state.computer)
        merits = [result.merit for result in round_result(state).results]
        seen["computer"] = state.computer
        seen["better"] = merits.index(max(merits)) if len(set(merits)) > 1 else None
    return seen
