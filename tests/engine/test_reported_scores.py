"""Scores that are reported without their moves."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import generated, house_rules, judged, ruling, seatings, seeds
from worked_rounds import LEVEL, ROUND, game, mirrored

from casino_ref.engine.carries import Carries
from casino_ref.engine.rules import Rules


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


def test_a_long_sheet_with_open_carries():
    text = '[Players "A, B, C, D"]\n[Rules "ties=carry, sweep=1, each-spade=1, target=4000"]\n'
    assert judged(text + "score 7-7-6-6\n" * 400).totals == (2800, 2800, 2400, 2400)


@pytest.mark.parametrize(
    ("score", "expected"), [("11-6", "unfinished"), ("14-6", "unfinished"), ("17-6", "wrong-score")]
)
def test_a_carry_that_is_open_stays_open_through_a_notated_tie(score, expected):
    # 7-4 may have been a tie with three sweeps. Then 3 or 6 are carried into Ann's 8-6.
    text = game("ties=carry, sweep=1, target=99", "7-4", then=mirrored(LEVEL) + ROUND)
    assert ruling(text.replace('Dealer "Ann"', 'Dealer "Bob"') + f"score {score}") == expected


@given(
    st.lists(st.sets(st.tuples(*[st.sampled_from([None, 0, 1, 2, 3])] * 2), min_size=6), max_size=9)
)
def test_open_carries_are_those_that_listing_every_pair_gives(rounds):
    rules, carries, pairs = Rules(ties="carry", cards=1), Carries(), {(0, 0)}
    for fitting in rounds:
        pairs = {
            ((cards + 1) * ties[0], (spades + 1) * ties[1])
            for cards, spades in pairs
            for ties in product((False, True), repeat=2)
            if (None if ties[0] else cards, None if ties[1] else spades) in fitting
        }
        carries = carries.after(rules, 3, lambda *paid, fitting=fitting: paid in fitting)
        held = {
            (cards, spades)
            for cards, spades in product(range(10), repeat=2)
            for block in (carries.blocks if carries else ())
            if block.cards >> cards & block.spades >> spades & 1
        }
        assert held == pairs
        if not pairs:
            break
        assert carries.least(rules) == min(pairs)
