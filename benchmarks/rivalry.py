"""Time the lobby, /matches and a rivalry with 100,000 rounds and 1,000 matches, beside 100 and 10.

Each pair plays one real match, which is then copied with either as its winner. The rounds are made
as in `long_history`. It runs on SQLite, or with the argument `postgres` on a temporary PostgreSQL.
"""

import time
from dataclasses import replace
from statistics import median

from benchmarks.long_history import milliseconds, on_the_chosen_database, played, repeat_history
from tests.couple import Couple
from tests.visitor import KEY
from webapp import create_app
from webapp.config import Settings
from webapp.store import matches

RIVALRY = "/rivalry?one=Ann&other=Bo"


def with_matches(visitor, count):
    two = Couple(visitor.app, visitor.cookie)
    two.match("Ann", "Bo").to_the_end()
    who = two.id
    with two.store.writing(who, patience=None) as db:
        [match] = matches.page(db, who, 1)
        for copy in range(1, count):
            in_order = enumerate(match.seats[:: 1 if copy % 3 else -1], 1)
            seats = tuple(replace(seat, place=place) for place, seat in in_order)
            earlier = match.finished_at - 600 * copy
            matches.add(db, who, replace(match, id=f"m{copy}", finished_at=earlier, seats=seats))
    return two


def first_look(two):
    """Rounds that were there before the first look are added up once, in the background."""
    start, wait = time.perf_counter(), milliseconds(two, RIVALRY)
    while two.open(RIVALRY).has("[data-working]"):
        time.sleep(1)
    return f"answered in {wait:.0f} ms, and complete after {time.perf_counter() - start:.1f} s"


def main(database_url):
    app = create_app(Settings(database_url, KEY))
    short, long = played(app), played(app)
    repeat_history(long)
    short, long = with_matches(short, 10), with_matches(long, 1000)
    print(f"The first look at the rivalry: {first_look(short)}; {first_look(long)}")
    for path in ("/", "/matches", "/matches?after=m5", "/matches/m5", RIVALRY):
        pairs = [[milliseconds(two, path) for two in (short, long)] for _ in range(31)]
        few, many = (median(times) for times in zip(*pairs, strict=True))
        print(f"{path:32}{few:7.1f} ms{many:7.1f} ms{many / few:6.2f}x")


if __name__ == "__main__":
    on_the_chosen_database(main)
