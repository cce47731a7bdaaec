"""A system is a way to count cards: a tag for each value. See docs/counting.md.

Bets and plays go by its **working count**. That is the true count, unless the tags do not add up to
zero. Then it is the running count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from webapp.model.errors import Refusal
from webapp.words import Message, _

OWN = "own"
COPIES = (4,) * 9 + (16,)  # of each value in a deck
HIGHEST_TAG = 4
MOST_IMBALANCE = 8
_KNOWN: dict[str, tuple[Message, tuple[float, ...]]] = {  # the tags go from the ace to the ten
    "hi-lo": (_("Hi-Lo"), (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": (_("KO"), (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-1": (_("Hi-Opt I"), (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": (_("Hi-Opt II"), (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": (_("Omega II"), (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": (_("Zen"), (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": (_("Halves"), (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}


@dataclass(frozen=True)
class System:
    name: str
    title: Message
    tags: tuple[float, ...]

    @cached_property
    def key(self) -> str:
        """Name the system as it is stored: by its name, or if it is a player's own, its tags."""
        return f"{OWN} {self.spelled_tags}" if self.name == OWN else self.name

    @property
    def noted(self) -> str | None:
        """Give what a record notes of its system. One that notes nothing was made with Hi-Lo."""
        return None if self == HI_LO else self.key

    @property
    def spelled_tags(self) -> str:
        return " ".join(f"{tag:g}" for tag in self.tags)

    def tag(self, value: int) -> float:
        return self.tags[value - 1]

    def sum_of(self, cards: Sequence[float]) -> float:
        """Add up the tags of some cards, which are given as the copies of each value."""
        return sum(tag * copies for tag, copies in zip(self.tags, cards, strict=True))

    @cached_property
    def imbalance(self) -> int:
        """Give the count of one whole deck. The running count of any shoe ends on that too."""
        return round(self.sum_of(COPIES))

    @property
    def is_balanced(self) -> bool:
        return not self.imbalance

    @property
    def goes_by(self) -> Message:
        return _("true count") if self.is_balanced else _("running count")

    def start(self, decks: int) -> int:
        """Give the running count of a fresh shoe."""
        return self.imbalance * (1 - decks)

    @cached_property
    def level(self) -> int:
        """Give 2 if the tags reach 2, since counts then run about twice as far, or else 1."""
        return 2 if max(map(abs, self.tags)) >= 2 else 1

    @cached_property
    def step(self) -> float:
        """Give the least amount by which two running counts can differ."""
        return 0.5 if any(tag % 1 for tag in self.tags) else 1

    @cached_property
    def variance(self) -> float:
        """Give the variance of one card's tag."""
        squares = sum(tag**2 * copies for tag, copies in zip(self.tags, COPIES, strict=True))
        return squares / 52 - (self.imbalance / 52) ** 2

    def marked(self, name: str) -> str:
        """Make a stored name say which count it is for. One that does not say is for Hi-Lo."""
        return f"{name} by {self.key}" if self.noted else name


SYSTEMS = {name: System(name, *known) for name, known in _KNOWN.items()}
HI_LO = SYSTEMS["hi-lo"]


def own_system(tags: Sequence[float]) -> System:
    """Make a system of a player's own tags, or refuse them with the cause."""
    if len(tags) != len(COPIES):
        raise Refusal(
            _(
                "A count has ten tags, from the ace to the ten. These are %(count)s.",
                count=len(tags),
            )
        )
    if not all(abs(tag) <= HIGHEST_TAG and tag % 0.5 == 0 for tag in tags):
        raise Refusal(
            _("A tag is a whole number or a half, from −%(most)s to +%(most)s.", most=HIGHEST_TAG)
        )
    system = System(OWN, _("your own count"), tuple(tag if tag % 1 else int(tag) for tag in tags))
    if abs(system.imbalance) > MOST_IMBALANCE:
        raise Refusal(
            _(
                "With these tags a deck adds up to %(imbalance)s, which is too far from 0 to bet "
                "by. The limit is %(most)s either way. The last tag is for all 16 tens.",
                imbalance=system.imbalance,
                most=MOST_IMBALANCE,
            )
        )
    if system.sum_of([tag * copies for tag, copies in zip(HI_LO.tags, COPIES, strict=True)]) <= 0:
        raise Refusal(
            _(
                "These tags do not rise as the shoe gets better. Low cards count plus and high "
                "cards minus, and the order is from the ace to the ten."
            )
        )
    return system


@lru_cache(maxsize=256)
def stored_system(key: str | None) -> System:
    """Find a system by its key, or by what was noted of it."""
    name, *tags = (key or HI_LO.key).split(" ")
    return own_system([float(tag) for tag in tags]) if name == OWN else SYSTEMS[name]


def unmarked(name: str) -> tuple[str, System]:
    """Part a name that `System.marked` made into the plain name and its system."""
    plain, __, key = name.partition(" by ")
    return plain, stored_system(key)
