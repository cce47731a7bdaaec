"""Installing the site, and its strategy chart without a connection."""

from flask import Blueprint, Response, render_template, request, url_for

from webapp.coach.chart.cells import chart as strategy_chart
from webapp.model.games.blackjack.rules import Rules
from webapp.web.http.lanes import in_lane
from webapp.web.rendering.files import STATIC, VERSION

pages = Blueprint("offline", __name__)

_WORKER = (STATIC / "worker.js").read_text("utf-8")
_CHECKED_EACH_TIME = {"Cache-Control": "no-cache"}


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    text = render_template("offline/manifest.json")
    return Response(text, headers=_CHECKED_EACH_TIME, mimetype="application/manifest+json")


@pages.get("/worker.js")
def worker() -> Response:
    """Serve the service worker. Its text changes with each version, so browsers replace it."""
    files = [url_for("assets.static_file", name=name) for name in ("site.css", "icon.svg")]
    settings = {"version": VERSION, "chart": url_for(".chart"), "files": files}
    settings["health"] = url_for("robots.health")
    text = render_template("offline/worker.js", settings=settings, script=_WORKER)
    return Response(text, headers=_CHECKED_EACH_TIME, mimetype="text/javascript")


@pages.get("/strategy/offline")
@in_lane("study")
def chart() -> str:
    """The rules and language are in the address. Nothing on it depends on the visitor."""
    rules = Rules.chosen(request.args).main
    return render_template("offline/chart.html", rules=rules, chart=strategy_chart(rules))
