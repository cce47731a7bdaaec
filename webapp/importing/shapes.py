"""What each part of an imported file may hold. Any other field is dropped.

Whatever follows from the cards and the moves is left open here, since the replay compares it.
"""

import time
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
from msgspec import Meta

from webapp.coach.counting.systems import stored_system
from webapp.coach.duel.levels import LEVELS
from webapp.history.export_file import Data, blaming, entry_title
from webapp.model import duel
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.money import CHIP
from webapp.model.reading.names import read_name
from webapp.model.shoe import check_cut
from webapp.words import _

FIRST_TIME = 946_684_800  # the year 2000
CLOCKS_DIFFER = 24 * 3600  # at most, in seconds
LONGEST_MATCH = 20  # rounds
MOST_IN_A_MATCH = 120  # with those who left

Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Chips = Annotated[int, Meta(ge=0, le=10**14)]
Small = Annotated[int, Meta(ge=0, le=10**9)]
Word = Annotated[str, Meta(pattern=r"^[ -~]{1,64}\Z")]
Name = Annotated[str, Meta(pattern=r"^[ -~]{1,128}\Z")]  # it may hold ten tags
Counted = Annotated[float, Meta(ge=-9999, le=9999, multiple_of=0.5)]
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Cards = Annotated[list[str], Meta(max_length=999)]
Time = Annotated[datetime, Meta(tz=True)]


class _Move(TypedDict):
    move: Word
    cards: NotRequired[Annotated[list[Word], Meta(max_length=5)]]
    seat: NotRequired[Annotated[int, Meta(ge=0, le=6)]]
    forced: NotRequired[bool]


class _Seat(TypedDict):
    player: Id
    name: str
    chips: Chips
    bet: Chips
    side: NotRequired[Chips]
    computer: NotRequired[bool]
    uses_indices: NotRequired[bool]
    system: NotRequired[Name]
    extra: NotRequired[bool]
    mine: NotRequired[bool]
    stack: NotRequired[Word]
    result: Any
    net: Any
    hands: Any
    insurance: NotRequired[Any]
    insurance_net: NotRequired[Any]
    side_line: NotRequired[Any]
    side_net: NotRequired[Any]


class _Entry(TypedDict):
    id: Id
    finished_at: Time
    game: Word
    practice: bool


class _Round(_Entry):
    rules: dict[str, str]
    shoe: Hash
    position: Small
    cards: Cards
    moves: Annotated[list[_Move], Meta(max_length=300)]
    seats: list[_Seat]
    seconds: NotRequired[Small]
    shared: NotRequired[Word]
    duel: NotRequired[int]
    challenge: NotRequired[Annotated[int, Meta(ge=1, le=99)]]
    dealer: NotRequired[Any]
    computer: NotRequired[int]


class _Rebuy(_Entry):
    player: Annotated[int, Meta(gt=0, le=2**63 - 1)]
    name: str
    chips: Chips
    amount: int
    fresh_start: NotRequired[bool]
    carried_over: NotRequired[bool]
    follows: NotRequired[Annotated[str, Meta(pattern=r"^[0-9a-f ]{0,80}\Z")]]


class _Shoe(TypedDict):
    commitment: Hash
    decks: int
    cut: str
    practice: bool
    stack: Cards
    seed: Word | None
    dealt: Annotated[int, Meta(ge=0, le=999)] | None
    shared: NotRequired[bool]


class _Deck(TypedDict):
    seed: Word
    stack: Cards


class _Check(TypedDict):
    player: Id
    running: NotRequired[Counted]  # these three of a count
    said: NotRequired[Counted]
    system: NotRequired[Name]
    is_right: NotRequired[bool]  # of a bet


class Player(TypedDict):
    id: Id
    name: str
    coach: NotRequired[Word]
    joined_to: NotRequired[Id]


class _Contender(TypedDict):
    place: Annotated[int, Meta(ge=1, le=MOST_IN_A_MATCH)] | None
    number: Annotated[int, Meta(ge=1, le=MOST_IN_A_MATCH)]
    name: str
    points: Chips
    trail: Annotated[list[Chips], Meta(min_length=2, max_length=LONGEST_MATCH + 1)]
    decisions: Small
    errors: Small
    loss: Annotated[float, Meta(ge=0, le=100)]
    luck: Annotated[float, Meta(ge=-(10**14), le=10**14)]
    computer: bool
    left: bool
    player: Id


class _Deal(TypedDict):
    bets: tuple[Small, Small]
    cards: Annotated[list[Word], Meta(max_length=99)]
    moves: Annotated[list[Word], Meta(max_length=99)]
    forced: Annotated[list[Small], Meta(max_length=99)]


class _Duel(TypedDict):
    level: Annotated[int, Meta(ge=0, le=max(LEVELS))]
    deals: Annotated[list[_Deal], Meta(min_length=1, max_length=max(duel.ROUNDS))]


