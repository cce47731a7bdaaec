"""What a first visitor needs, prepared so that they do not wait for it."""

import gc

from flask import Flask

from webapp.coach import judge
from webapp.coach.counting.correlations import effects_of_removal
from webapp.coach.counting.index_table import index_table
from webapp.coach.counting.systems import HI_LO
from webapp.coach.night.results import edge_as_dealt
from webapp.model.games.blackjack.rules import USUAL_RULES
from webapp.model.record import USUAL_PENETRATION
from webapp.training.puzzles import bank
from webapp.training.strategy.syllabus import syllabus
from webapp.web.coach.rules_presenter import presets
from webapp.web.rendering.language import language
from webapp.words import LOCALES

# A table comes first, since one click leads there.
_FIRST_TEMPLATES = ("base", "lobby/", "parts/", "table/", "coach/values", "cards/")


def warm_up(app: Flask) -> None:
    names = app.jinja_env.list_templates()
    _compile(app, [name for name in names if name.startswith(_FIRST_TEMPLATES)])
    judge.edge(USUAL_RULES)
    syllabus(USUAL_RULES)
    bank.puzzles()
    presets()  # before the other templates, since compiling starves a request that needs NumPy
    _compile(app, names)
    for code in LOCALES:
        language(code)
    index_table(USUAL_RULES, HI_LO)
    edge_as_dealt(USUAL_RULES, USUAL_PENETRATION)
    effects_of_removal(USUAL_RULES)
    gc.freeze()  # all this stays, and looking through it would pause some request for 0.1 s


def _compile(app: Flask, names: list[str]) -> None:
    for name in names:
        app.jinja_env.get_template(name)
