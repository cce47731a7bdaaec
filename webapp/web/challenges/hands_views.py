"""A challenge's hands, for those who have none of them ahead."""

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.challenges import results
from webapp.challenges.challenge import Play, read_play
from webapp.challenges.playing import Visit
from webapp.coach import judge
from webapp.model.reading.text import plain
from webapp.store import challenges
from webapp.tables.table import occupants_of
from webapp.training.strategy.syllabus import syllabus
from webapp.web.challenges import hands_presenter as presenter
from webapp.web.challenges.views import visit
from webapp.web.http import reach, session
from webapp.web.http.fields import whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import see
from webapp.web.site import site
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene
from webapp.words import _

pages = Blueprint("hands", __name__)
LONGEST_LINE = 100  # moves


@pages.before_request
def keep_the_secret() -> ResponseReturnValue | None:
    code = (request.view_args or {})["code"]
    g.visit = visit(code)
    if g.visit.may_see_the_hands:
        return None
    why = _("The hands are shown once everyone on this device has finished.")
    return see("challenge.show", code=code, saying=why)


@pages.get("/c/<code:code>/<id:entrant_id>/review")
def review(code: str, entrant_id: int) -> ResponseReturnValue:
    found: Visit = g.visit
    challenge = found.challenge
    entrant = next((own for own in found.on_the_board if own.id == entrant_id), None)
    if entrant is None:
        return see("challenge.show", code=code)
    board, plays = _everyone(found)
    missed = results.facts_missed(challenge, entrant)
    return render_template(
        "challenges/review.html",
        challenge=challenge,
        entrant=entrant,
        standing=next((each for each in board if each.id == entrant.id), None),
        finished=sum(bool(each.place) for each in board),
        hands=presenter.own_hands(challenge, entrant.play, list(plays.values())),
        link=reach.invitation(url_for("challenge.show", code=code)).address,
        may_drill=any(fact in syllabus(challenge.rules) for fact in missed),
    )


@pages.get("/c/<code:code>/hands")
@in_lane("study")
def overview(code: str) -> ResponseReturnValue:
    found: Visit = g.visit
    if request.args.get("since") == str(found.challenge.version):
        return "", 204
    board, plays = _everyone(found)
    return render_template(
        "challenges/hands.html",
        challenge=found.challenge,
        traps=presenter.traps(found.challenge, list(plays.values())),
        grid=[(each, plays[each.id].hands) for each in board] if found.is_opener else (),
        telling_frame=presenter.telling_frame,
        address_of=presenter.address_of,
    )


@pages.get("/c/<code:code>/hands/<id:number>")
def replay(code: str, number: int) -> str:
    challenge, index = g.visit.challenge, number - 1
    line = tuple(filter(None, plain(request.args.get("line", "")).split("-")))
    if index not in range(challenge.rounds) or len(line) > LONGEST_LINE:
        abort(404)
    # The line goes on by the chart, to the end of the round.
    while (view := challenge.table(index, line).view) and view["legal"]:
        line += (judge.by_the_chart(view, challenge.rules),)
    frame = min(whole_number(request.args, "move") or 0, len(line))
    table, plays = challenge.table(index, line[:frame]), _everyone(g.visit)[1].values()
    scene = Scene(
        info=table.info,
        rules=table.rules,
        view=table.view,
        occupants=occupants_of(table.record.seats),
        preferences=session.preferences(),
        position=0,
        seconds=None,
        featured=1,
        is_challenge=True,
    )
    screen = present(scene, "replay projected")
    return render_template(
        "table/games/blackjack.html",
        layout="challenges/replay.html",
        info=table.info,
        table=screen._replace(
            seats=[seat._replace(plate=None, stakes=None) for seat in screen.seats]
        ),
        challenge=challenge,
        decision=presenter.decision(challenge, index, line, frame, results.choices(plays, index)),
        back=presenter.address_of(code, index, line, frame - 1) if frame else "",
        onward=presenter.address_of(code, index, line, frame + 1) if line[frame:] else "",
        address_of=presenter.address_of,
    )


def _everyone(found: Visit) -> tuple[list[results.Standing], dict[int, Play]]:
    with site().store.reading() as db:
        rows = challenges.board(db, found.challenge.code, with_play=True)
    return results.board(rows, found.challenge.rounds), {r.id: read_play(r.play) for r in rows}