class _Match(TypedDict):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
    finished_at: Time
    game: Word
    rules: dict[str, str]
    penetration: Annotated[int, Meta(ge=0, le=100)]
    length: Annotated[int, Meta(ge=1, le=LONGEST_MATCH)]
    clock: Annotated[int, Meta(ge=0, le=3600)]
    rounds: Annotated[list[Word], Meta(max_length=LONGEST_MATCH)]
    seats: Annotated[list[_Contender], Meta(min_length=1, max_length=MOST_IN_A_MATCH)]
    duel: NotRequired[_Duel | None]


class _Learner(TypedDict):
    player: Id
    training: Any  # see `learning`
    bests: Any


_SHAPES = {"rounds": _Round, "rebuys": _Rebuy, "shoes": _Shoe, "decks": _Deck, "checks": _Check}
_SHAPES |= {"matches": _Match, "learners": _Learner}


def checked(name: str, item: Data) -> Data:
    """Check an item of the named list. Its time becomes seconds, and its names are tidied."""
    part = _("A match") if name == "matches" else _("The file")
    with blaming(entry_title(name, item) if name in ("rounds", "rebuys") else part):
        item = dict(shaped(item, _SHAPES[name]))
        if name == "shoes":
            check_cut(item["cut"])
        for counted in item.get("seats", [item]):
            if "system" in counted and stored_system(counted["system"]).noted != counted["system"]:
                raise Refusal(_("its count is not named as Upcard names it"))
        if name in ("rounds", "rebuys", "matches"):
            item["finished_at"] = checked_time(item["finished_at"].timestamp())
            for named in item.get("seats", [item]):
                named["name"] = checked_name(named["name"])
        if name == "rounds":
            _check_seats(item)
        if name == "matches":
            _check_match(item)
        if name == "rebuys" and not GAMES[item["game"]].INFO.wagers:
            raise Refusal(_("that game has no chips"))
        if item.get("carried_over") and "follows" not in item:
            raise Refusal(_("it does not say where its chips are from"))
    return item


def shaped(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace("$.", "")
        raise Refusal(_("%(fault)s", fault=cause[0].lower() + cause[1:])) from None


def checked_time(seconds: float) -> int:
    if not FIRST_TIME <= seconds <= time.time() + CLOCKS_DIFFER:
        raise Refusal(_("its time is in the future, or too long ago"))
    return int(seconds)


@lru_cache(maxsize=256)
def checked_name(typed: str) -> str:
    if name := read_name(typed):
        return name
    raise Refusal(_("a name is empty"))


def _check_seats(played: Data) -> None:
    info, seats, is_shared = GAMES[played["game"]].INFO, played["seats"], "shared" in played
    if not info.seats[0] <= len(seats) <= max(info.seats[-1], info.friends.most_seats * is_shared):
        raise Refusal(_("that game never has %(count)s seats", count=len(seats)))
    if played["practice"] and (is_shared or not info.set_up.practice):
        raise Refusal(_("it cannot have been practice"))
    for seat in seats:
        is_a_friends = played["practice"] and not seat["player"]  # in a round that is tried again
        is_own = seat["mine"] if is_shared else not (seat.get("computer") or is_a_friends)
        is_flawed = seat.get("computer") or (is_shared and "stack" not in seat)
        if is_own != bool(seat["player"]) or (is_own and is_flawed):
            raise Refusal(_("it is not clear whose seat %(name)s has", name=seat["name"]))
    own = [seat["player"] for seat in seats if seat["player"] and not seat.get("extra")]
    if not own:
        raise Refusal(_("it has none of the file's players"))
    if len(set(own)) < len(own):
        raise Refusal(_("a player has two seats"))


def _check_match(match: Data) -> None:
    match["rules"], seats = (
        GAMES[match["game"]].INFO.rules.chosen(match["rules"]).fields,
        match["seats"],
    )
    ranked = [seat["points"] for seat in seats if seat["place"]]
    is_sound = len({seat["number"] for seat in seats}) == len(seats) and all(
        seat["place"] in (None, 1 + sum(more > seat["points"] for more in ranked))
        and (len(seat["trail"]), seat["trail"][-1]) == (len(seats[0]["trail"]), seat["points"])
        and seat["errors"] <= seat["decisions"]
        for seat in seats
    )
    if not is_sound:
        raise Refusal(_("a match's standings do not add up"))
    if match.get("duel") and not _is_as_dealt(match):
        raise Refusal(_("a duel's rounds do not lead to its standings"))


def _is_as_dealt(match: Data) -> bool:
    terms, length = (match["game"], match["rules"]), match["length"]
    if terms != ("blackjack", duel.RULES.fields) or length not in duel.ROUNDS:
        return False
    rounds = duel.rounds_of(msgspec.convert(match["duel"], duel.Duel), length)
    trails = {1: [duel.BUY_IN], 2: [duel.BUY_IN]}
    for played, each in enumerate(rounds):
        for trail, net in zip(trails.values(), each.nets[:: -1 if played % 2 else 1], strict=True):
            trail.append(trail[-1] + net * CHIP)
    seats = match["seats"]
    return len(rounds) <= length and all(trails.get(s["number"]) == s["trail"] for s in seats)
