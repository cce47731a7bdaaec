"""Importing a history: a file is sent, described, and then confirmed."""

from typing import cast

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.history.packed_file import PackedFile
from webapp.importing import LARGEST_FILE, MOST_ROUNDS, offer, progress
from webapp.model.errors import Refusal, Unreadable
from webapp.model.reading.text import read_choice
from webapp.store.jobs import Kind
from webapp.web.devices.merges import is_still_merging
from webapp.web.http import device
from webapp.web.http.lanes import in_lane
from webapp.web.http.rates import TryLater
from webapp.web.http.responses import refuse, see
from webapp.web.http.uploads import takes_a_file
from webapp.web.site import site
from webapp.words import _

pages = Blueprint("importing", __name__)
MOMENT = 0.2  # seconds that a request waits, so that a short import needs no second page
_LIMITS = {
    "largest_file": LARGEST_FILE,
    "megabytes": LARGEST_FILE >> 20,
    "most_rounds": MOST_ROUNDS,
}


@pages.get("/history/import")
def show() -> str:
    job = progress.current(site().store, device.visitor())
    if job and job.stage == "running":
        site().worker.wake()  # the server that had it may have died
    is_merging = is_still_merging(device.visitor())
    return _page(job=job, is_merging=is_merging)


@pages.post("/history/import")
@in_lane("study")
@takes_a_file(LARGEST_FILE)
def act() -> ResponseReturnValue:
    store, token = site().store, request.form.get("token", "")
    move = read_choice(request.form, "move", ("import", "confirm", "cancel")) or "import"
    try:
        if move == "import":
            _receive()
        elif move == "confirm":
            progress.confirm(store, device.browser(), token)
            site().worker.wait_for(Kind.IMPORT, device.visitor(), MOMENT)
        elif progress.cancel(store, device.visitor(), token):
            site().worker.wake()
            return see(".show", saying=_("Nothing was imported."))
    except Refusal as refusal:
        job = progress.current(store, device.visitor())
        is_about_it = job and (move == "confirm" or job.stage == "running")
        return refuse(_page(job=job if is_about_it else None, problem=refusal), refusal)
    return see(".show")


@pages.errorhandler(RequestEntityTooLarge)
def too_large(__: RequestEntityTooLarge) -> ResponseReturnValue:
    return _page(is_too_large=True), 413


def _receive() -> None:
    upload = request.files.get("file")
    if not (upload and upload.filename):
        raise Unreadable(_("Choose a file first. It is called history.json."))
    site().rates.count("imports")
    visitor = device.visitor_or_new()
    if is_still_merging(visitor):
        raise TryLater(_("Two histories are still being merged. Send the file again in a moment."))
    offer.receive(site().store, visitor, cast(PackedFile, upload.stream))


def _page(**shown: object) -> str:
    usual = {"job": None, "problem": None, "is_merging": False, "is_too_large": False}
    return render_template("history/import.html", **_LIMITS | usual | shown)
