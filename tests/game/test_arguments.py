"""A `Move` that is taken as it is must be one that reading would leave as it is."""

from itertools import product

import pytest

from casino_ref import CasinoError, Game, Move
from casino_ref.vocabulary.cards import CARDS


class Read(Move):
    """A subclass is always read."""


def outcome(game, move):
    try:
        return game.is_legal(move)
    except CasinoError as error:
        return error.code


@pytest.mark.parametrize("action", ["trail", "take", "build", "unseen", "takes"])
def test_a_move_of_any_shape_fares_as_it_would_if_read(action):
    top = ["3H", "5C", "KD", "6S", "8S", "2D", "KH", "4C"]
    game = Game(["Ann", "Bob"], packs=[top + [card for card in CARDS if card not in top]])
    lists = (), ("6S",), ("3H", "5C"), CARDS, CARDS * 2000
    values = None, -1, 0, 1, 8, 16, 17, 10**9
    for fields in product(["8S", "2D"], [action], lists, values, [False, True]):
        assert outcome(game, Move(*fields)) == outcome(game, Read(*fields)), fields
