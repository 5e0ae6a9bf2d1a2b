"""Scores that are reported without their moves."""

import pytest
from hypothesis import given
from support import generated, house_rules, judged, ruling, seatings, seeds


@pytest.mark.parametrize(
    ("players", "rules", "score", "possible"),
    [
        ("A, B", "standard", "11-0", True),
        ("A, B", "standard", "4-4", True),
        ("A, B", "standard", "5-5", False),
        ("A, B", "standard", "0-0", False),
        ("A, B", "sweep=1", "9-5", True),
        ("A, B", "sweep=2", "6-3", False),
        ("A, B", "sweep=1", "40-4", False),
        ("A, B", "spade", "13-11", True),
        ("A, B", "spade", "13-10", False),
        ("A, B", "big-casino=20", "15-14", False),
        ("A, B, C", "standard", "4-3-3", True),
        ("A, B, C", "standard", "3-2-2", True),
        ("A, B, C", "standard", "3-3-3", False),
    ],
)
def test_a_reported_score_must_be_possible(players, rules, score, possible):
    expected = "unfinished" if possible else "wrong-score"
    assert ruling(f'[Players "{players}"]\nscore {score}', rules) == expected


def test_a_reported_tie_carries_into_the_next_round():
    text = '[Players "A, B"]\n[Rules "ties=carry"]\n'
    assert ruling(text + "score 4-4\nscore 10-4") == "unfinished"
    assert ruling(text + "score 7-4\nscore 10-4") == "wrong-score"


@given(seeds, house_rules(), seatings)
def test_the_score_sheet_of_any_real_game_is_accepted(seed, rules, seating):
    text = generated(seed, rules, *seating)
    sheet = judged("\n".join(line for line in text.splitlines() if line.startswith(("[", "score"))))
    assert sheet.fault is None
    assert sheet.rounds == judged(text).rounds
