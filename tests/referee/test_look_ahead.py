"""How far later plays are trusted to show a hand that nobody wrote down."""

import pytest
from support import PLAYERS, judged

# Ann builds 7, and none of her next three cards is a seven.
DEAL = """\
Ann: AH builds 7 with 6S
Bob: {} trails
Ann: KH takes KD
Bob: 9C trails
Ann: 3S takes 3H
Bob: 9H trails
Ann: 5S takes 5C
Bob: 9S trails
"""
BOBS_HAND = "deal Bob: 9D 9C 9H 9S\n"


def outcome(hand, card):
    verdict = judged(PLAYERS + "table 3H 5C KD 6S\n" + hand + DEAL.format(card))
    return verdict.fault.code, verdict.fault.move, [each.code for each in verdict.warnings]


@pytest.mark.parametrize("hand", ["", BOBS_HAND])
def test_possible_plays_show_that_a_build_was_false(hand):
    assert outcome(hand, "9D") == ("no-capturing-card", 1, [])


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        pytest.param("", "KD", id="on the table"),
        pytest.param("", "AH", id="already played"),
        pytest.param(BOBS_HAND, "QS", id="not in the recorded hand"),
    ],
)
def test_plays_beyond_an_impossible_card_show_nothing(hand, card):
    assert outcome(hand, card) == ("not-in-hand", 2, ["unverified"])
