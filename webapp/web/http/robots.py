"""Answers for machines: the health check, and robots.txt."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.store import StoreError
from webapp.store.engine.health import check_health
from webapp.web.http.lanes import in_lane
from webapp.web.site import site

pages = Blueprint("robots", __name__)
_TEXT = {"Content-Type": "text/plain; charset=utf-8"}


@pages.get("/healthz")
@in_lane("health")
def health() -> ResponseReturnValue:
    try:
        check_health(site().store)
    except StoreError as error:
        current_app.logger.warning("The health check failed: %s", error)
        return "The database cannot take a move.\n", 503, _TEXT
    return "ok\n", 200, _TEXT


@pages.get("/robots.txt")
def rules_for_crawlers() -> ResponseReturnValue:
    return render_template("robots.txt"), _TEXT
