import os
import time
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests import luck
from tests.postgres import Postgres
from tests.visitor import KEY, Visitor, strict_app
from webapp.config import RATES, Settings
from webapp.store import jobs
from webapp.worker import Worker

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
_numbers = count()
DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)]


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow"):
        return
    cases_met, quick, left_out = defaultdict(count), [], []
    for item in items:
        is_quick, sampled = not item.get_closest_marker("slow"), item.get_closest_marker("sampled")
        if is_quick and sampled:
            is_quick = next(cases_met[item.function]) % sampled.kwargs["every"] == 0
        (quick if is_quick else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = quick


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"NO_SKIPS is set: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def seeded_luck(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patches:
        patches.setenv("LUCK_FILE", str(tmp_path_factory.mktemp("luck") / "test"))
        luck.replace_chance(patches.setattr)
        yield


@pytest.fixture(scope="module", autouse=True)
def luck_of_the_module(request):
    """For fixtures that several tests share."""
    luck.begin(request.node.nodeid)


@pytest.fixture(autouse=True)
def luck_of_the_test(request):
    luck.begin(request.node.nodeid)


@pytest.fixture(autouse=True)
def patient_requests(monkeypatch):
    """A request gives its own job a moment. On a busy machine, even a short job needs longer."""
    monkeypatch.setattr("webapp.web.history.views.ERASING_SECONDS", 10)
    monkeypatch.setattr("webapp.web.history.import_views.MOMENT", 2)


def shared_app(settings):
    """Make an app with no daily sweep. One test's clock would start it, and the next meet it."""
    app = strict_app(settings)
    with app.extensions["upcard"].store.writing() as db:
        jobs.remove(db, jobs.Kind.SWEEP, "")
    return app


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


def new_database(request, tmp_path_factory):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path_factory.mktemp('store')}/upcard.sqlite3"
    return request.getfixturevalue("postgres").new_database(f"test_{next(_numbers)}")


@pytest.fixture(params=DATABASES)
def database_url(request, tmp_path_factory):
    """Give an empty database of each kind."""
    return new_database(request, tmp_path_factory)


@pytest.fixture
def make_app(tmp_path):
    apps = []

    def make(database_url=f"sqlite:///{tmp_path}/upcard.sqlite3", secret_key=KEY, **more):
        apps.append(strict_app(Settings(database_url, secret_key, **more)))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["upcard"].store.close()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """Give an app that tests share, which is safe since visitors cannot see each other."""
    return shared_app(Settings(f"sqlite:///{tmp_path_factory.mktemp('site')}/db", KEY))


@pytest.fixture(scope="session", params=DATABASES)
def either_app(request, tmp_path_factory):
    # A race that is lost spends a guess, and those must not add up from test to test.
    rates = RATES | {"guesses": "off"}
    app = shared_app(Settings(new_database(request, tmp_path_factory), KEY, rates=rates))
    yield app
    app.extensions["upcard"].store.close()


@pytest.fixture
def no_worker(monkeypatch):
    """Jobs wait until the test takes their steps."""
    monkeypatch.setattr(Worker, "wake", lambda _: None)


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def clock(monkeypatch):
    """Give a function that sets the time, in seconds from the test's start, and returns it."""
    start = int(time.time())

    def set_to(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        return start + seconds

    return set_to


@pytest.fixture
def rig(monkeypatch):
    """Give a function that makes real shoes start with some cards, unmarked as practice."""
    from webapp.model.notation import read_cards
    from webapp.model.shoe import Shoe
    from webapp.tables import dealing, table

    def stack(cards):
        def load(seed, decks, cut, stacked):
            shoe = Shoe(seed, decks, cut, read_cards(stacked))
            if not stacked:
                vars(shoe)["cards"] = Shoe(seed, decks, cut, read_cards(cards)).cards
            return shoe

        monkeypatch.setattr(dealing, "load_shoe", load)
        table._replay.cache_clear()

    return stack


@pytest.fixture
def set_puzzle(monkeypatch):
    """Give a function that makes one puzzle the only one that is asked."""
    from webapp.training.puzzles import bank

    return lambda puzzle: monkeypatch.setattr(bank, "pick", lambda *_: puzzle)
