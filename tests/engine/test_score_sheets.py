"""Scores without their moves, under the switches that change what a round can give."""

import pytest
from support import PLAYERS, code_and_place, generated, judged, ruling
from worked_rounds import LEVEL, ROUND, game, mirrored

from casino_ref.engine.scoring import add

NOTHING = {"cards": 0, "spades": 0, "big-casino": 0, "little-casino": 0, "ace": 0, "target": 999}


def only(rules):
    """With no points but those named."""
    settings = NOTHING | dict(each.split("=") for each in rules.split(", "))
    return ", ".join(f"{name}={value}" for name, value in settings.items())


@pytest.mark.parametrize(
    ("rules", "scores", "possible"),
    [
        ("last-capture=1", "7-5", True),
        ("last-capture=1", "7-4", False),
        (only("cards=2, ties=share"), "1-1", True),
        (only("cards=2"), "1-1", False),
        (only("sweep=2"), "48-0", True),
        (only("sweep=2"), "50-0", False),
        # Seven spades are the most, and 2S is one of them.
        (only("each-spade=1, little-casino=20, spades=50"), "77-6", True),
        (only("each-spade=1, little-casino=20, spades=50"), "26-57", True),
        (only("each-spade=1, little-casino=20, spades=50"), "27-56", False),
        (only("cards=1, ties=carry"), "0-0 2-0", True),
        (only("cards=1, ties=carry"), "0-0 1-0", False),
        # Three sides can tie for spades.
        (only("spades=1, ties=carry"), "0-0-0 0-0-0 3-0-0", True),
        (only("spades=1, ties=carry"), "0-0-0 1-0-0", False),
        (only("spades=1"), "0-0-0 1-0-0", True),
        (only("spades=1"), "0-0-0 2-0-0", False),
    ],
)
def test_what_a_round_can_give(rules, scores, possible):
    players = ", ".join("ABC"[: scores.split()[0].count("-") + 1])
    text = f'[Players "{players}"]\n' + "".join(f"score {each}\n" for each in scores.split())
    assert ruling(text, rules) == ("unfinished" if possible else "wrong-score")


@pytest.mark.parametrize(
    ("rules", "last", "expected"),
    [
        ("finish=as-taken", "1-0", "reported"),
        ("finish=as-taken", "7-0", "reported"),
        ("finish=as-taken", "0-1", "wrong-score"),  # it wins nothing, so the round went on
        ("finish=as-taken", "9-0", "wrong-score"),  # seven can be taken before the end
        ("finish=as-taken", "11-0", "reported"),
        ("finish=highest", "1-0", "wrong-score"),
        ("finish=count-out", "1-0", "wrong-score"),
    ],
)
def test_a_score_may_be_of_part_of_a_round_only_if_that_won_the_game(rules, last, expected):
    text = PLAYERS + f"score 7-4\nscore {last}"
    assert ruling(text, f"{rules}, target=8") == expected


@pytest.mark.parametrize(
    ("rules", "scores", "expected"),
    [
        ("ace=1, last-capture=9, target=4", "4-0", "reported"),
        ("ace=1, last-capture=9, target=4", "10-0", "wrong-score"),
        ("ace=2, target=2", "3-0", "wrong-score"),
        ("each-spade=1, target=3", "3-1", "reported"),
        ("ace=1, cards=9, ties=carry, target=5", "4-0 1-0", "reported"),
    ],
)
def test_a_round_that_stopped_has_only_what_was_taken(rules, scores, expected):
    text = PLAYERS + "".join(f"score {each}\n" for each in scores.split())
    assert ruling(text, only(f"{rules}, finish=as-taken")) == expected


def test_the_help_says_how_much_may_have_been_carried(snapshot):
    text = '[Players "A, B, C"]\nscore 3-2-2\nscore 30-0-0'
    assert code_and_place(snapshot(judged(text, "ties=carry").fault)) == ("wrong-score", 3, 7)


def test_the_game_goes_on_after_a_score_has_settled_a_carry():
    text = game("ties=carry, sweep=1, target=99", "6-5") + "score 11-6\n" + mirrored(LEVEL)
    verdict = judged(text)
    assert (verdict.fault, verdict.warnings, verdict.rounds[1:]) == (None, (), ((11, 6), (6, 5)))


def test_a_settled_carry_still_goes_by_the_sweep_limit_and_by_who_has_most():
    rules = "ties=carry, sweep=1, sweep-limit=6, target=99"
    assert ruling(game(rules, "6-5") + "score 9-5") == "unfinished"
    assert ruling(game(rules, "6-5") + "score 11-6") == "wrong-score"
    assert ruling(game(rules, "6-5") + "score 7-5") == "wrong-score"


def test_a_settled_carry_that_ends_the_game_ends_it_at_the_last_move():
    text = game("ties=carry, sweep=1, target=17", "6-5") + "score 11-6\nscore 7-4"
    (cause,) = judged(text).fault.cause_excerpts
    assert cause.text == ROUND.splitlines()[-1]


THREE = '[Players "North, East, West"]\n'


def round_of_three(spades_tied):
    """A generated round, from its table to its last move."""
    for seed in range(99):
        text = generated(seed, "rounds=1", 3)
        if any(judged(text.split("score")[0], only("spades=1")).rounds[0]) != spades_tied:
            return text[text.index("table") : text.index("score")]


def test_two_of_three_sides_share_the_points_for_spades():
    verdict = judged(THREE + round_of_three(spades_tied=True), only("spades=2, ties=share"))
    assert sorted(verdict.rounds[0]) == [0, 1, 1]


def test_a_tie_for_spades_may_be_carried_into_a_notated_round():
    # The first point was for spades, or else for a sweep in a round with spades tied.
    text = THREE + "score 1-0-0\n" + round_of_three(spades_tied=False)
    rules = only("spades=1, ties=carry, sweep=1, sweep-limit=1")
    least = judged(text, rules)
    assert (sum(least.rounds[1]), least.fault.code) == (1, "ambiguous")
    settled = judged(text + "score " + "-".join(str(2 * each) for each in least.rounds[1]), rules)
    assert (settled.fault, settled.warnings, sum(settled.rounds[1])) == (None, (), 2)


def test_a_tie_for_an_award_of_nothing_leaves_no_doubt():
    text = THREE + "score 0-0-0\n" + round_of_three(spades_tied=False)
    assert judged(text, only("ties=carry")).warnings == ()
    assert judged(game("cards=0, ties=carry", "5-3")).warnings == ()


def test_a_round_that_stopped_pays_no_carry_and_ends_the_game(snapshot):
    rules = only("each-spade=1, spades=50, ties=carry, target=10, finish=as-taken")
    fault = judged(THREE + "score 5-5-3\nscore 5-0-0\nround 3", rules).fault
    assert code_and_place(snapshot(fault)) == ("game-over", 4, 1)


@pytest.mark.parametrize("other", [(1,), (1, 2, 3)])
def test_points_for_another_number_of_sides_are_not_added(other):
    assert add((1, 2), (3, 4), (5, 6)) == (9, 12)
    with pytest.raises(ValueError, match="sides"):
        add((1, 2), other)
