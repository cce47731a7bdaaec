"""What the lobby suggests doing next, by how far a player has come."""

from typing import NamedTuple

from webapp.training.lessons.curriculum import LESSONS
from webapp.training.overview import Overview
from webapp.words import Message, _, ngettext

MOST_SUGGESTIONS = 3


class Suggestion(NamedTuple):
    name: Message
    text: Message
    picture: tuple[str, ...]
    endpoint: str
    values: dict[str, str] = {}  # noqa: RUF012
    badge: Message | None = None


def suggestions(
    so_far: Overview, has_played: bool, has_mistakes: bool, whose: dict[str, str]
) -> list[Suggestion]:
    """List what is begun or due first, and then the next things to learn."""
    is_learning, has_chart = bool(so_far.passed and so_far.next_lesson), so_far.has_passed_test
    has_lessons_left = bool(so_far.next_lesson) and not has_chart
    is_daily_habit = bool(so_far.day.streak or so_far.day.attempt.step)
    daily = _daily(so_far)
    in_order = [
        is_daily_habit and not so_far.day.attempt.is_done and daily,
        has_mistakes and _mistakes()._replace(values=whose),
        so_far.reviews_due and not has_mistakes and _trainer(so_far),
        has_lessons_left and (is_learning or not has_played) and _lessons(so_far),
        not (has_lessons_left or has_chart)
        and Suggestion(
            _("Test"), _("Find out if you are ready for a casino."), ("9C", "7D"), "exam.show"
        ),
        has_chart
        and Suggestion(
            _("Night out"),
            _("Choose a table, and see how much cash to bring."),
            ("KD", "QS"),
            "trip.show",
        ),
        has_chart
        and Suggestion(
            _("Counting"),
            _("You passed the test. Now learn to count cards."),
            ("5H", "KS"),
            "school.listing",
        ),
        has_played and _last_session(),
        has_chart
        and Suggestion(
            _("Bet lab"), _("See what counting would win or lose."), ("TS", "AH"), "lab.show"
        ),
        (is_daily_habit or has_played or so_far.has_trained) and daily,
        Suggestion(
            _("Strategy chart"),
            _("See the best move for every hand."),
            ("AD", "7C"),
            "coach.strategy",
        ),
        has_lessons_left and _lessons(so_far),
        daily,
        _trainer(so_far),
    ]
    once_each = {suggestion.name: suggestion for suggestion in in_order if suggestion}
    return list(once_each.values())[:MOST_SUGGESTIONS]


def _last_session() -> Suggestion:
    return Suggestion(
        _("Your last session"), _("See how it went."), ("QH", "JS"), "history.last_session"
    )


def _mistakes() -> Suggestion:
    return Suggestion(
        _("Practise my mistakes"),
        _("Try the hands that you got wrong again."),
        ("TD", "2S"),
        "stats.mistakes",
    )


def _trainer(so_far: Overview) -> Suggestion:
    due = (
        ngettext("%(num)s review due", "%(num)s reviews due", so_far.reviews_due)
        if so_far.reviews_due
        else None
    )
    return Suggestion(
        _("Trainer"), _("Practise the hands that you get wrong."), ("8H", "8S"), "trainer.show"
    )._replace(badge=due)


def _lessons(so_far: Overview) -> Suggestion:
    lessons = Suggestion(
        _("Lessons"), _("Learn blackjack from the first card."), ("AH", "6S"), "learn.listing"
    )
    if not (so_far.passed and so_far.next_lesson):
        return lessons
    return lessons._replace(
        text=_("Go on with your next lesson."),
        endpoint="learn.show",
        values={"slug": so_far.next_lesson},
        badge=_("%(passed)s of %(lessons)s", passed=len(so_far.passed), lessons=len(LESSONS)),
    )


def _daily(so_far: Overview) -> Suggestion:
    day, text = so_far.day, _("Ten puzzles, from easy to hard, new each day.")
    if day.attempt.is_done:
        text = _("You got %(score)s right.", score=day.run.score)
    elif day.attempt.step:
        text = _("Go on from question %(number)s.", number=len(day.run.answers) + 1)
    streak = _("%(days)s-day streak", days=day.streak) if day.streak else None
    return Suggestion(_("Daily ten"), text, ("TD", "6C"), "daily.show", badge=streak)
