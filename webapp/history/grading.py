"""The grades of finished rounds, and house edges. Both are worked out once, and stored."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from webapp.coach import ENGINE_VERSION, judge
from webapp.coach.counting.systems import stored_system
from webapp.coach.verdict import STANDARDS, Verdict
from webapp.model.games import COACHED_GAMES, GAMES
from webapp.model.receipt import RoundReceipt
from webapp.model.view import View
from webapp.store import Db, Store, Unavailable, grades, imports, jobs, players, rounds, search
from webapp.store.engine import batches, site_info
from webapp.store.grades import Edge
from webapp.store.jobs import Job, Pause
from webapp.store.rounds import PastRound
from webapp.store.training import memories

MOMENT = 0.06  # seconds that a page may spend on rounds played with the coach off
ROUNDS_AT_ONCE = 50
NEW_EDGES_AT_ONCE = 2  # each costs as much as two charts


def grade_round(receipt: RoundReceipt, frames: Sequence[View]) -> list[Verdict]:
    rules = GAMES[receipt["game"]].INFO.rules.chosen(receipt["rules"])
    verdicts = []
    for frame, made in zip(frames, receipt["moves"][1:], strict=True):
        seat, move = receipt["seats"][frame["turn"] or 0], made["move"]
        if "duel" in receipt:
            verdicts.append(judge.pass_over(frame, rules, move, "duel"))
        elif made.get("forced") or seat.get("computer"):
            verdicts.append(judge.pass_over(frame, rules, move))
        else:
            verdicts.append(judge.grade(frame, rules, move, stored_system(seat.get("system"))))
    return verdicts


def save(db: Db, round_id: int, receipt: RoundReceipt, verdicts: Sequence[Verdict]) -> None:
    def habit(verdict: Verdict, standard: str) -> str | None:
        is_mistake = verdict.is_wrong(standard) and _counts(verdict, receipt)
        return verdict.habit(standard) if is_mistake else None

    decisions = [
        grades.Grade(
            move=frame,
            player=receipt["seats"][verdict.seat]["player"],
            is_graded=verdict.grade is not None,
            habits={standard: habit(verdict, standard) for standard in STANDARDS},
            costs={standard: verdict.loss(standard) for standard in STANDARDS},
            verdict=verdict.as_data(),
        )
        for frame, verdict in enumerate(verdicts)
    ]
    grades.add(db, receipt["game"], round_id, decisions, ENGINE_VERSION)


def tell_the_trainers(
    db: Db, receipt: RoundReceipt, verdicts: Sequence[Verdict], played_at: int
) -> None:
    """Tell each player's trainer of their mistakes, by the chart or by their index plays."""
    missed = defaultdict(list)
    for said in verdicts:
        seat = receipt["seats"][said.seat]
        standard = "index" if seat.get("uses_indices") else "chart"
        is_asked = said.kind == "play" or said.right_move(standard) == "insure"
        if is_asked and said.is_wrong(standard) and _counts(said, receipt):
            missed[seat["player"]].append(said.fact_missed(standard))
    for player, facts in missed.items():
        memories.note_mistakes(db, player, facts, played_at)


def _counts(verdict: Verdict, receipt: RoundReceipt) -> bool:
    """Say whether a move counts.

    Practice does not, and nor does a friend's or a computer's move.
    """
    return bool(receipt["seats"][verdict.seat]["player"]) and not receipt["practice"]


def stored_verdicts(db: Db, ids: Sequence[int]) -> dict[int, list[Verdict]]:
    """Give the verdicts of each of these rounds that has been graded."""
    stored = grades.verdicts(db, ids, ENGINE_VERSION)
    return {round_id: [Verdict(**data) for data in said] for round_id, said in stored.items()}


def verdicts_of(store: Store, visitor: str, past: PastRound) -> list[Verdict]:
    """Give a verdict for each frame of a round.

    They are worked out and stored when first wanted.
    """
    if not past.frames or past.receipt["game"] not in COACHED_GAMES:
        return []
    with store.reading() as db:
        stored = stored_verdicts(db, [past.id])
    if stored:
        return stored[past.id]
    verdicts = grade_round(past.receipt, past.frames)
    with suppress(Unavailable):  # they can be worked out again, so the page need not fail
        _save_late(store, visitor, [(past, verdicts)])
    return verdicts


