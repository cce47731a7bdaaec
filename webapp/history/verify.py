"""Checking an exported history offline, by dealing and playing its rounds again."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from webapp.history.export_file import LISTS, Data, ExportFile, blaming, entry_title, open_export
from webapp.model import duel
from webapp.model.cards import CARDS, Card
from webapp.model.errors import Refusal
from webapp.model.game import Ended, Game, ended, replay
from webapp.model.games import GAMES, SHOE_GAMES
from webapp.model.money import BUY_IN, CHIP, whole_chips
from webapp.model.receipt import Played, published, record_of, round_receipt
from webapp.model.record import DEAL, Record
from webapp.model.results import player_results
from webapp.model.shoe import Shoe, check_copies
from webapp.words import Message, _

_DECK_COUNTS = {count for game in SHOE_GAMES for count in GAMES[game].INFO.rules.OPTIONS["decks"]}


@dataclass
class Report:
    is_filtered: bool
    checked: int = 0
    not_yet_checkable: int = 0
    other_games_checked: int = 0
    other_games: int = 0  # only their play is checked, as the file does not have their seeds


class Replayed(NamedTuple):
    """Where the seed is not known, the shoe is made of the cards that the file shows."""

    record: Record
    shoe: Shoe
    end: Ended


def verify(data: bytes) -> Report:
    return verify_file(io.BufferedReader(io.BytesIO(data)))


def verify_file(file: io.BufferedReader) -> Report:
    """Check an export, and raise DoesNotHold at the first place that fails."""
    with open_export(file) as export:
        report = Report(is_filtered=is_filtered(export))
        for __ in audited(export, report):
            pass
    return report


def is_filtered(export: ExportFile) -> bool:
    with blaming(_("The file")):
        for name in LISTS:
            _require(
                name not in export.head, _("%(name)s has the wrong kind of value", name=repr(name))
            )
            _require(name in export.lengths, _("%(name)s is missing or unknown", name=repr(name)))
        return bool(export.head["filters"])


def audited(export: ExportFile, report: Report) -> Iterator[tuple[Data, Replayed | None]]:
    """Yield each round once it holds, with its replay, and each rebuy. Then check the whole."""
    audit = _Audit(report, export)
    for name, entry in export.entries():
        with blaming(entry_title(name, entry)):
            replayed = (audit.round if name == "rounds" else audit.rebuy)(entry)
        yield entry, replayed
    for shoe in export.listed("shoes"):
        with blaming(_("Shoe %(id)s", id=str(shoe["commitment"])[:12])):
            audit.finished_shoe(shoe)
    with blaming(_("The file")):
        for name in LISTS:
            listed, counted = export.lengths[name], export.head["counts"][name]
            _require(
                listed == counted,
                _(
                    "it lists %(listed)s %(name)s, but %(counted)s were exported",
                    listed=listed,
                    name=name,
                    counted=counted,
                ),
            )


def _require(holds: object, otherwise: Message) -> None:
    if not holds:
        raise Refusal(otherwise)


@dataclass
class _Audit:
    report: Report
    export: ExportFile
    reached: dict[str, int] = field(default_factory=dict)  # by commitment: the next card's place
    chips: dict[object, int] = field(default_factory=dict)  # by player, or in a room by buy-in
    once_held: set[int] = field(default_factory=set)  # every amount that a player has had
    shown: dict[str, tuple[Card, ...]] = field(default_factory=dict)  # by each live shoe so far
    last_shoe: Shoe | None = None

    def round(self, played: Data) -> Replayed:
        game, listed = GAMES[played["game"]], self.export.shoe(played["shoe"])
        if played["game"] not in SHOE_GAMES:
            _require(listed is None, _("it is on the shoe of another game"))
            return self._round_with_own_deck(game, played)
        if listed is None:
            raise Refusal(_("its shoe is not in the file"))
        record = record_of(game.INFO, cast(Played, played))
        _require(listed["decks"] == game.INFO.rules_of(record).decks, _("its shoe has other decks"))
        _require(listed["practice"] == played["practice"], _("it mixes practice and real play"))
        _require(
            ("shared" in listed) == ("shared" in played), _("it mixes private and shared play")
        )
        shoe = self._shoe(listed)
        if "challenge" in played:  # every entrant is dealt its shoe from the top
            is_alone = "shared" in played and len(record.seats) == 1
            _require(shoe and is_alone and not record.position, _("no challenge deals it so"))
        else:
            self._follows_on(played, listed)
        if shoe is None:  # the shuffle must wait, but the play and the payouts can be checked
            shoe = self._as_shown(played, listed)
            record = record._replace(position=len(shoe.stack) - len(played["cards"]))
            self.report.not_yet_checkable += 1
        else:
            self.report.checked += 1
        dealt = [card.code for card in shoe.deal(record.position, len(played["cards"][:999]))]
        _require_same(played["cards"], dealt, "cards", _("the shoe"))
        replayed = _play_again(game, record, shoe, played)
        for seat in played["seats"]:
            _require(
                not (seat.get("computer") and seat["player"]), _("a player is called a computer")
            )
            _require(
                not (seat.get("extra") and "shared" in played), _("friends have one seat each")
            )
        _require(not record.seats[0].is_extra, _("its first seat is an extra one"))
        if "duel" in played:
            _check_duel(played, record)
        if not played["practice"]:
            self._move_everyones_chips(played, replayed)
        return replayed

    def _move_everyones_chips(self, played: Data, replayed: Replayed) -> None:
        if "shared" in played:
            for seat in played["seats"]:
                if seat["mine"]:
                    self._move_shared_chips(seat, duel.BUY_IN if "duel" in played else BUY_IN)
            return
        for seat, result in player_results(replayed.record.seats, replayed.end.result.results):
            # A computer brings fresh chips to every round, and a player who sat out moved none.
            if result.outcome and not seat.computer:
                self._move_chips(seat.player, seat._asdict(), result.net)

    def _as_shown(self, played: Data, listed: Data) -> Shoe:
        """Stack a shoe with all the cards that a live one has shown, up to this round's last."""
        chosen = tuple(CARDS[code] for code in listed["stack"][: played["position"]])
        shown = self.shown.get(played["shoe"], chosen) + tuple(CARDS[c] for c in played["cards"])
        self.shown[played["shoe"]], shoe = shown, Shoe("", listed["decks"], stack=shown)
        past_its_end = max(self.reached[played["shoe"]] - shoe.size, 0)
        check_copies(shown[: len(shown) - past_its_end], shoe.decks)
        return shoe

    def _round_with_own_deck(self, game: Game[Any], played: Data) -> Replayed:
        deck, record = self.export.deck(played["id"]), record_of(game.INFO, cast(Played, played))
        _require(not any(seat.is_extra for seat in record.seats), _("that game has no extra seats"))
        _require(record.position == 0, _("it does not start at the top of its deck"))
        _require(not {"duel", "challenge"} & set(played), _("that game has no duels or challenges"))
        if deck is None:
            self.report.other_games += 1
            return _play_again(game, record, (game.INFO.deck_as_dealt or _stacked)(played), played)
        shoe = Shoe(deck["seed"], stack=tuple(CARDS[code] for code in deck["stack"]))
        _require(shoe.commitment == played["shoe"], _("the seed does not match the commitment"))
        _require(played["practice"] or not deck["stack"], _("a real deck has stacked cards"))
        self.report.other_games_checked += 1
        return _play_again(game, record, shoe, played)

    def rebuy(self, rebuy: Data) -> None:
        after = rebuy["chips"] + rebuy["amount"]
        if rebuy.get("carried_over"):
            _require(rebuy["player"] not in self.chips, _("only a new player carries chips over"))
            _require(
                self.report.is_filtered or after in self.once_held, _("nobody had those chips")
            )
        elif rebuy.get("fresh_start"):
            _require(
                after == BUY_IN,
                _("a fresh start leads to %(chips)s chips", chips=whole_chips(BUY_IN)),
            )
        else:
            _require(
                rebuy["amount"] == BUY_IN,
                _("a rebuy is %(chips)s chips", chips=whole_chips(BUY_IN)),
            )
            _require(rebuy["chips"] < CHIP, _("the seat still had chips"))
        if not rebuy["practice"]:
            self._move_chips(rebuy["player"], rebuy, rebuy["amount"])

    def finished_shoe(self, listed: Data) -> None:
        if self._shoe(listed) and not self.report.is_filtered:
            unused = min(listed["dealt"], len(listed["stack"]))
            reached = self.reached.get(listed["commitment"], unused)
            missing = _(
                "it dealt %(dealt)s cards, but the rounds account for %(reached)s",
                dealt=listed["dealt"],
                reached=reached,
            )
            left_early = "shared" in listed and reached < listed["dealt"]
            _require(reached == listed["dealt"] or left_early, missing)

    def _shoe(self, listed: Data) -> Shoe | None:
        """Check a listed shoe and rebuild it, or return None if it is still live."""
        _require(str(listed["decks"]) in _DECK_COUNTS, _("no shoe has that many decks"))
        _require(listed["practice"] or not listed["stack"], _("a real shoe has stacked cards"))
        stack = tuple(CARDS[code] for code in listed["stack"])
        if listed["seed"] is None:
            return None
        shoe = Shoe(listed["seed"], listed["decks"], listed["cut"], stack)
        if shoe != self.last_shoe:  # reusing the object saves shuffling it again
            self.last_shoe = shoe
        _require(
            shoe.commitment == listed["commitment"], _("the seed does not match the commitment")
        )
        return self.last_shoe

    def _follows_on(self, played: Data, listed: Data) -> None:
        position = played["position"]
        _require(0 <= position < 52 * listed["decks"], _("it starts outside its shoe"))
        # A hand that is tried again starts after the cards that had been seen before it.
        expected = self.reached.get(played["shoe"], min(position, len(listed["stack"])))
        may_have_gaps = self.report.is_filtered or "shared" in listed  # people come and go
        _require(
            position >= expected if may_have_gaps else position == expected,
            _(
                "it starts at card %(card)s of its shoe, but card %(next)s was next, so a round "
                "is missing, repeated or moved",
                card=position + 1,
                next=expected + 1,
            ),
        )
        self.reached[played["shoe"]] = position + len(played["cards"])

    def _move_shared_chips(self, seat: Data, buy_in: int) -> None:
        """Follow a seat's chips in a room.

        A rebuy there is a new buy-in, plus any part of a chip left.
        """
        is_fresh = buy_in <= seat["chips"] < buy_in + CHIP
        self.chips.setdefault(seat["stack"], seat["chips"] if is_fresh else buy_in)
        self._move_chips(seat["stack"], seat, seat["net"])

    def _move_chips(self, whose: object, seat: Data, gain: int) -> None:
        had = self.chips.get(whose, BUY_IN)
        _require(
            self.report.is_filtered or seat["chips"] == had,
            _(
                "%(name)s starts with %(chips)s chips, but the rounds before leave %(left)s",
                name=seat["name"],
                chips=whole_chips(seat["chips"]),
                left=whole_chips(had),
            ),
        )
        self.chips[whose] = seat["chips"] + gain
        self.once_held.add(self.chips[whose])


