"""Each value that a player has built needs a card of its own, against trying every way."""

from itertools import combinations, permutations

import pytest

from casino_ref.engine.owning import unbacked
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import set_up
from casino_ref.vocabulary.cards import bits_of

CARDS = ["AS", "AH", "2S", "2C", "10D", "10H", "10C"]


def most_backed(values, owed, hand):
    return max(
        sum(value in values.in_hand.get(card, ()) for value, card in zip(owed, cards, strict=True))
        for cards in permutations([*hand, *[None] * len(owed)], len(owed))
    )


@pytest.mark.parametrize("name", ["pips", "royal", "finnish", "choice"])
def test_as_many_builds_are_backed_as_can_be(name):
    values = set_up(Rules(values=name), (0, 1)).values
    for hand in combinations(CARDS, 2):
        for owed in permutations([2, 10, 14, 15, 16], 2):
            lacking = unbacked(values, list(owed), bits_of(hand))
            assert len(owed) - len(lacking) == most_backed(values, owed, hand), (hand, owed)
