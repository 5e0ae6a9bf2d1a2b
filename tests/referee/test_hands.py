"""Hands that nobody wrote down."""

import pytest
from support import PLAYERS, judged

TABLE = PLAYERS + "table 3H 5C KD 6S\n"
BUILDS_SEVEN = TABLE + "Ann: AH builds 7 with 6S\nBob: QS trails\n"


def test_a_false_build_is_reported_where_it_was_made_with_the_plays_that_prove_it():
    later = "Ann: KH takes KD\nBob: JS trails\nAnn: 3D takes 3H\nBob: JH trails\nAnn: 5D takes 5C\n"
    fault = judged(BUILDS_SEVEN + later).fault
    assert (fault.code, fault.line, fault.move) == ("no-capturing-card", 3, 1)
    assert [cause.line for cause in fault.cause_excerpts] == [5, 7, 9]


def test_the_card_that_comes_later_backs_the_build():
    verdict = judged(BUILDS_SEVEN + "Ann: 7D takes [7]")
    assert (verdict.verdict, verdict.warnings) == ("unfinished", ())


@pytest.mark.parametrize(
    ("stop", "fault"),
    [
        ("", None),
        ("nonsense\nAnn: 7D takes [7]", "syntax"),
        ("Bob: JS trails\nAnn: 7D takes [7]", "out-of-turn"),
        ("Ann: QS trails\nBob: JS trails\nAnn: 7D takes [7]", "not-in-hand"),
        ("Bob: forfeits", None),
    ],
)
def test_what_the_look_ahead_does_not_reach_is_unverified(stop, fault):
    verdict = judged(BUILDS_SEVEN + stop)
    assert [(each.code, each.line, each.player) for each in verdict.warnings] == [
        ("unverified", 3, "Ann")
    ]
    assert (verdict.fault and verdict.fault.code) == fault


def test_an_unknown_card_cannot_be_one_that_was_seen():
    text = PLAYERS + "table 7H 7C KD 6S\ndeal Bob: 7D QS JS {}\nAnn: AH builds 7 with 6S"
    assert judged(text.format("7S")).fault.code == "no-capturing-card"
    assert judged(text.format("8S")).fault is None


def test_one_unknown_card_backs_one_value():
    moves = "Ann: 2H builds 8 with 6S\nBob: QS trails\nAnn: 4D builds 9 with 5C\nBob: JS trails\n"
    assert judged(TABLE + moves).fault is None
    assert judged(TABLE + moves + "Ann: KH takes KD").fault.code == "build-abandoned"


def test_a_card_that_turns_up_twice_shows_both_lines():
    fault = judged(TABLE + "Ann: 9D trails\nBob: 9D trails").fault
    assert (fault.code, fault.line, [cause.line for cause in fault.cause_excerpts]) == (
        "not-in-hand",
        4,
        [3],
    )
    fault = judged(TABLE + "Ann: 9D takes 9S\nBob: 9S trails").fault
    assert (fault.code, fault.line, [cause.line for cause in fault.cause_excerpts]) == (
        "not-on-table",
        3,
        [4],
    )