def _check_duel(played: Data, record: Record) -> None:
    for seat in record.seats:
        duel.check_bet(seat.bet)
    _require(
        (record.rules, len(record.seats)) == (duel.RULES.text, 2)
        and "shared" in played
        and played["duel"] in range(1, max(duel.ROUNDS) + 1)
        and all(seat.chips % (duel.STEP * CHIP) == 0 for seat in record.seats),
        _("it is not played on a duel's terms"),
    )


def _stacked(played: Mapping[str, Any]) -> Shoe:
    stack = tuple(CARDS[code] for code in played["cards"])
    check_copies(stack, decks=1)
    return Shoe("", stack=stack)


def _play_again(game: Game[Any], record: Record, shoe: Shoe, played: Data) -> Replayed:
    _require(record.moves[:1] == (DEAL,), _("it does not begin with a deal"))
    *__, state = states = replay(game, record, shoe)
    _require(not game.legal_moves(state), _("its moves stop before the round is over"))
    end = ended(game, states)
    again = published(round_receipt(game.INFO, record, "", False, end.result, end.view))
    for key in ("cards", "dealer", "computer", "seats"):
        if key in again:
            _require_same(played[key], again[key], key, _("playing it again"))
    return Replayed(record, shoe, end)


def _require_same(written: Any, true: Any, path: str, source: Message) -> None:
    if written == true:
        return
    if isinstance(true, dict):
        for key in true:
            _require_same(written[key], true[key], f"{path}.{key}", source)
    elif isinstance(true, list) and len(written) == len(true):
        for index, pair in enumerate(zip(written, true, strict=True)):
            _require_same(pair[0], pair[1], f"{path}[{index}]", source)
    else:
        raise Refusal(
            _(
                "%(path)s is %(written)s in the file, but %(source)s gives %(true)s",
                path=path,
                written=repr(written),
                source=source,
                true=repr(true),
            )
        )
