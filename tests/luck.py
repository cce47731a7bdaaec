"""Every shoe and question follows from the test's name. Set LUCK to try other deals.

Run as a module, this is the `upcard` command, with the luck of whichever test is running.
"""

import os
import sys
from functools import lru_cache
from pathlib import Path
from random import Random

from webapp.cli import main
from webapp.tables import dealing
from webapp.training.counting import school
from webapp.training.puzzles import rated, sprint
from webapp.training.strategy import exam, trainer

SEEDED_UPCARD = (sys.executable, "-m", "tests.luck")


def begin(test):
    _chance_of.cache_clear()
    Path(os.environ["LUCK_FILE"]).write_text(test + os.environ.get("LUCK", ""))


def replace_chance(patch):
    patch(dealing, "new_seed", lambda: _chance().randbytes(32).hex())
    for module in (exam, rated, school, sprint, trainer):
        patch(module, "Random", lambda: Random(_chance().random()))


def _chance():
    return _chance_of(Path(os.environ["LUCK_FILE"]).read_text())


_chance_of = lru_cache(maxsize=1)(Random)

if __name__ == "__main__":
    replace_chance(setattr)
    main(prog_name="upcard")
