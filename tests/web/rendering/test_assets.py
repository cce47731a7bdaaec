import gzip
import json
import re
from xml.etree import ElementTree

from webapp.model.cards import CARDS
from webapp.model.games.set_cards import SET_CARDS
from webapp.web.rendering.files import VERSION


def test_every_card_is_its_own_small_svg_cached_for_good(visitor):
    visitor.open("/blackjack")
    names = [*CARDS, "back", *(card.replace(" ", "-") for card in SET_CARDS)]
    for deck in ("two-colour", "four-colour"):
        images = [visitor.client.get(f"/cards/{VERSION}/{deck}/{name}.svg") for name in names]
        assert len({image.data for image in images}) == 52 + 1 + 81
        for image in images:
            assert ElementTree.fromstring(image.data).tag.endswith("svg")
            assert len(image.data) < 4000
            assert image.headers["Cache-Control"].endswith("immutable")
            assert "Set-Cookie" not in image.headers


def test_number_cards_have_their_number_of_pips(visitor):
    for code, card in CARDS.items():
        svg = visitor.client.get(f"/cards/{VERSION}/two-colour/{code}.svg").text
        assert svg.count('href="#s"') - 1 == (card.rank if card.rank <= 10 else 0)


def test_the_four_colour_deck(visitor):
    def inks():
        images = visitor.page.values("src", ".fan img")
        return {re.search('fill="(.*?)"', visitor.client.get(src).text)[1] for src in images}

    visitor.open("/preferences")
    assert len(inks()) == 2
    visitor.press("main button", deck="four-colour")
    assert len(inks()) == 4


def test_the_fullest_table_still_moves_under_15_kb(visitor, rig):
    rig("TH 9H 8H 7H 6H 5H 4H 7C TS 9S 8S 7S 6S 5S 4S TD " * 2)
    visitor.sit_down(*(f"{number}" + "名" * 19 for number in range(7)), coach="hints")
    visitor.play_rounds(1)
    as_the_script = {"Accept-Encoding": "gzip", "X-Upcard-Page": "1"}
    for move in ("deal", *["stand"] * 7):
        path, fields = visitor.page.form(f"#do-{move}")
        response = visitor.client.post(path, data=fields, headers=as_the_script)
        assert len(response.data) + len(str(response.headers)) < 15_000
        assert visitor.open(path).step in gzip.decompress(response.data).decode()
    assert len(visitor.page.values("data-net")) == 7


def test_a_pack_is_every_card_in_one_small_answer(visitor):
    for game, cards in (("blackjack", {*CARDS, "back"}), ("set", set(SET_CARDS))):
        [address] = visitor.open(f"/{game}").values("data-pack")
        packed = visitor.client.get(address, headers={"Accept-Encoding": "gzip"}).data
        assert (set(json.loads(gzip.decompress(packed))), len(packed) < 8000) == (cards, True)


def test_only_known_files_are_served(visitor):
    for path in (
        "/static/x/..%2fpyproject.toml",
        "/cards/x/two-colour/1X.svg",
        "/cards/x/y/AS.svg",
    ):
        response = visitor.client.get(path)
        assert (response.status_code, response.headers["Cache-Control"]) == (404, "no-store")
