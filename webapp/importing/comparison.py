"""A file beside the history that is here: what is new, and who played it."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from webapp.history.export_file import Data, ExportFile, blaming
from webapp.history.scratch import scratch_database
from webapp.identity.preferences import PREFERENCES
from webapp.importing import history_file
from webapp.importing.history_file import is_round, moves_chips, seats_of, title
from webapp.importing.own_rounds import Keys, OwnRounds, Twin, play_of
from webapp.importing.shapes import shaped
from webapp.model.errors import Refusal
from webapp.model.games import COACHED_GAMES, SHOE_GAMES
from webapp.model.reading.names import default_name, is_default_name, name_key
from webapp.model.shoe import Shoe
from webapp.store import Store, shoes
from webapp.tables import dealing
from webapp.words import _


@dataclass
class Person:
    """One of the file's players."""

    name: str
    has_news: bool = False
    has_new_chips: bool = False
    twin: int = 0  # the player here who played the latest of their rounds that are known
    # These two are from the latest known entry that moved their chips: its id and player here.
    chips_known_to: int = 0
    chips_twin: int = 0
    last_known_bet: str = ""  # as `Keys` names it
    goes_on_as: int = 0  # the player here who gets their new rounds, or 0 for a new player
    same_as: int = 0  # the player here who is this person, as far as is known
    coach: str | None = None
    joined_to: int = 0  # in the file
    has_played: bool = True


class Comparison:
    def __init__(self, export: ExportFile, own: OwnRounds) -> None:
        self.export, self.own = export, own
        self.people: dict[int, Person] = {}  # by their id in the file
        self.twins = array("q")  # for each entry in turn, its twin's id, or 0
        self.rounds: Counter[str] = Counter()  # by game
        self.new_rounds, self._keys = 0, Keys()
        self.times = array("q")
        self._seated: list[int] = []  # in the latest round at the history's own blackjack table
        for __, entry in export.entries():
            self._compare(entry)
        for player, listed in history_file.listed_players(export).items():
            person = self.people.setdefault(player, Person("", has_played=False))
            person.name, person.joined_to = listed["name"], listed.get("joined_to", 0)
            person.coach = listed["coach"] if listed.get("coach") in PREFERENCES["coach"] else None
        history_file.require_few_players(len(self.people))
        self.first = self._first_player()
        self._match_the_rest_by_name()
        self._choose_who_goes_on()

    def _first_player(self) -> int:
        """Whose `training` is. An older file does not say, and goes as an older database does."""
        in_order = [*history_file.listed_players(self.export), *self.people]
        if not in_order:
            self.people[1] = Person(default_name(1), has_played=False)
        with blaming(_("The file's training")):
            if said := shaped(self.export.head.get("training_of", 0), int):
                return self.people[said].joined_to or said
        present = [each for each in in_order or [1] if not self.people[each].joined_to]
        return min(
            present, key=lambda n: is_default_name(self.people[n].name) and n not in self._seated
        )

    def _match_the_rest_by_name(self) -> None:
        """A player with no rounds has only a name to be known by."""
        for person in self.people.values():
            if person.joined_to and not self.people[person.joined_to].has_played:
                self.people[person.joined_to].same_as = person.same_as
        heirs = {person.joined_to for person in self.people.values()}
        for player, person in self.people.items():
            if not (person.has_played or player in heirs):
                person.same_as = self.own.named.get(name_key(person.name), 0)

    def _compare(self, entry: Data) -> None:
        for seat in seats_of(entry):
            if (person := self.people.get(seat["player"])) and not person.has_new_chips:
                person.last_known_bet = self._keys.last_bet.get(seat["player"], "")
        twin = self._twin_of(entry)
        self.twins.append(twin.id if twin else 0)
        self.times.append(entry["finished_at"])
        new = new_seats(entry, twin)
        for index, seat in enumerate(seats_of(entry)):
            if not seat["player"]:
                continue
            person = self.people.setdefault(seat["player"], Person(""))
            person.name = seat["name"]
            if index in new:
                person.has_news = True
                person.has_new_chips |= moves_chips(entry, seat)
            elif twin:
                if is_round(entry):
                    person.same_as = self.own.roster.id_of(twin.players[index])
                if twin.players[index] in self.own.players:
                    _note_twin(person, entry, seat, twin.id, twin.players[index])
        history_file.require_few_players(len(self.people))
        if is_round(entry):
            self.rounds[entry["game"]] += 1
            self.new_rounds += bool(new)
            if entry["game"] in COACHED_GAMES and not ("shared" in entry or entry["practice"]):
                self._seated = [seat["player"] for seat in entry["seats"]]
            if not twin and entry["game"] in SHOE_GAMES:
                self._require_room_on_its_shoe(entry)

    def _twin_of(self, entry: Data) -> Twin | None:
        twin = self.own.match(self._keys.next(entry))
        if twin is None:
            return None
        if twin.play != play_of(entry) or ("shared" not in entry and new_seats(entry, twin)):
            raise _played_otherwise(entry)
        return twin

    def _require_room_on_its_shoe(self, played: Data) -> None:
        """Check a new round against what this site knows of its shoe."""
        here = self.own.shoe(played["shoe"])
        if here is None:
            return
        # Comparing the cards would tell whoever made the file what a live shoe deals next.
        if here["seed"] is None and not here["is_imported"]:
            raise Refusal(
                _(
                    "%(entry)s is from a shoe that is still in use here. Retire that shoe on the "
                    "Fairness page, or finish at its table with friends. Then send the file again.",
                    entry=title(played),
                )
            )
        is_too_early = not here["shared"] and played["position"] < self.own.reached(played["shoe"])
        if is_too_early or (here["practice"], here["shared"]) != (
            played["practice"],
            "shared" in played,
        ):
            raise _played_otherwise(played)
        if shoe := _revealed(here, self.export.shoe(played["shoe"]) or {}):
            dealt = shoe.deal(min(played["position"], shoe.size), len(played["cards"]))
            if [card.code for card in dealt] != played["cards"]:
                raise _played_otherwise(played)

    def _choose_who_goes_on(self) -> None:
        """Give a person's new rounds to their player here, unless both have moved their chips."""
        with_news = [person for person in self.people.values() if person.has_news]
        free = set(self.own.players)
        for person in sorted(with_news, key=lambda person: not person.has_new_chips):
            player = (person.has_new_chips and person.chips_twin) or person.twin
            has_played_on = self.own.last_with_chips.get(player, 0) != person.chips_known_to
            if player in free and not (person.has_new_chips and has_played_on):
                person.goes_on_as = player
                free.remove(player)


