"""The pages. A view reads the form, calls inward, and renders or redirects."""

from flask import Flask
from flask_wtf import CSRFProtect

from webapp.web import assets, errors
from webapp.web.pages import (
    coach,
    counting,
    daily,
    devices,
    exam,
    fairness,
    friends,
    history,
    judges,
    lab,
    learn,
    link,
    lobby,
    robots,
    room,
    school,
    setup,
    stats,
    table,
    trainer,
)


def register(app: Flask, csrf: CSRFProtect) -> None:
    groups = (coach, devices, fairness, history, judges, link, lobby, robots, setup, stats, table)
    training = (counting, daily, exam, lab, learn, school, trainer)
    for module in (assets, errors, *groups, *training, friends, room):
        app.register_blueprint(module.pages)
    csrf.exempt(judges.pages)  # they change nothing
    csrf.exempt(setup.save)  # it checks the token itself, so as to keep what was typed
