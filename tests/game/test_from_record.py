import pickle

import pytest
from hypothesis import given
from support import (
    OPENING,
    PLAYERS,
    SAMPLES,
    generated,
    house_rules,
    judged,
    position,
    run,
    seatings,
    seeds,
    spoiled,
)

from casino_ref import CasinoError, Game, parse_records


def resumed(text, seed=1):
    return Game.from_record(next(parse_records(text)), seed)


def played_out(game):
    while not game.over:
        game.play(next(game.legal_moves()))
    return game


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.*")), ids=lambda path: path.name)
def test_a_finished_record_gives_the_finished_game(path):
    verdict, game = judged(path.read_bytes()), resumed(path.read_bytes())
    assert (game.rounds, game.totals, game.winner) == (
        verdict.rounds,
        verdict.totals,
        verdict.winner,
    )
    assert (len(game.history), game.over) == (verdict.moves, bool(verdict.winner))
    assert judged(game.notation()).verdict == verdict.verdict


def test_undo_goes_back_through_a_record_and_its_cards_are_dealt_again():
    text = generated(3, "rounds=2", 3)
    game = resumed("\n".join(line for line in text.splitlines() if not line.startswith("deal")))
    first = game.notation()
    for move in [game.undo() for _ in game.history][::-1]:
        game.play(move)
    assert game.notation() == first
    assert game.history == resumed(text).history


@given(seeds, house_rules(), seatings)
def test_any_record_can_be_played_on_from_its_legal_moves(seed, rules, seating):
    text = spoiled(generated(seed, rules, *seating), seed)
    game = resumed(text, seed)
    assert len(game.history) == judged(text).moves
    assert (
        game.notation()
        == resumed(text, seed).notation()
        == run("fmt", "-", stdin=game.notation()).out
    )
    verdict = judged(played_out(game).notation())
    assert (verdict.verdict, verdict.warnings, verdict.totals) == ("legal", (), game.totals)


def test_it_stops_before_an_illegal_move_and_keeps_the_hands_given():
    game = resumed(OPENING + "Bob: QS takes KD")
    assert (game.turn, game.hand("Bob"), game.history) == ("Bob", ("7C", "AH", "9D", "QS"), ())
    assert '[Dealer "Ann"]' in game.notation()


def test_an_unwritten_hand_is_dealt_from_the_seed_and_backs_its_builds():
    text = PLAYERS + "table 3H 5C KD 6S\nAnn: AH builds 7 with 6S\nBob: 7C takes [7]\n"
    hands = [resumed(text, seed).hand("Ann") for seed in range(20)]
    assert all(len(hand) == 3 and {"7S", "7H", "7D"} & set(hand) for hand in hands)
    assert len(set(hands)) == 20


def test_a_score_sheet_goes_on_with_the_next_round():
    game = resumed(PLAYERS + "score 7-4\nround 2\n")
    assert (game.totals, game.turn, len(game.table)) == ((7, 4), "Bob", 4)
    assert judged(played_out(game).notation()).warnings == ()


@pytest.mark.parametrize(
    ("ending", "winner"), [("Ann: forfeits", "Bob"), ("result 0-0 time", None)]
)
def test_a_game_that_was_called_off_is_over(ending, winner):
    game = resumed(OPENING + "2D trails\n" + ending)
    assert (game.over, game.turn, game.winner, list(game.legal_moves())) == (True, None, winner, [])
    assert str(game.undo()) == "2D trails"
    assert (game.over, game.turn) == (False, "Ann")


def test_a_position_is_played_until_nobody_can_move_and_is_not_scored():
    game = resumed(position("table AC 2D", "build 7 Bob: 3H+4C", "hand Ann: 2S 9H"))
    assert (game.turn, game.table, game.hand("Ann")) == ("Ann", ("AC", "2D"), ("2S", "9H"))
    assert sorted(card[0] == "7" for card in game.hand("Bob")) in ([False, True], [True, True])
    assert any(card[0] == "7" for card in game.redeal("Ann", 5).hand("Bob"))
    played_out(game)
    assert (len(game.history), game.turn, game.winner, game.totals) == (4, None, None, (0, 0))
    assert judged(game.notation()).verdict == "legal"


def test_in_a_position_the_first_to_move_is_on_turn():
    game = resumed(position("table AC 2D", "Bob: 9H trails"))
    game.undo()
    assert (game.turn, game.hand("Bob")[0], len(game.hand("Ann"))) == ("Bob", "9H", 4)
    assert pickle.loads(pickle.dumps(game)).turn == "Bob"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no game in this file"),
        ('[Players "Ann"]\nbye', "a bye"),
        (PLAYERS + '[Rules "royl"]', "royal"),
        (position("table 9S 9H 9D 9C 6H", "3S builds 9 with 6H"), "no cards can be dealt"),
    ],
)
def test_a_record_with_no_game_to_play(text, said):
    with pytest.raises(CasinoError, match=said):
        resumed(text)
