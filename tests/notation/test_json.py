import json
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import ROOT, SAMPLES, TUTORIAL, code_of, judged, ruling, run, verdicts

from casino_ref import parse_records
from casino_ref.notation.json import reader
from casino_ref.notation.json.values import Nesting

SCHEMA = Draft202012Validator(json.loads(run("schema").out))
TRAIL = {"player": "Ann", "card": "2D", "action": "trail"}
TABLE = ["3H", "5C", "KD", "6S"]
WON = '{"players": ["Ann", "Bob"], "result": [21, 15]}'


def game(*moves, **keys):
    return {"players": ["Ann", "Bob"], "rounds": [{"table": TABLE, "moves": list(moves)}]} | keys


@pytest.mark.slow
def test_the_writer_keeps_to_the_schema():
    Draft202012Validator.check_schema(SCHEMA.schema)
    written = run("convert", SAMPLES, ROOT / "tests" / "cases", "--to", "json").objects
    assert len(written) > 90
    assert [error.message for each in written for error in SCHEMA.iter_errors(each)] == []


@pytest.mark.parametrize(
    "data",
    [
        3,
        {},
        game(players="Ann, Bob"),
        game(players=["Ann", 2]),
        game(players=["Ann", " "]),
        game(players=list("ABCDE")),
        game(players=list("ABCD"), teams=[list("ABC"), ["D", "A"]]),
        game(round=[]),
        game(rounds={}),
        game(rounds=[None]),
        game(notation=2),
        game(tags={"Id": 3}),
        game(time=True),
        game(result=[21]),
        game(result=[21, True]),
        game(result=[21, -1]),
        game(bye="yes"),
        game(comments="hello"),
        game("2D trails"),
        game({"action": "trail"}),
        game({"action": "unseen", "card": "2D"}),
        game(TRAIL | {"for_player": "Bob"}),
        game(TRAIL | {"action": "build", "cards": ["6S"], "value": 8, "for": "Bob", "shiya": True}),
        game(TRAIL | {"before": [{"value": 9, "cards": []}]}),
        game(rounds=[{"deals": [{"Ann": "2D"}]}]),
        game(rounds=[{"deals": [{"Ann": [["2D"]]}]}]),
        game(rounds=[{"score_stands": True}]),
        game(rounds=[{"misdeal": "again", "score": [7, 4]}]),
        game(TRAIL | {"card": "1D"}),
        game(TRAIL | {"card": ["2D"]}),
        game(TRAIL | {"player": ["Ann"]}),
        game(TRAIL | {"action": "tail"}),
        game(TRAIL | {"cards": ["6S"]}),
        game(TRAIL | {"sweep": True}),
        game(TRAIL | {"action": "take"}),
        game(TRAIL | {"action": "take", "cards": []}),
        game(TRAIL | {"action": "take", "cards": {"6S": 1}}),
        game(TRAIL | {"action": "take", "cards": ["6S"], "value": 0}),
        game(TRAIL | {"action": "take", "cards": ["6S"], "value": -1}),
        game(TRAIL | {"action": "build", "cards": ["6S"]}),
        game(TRAIL | {"action": "build", "cards": ["6S"], "value": "8"}),
        game(TRAIL | {"action": "build", "cards": ["6S"], "value": True}),
    ],
    ids=json.dumps,
)
def test_the_reader_and_the_schema_refuse_the_same_shapes(data):
    assert judged(json.dumps([data]).replace("[3]", "[{}]")).verdict == "unreadable"
    assert not SCHEMA.is_valid(data)


_SOME_CARDS = st.lists(st.sampled_from(["3H", "5C", "10D", "TD", "", "[8]"]), max_size=3)
_MOVES = st.fixed_dictionaries(
    {"card": st.sampled_from(["8S", "2D"]), "action": st.sampled_from(["take", "build", "trail"])},
    optional={
        "player": st.sampled_from(["Ann", "ann", "Cy", ""]),
        "cards": _SOME_CARDS,
        "value": st.sampled_from([0, 8]),
        "sweep": st.booleans(),
    },
)


@settings(max_examples=settings().max_examples * 5)
@given(_MOVES, st.dictionaries(st.sampled_from(["Ann", "bob", "comments", "extra"]), _SOME_CARDS))
def test_a_plain_game_is_read_as_one_with_a_rare_key_is(move, deal):
    def read(data):
        record = next(parse_records(json.dumps(data)))
        fault = record.fault and (record.fault.message, record.fault.move)
        return repr(record.statements), record.paths, record.comments, fault

    plain = game(rounds=[{"table": TABLE, "deals": [deal], "moves": [move]}])
    rare = game(rounds=[plain["rounds"][0] | {"moves": [move | {"stands": False}]}])
    assert read(plain) == read(plain) == read(rare)


