"""From a scene to a table screen, with the help of the game's own presenter."""

from collections.abc import Sequence

from webapp.web.coach.presenter import CoachPanel, coach_panel
from webapp.web.table.games import PRESENTERS
from webapp.web.table.games.seats import seat_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, FairPanel, Mark, SeatShown, TableScreen, classes, field


def present(
    scene: Scene, kind: str = "", action: str = "", finished: str = "", deal: Button | None = None
) -> TableScreen:
    """Present a table. `kind` is a CSS class, and `finished` changes whenever a round ends."""
    screen = PRESENTERS[scene.info.slug].present(scene)
    seats, view, is_between = len(scene.occupants), scene.view, scene.is_between_rounds
    own_classes = ("table", kind, scene.info.slug, f"of-{seats}", screen.classes)
    screen = screen._replace(classes=classes(*own_classes, crowded=seats > 2, between=is_between))
    if scene.table is None:
        return screen
    coaching, seated = scene.coaching, scene.seats
    people = {n: seat_name(seated, n) for n, seat in enumerate(seated) if not seat.computer}
    coach = coaching and coach_panel(
        coaching, people, scene.preferences, scene.is_match, is_between
    )
    return screen._replace(
        seats=_with_marks(screen.seats, coach) if coach else screen.seats,
        action=action,
        step=scene.table.step,
        turn="" if is_between else f"{view['turn']} {view.get('hand')}",
        finished=finished,
        status_classes="status late",
        dock_classes=classes(
            "dock",
            f"seat-{scene.featured}" if scene.featured else "",
            insuring="insure" in scene.moves,
            watching=not any(occupant.is_mine for occupant in scene.occupants),
        ),
        problem=scene.errors.get("", ""),
        deal=deal,
        coach=coach,
        fair=_fair_panel(scene),
    )


def _with_marks(seats: Sequence[SeatShown], coach: CoachPanel) -> list[SeatShown]:
    marks = {review.seat: Mark(review.seat, review.correct) for review in coach.reviews}
    return [seat._replace(mark=marks[n]) if n in marks else seat for n, seat in enumerate(seats)]


def _fair_panel(scene: Scene) -> FairPanel | None:
    if not (scene.table and scene.info.shoe_is_spent):
        return None
    cut = field("cut", scene.typed.get("cut", scene.placed_cut or ""), scene.errors)
    return FairPanel(
        commitment=scene.table.shoe.commitment,
        is_open=bool(scene.typed.get("cut")),
        cut=cut if scene.table.may_cut and "bet" in scene.moves else None,
        placed_cut=scene.placed_cut,
        may_shuffle="shuffle" in scene.moves,
    )
