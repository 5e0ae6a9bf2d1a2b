"""Worked rounds, in which each scoring switch and each finish changes the score or the winner."""

import pytest
from hypothesis import given
from support import generated, house_rules, judged, ruling, seatings, seeds

from casino_ref.engine.cards import PACK, bits_of
from casino_ref.engine.scorecard import Scorecard
from casino_ref.rulebook import parse_rules

ANN, BOB, CY = range(3)
PLAIN = [card for card in PACK if card[-1] != "S" and card[0] != "A" and card != "10D"]
LOW_SPADES = ["3S", "4S", "5S", "6S", "7S", "8S", "9S"]
# Move, side, cards, sweep. Ann: 30 cards, 4 spades with JS, 10D, AC, two sweeps (one in the last
# deal). Bob: 22 cards, 9 spades with 2S, three aces, one sweep, and the last capture.
CAPTURES = [
    (2, BOB, ["2S", "AS", *LOW_SPADES], True),
    (5, ANN, ["10D", "AC", "10S", "JS", "QS", "KS"], True),
    (45, ANN, PLAIN[:24], True),
    (48, BOB, ["AH", "AD", *PLAIN[24:]], False),
]
# The same, but 26 cards each.
LEVEL = [*CAPTURES[:2], (45, ANN, PLAIN[:20], True), (48, BOB, ["AH", "AD", *PLAIN[20:]], False)]


def played(rules, *rounds, totals=(0, 0), left=()):
    card = Scorecard(parse_rules(rules).rules(), range(len(totals)), 0)
    card.totals = totals
    for captures in rounds or [CAPTURES]:
        table = card.new_table()
        table.captures = [(at, side, bits_of(cards), swept) for at, side, cards, swept in captures]
        table.lay(left, bits_of(left))
        card.enter(table, card.scores_for(table)[0])
    return card


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("standard", (6, 5)),
        ("cards=1", (4, 5)),
        ("spades=2", (6, 6)),
        ("big-casino=5", (9, 5)),
        ("little-casino=3", (6, 7)),
        ("ace=2", (7, 8)),
        ("each-spade=1", (10, 14)),
        ("jack-of-spades=1", (7, 5)),
        ("last-capture=1", (6, 6)),
        ("sweep=1", (8, 6)),
        ("sweep=1, sweeps-cancel=on", (7, 5)),
        ("sweep=1, last-deal-sweeps=off", (7, 6)),
        ("sweep=1, last-deal-sweeps=off, sweeps-cancel=on", (6, 5)),
        ("spade", (11, 13)),
        ("swedish", (6, 8)),
        ("finnish", (4, 6)),
    ],
)
def test_each_switch_changes_the_score(rules, points):
    assert played(rules).totals == points


@pytest.mark.parametrize(("totals", "points"), [((9, 9), (8, 6)), ((0, 10), (6, 5))])
def test_no_sweep_scores_once_any_side_is_at_the_limit(totals, points):
    assert played("sweep=1, sweep-limit=10", totals=totals).rounds[0].points == points


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        ("ties=void", [(3, 5), (3, 5), (6, 5)]),
        ("ties=share", [(3, 5), (3, 5), (6, 5)]),
        ("ties=share, cards=2", [(4, 6), (4, 6), (5, 5)]),
        ("ties=carry", [(3, 5), (3, 5), (12, 5)]),
    ],
)
def test_ties(rules, rounds):
    assert [each.points for each in played(rules, LEVEL, LEVEL, CAPTURES).rounds] == rounds


def test_a_three_way_tie_is_not_shared():
    captures = [(1 + side, side, PLAIN[side::3][:5], False) for side in (ANN, BOB, CY)]
    assert played("ties=share, cards=6", captures, totals=(0, 0, 0)).totals == (0, 0, 0)


def test_the_leftover_cards_go_to_the_last_to_capture_or_to_nobody():
    assert played("standard", [(3, BOB, ["3H", "3D"], False)], left=["10D"]).totals == (0, 5)
    assert played("last-capture=1", [], left=PACK).totals == (0, 0)


@pytest.mark.parametrize(
    ("rules", "totals", "winner"),
    [
        ("standard", (14, 15), None),
        ("standard", (15, 15), ANN),
        ("standard", (15, 16), None),  # 21 each: another round
        ("target=5", (0, 0), ANN),
        # 24-25 in full. Ann's cards count first, but Bob took 2S and AS first.
        ("finish=highest", (18, 20), BOB),
        ("finish=count-out", (18, 20), ANN),
        ("finish=as-taken", (18, 20), BOB),
        # 26-24 in full, but Bob's first capture takes him home.
        ("finish=highest", (20, 19), ANN),
        ("finish=as-taken", (20, 19), BOB),
        # Cards bring Ann only to 20, and spades bring Bob home.
        ("finish=count-out", (17, 20), BOB),
        # Ann is on 20 and Bob on 20 before the aces, and the ace of spades is counted first.
        ("finish=count-out", (15, 18), BOB),
        ("rounds=1", (0, 0), ANN),
        ("rounds=2", (30, 0), None),
    ],
)
def test_each_finish_names_its_winner(rules, totals, winner):
    card = played(rules, totals=totals)
    assert (card.over, card.winner) == (winner is not None, winner)
    assert card.rounds[0].points == (6, 5), "a round played out scores in full"


def test_level_totals_draw_a_game_of_fixed_rounds():
    card = played("rounds=1", totals=(0, 1))
    assert (card.over, card.winner) == (True, None)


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
