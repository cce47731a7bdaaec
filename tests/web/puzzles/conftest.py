import pytest

from tests.learner import Learner


@pytest.fixture
def learner(app):
    return Learner(app)
