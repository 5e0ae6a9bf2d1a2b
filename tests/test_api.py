import pickle
from itertools import product, starmap

import pytest
from support import TUTORIAL, judged

import casino_ref
from casino_ref import CasinoError, Game, IllegalMove, Move, read_records, validate
from casino_ref.game.arguments import _is_as_listed
from casino_ref.notation.json.moves import move_as_json, read_move
from casino_ref.vocabulary.cards import CARDS

TOP = ["3H", "5C", "KD", "6S", "8S", "2D", "KH", "4C", "7C", "AH", "9D", "QS"]


@pytest.fixture
def game():
    return Game(["Ann", "Bob"], packs=[TOP + [card for card in CARDS if card not in TOP]], seed=1)


def test_the_public_names():
    assert casino_ref.__all__ == [
        *("Build", "CasinoError", "Fault", "Game", "IllegalMove", "Move", "Record", "Verdict"),
        *("parse_records", "read_records", "validate"),
    ]


def test_reading_and_validating():
    (record,) = read_records(TUTORIAL)
    assert (record.number, record.line, record.sides, record.tags) == (
        1,
        2,
        ("Ann", "Bob"),
        {"Event": "Tutorial"},
    )
    assert validate(record).rounds == ((3, 8), (1, 10), (6, 5))
    assert validate(record, rules="sweep=1").fault.code == "wrong-score"
    assert validate(next(read_records("missing"))).fault.code == "bad-file"
    with pytest.raises(CasinoError, match="royal"):
        validate(record, rules="royl")


def test_playing_move_by_move(game):
    assert Move("8S", "take", ("5C", "3H")) in game.legal_moves()
    game.play("8s takes 3h+5c")
    game.play(Move("AH", "build", ("6S",), 7))
    (build,) = game.builds
    assert (build.value, game.players[build.owner], build.cards, build.multiple) == (
        7,
        "Bob",
        ("6S", "AH"),
        False,
    )
    game.play("Ann: 2D trails")
    assert game.play("7C takes [7]") == Move("7C", "take", ("6S", "AH"))
    assert (game.turn, game.table, game.hand("bob")) == ("Ann", ("KD", "2D"), ("9D", "QS"))


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("Bob: QS trails", "out-of-turn"),
        ("8S takes 6S", "bad-sum"),
        (Move("QS", "trail"), "not-in-hand"),
        ("8S taks 3H", "syntax"),
        ("score 7-4", "syntax"),
        (Move("8S", "trail", ("3H",)), "syntax"),
        (Move("8X", "trail"), "syntax"),
    ],
)
def test_a_refused_move_changes_nothing(game, move, code):
    before = game.notation()
    with pytest.raises(CasinoError) as raised:
        game.play(move)
    assert raised.value.code == code
    assert isinstance(raised.value, IllegalMove) == (code != "syntax")
    assert game.notation() == before


def test_a_played_game_is_a_legal_record(game):
    while not game.over:
        game.play(next(game.legal_moves()))
    verdict = judged(game.notation())
    assert (verdict.verdict, verdict.totals, verdict.winner) == ("legal", game.totals, game.winner)
    assert (game.turn, list(game.legal_moves())) == (None, [])
    with pytest.raises(IllegalMove, match="over") as raised:
        game.play("8S trails")
    assert pickle.loads(pickle.dumps(raised.value)).code == "game-over"


@pytest.mark.parametrize(
    "arguments",
    [
        {"players": ["A"]},
        {"players": "AB"},
        {"players": ["A", "a"]},
        {"players": ["A", "B"], "teams": True},
        {"players": ["A", "B"], "packs": [TOP]},
    ],
)
def test_a_game_that_cannot_be_dealt(arguments):
    with pytest.raises(CasinoError):
        Game(**arguments)


def test_arguments_are_as_lenient_in_both_builds():
    assert Move("2D", "build", ["6S"], 8.0, None) == Move("2D", "build", ("6S",), 8)
    assert Game(list("ABCD"), teams=1).sides == ("A & C", "B & D")


def test_a_move_that_is_not_read_again_is_one_that_reading_would_not_change():
    actions, lists = ("take", "build", "trail", "unseen"), [(), ("3H",), ("3H", "3H"), ("[9]",)]
    moves = starmap(
        Move, product(("8S", "8s", ""), actions, lists, (None, 0, 9, -1), (False, True))
    )
    passed = list(filter(_is_as_listed, moves))
    assert len(passed) == 4
    assert [read_move(move_as_json(None, move)) for move in passed] == passed
