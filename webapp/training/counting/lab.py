"""The lab: a bounded queue of jobs, each of which simulates a batch at a time.

A job is one game, played to its end, or several, each played far enough to compare them.
"""

import time
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.lab import Game, stored_game
from webapp.coach.lab.simulator import batch
from webapp.coach.lab.tally import ENOUGH_TO_COMPARE, Tally
from webapp.model.errors import Refusal
from webapp.store import Store, jobs
from webapp.store.jobs import Job, Kind, Pause
from webapp.store.training import simulations
from webapp.store.training.simulations import Simulation
from webapp.words import _

LOCK = "the lab"  # in place of a visitor, so that all who change the queue take turns
LONGEST_QUEUE = 40
MOST_PER_ADDRESS, MOST_PER_DEVICE = 10, 4
RETRY_SECONDS = 60  # before a game that failed may be asked for again


class Asker(NamedTuple):
    """Whoever wants a game simulated, as two words that only tell callers apart."""

    address: str
    device: str


class Findings(NamedTuple):
    tally: Tally | None
    is_done: bool

    @property
    def can_be_compared(self) -> bool:
        return self.tally is not None and self.tally.progress >= ENOUGH_TO_COMPARE


def known(store: Store, game: Game) -> Findings:
    with store.reading() as db:
        so_far = simulations.load(db, game.key, ENGINE_VERSION)
    return Findings(so_far.tally and Tally.from_data(game, so_far.tally), so_far.is_done)


def ask_for(store: Store, games: Sequence[Game], asker: Asker, if_new: Callable[[], None]) -> None:
    """Queue a job, unless it is waiting already. `if_new` may refuse it."""
    key = "\n".join(game.key for game in games)
    with store.reading() as db:
        asked = jobs.listed(db, kind=Kind.SIMULATE, key=key)
    for job in asked:
        if job.failed_at is None:
            return
        if time.time() < job.failed_at + RETRY_SECONDS:
            raise Refusal(
                _("The lab failed on this game. The fault is ours. Try again in a minute.")
            )
    if_new()
    with store.writing(LOCK) as db:
        queue = [job for job in jobs.listed(db, kind=Kind.SIMULATE) if not job.problem]
        if all(job.key != key for job in queue):
            _require_a_share([job.owner for job in queue], asker)
            jobs.add(db, Kind.SIMULATE, key, owner=" ".join(asker))


def _require_a_share(owners: list[str], asker: Asker) -> None:
    if (own := owners.count(" ".join(asker))) >= MOST_PER_DEVICE:
        raise Refusal(_("You have %(count)s games waiting. Try again in a few seconds.", count=own))
    if (near := sum(each.startswith(f"{asker.address} ") for each in owners)) >= MOST_PER_ADDRESS:
        said = _("Your network has %(count)s games waiting. Try again in a few seconds.")
        raise Refusal(said.fill(count=near))
    if len(owners) >= LONGEST_QUEUE:
        said = _("The lab has %(count)s games waiting. Try again in a few seconds.")
        raise Refusal(said.fill(count=len(owners)))


def step(store: Store, job: Job) -> Pause:
    games = [stored_game(key) for key in job.key.split("\n")]

    def is_wanted(game: Game) -> bool:
        found = known(store, game)
        return not (found.can_be_compared if games[1:] else found.is_done)

    if game := next(filter(is_wanted, games), None):
        _add_a_batch(store, game)
    return jobs.unless_done(any(map(is_wanted, games)))


def _add_a_batch(store: Store, game: Game) -> None:
    with store.reading() as db:
        before = simulations.load(db, game.key, ENGINE_VERSION)
    # Seeds follow from the game, so that every site, restarted or not, finds the same. They leave
    # out the count and the seats, so that games which differ only in those meet the same shoes.
    shoes = zlib.crc32(Game(game.rules, game.penetration, game.indices).key.encode())
    tally = batch(game, shoes << 32 | before.batches)
    if before.tally:
        tally = tally.plus(Tally.from_data(game, before.tally))
    after = Simulation(tally.as_data(), before.batches + 1, tally.progress == 1)
    with store.writing(LOCK) as db:
        # If the lease ran out, another server may have gone further.
        if simulations.load(db, game.key, ENGINE_VERSION).batches == before.batches:
            simulations.save(db, game.key, ENGINE_VERSION, after)