@pytest.mark.parametrize("cards", [["8H"], ["3H", "5C"]])
def test_a_remembered_move_lends_no_sweep_to_another(cards):
    take = {"player": "Ann", "card": "8S", "action": "take", "cards": cards}
    record = next(parse_records(json.dumps(game(take, take | {"sweep": True}, take))))
    assert [each.move.sweep for each in record.statements[-3:]] == [False, True, False]


def test_the_moves_that_are_remembered_are_few_and_short():
    build = {"player": "Ann", "card": "2D", "action": "build"}
    moves = [build | {"cards": ["6S"], "value": it} for it in range(reader._MOST_MOVES + 10)]
    moves.append(build | {"cards": ["6S"] * 100, "value": 8})
    assert len(next(parse_records(json.dumps(game(*moves)))).statements) > len(moves)
    assert 0 < len(reader._plain_moves) <= reader._MOST_MOVES
    assert max(len(move.cards) for move in reader._plain_moves.values()) <= 52


def test_an_unknown_key_is_refused_with_the_nearest_and_its_place(snapshot):
    fault = judged(json.dumps(game(TRAIL, {"crad": "QS", "action": "trail"}))).fault
    assert (fault.code, fault.round, fault.move) == ("syntax", 1, 2)
    snapshot(fault)


@pytest.mark.parametrize(
    "later",
    [{"moves": [{"crad": "QS"}]}, {"deals": [{}, 3]}, {"score": "7-4"}, {"penalties": [None]}],
    ids=json.dumps,
)
def test_an_illegal_move_is_found_before_a_later_fault_of_shape(later):
    moves = [TRAIL | {"action": "take", "cards": ["6S"]}, *later.get("moves", ())]
    assert (
        ruling(json.dumps(game(rounds=[{"table": TABLE} | later | {"moves": moves}]))) == "bad-sum"
    )


@pytest.mark.parametrize("comment", ["", "\\u003a", "\\u003A"])
@pytest.mark.parametrize("twice", ['"time": false, "time": false', '"extra": {"a": 1, "a": 1}'])
def test_a_key_given_twice_is_refused_whatever_colons_the_texts_hold(twice, comment):
    fault = judged(f'{{"players": ["A", "B"], "comments": ["{comment}"], {twice}}}').fault
    assert (fault.code, fault.name) in [("syntax", "time"), ("syntax", "a")]


def test_a_whole_number_may_have_a_decimal_point():
    verdict = judged('{"notation": 1.0, "players": ["A", "B"], "result": [21.0, 1.5e1]}')
    assert (verdict.verdict, repr(verdict.totals)) == ("reported", "(21, 15)")


