import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

from webapp.model.cards import DECK, codes
from webapp.model.errors import Refusal
from webapp.model.notation import read_cards
from webapp.model.shoe import Shoe, check_copies

SEED = "0123456789abcdef" * 4


def test_the_shuffle_is_pinned():
    shoe = Shoe(SEED, 6, "Zoë")
    assert shoe.commitment == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert " ".join(codes(shoe.cards[:8])) == "QD AD JD 3S 2S 3H 2D 8D"


@pytest.mark.parametrize(("decks", "cut"), [(1, ""), (6, " Zoë: 7 "), (8, "x")])
def test_the_recipe_in_the_docs_recomputes_a_shoe(decks, cut):
    page = (Path(__file__).parents[2] / "docs/fairness.md").read_text("utf-8")
    source, recipe = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {}
    assert "webapp" not in source
    exec(source, recipe)
    shoe = Shoe(SEED, decks, cut)
    assert recipe["shoe"](SEED, cut, decks) == (shoe.commitment, codes(shoe.cards))


def test_a_dry_shoe_goes_on_with_a_second_set_numbered_onward():
    numbers = sorted(range(52, 104), key=lambda n: sha256(f"{SEED}::{n}".encode()).hexdigest())
    shoe = Shoe(SEED)
    assert shoe.deal(50, 54) == shoe.cards[50:] + tuple(DECK[n % 52] for n in numbers)


def test_stacked_cards_are_taken_from_the_shoe():
    shoe = Shoe(SEED, 2, stack=read_cards("AS AS KD"))
    assert codes(shoe.cards[:3]) == ["AS", "AS", "KD"]
    assert Counter(shoe.cards) == Counter(DECK * 2)
    with pytest.raises(Refusal, match="ace of spades is there 3 times, but 2 decks hold only 2"):
        check_copies(read_cards("AS AS AS"), 2)


def test_no_card_favours_a_position():
    shoes = 5200
    seen = Counter()
    for number in range(shoes):
        order = Shoe(sha256(str(number).encode()).hexdigest()).cards
        seen.update(enumerate(card.number for card in order))
    expected = shoes / 52
    cells = [seen[place, card] for place in range(52) for card in range(52)]
    # Scaled for permutations, this is chi-squared with 51 x 51 degrees of freedom.
    statistic = sum((count - expected) ** 2 / expected for count in cells) * 51 / 52
    assert abs(statistic - 51**2) < 3.5 * (2 * 51**2) ** 0.5


def test_a_shoe_does_not_print_its_seed():
    assert SEED[:8] not in repr(Shoe(SEED))
