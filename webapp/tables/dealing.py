import secrets
from functools import lru_cache

from webapp.model.cards import CARDS, Card, codes
from webapp.model.games import GAMES
from webapp.model.record import Record
from webapp.model.shoe import Shoe
from webapp.store import Db, shoes, tables


def new_seed() -> str:
    return secrets.token_hex(32)


def open_shoe(
    db: Db, key: tables.Key, record: Record, stack: tuple[Card, ...] = (), seed: str = ""
) -> tuple[int, Shoe]:
    seed, decks = seed or new_seed(), GAMES[key.game].INFO.rules_of(record).decks
    stacked = " ".join(codes(stack))
    shoe_id = shoes.create(db, key, seed, decks, stacked)
    return shoe_id, load_shoe(seed, decks, "", stacked)


@lru_cache(maxsize=1024)  # a shoe keeps its order, so it is worked out once
def load_shoe(seed: str, decks: int, cut: str, stack: str) -> Shoe:
    return Shoe(seed, decks, cut, tuple(CARDS[code] for code in stack.split()))


def with_cut(shoe: Shoe, cut: str) -> Shoe:
    return load_shoe(shoe.seed, shoe.decks, cut, " ".join(codes(shoe.stack)))
