"""The move listing on tables with several builds, which random play seldom reaches."""

from itertools import combinations

import pytest
from support import judged, position

from casino_ref import Game, Move, parse_records
from casino_ref.engine.check import is_legal
from casino_ref.engine.legal_moves import legal_moves

TABLES = {
    "equal builds": ["table 8C", "build 8 Ann: 5C 3D", "build 8 Bob: 6C 2D", "hand Ann: 8S 8H"],
    "one card for two": ["build 8 Ann: 5C 3D", "build 8 Bob: 6C 2D", "hand Ann: 8S 2S 10S"],
    "three equal": [
        *("build 8 Bob: 5C 3D", "build 8 Bob: 6C 2D", "build 8 Bob: 7C AD", "hand Ann: 8S 8H"),
    ],
    "small builds": [
        *("table 5H", "build 3 Bob: AC 2C", "build 6 Bob: 4C 2D", "build 4 Ann: AD 3D"),
        "hand Ann: 9S AS 4S",
    ],
    "two raises": [
        *("table 2H", "build 7 Bob: 4C 3C", "build 7 Bob: 5D 2D", "build 9 Bob: 8C AC"),
        "hand Ann: 9S 2S",
    ],
    "a multiple build": ["table 2H", "build 4 Bob: 4C 4D", "build 5 Ann: 4H AH", "hand Ann: 6S 5S"],
    "help from the table": ["table 2H 7C 4H", "build 5 Bob: 3C 2D", "hand Ann: 2S 9S"],
    "an ace beside a sum": ["table 9H", "build 5 Bob: 3C 2D", "hand Ann: AS AD"],
    "aces": ["table AH", "build 13 Bob: 9H 4H", "build 14 Bob: 8H 6H", "hand Ann: AS AD"],
}
RULES = [
    "raise-own=on",
    "raise-own=off, raise-with-table=on",
    "build-in-sum=on, raise-own=off",
    "join-builds=must",
    "join-builds=must, build-in-sum=on",
]


def named(move):
    return move.card, move.action, sorted(move.cards), move.value or 0


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", TABLES)
def test_every_move_that_is_accepted_is_listed_once(name, rules):
    verdict = judged(position(*TABLES[name]), f"values=royal, {rules}")
    assert verdict.verdict == "legal"
    table = verdict.position
    things = [(card,) for card in table.loose] + [build.cards for build in table.builds]
    picks = [sum(each, ()) for size in range(1, 5) for each in combinations(things, size)]
    tried = []
    for card in table.hand(0):
        tried += [Move(card, "trail"), *(Move(card, "take", cards) for cards in picks)]
        tried += [Move(card, "build", cards, value) for cards in picks for value in range(1, 15)]
    accepted = [move for move in tried if is_legal(table, move)]
    assert sorted(map(named, legal_moves(table))) == sorted(map(named, accepted))


def test_only_the_capture_that_empties_the_table_is_listed_as_a_sweep():
    text = position("table 8C", "build 8 Bob: 6C 2D", "hand Ann: 8S")
    moves = Game.from_record(next(parse_records(text)), seed=1).legal_moves()
    assert [(move.action, len(move.cards)) for move in moves if move.sweep] == [("take", 3)]


@pytest.mark.parametrize(
    ("rules", "lines", "expected"),
    [
        ("standard", ["build 7 Bob: 3H 4H", "9S takes [7]"], "build-value"),
        ("standard", ["table 2H", "build 7 Bob: 3H 4H", "7S takes [7] 2H"], "bad-sum"),
        ("raise-own=off", ["build 7 Bob: 3H 4H", "2S builds 9 with [7]"], None),
        ("raise-own=on", ["build 7 Ann: 3H 4H", "2S builds 9 with [7]"], None),
        (
            "raise-with-table=on",
            ["build 7 Bob: 3H 4H", "build 6 Bob: 5H AH", "2S builds 9 with [7] [6]"],
            "bad-raise",
        ),
        (
            "raise-with-table=on",
            ["table 8H", "build 8 Bob: 3H 5H", "2S builds 9 with [8] 8H"],
            "bad-raise",
        ),
    ],
)
def test_which_builds_a_move_may_name(rules, lines, expected):
    fault = judged(position(*lines), rules).fault
    assert (fault and fault.code) == expected
