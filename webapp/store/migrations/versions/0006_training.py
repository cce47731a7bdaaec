"""Training's tables, and grades by two standards, worked out from the verdicts that are kept."""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TIE = 1e-9
LAST_OF_BATCH = """
    SELECT max(round_id) FROM (
        SELECT round_id FROM grades WHERE round_id > :after ORDER BY round_id LIMIT 2000
    ) AS batch
"""
GRADES = """
    SELECT g.round_id, g.move, g.player, g.verdict, s.nth
    FROM grades g JOIN seats s
        ON s.player = g.player AND s.game = 'blackjack' AND s.round_id = g.round_id
    WHERE g.round_id > :after AND g.round_id <= :last
"""
CHANGE_GRADE = """
    UPDATE grades
    SET habit = :habit, cost = :cost, exact_habit = :exact_habit, exact_cost = :exact_cost
    WHERE round_id = :round_id AND move = :move
"""
CHANGE_SEAT = """
    UPDATE seats SET mark = :mark, errors = :errors, exact_errors = :exact_errors, cost = :cost
    WHERE player = :player AND game = 'blackjack' AND round_id = :round_id
"""
LATEST_MISTAKES = """
    SELECT p.visitor, g.habit, max(r.finished_at) AS made_at
    FROM grades g JOIN players p ON p.id = g.player JOIN rounds r ON r.id = g.round_id
    WHERE g.habit IS NOT NULL AND p.visitor NOT IN (SELECT visitor FROM erasures)
    GROUP BY p.visitor, g.habit ORDER BY made_at
"""
REMEMBER = """
    INSERT INTO memories (visitor, fact, streak, was_missed, answered_at, due_at)
    VALUES (:visitor, :fact, 0, TRUE, :made_at, :made_at)
"""


def upgrade() -> None:
    _add_tables()
    op.add_column(
        "seats", sa.Column("exact_errors", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("grades", sa.Column("exact_habit", sa.Text))
    op.add_column("grades", sa.Column("exact_cost", sa.Double, nullable=False, server_default="0"))
    connection, after = op.get_bind(), 0
    while last := connection.execute(sa.text(LAST_OF_BATCH), {"after": after}).scalar():
        _grade_again(connection, after, last)
        after = last
    is_wrong = sa.text("exact_habit IS NOT NULL")
    op.create_index(
        "grades_by_exact_habit",
        "grades",
        ["player", "exact_habit", "exact_cost", "round_id", "move"],
        sqlite_where=is_wrong,
        postgresql_where=is_wrong,
    )
    _remember_mistakes(connection)


def _add_tables() -> None:
    op.create_table(
        "memories",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("fact", sa.Text, primary_key=True),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("was_missed", sa.Boolean, nullable=False),
        sa.Column("stability", sa.Double),
        sa.Column("difficulty", sa.Double),
        sa.Column("answered_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "courses",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("is_done", sa.Boolean, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
    )


def _grade_again(connection: sa.Connection, after: int, last: int) -> None:
    """A move that was both the chart's and the best is right by either standard, and stays."""
    by_seat = defaultdict(list)
    for row in connection.execute(sa.text(GRADES), {"after": after, "last": last}).all():
        said = json.loads(row.verdict)
        if "values" in said and not said["move"] == said["chart"] == said["best"]:
            habit, cost = _against(said, said["chart"], row.nth > 0)
            exact_habit, exact_cost = _against(said, said["best"], row.nth > 0)
            by_seat[row.player, row.round_id].append(
                {"round_id": row.round_id, "move": row.move, "habit": habit, "cost": cost}
                | {"exact_habit": exact_habit, "exact_cost": exact_cost}
            )
    if by_seat:
        changed = [grade for grades in by_seat.values() for grade in grades]
        connection.execute(sa.text(CHANGE_GRADE), changed)
        connection.execute(sa.text(CHANGE_SEAT), [_sums(*k, own) for k, own in by_seat.items()])


def _against(said: dict[str, Any], right: str, is_real: bool) -> tuple[str | None, float]:
    gap = said["values"][right] - said["values"][said["move"]]
    habit = f"{said['move']} {right} {'any' if 'tens' in said else said['row']} {said['up']}"
    return habit if is_real and gap > TIE else None, gap * said["bet"] if abs(gap) > TIE else 0.0


def _sums(player: int, round_id: int, grades: list[dict[str, Any]]) -> dict[str, Any]:
    errors = sum(grade["cost"] > 0 for grade in grades)
    exact_errors = sum(grade["exact_cost"] > 0 for grade in grades)
    return {
        "player": player,
        "round_id": round_id,
        "mark": "mistake" if errors else "inexact" if exact_errors else "clean",
        "errors": errors,
        "exact_errors": exact_errors,
        "cost": sum(grade["cost"] for grade in grades),
    }


def _remember_mistakes(connection: sa.Connection) -> None:
    latest = {
        (row.visitor, row.habit.partition(" ")[2]): row.made_at
        for row in connection.execute(sa.text(LATEST_MISTAKES))
        if " any " not in row.habit  # insurance is not on the chart
    }
    rows = [{"visitor": who, "fact": fact, "made_at": at} for (who, fact), at in latest.items()]
    if rows:
        connection.execute(sa.text(REMEMBER), rows)
