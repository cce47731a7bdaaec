"""This presenter puts a task of a counting drill on a table."""

from typing import NamedTuple

from webapp.training.counting.drills import Task
from webapp.training.counting.school import Run
from webapp.web.rendering.wording import as_count, halves
from webapp.web.table.screen import Button, TableScreen
from webapp.web.training.presenter import NEXT, study_table

ONE_ROW_OF_KEYS, TWO_ROWS_OF_KEYS = "ASDFGH", "QWERTYASDFGHZ"


class DrillFelt(NamedTuple):
    number: int
    task: Task
    is_correcting: bool  # the task stays on the table while a wrong answer is explained


def present_drill(slug: str, run: Run, is_correcting: bool, action: str, step: str) -> TableScreen:
    number = len(run.answers) + (not is_correcting)
    return study_table(action, step, f"drill {slug}-drill")._replace(
        buttons=[NEXT] if is_correcting else _answers(slug, run),
        felt=DrillFelt(number, run.tasks[number - 1], is_correcting),
    )


def spelled_answer(slug: str, answer: float) -> str:
    """Spell a number of decks, a bet or a count, as this drill asks for."""
    if slug == "tray":
        return halves(answer)
    return str(int(answer)) if slug == "betting" else as_count(answer)


def _answers(slug: str, run: Run) -> list[Button]:
    keys = ONE_ROW_OF_KEYS if len(run.choices) <= len(ONE_ROW_OF_KEYS) else TWO_ROWS_OF_KEYS
    return [
        Button(f"{choice:g}", spelled_answer(slug, choice), keys[index], id=f"answer-{index + 1}")
        for index, choice in enumerate(run.choices)
    ]
