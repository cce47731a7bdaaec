"""From a scene to a table screen, with the help of the game's own presenter."""

from webapp.web.coach.presenter import CoachPanel, Person, coach_panel
from webapp.web.table.games import PRESENTERS
from webapp.web.table.games.seats import seat_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, FairPanel, Mark, TableScreen, classes, field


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
    coaching, people = scene.coaching, {}
    for index, occupant in enumerate(scene.occupants):
        if not occupant.seat.computer:
            people[index] = Person(occupant.number, seat_name(scene.seats, index))
    coach = coaching and coach_panel(
        coaching, people, scene.preferences, scene.is_match, is_between
    )
    return (with_coach(screen, coach) if coach else screen)._replace(
        action=action,
        step=scene.table.step,
        turn=str(scene.bettor or "") if is_between else f"{view['turn']} {view.get('hand')}",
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
        fair=_fair_panel(scene),
    )


def with_coach(screen: TableScreen, coach: CoachPanel) -> TableScreen:
    marks = {review.player.number: Mark(review.correct) for review in coach.reviews}
    seats = [seat._replace(mark=marks.get(seat.number)) if marks else seat for seat in screen.seats]
    return screen._replace(seats=seats, coach=coach)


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
