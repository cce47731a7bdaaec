"""Every sentence that Python asks for exists, with the blanks that it fills."""

import ast
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

from tests.model.strategies import allowed
from webapp.model.games import GAMES, blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.web.rendering.messages import Catalogue, joined, sentences
from webapp.web.table.games import blackjack_rules

ROOT = Path(__file__).parents[3]
FORMS = {"about": ("you", "named"), "counting": ("one", "many")}


def calls_to_catalogues():
    """Yield each call that spells its key out, as a catalogue, its keys and the blanks given."""
    for file in ROOT.glob("webapp/web/**/*.py"):
        module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        for call in ast.walk(ast.parse(file.read_text())):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name, _, method = ast.unparse(call.func).partition(".")
            catalogue, key = vars(module).get(name), call.args[-1]
            if isinstance(catalogue, Catalogue) and isinstance(key, ast.Constant):
                keys = [f"{key.value}.{form}" for form in FORMS[method]] if method else [key.value]
                yield catalogue.name, keys, {"name", "number", *(k.arg for k in call.keywords)}


def test_each_sentence_that_is_asked_for_exists_and_has_its_blanks_filled():
    calls = list(calls_to_catalogues())
    assert len(calls) > 150
    for catalogue, keys, given in calls:
        for key in keys:
            parts = Formatter().parse(sentences(catalogue)[key])
            assert {blank.lower() for _, blank, _, _ in parts if blank} <= given, (catalogue, key)


def test_what_fills_a_blank_stays_text():
    assert str(joined(["<i>", "{rest}"])) == "&lt;i&gt;, {rest}"


@pytest.mark.parametrize("name", blackjack.INFO.rules.OPTIONS)
def test_every_rule_has_words_of_its_own(name):
    choices = [allowed(Rules().fields | {name: v}) for v in blackjack.INFO.rules.OPTIONS[name]]
    for in_words in (blackjack_rules.all_rules, blackjack_rules.in_short):
        assert len({str(in_words(Rules.parse(rules))) for rules in choices}) == len(choices)


@pytest.mark.parametrize(
    "slug", [slug for slug, game in GAMES.items() if not game.INFO.friends.races]
)
def test_a_game_with_turns_can_say_what_it_did_for_an_absent_seat(slug):
    wanted = {f"absent.{move}" for move in GAMES[slug].INFO.friends.absent_moves}
    assert wanted == {key for key in sentences(slug) if key.startswith("absent.")}
