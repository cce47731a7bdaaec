import pytest

from tests.mover import Mover


@pytest.fixture
def laptop(app):
    return Mover(app)


@pytest.fixture
def phone(make_app, database_url):
    """Give a visitor at a site of their own."""
    return Mover(make_app(database_url))
