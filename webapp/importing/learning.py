"""A file's training, bests and preferences, and what of them is new."""

from collections.abc import Mapping
from datetime import date
from itertools import chain
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict
from zoneinfo import ZoneInfo

from msgspec import Meta

from webapp.coach.chart.cells import row_at
from webapp.coach.counting.systems import unmarked
from webapp.coach.verdict import fact_name
from webapp.history.export_file import Data, blaming
from webapp.identity import preferences
from webapp.importing.comparison import Comparison
from webapp.importing.shapes import Id, Name, Small, Word, checked_time, shaped
from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import Rules
from webapp.store import Db, belongings
from webapp.store.belongings import Trained
from webapp.store.training import attempts
from webapp.store.training.attempts import Attempt
from webapp.store.training.bests import Best
from webapp.store.training.memories import Memory
from webapp.store.training.ratings import Rating, Result
from webapp.training.counting.drills import DRILLS, name_of_best
from webapp.training.lessons import lesson
from webapp.training.lessons.curriculum import LESSONS
from webapp.training.puzzles import bank, daily, rated, sprint
from webapp.training.puzzles.puzzle import KINDS, Puzzle, Run
from webapp.training.questions import Question, Quiz
from webapp.training.strategy import exam
from webapp.training.strategy.syllabus import syllabus
from webapp.words import _

MOST_OF_A_KIND = 5000  # for one player
MOST_IN_ALL = 20_000  # since all are written in the merge's one transaction


class Learning(NamedTuple):
    training: dict[int, Trained]  # by the file's player, for those who have any
    preferences: dict[str, str]


class _Memory(TypedDict):
    streak: Small
    was_missed: bool
    stability: Annotated[float, Meta(gt=0, le=10**6)] | None
    difficulty: Annotated[float, Meta(ge=1, le=10)] | None
    answered_at: int
    due_at: Annotated[int, Meta(ge=0, le=10**11)]


class _Attempt(TypedDict):
    name: Word
    record: dict[str, Any]
    is_done: bool
    updated_at: int


_Value = Annotated[float, Meta(ge=rated.LOWEST_RATING, le=9999)]


class _Rating(TypedDict):
    solved: Small
    latest: Annotated[
        list[tuple[Id, Word, bool, _Value]], Meta(min_length=1, max_length=rated.RESULTS_KEPT)
    ]


class _Training(TypedDict):
    ratings: NotRequired[dict[str, _Rating]]
    memories: Annotated[dict[Name, _Memory], Meta(max_length=MOST_OF_A_KIND)]
    attempts: Annotated[list[_Attempt], Meta(max_length=MOST_OF_A_KIND)]


class _Best(TypedDict):
    score: Small
    milliseconds: Annotated[int, Meta(ge=0, le=10**12)]


class _Learned(TypedDict):
    training: NotRequired[_Training]
    bests: NotRequired[Annotated[dict[str, _Best], Meta(max_length=MOST_OF_A_KIND)]]
    preferences: NotRequired[dict[str, str]]


class _Quiz(TypedDict):
    rules: str
    questions: Annotated[list[list[Any]], Meta(min_length=1, max_length=200)]
    answers: list[str]


def read(comparison: Comparison) -> Learning:
    """Read what an export says beside its rounds. What only a later release knows is left out."""
    export, training = comparison.export, {}
    with blaming(_("The file's training")):
        for learner in chain(
            [export.head | {"player": comparison.first}], export.listed("learners")
        ):
            person, trained = comparison.people[learner["player"]], _trained(learner)
            if any(trained.values()):
                training[person.joined_to or learner["player"]] = trained
            if sum(len(kind) for each in training.values() for kind in each.values()) > MOST_IN_ALL:
                raise Refusal(_("it has more than %(most)s items", most=MOST_IN_ALL))
        return Learning(
            training, preferences.known(shaped(export.head, _Learned).get("preferences", {}))
        )


def has_news(db: Db, comparison: Comparison, learning: Learning) -> bool:
    """Whether a merge would take any training from the file."""
    return any(
        any(belongings.news_for(db, comparison.people[player].same_as, trained).values())
        for player, trained in learning.training.items()
    )


def _trained(learner: Data) -> Trained:
    found = shaped(learner, _Learned)
    training = found.get("training", {"memories": {}, "attempts": []})
    runs = {drill: Best(**run) for drill, run in found.get("bests", {}).items()}
    begun = {each["name"]: each for each in training["attempts"]}
    return {
        "memories": {fact: _memory(memory) for fact, memory in training["memories"].items()},
        "attempts": {name: attempt for name in begun if (attempt := _attempt(begun[name]))},
        "bests": {name: run for name, run in runs.items() if _is_a_best(name, run)},
        "ratings": {
            n: _rating(r) for n, r in training.get("ratings", {}).items() if n == rated.NAME
        },
    }


