"""What is a sweep, and when one counts."""

import pytest
from support import PLAYERS, judged, ruling
from worked_rounds import LAST_MOVE_SWEEPS, ending, game

# Move 45 takes the only loose card. Ann ends with all seven cards: 7-4 before sweeps.
BESIDE_A_BUILD = ending(
    [
        "Bob: 2H trails",
        "Ann: 3H builds 5 with 2H",
        "Bob: KD trails",
        "Ann: KH takes KD",
        "Bob: AD trails",
        "Ann: 5D takes [2H+3H]",
        "Bob: 5H trails",
    ]
)


def test_taking_every_loose_card_is_no_sweep_while_a_build_stands():
    assert judged(game("sweep=1", then=BESIDE_A_BUILD)).rounds == ((7 + 2, 4 + 1),)


def test_a_sweep_may_not_be_claimed_while_a_build_stands():
    claimed = BESIDE_A_BUILD.replace("KH takes KD", "KH takes KD sweep")
    fault = judged(game("standard", then=claimed)).fault
    assert fault
    assert (fault.code, fault.move) == ("false-sweep", 45)


def test_a_capture_that_takes_the_build_too_is_a_sweep():
    moves = "table 2H 5C 4D AS\nAnn: 3H builds 5 with 2H\nBob: 5H takes [2H+3H], 5C, 4D+AS sweep\n"
    assert judged(PLAYERS + moves, "sweep=2, finish=as-taken, target=3").totals == (0, 1 + 2)


@pytest.mark.parametrize(
    ("rules", "points"),
    [("sweep=1", (7 + 2, 4 + 2)), ("sweep=1, last-deal-sweeps=off", (7 + 1, 4 + 1))],
)
def test_a_sweep_on_the_last_move_scores_like_any_in_the_last_deal(rules, points):
    assert judged(game(rules, then=LAST_MOVE_SWEEPS)).rounds == (points,)


def test_a_game_won_as_taken_by_a_sweep_stays_won_when_the_sweep_is_cancelled():
    # At move 2 Bob has AS, 2S and the only sweep: 7. Ann's sweep at move 7 cancels his.
    rules = "finish=as-taken, target=7, sweep=5, sweeps-cancel=on, last-deal-sweeps=off"
    verdict = judged(game(rules))
    assert (verdict.verdict, verdict.totals, verdict.winner) == ("legal", (6, 5), "Bob")


@pytest.mark.parametrize(("cancel", "winner"), [("off", "Ann"), ("on", "Bob")])
def test_a_sweep_that_cancels_another_brings_nobody_home(cancel, winner):
    # At move 7 Ann has 10D, AC and a sweep. If that cancels, Bob's leftover AD is the first fourth.
    rules = f"finish=as-taken, target=4, sweep=1, sweeps-cancel={cancel}, last-deal-sweeps=off"
    assert judged(game(rules)).winner == winner


@pytest.mark.parametrize(
    ("cancel", "score", "expected"),
    [
        ("off", "15-15", "unfinished"),  # 11 points and 19 sweeps
        ("on", "15-15", "wrong-score"),  # a side without sweeps has at most 11
        ("on", "15-11", "unfinished"),
    ],
)
def test_a_reported_score_cannot_need_sweeps_on_both_sides_if_they_cancel(cancel, score, expected):
    assert ruling(f"{PLAYERS}score {score}", f"sweep=1, sweeps-cancel={cancel}") == expected
