from flask import Flask
from flask_wtf import CSRFProtect

from webapp.web.challenges import hands_views
from webapp.web.challenges import table_views as entrant_views
from webapp.web.challenges import views as challenge_views
from webapp.web.coach import card_views, rules_views
from webapp.web.coach import views as coach_views
from webapp.web.counting import lab_views, school_views
from webapp.web.counting import views as counting_views
from webapp.web.devices import link_views
from webapp.web.devices import views as device_views
from webapp.web.duel import views as duel_views
from webapp.web.history import fairness_views, import_views, stats_views
from webapp.web.history import views as history_views
from webapp.web.http import door, errors, robots
from webapp.web.judges import views as judge_views
from webapp.web.lobby import glossary_views, language_views, offline_views
from webapp.web.lobby import views as lobby_views
from webapp.web.people import match_views
from webapp.web.people import views as player_views
from webapp.web.puzzles import daily_views, sprint_views
from webapp.web.puzzles import views as puzzle_views
from webapp.web.rendering import assets
from webapp.web.rooms import opening_views
from webapp.web.rooms import views as room_views
from webapp.web.table import setup_views
from webapp.web.table import views as table_views
from webapp.web.training import exam_views, lesson_views, trainer_views
from webapp.web.trip import views as trip_views

_MODULES = (
    *(assets, door, errors, robots, offline_views, glossary_views, language_views),
    *(lobby_views, table_views, setup_views, opening_views, room_views, judge_views),
    *(history_views, import_views, stats_views, fairness_views, device_views, link_views),
    *(trip_views, card_views, player_views, match_views, duel_views),
    *(coach_views, rules_views, lesson_views, trainer_views, exam_views),
    *(puzzle_views, sprint_views, daily_views),
    *(challenge_views, entrant_views, hands_views),
    *(counting_views, school_views, lab_views),
)


def register(app: Flask, csrf: CSRFProtect) -> None:
    for module in _MODULES:
        app.register_blueprint(module.pages)
    csrf.exempt(judge_views.pages)  # they change nothing
    csrf.exempt(language_views.pages)
    csrf.exempt(setup_views.save)  # it checks the token itself, so as to keep what was typed