@contextmanager
def compared(export: ExportFile, store: Store, visitor: str) -> Iterator[Comparison]:
    with scratch_database() as scratch:
        yield Comparison(export, OwnRounds(store, visitor, scratch))


def new_seats(entry: Data, twin: Twin | None) -> list[int]:
    """List the file's own seats that this history lacks. It may lack only some with friends."""
    if entry.get("carried_over"):  # it is written anew wherever it is needed
        return []
    own = [index for index, seat in enumerate(seats_of(entry)) if seat["player"]]
    return [index for index in own if not (twin and twin.players[index])]


def _note_twin(person: Person, entry: Data, seat: Data, own_id: int, player: int) -> None:
    if moves_chips(entry, seat):
        if person.has_new_chips:  # what is new would have to go before what is known
            raise _played_otherwise(entry)
        person.chips_known_to, person.chips_twin = own_id, player
    if is_round(entry):
        person.twin = player


def cut_of(here: shoes.Listed, in_the_file: Data) -> str:
    """Give a shoe's cut. One that has dealt nothing here may have been cut after a backup."""
    return here["cut"] if here["dealt"] else in_the_file.get("cut", "")


def _revealed(here: shoes.Listed, in_the_file: Data) -> Shoe | None:
    if here["seed"] is None:
        return None
    cut, stack = cut_of(here, in_the_file), " ".join(here["stack"])
    return dealing.load_shoe(here["seed"], here["decks"], cut, stack)


def _played_otherwise(entry: Data) -> Refusal:
    return Refusal(
        _(
            "%(entry)s does not fit this history, which has other play from the same shoe. The "
            "file can still go into a browser that has no history.",
            entry=title(entry),
        )
    )