def _is_a_best(name: str, run: Best) -> bool:
    """Say whether this release has the drill and the count that a best is named for."""
    if name == sprint.NAME:
        return run.score <= sprint.MOST_PUZZLES
    try:
        slug, system = unmarked(name)
        drill = DRILLS[slug]
    except (KeyError, ValueError):
        return False
    if run.score > drill.length:
        raise Refusal(_("a best has more answers than its drill"))
    return name == name_of_best(slug, system)


def _rating(data: Data) -> Rating:
    latest = tuple(map(Result._make, data["latest"]))
    if len(latest) > data["solved"] or any(each.theme not in KINDS for each in latest):
        raise Refusal(_("a rating does not fit its results"))
    return Rating(data["solved"], latest)


def _memory(data: Data) -> Memory:
    memory = Memory(**data)
    if (memory.stability is None) != (memory.difficulty is None):
        raise Refusal(_("a memory has only half of its figures"))
    return memory._replace(answered_at=checked_time(memory.answered_at))


def _attempt(data: Data) -> Attempt | None:
    name, record, is_done = data["name"], data["record"], data["is_done"]
    kind, __, which = name.partition(" ")
    if which in LESSONS and name == lesson.attempt_name(which):
        # The page that was open starts again.
        to_go = shaped(record["to_go"], Annotated[list[Word], Meta(max_length=100)])
        record = {"slug": which, "to_go": to_go, "moves": [], "wrong": ""}
    elif name == exam.NAME:
        record = _quiz(record, Rules.parse(shaped(record["rules"], str)).main).as_data()
    elif kind == "daily" and which == str(date.fromisoformat(which)):
        run = _daily_run(record)
        zone = ZoneInfo(shaped(record.get("zone", "UTC"), Word))
        checked_time((date.fromisoformat(which) - date(1970, 1, 2)).total_seconds())
        record, is_done = run._asdict() | {"zone": zone.key}, run.is_finished
    else:
        return None
    return Attempt(attempts.NOBODY, name, "", record, is_done, checked_time(data["updated_at"]))


def _daily_run(record: Mapping[str, Any]) -> Run:
    """Answer a day's puzzles again. An older file has questions of the chart instead."""
    if "questions" in record:
        quiz = _quiz(record, daily.RULES)
        puzzles = (
            Puzzle(q.row.partition("-")[0], 0, (q.answer,), q.answer, q.hand, q.up_card)
            for q in quiz.questions
        )
        return Run(tuple(puzzles), quiz.answers)
    stored = shaped([record["puzzles"], record["answers"]], Run)
    if len(stored.puzzles) != daily.LENGTH or not all(map(_is_sound, stored.puzzles)):
        raise Refusal(_("a daily ten has a puzzle that Upcard never sets"))
    run = Run(stored.puzzles)
    for answer in stored.answers[: daily.LENGTH]:
        run = run.with_answer("bet" if answer.isdecimal() else answer, answer)
    return run


def _is_sound(puzzle: Puzzle) -> bool:
    if puzzle.rating:
        return puzzle in bank.rated_at(puzzle.rating)
    [answer], row = puzzle.answers, row_at(puzzle.spot)  # it was once a question of the chart
    _question(daily.RULES, fact_name(answer, row, puzzle.spot.up), list(puzzle.hand), puzzle.up)
    return puzzle == Puzzle(row.partition("-")[0], 0, (answer,), answer, puzzle.hand, puzzle.up)


def _quiz(record: Mapping[str, Any], rules: Rules) -> Quiz:
    """Ask a quiz's questions again, and give its answers."""
    stored = shaped(record, _Quiz)
    quiz = Quiz(rules, tuple(_question(rules, *asked[:3]) for asked in stored["questions"]))
    for move in stored["answers"][: len(quiz.questions)]:
        quiz = quiz.with_answer(move)
    return quiz


def _question(rules: Rules, fact: str, hand: list[str], up_card: str) -> Question:
    asked, values = syllabus(rules)[fact], sorted(CARDS[code].pips for code in hand)
    if CARDS[up_card].pips != asked.up or all(sorted(h.cards) != values for h in asked.hands):
        raise Refusal(_("the question about %(fact)s has other cards", fact=fact))
    return Question(fact, tuple(hand), up_card)
