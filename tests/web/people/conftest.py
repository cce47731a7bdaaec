import pytest

from tests.couple import Couple


@pytest.fixture
def two(either_app):
    return Couple(either_app)


@pytest.fixture
def deal(rig):
    """Make every round of the next shoe go the same way."""

    def stack(one_round):
        ranks = [card[0] for card in one_round.split()]
        rig(
            " ".join(rank + "SHDC"[(n + at) % 4] for n in range(5) for at, rank in enumerate(ranks))
        )

    return stack
