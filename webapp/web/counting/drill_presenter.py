"""A task of a counting drill, on a table."""

from typing import NamedTuple

from webapp.coach.counting.systems import System
from webapp.model.cards import CARDS
from webapp.training.counting.drills import Task
from webapp.training.counting.school import Run
from webapp.web.rendering.figures import as_running, halves
from webapp.web.rendering.sentences import up_cards
from webapp.web.table.screen import Button, TableScreen
from webapp.web.training.presenter import NEXT, study_table
from webapp.words import Words

ONE_ROW_OF_KEYS, TWO_ROWS_OF_KEYS = "ASDFGH", "QWERTYASDFGHZ"
_ONE_OF_EACH = ("2H", "3C", "4S", "5D", "6D", "7C", "8H", "9S", "TD", "AS")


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


def cards_by_tag(system: System) -> list[tuple[float, list[str], Words]]:
    """List each tag, the highest first, with a few of its cards and the names of them all."""
    groups = []
    for tag in sorted(set(system.tags), reverse=True):
        codes = [code for code in _ONE_OF_EACH if system.tag(CARDS[code].pips) == tag]
        shown = codes if len(codes) <= 3 else [codes[0], codes[len(codes) // 2], codes[-1]]
        groups.append((tag, shown, up_cards([CARDS[code].pips for code in codes])))
    return groups


def spelled_answer(slug: str, answer: float) -> str:
    """Spell a number of decks, a bet or a count, as this drill asks for."""
    if slug == "tray":
        return halves(answer)
    return str(int(answer)) if slug == "betting" else as_running(answer)


def _answers(slug: str, run: Run) -> list[Button]:
    keys = ONE_ROW_OF_KEYS if len(run.choices) <= len(ONE_ROW_OF_KEYS) else TWO_ROWS_OF_KEYS
    return [
        Button(f"{choice:g}", spelled_answer(slug, choice), keys[n : n + 1], id=f"answer-{n + 1}")
        for n, choice in enumerate(run.choices)
    ]
