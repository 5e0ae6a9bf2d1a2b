"""What each card is worth under each setting of `values`, and the sets that are shown for it."""

import pytest
from support import position, ruling, run


@pytest.mark.parametrize(
    ("values", "table", "move", "expected"),
    [
        ("pips", "5H 6H", "JS takes 5H 6H", "face-capture"),
        ("pips", "5H AH 2H 5D AD 2D", "8S takes 5H AH 2H 5D AD 2D", "legal"),
        # 6+3+3, 5+5+2 and 5+4+3. The first set that comes to hand, 6+4+2, leads nowhere.
        ("royal", "6H 5H 5D 5C 4H 3H 3D 3C 2H", "QS takes 6H 5H 5D 5C 4H 3H 3D 3C 2H", "legal"),
        ("royal", "5H 6H", "JS takes 5H 6H", "legal"),
        ("royal", "2H", "AS takes 2H", "bad-sum"),
        ("royal", "AH KH AD", "AS takes AH KH AD", "legal"),
        ("royal", "AH AD 9H 5H", "AS takes AH AD 9H 5H", "legal"),
        ("royal-ace-low", "AH KH AD", "AS takes AH KH AD", "bad-sum"),
        ("finnish", "AH KH AD", "AS takes AH KH AD", "bad-sum"),
        ("finnish", "7H 8H", "2S takes 7H 8H", "legal"),
        ("finnish", "7H 9H", "2S takes 7H 9H", "bad-sum"),
        ("finnish", "7H 9H", "10D takes 7H 9H", "legal"),
    ],
)
def test_what_a_card_captures(values, table, move, expected):
    assert ruling(position(f"table {table}", move), f"values={values}") == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["table AH", "hand Ann: AS AD", "AS builds 14 with AH"],
        ["build 14 Bob: AH 9H 5H"],
    ],
)
def test_only_a_royal_ace_is_a_set_of_fourteen(lines):
    assert ruling(position(*lines), "values=royal") == "legal"
    assert ruling(position(*lines), "values=finnish") == "bad-sum"


@pytest.mark.parametrize(
    ("rules", "lines", "shown"),
    [
        ("standard", ["table 7C", "build 7 Bob: 3H 4H", "7S takes 3H 7C 4H"], "[3H+4H], 7C"),
        ("royal", ["table AH 9H 5H", "AS takes 9H AH 5H"], "AS takes 9H+5H, AH"),
        ("royal", ["table AH AD 9H 5H", "AS takes AH 9H AD 5H"], "AS takes AH, 9H+5H, AD"),
        ("royal", ["build 14 Bob: 9H AH 5H", "AS takes [14]"], "build 14 Bob: 9H+5H, AH\n"),
        ("standard", ["build 8 Bob: 6H 5H 2H 3H", "8S takes [8]"], "build 8 Bob: 6H+2H, 5H+3H\n"),
        ("standard", ["table 9H", "build 7 Bob: 3H 4H", "2S builds 9 with 9H [7]"], "[3H+4H], 9H"),
        (
            "build-in-sum=on",
            ["table 2H 7C", "build 7 Bob: 3H 4H", "2S builds 9 with 7C [7] 2H"],
            "with 7C, [3H+4H]+2H",
        ),
    ],
)
def test_the_sets_that_are_shown(rules, lines, shown):
    assert shown in run("fmt", "-", "--rules", rules, stdin=position(*lines)).out


@pytest.mark.parametrize(("hand", "expected"), [("AS AD", "legal"), ("AS", "build-abandoned")])
def test_two_royal_aces_back_a_build_of_one_and_a_build_of_fourteen(hand, expected):
    lines = ["table 9H", "build 1 Ann: AH AC", f"hand Ann: 5S {hand}", "5S builds 14 with 9H"]
    assert ruling(position(*lines), "royal") == expected