def catch_up(store: Store, visitor: str, seconds: float) -> bool:
    """Grade the newest ungraded rounds for about this long, and say whether any still wait."""
    deadline = time.monotonic() + seconds
    waiting = search.Search(visitor, COACHED_GAMES, marks=(rounds.WAITING,))
    while True:
        with store.reading() as db:
            ids = search.find(db, waiting, ROUNDS_AT_ONCE)
        if not ids or time.monotonic() >= deadline:
            return bool(ids)
        graded = []
        for round_id in ids:
            with store.reading() as db:
                past = rounds.one(db, visitor, round_id)
            if past:
                graded.append((past, grade_round(past.receipt, past.frames)))
            if time.monotonic() >= deadline:
                break
        with suppress(Unavailable):
            _save_late(store, visitor, graded)


def grade_all(store: Store, visitor: str, ids: Sequence[int]) -> None:
    """Grade all of these rounds. Unlike `catch_up`, this fails if the grades cannot be stored."""
    with store.reading() as db:
        ungraded = set(ids) - set(grades.verdicts(db, ids, ENGINE_VERSION))
        found = [past for round_id in ungraded if (past := rounds.one(db, visitor, round_id))]
    found = [past for past in found if past.frames]  # the others had no decision
    if found:
        _save_late(
            store, visitor, [(past, grade_round(past.receipt, past.frames)) for past in found]
        )


def verdicts_of_all(store: Store, visitor: str, ids: Sequence[int]) -> dict[int, list[Verdict]]:
    with store.reading() as db:
        stored = stored_verdicts(db, ids)
    if waiting := [each for each in ids if each not in stored]:
        grade_all(store, visitor, waiting)
        with store.reading() as db:
            stored |= stored_verdicts(db, waiting)
    return stored


def grading_step(store: Store, job: Job) -> Pause:
    """Grade some of a visitor's imported rounds, unless an import wants the processor."""
    with store.reading() as db:
        if imports.count_running(db):
            return jobs.LEASE_SECONDS
    with batches.sparingly():
        return jobs.unless_done(catch_up(store, job.key, batches.STEP_SECONDS))


def is_outdated(db: Db) -> bool:
    return site_info.read(db, site_info.ENGINE) != str(ENGINE_VERSION)


def regrading_step(store: Store, job: Job) -> Pause:
    """Put some rounds that another version of the coach graded back among the waiting."""
    return batches.step(lambda: grades.forget_some(store, COACHED_GAMES, ENGINE_VERSION))


def house_edges(store: Store, game: str, wanted: set[str]) -> dict[str, Edge]:
    """Give the house edge of each set of rules.

    If several are new to the site, some are left out.
    """
    with store.reading() as db:
        known = grades.known_edges(db, ENGINE_VERSION)
    unknown = sorted(wanted - set(known))
    for text in unknown[:NEW_EDGES_AT_ONCE]:
        rules = GAMES[game].INFO.rules.parse(text)
        known[text] = Edge(judge.edge(rules), judge.gain_per_count(rules))
        with suppress(Unavailable), store.writing() as db:
            grades.save_edge(db, text, known[text], ENGINE_VERSION)
    return known


def _save_late(store: Store, visitor: str, graded: list[tuple[PastRound, list[Verdict]]]) -> None:
    with store.writing(visitor) as db:
        roster = players.roster(db, visitor)
        for past, verdicts in graded:
            if rounds.is_there(db, visitor, past.id):  # it may have been deleted meanwhile
                grades.remove(db, [past.id])  # another request may have graded it meanwhile
                receipt = roster.brought_up_to_date(past.receipt)
                save(db, past.id, receipt, verdicts)
                tell_the_trainers(db, receipt, verdicts, past.finished_at)