def test_a_record_in_text_does_not_load_msgspec():
    commands = [[name, str(TUTORIAL)] for name in ("validate", "fmt", "replay", "moves")]
    program = f"""
import sys
from casino_ref.__main__ import main
for sys.argv[1:] in {commands}:
    try:
        main()
    except SystemExit:
        assert "casino_ref.notation.reader" in sys.modules and "msgspec" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, timeout=50)


def test_extra_is_allowed_on_any_object():
    extra = {"extra": {"score": [None]}, "comments": ["x"]}
    rounds = [{"table": TABLE, "deals": [extra], "moves": [TRAIL | extra]} | extra]
    data = game(rounds=rounds, tags=extra) | extra
    assert SCHEMA.is_valid(data)
    assert (judged(json.dumps(data)).moves, ruling(json.dumps(data))) == (1, "unfinished")


def test_a_fault_names_its_game_round_and_move_and_shows_the_move():
    bad = game(TRAIL, {"player": "Bob", "card": "TD", "action": "take", "cards": ["6S"]})
    ran = run("validate", "-", stdin=f"{WON}\n\n{json.dumps(bad)}\n")
    assert "-:3:197  (game 2, Ann v Bob, round 1, move 2)" in ran.out
    assert "2. Bob: 10D takes 6S" in ran.out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{WON}\n{{oops\n{WON}", [(1, "reported"), (2, "syntax"), (3, "reported")]),
        (f'{{"players": [\n{WON}', [(1, "syntax"), (2, "reported")]),
        (f"[\n{WON},\n\n{{}},\n{WON}]", [(2, "reported"), (4, "bad-header"), (5, "reported")]),
        (json.dumps(json.loads(WON), indent=1), [(1, "reported")]),
        (f"[{WON},\n{WON[:20]}", [(1, "reported"), (2, "syntax")]),
        (f"[{WON}", [(1, "reported"), (1, "syntax")]),
        ("[]", [(1, "bad-file")]),
        ('{"players": ["A", "B"], "players": ["C", "D"]}', [(1, "syntax")]),
        ('{"players": ["A", "\\ud800"]}', [(1, "bad-header")]),
        ('{"result": [' + "9" * 5000 + "]}", [(1, "syntax")]),
        ("[" * 100_000, [(1, "syntax")]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_lines_documents_and_arrays(text, expected):
    assert [(each.record.line, code_of(each)) for each in verdicts(text)] == expected


def test_an_array_may_be_larger_than_a_game():
    padded = json.dumps(json.loads(WON) | {"extra": "x" * 1_000_000})
    assert [code_of(each) for each in verdicts(f"[{','.join([padded] * 12)}]")] == ["reported"] * 12


def test_deals_that_the_moves_never_reach_are_not_held_against_the_game():
    data = json.loads((SAMPLES / "two-players.jsonl").read_text())
    del (
        data["rounds"][1:],
        data["rounds"][0]["moves"][10:],
        data["rounds"][0]["score"],
        data["result"],
    )
    verdict = judged(json.dumps(data))
    assert (verdict.verdict, [each.code for each in verdict.warnings]) == (
        "unfinished",
        ["unplayed-deal"],
    )


@given(
    st.lists(st.sampled_from([*" \t\xa0\n\r7sS♠\ufe0f[]09#+", "10"]), max_size=5).map("".join),
    st.booleans(),
)
@example(" 7S", True)
@example("7S ", False)
@example("[ 9 ]", False)
@example("7S" + " " * 30, True)
def test_the_reader_and_the_schema_accept_the_same_spellings_of_a_card(spelling, played):
    move = TRAIL | ({"card": spelling} if played else {"action": "take", "cards": [spelling]})
    # In Python, but not in JSON Schema, `$` also matches before a last newline.
    valid = SCHEMA.is_valid(game(move)) and not spelling.endswith("\n")
    assert (ruling(json.dumps(game(move))) != "syntax") == valid


@pytest.mark.parametrize(
    "extra",
    [
        '"' + ']}\\"\\\\' * 1_500_000 + '"',
        "[" + '{"a": [1, "]"]},\n' * 400_000 + "0]",
        "[" * 5000 + "]" * 5000,
    ],
    ids=["long text", "many objects", "deep"],
)
def test_a_game_that_cannot_be_parsed_hides_none_after_it_in_an_array(extra):
    found = verdicts(f'[{WON},\n{{"players": ["A", "B"], "extra": {extra}}},\n{WON}]')
    assert [each.verdict for each in found] == ["reported", "unreadable", "reported"]
    assert [each.record.line for each in found] == [1, 2, 3 + extra.count("\n")]


@given(
    st.recursive(
        st.text('"\\[]{}é', max_size=5),
        lambda inner: st.lists(inner) | st.dictionaries(st.text('"\\]', max_size=3), inner),
    ),
    st.integers(1, 7),
)
def test_the_end_of_a_value_is_found_wherever_the_pieces_are_cut(value, size):
    whole = json.dumps([value], ensure_ascii=False)
    text, nesting = whole + ", [1]]", Nesting()
    ends = ((at, nesting.closes_at(text[at : at + size])) for at in range(0, len(text), size))
    assert next(at + end for at, end in ends if end) == len(whole)


@pytest.mark.parametrize(("depth", "expected"), [(999, "unfinished"), (1000, "syntax")])
@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_how_deep_extra_may_be_does_not_depend_on_the_caller(depth, expected, form):
    data = '{"players": ["A", "B"], "extra": ' + "[" * depth + "]" * depth + "}"

    def from_below(frames):
        return from_below(frames - 1) if frames else ruling(form.format(data))

    assert from_below(0) == from_below(700) == expected
    converted = run("convert", "-", "--to", "json", stdin=data).out
    assert not converted or ruling(converted) == expected


def test_numbers_that_json_lacks_are_written_as_texts():
    data = '{"players": ["A", "B"], "extra": [NaN, -Infinity, 0.5]}'
    notation = run("convert", "-", "--to", "casino", stdin=data).out
    assert '# extra: ["NaN", "-Infinity", 0.5]' in notation
    for text in (data, notation):
        (back,) = run("convert", "-", "--to", "json", stdin=text).objects
        assert back["extra"] == ["NaN", "-Infinity", 0.5]
