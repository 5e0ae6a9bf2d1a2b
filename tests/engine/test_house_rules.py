"""Switches of play, where they meet face cards, builds and the royal ace."""

import pytest
from support import OPENING, PLAYERS, ruling

# Bob is to play, and Ann owns a single build of 5. The only loose number card is 3D.
BUILT = (
    PLAYERS
    + "table 4H 3D KD QC\ndeal Ann: AC 5S 3C 2D\ndeal Bob: 8S 5H 9C JH\n"
    + "Ann: AC builds 5 with 4H\n"
)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Ann: KH trails", "must-capture"),  # KD is on the table
        ("Ann: 2D trails\nBob: QS trails", "unfinished"),  # no queen is
    ],
)
def test_must_capture_binds_a_face_card_whose_rank_is_on_the_table(moves, expected):
    assert ruling(OPENING + moves, "must-capture=on") == expected
    assert ruling(OPENING + moves) == "unfinished"


@pytest.mark.parametrize(
    ("card", "in_sum", "expected"),
    [
        ("8S", "on", "must-capture"),  # [5]+3D
        ("8S", "off", "unfinished"),
        ("9C", "on", "unfinished"),
        ("5H", "off", "must-capture"),  # the build alone
    ],
)
def test_must_capture_sees_a_single_build_within_a_sum(card, in_sum, expected):
    rules = f"must-capture=on, build-in-sum={in_sum}"
    assert ruling(f"{BUILT}Bob: {card} trails", rules) == expected


def test_must_capture_does_not_put_a_multiple_build_in_a_sum():
    text = BUILT.replace("KD", "5D").replace("with 4H", "with 4H, 5D") + "Bob: 8S trails"
    assert ruling(text, "must-capture=on, build-in-sum=on") == "unfinished"


@pytest.mark.parametrize(
    ("built", "raised", "rules", "expected"),
    [
        ("2C builds 6", 7, "royal", "unfinished"),
        # The ace that is played counts 1, and the one held back takes 14.
        ("9C builds 13", 14, "royal", "unfinished"),
        ("9C builds 13", 14, "values=royal-ace-low", "no-capturing-card"),
        ("2C builds 6", 14, "royal", "bad-raise"),  # neither 6+1 nor 6+14
        # 6+14 is a true sum, so the fault is that no card takes 20.
        ("2C builds 6", 20, "royal", "no-capturing-card"),
        ("2C builds 6", 20, "values=royal-ace-low", "bad-raise"),
    ],
)
def test_a_royal_ace_raises_a_build_by_one_or_by_fourteen(built, raised, rules, expected):
    text = PLAYERS + "table 4H 3D KD QC\ndeal Ann: 2C 6S 9C KS\ndeal Bob: AH AS 7D JH\n"
    text += f"Ann: {built} with 4H\nBob: AH builds {raised} with 4H {built[:2]}"
    assert ruling(text, rules) == expected
