"""Hold for every game, including any that is added."""

import pytest

from webapp.model.games import GAMES
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe


@pytest.mark.parametrize("slug", GAMES)
def test_absent_moves_alone_bring_any_round_to_its_end(slug):
    game = GAMES[slug]
    record = Record(tuple(Seat(f"P{number}") for number in range(game.INFO.seats[-1])))
    for seed in range(40):
        state = game.start(record, Shoe(str(seed), game.INFO.rules().decks))
        for _ in range(2 * len(record.seats)):
            if legal := game.legal_moves(state):
                [move, *_] = [name for name in game.INFO.friends.absent_moves if name in legal]
                state = game.apply(state, Move(move))
        assert not game.legal_moves(state)
        assert len(game.round_result(state).results) == len(record.seats)
