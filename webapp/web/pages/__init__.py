"""The pages. A view reads the form, calls inward, and renders or redirects."""

from flask import Flask
from flask_wtf import CSRFProtect

from webapp.web import assets, errors, headers, templating
from webapp.web.pages import coach, fairness, history, judges, lobby, setup, stats, table


def register(app: Flask, csrf: CSRFProtect) -> None:
    templating.configure(app)
    app.after_request(headers.compress)
    for module in (assets, coach, errors, fairness, history, judges, lobby, setup, stats, table):
        app.register_blueprint(module.pages)
    csrf.exempt(judges.pages)  # they change nothing
    csrf.exempt(setup.pages)  # it checks the token itself, so as to keep what was typed
