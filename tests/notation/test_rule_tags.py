"""Tags that are read as `Rules` and `start`."""

import json

import pytest
from support import PLAYERS, code_of, essence, judged, run

ROYAL_MOVE = "table 3H 5C KD 6S\nJS takes 5C 6S\n"
ROUNDS = "score 8-3\nscore 2-9\n"
FOUR = '[Players "Ann, Bob, Cy, Di"]\n'


def text_of(tags, rest="", players=PLAYERS):
    return players + "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + rest


def json_of(tags, **keys):
    rules = {"rules": tags["Rules"]} if "Rules" in tags else {}
    others = {name: value for name, value in tags.items() if name != "Rules"}
    return json.dumps({"players": ["Ann", "Bob"], **rules, "tags": others, **keys})


@pytest.mark.parametrize(
    ("tags", "rules"),
    [
        ({"Variant": "royal"}, "royal"),
        ({"VARIANT": "Royal Cassino"}, "royal"),
        ({"variant": "South African"}, "south-african"),
        ({"Variant": "sweep=1"}, "standard, sweep=1"),
        ({"rule": "royal, sweep=1"}, "royal, sweep=1"),
        ({"RuleSet": "royal", "Rules": "sweep=1"}, "royal, sweep=1"),
        ({"Variant": "royal", "Rules": "royal", "Rule": "ace=2"}, "royal, ace=2"),
        ({"target": " 11 ", "Rules": "finnish"}, "finnish, target=11"),
        ({"Target": "11", "Rules": "target=11"}, "standard, target=11"),
        ({"Variant": "Friday night draw"}, "standard"),
        *[({"Variant": it}, "standard") for it in ("Swiss", "Norwegian Cup", "North African")],
        ({"Variant": "?", "Target": "-", "Rule": "", "Handicap": "?"}, "standard"),
    ],
)
def test_the_tags_give_the_rules(tags, rules):
    for written in (text_of(tags), json_of(tags)):
        verdict = judged(written)
        assert (verdict.rules, verdict.fault, verdict.warnings) == (rules, None, ())


@pytest.mark.parametrize(
    "tags",
    [
        {"Rules": "finnish", "Variant": "royal"},
        {"Variant": "royal", "Ruleset": "standard"},
        {"Rules": "target=21", "Target": "11"},
        {"Variant": "royal, swep=1"},
        {"Variant": "roayl, sweep=1"},
        {"Rule": "no smoking"},
        {"Target": "11, sweep=1"},
        {"Target": "0"},
        {"Variant": "Royl"},
        {"Variant": "Finish Casino"},
        {"Variant": "hand=7"},  # which two players cannot play
        {"Handicap": "Bob gets ten"},
        {"Handicap": "12"},
        {"Handicap": "0-5-5"},
        {"Handicap": "0-5 # or so"},
    ],
)
def test_a_tag_that_cannot_be_read_is_blamed(tags):
    name = list(tags)[-1]
    fault = judged(text_of(tags, '[Id "x"]\n' + ROUNDS)).fault
    assert (fault.code, fault.line) == ("bad-header", 1 + len(tags))
    written = json_of(tags, rounds=[{"score": [8, 3]}])
    fault = run("validate", "-", "--format", "json", stdin=written).objects[0]["fault"]
    assert fault["code"] == "bad-header"
    assert written[: fault["at"]["column"] - 1].endswith(f'"{name}": ')


def test_a_slip_for_a_preset_is_asked_about(snapshot):
    slips = ("Spades", "Finish Casino", "South Afrikan, sweep=1")
    snapshot("\n".join(judged(text_of({"Variant": it})).fault.message for it in slips))


def test_rules_that_are_given_outrank_the_tags():
    assert code_of(judged(text_of({"Variant": "royal"}, ROYAL_MOVE))) == "unfinished"
    assert code_of(judged(text_of({"Variant": "royal"}, ROYAL_MOVE), "standard")) != "unfinished"


def test_a_handicap_is_counted_once():
    tags, scores = {"handicap": "0 – 12"}, [{"score": [8, 3]}, {"score": [2, 9]}]
    for written in (
        text_of(tags, ROUNDS),
        text_of(tags, "start 0-12\n" + ROUNDS),
        json_of(tags, rounds=scores),
        json_of(tags, start=[0, 12], rounds=scores),
    ):
        assert essence(judged(written)) == essence(judged(PLAYERS + "start 0-12\n" + ROUNDS))


def test_a_handicap_is_held_to_what_start_is():
    fault = judged(text_of({"Handicap": "0-12"}, "start 0-10\n")).fault
    assert (fault.code, fault.line) == ("bad-header", 2)
    assert code_of(judged(json_of({"Handicap": "0-12"}, start=[0, 10]))) == "bad-header"
    fault = judged(text_of({"Handicap": "0-21", "Id": "x"}, ROUNDS)).fault
    assert (fault.code, fault.line) == (code_of(judged(PLAYERS + "start 0-21")), 2)


def test_round_numbers_count_on_after_a_start_but_not_after_a_handicap():
    rounds = "round 2\nscore 8-3\nround 3\nscore 2-9\n"
    assert judged(PLAYERS + "start 0-12\n" + rounds).winner == "Bob"
    fault = judged(text_of({"Handicap": "0-12"}, rounds)).fault
    assert (fault.code, fault.line) == ("ambiguous", 3)
    assert judged(text_of({"Handicap": "0-12"}, rounds + "result 10-24")).winner == "Bob"


def test_in_a_position_or_a_bye_a_handicap_is_only_a_tag():
    for written in (
        text_of({"Handicap": "0-12"}, "position\n"),
        text_of({"Handicap": "0-12"}, "bye\n", '[Players "Ann"]\n'),
        json_of({"Handicap": "0-12"}, position={}),
    ):
        assert not judged(written).fault
        assert '[Handicap "0-12"]' in run("fmt", "-", stdin=written).out


def test_a_round_trip_keeps_the_game_and_its_comments():
    written = (
        '[Handicap "0-3"] # for Bob\n[Variant "royal"] # as usual\n'
        f'{PLAYERS}[Target "11"]\n# a short game\n{ROUNDS}'
    )
    as_json = run("convert", "-", "--to", "json", stdin=written).out
    formatted = run("fmt", "-", stdin=written).out
    for again in (as_json, formatted, run("convert", "-", "--to", "casino", stdin=as_json).out):
        verdict = judged(again)
        assert essence(verdict) == ("reported", 0, ((8, 3), (2, 9)), (10, 15), "Bob")
        assert (verdict.rules, verdict.record.tags) == ("royal, target=11", {})
        assert [again.count(it) for it in ("for Bob", "as usual", "a short game")] == [1, 1, 1]
    assert run("fmt", "-", stdin=formatted).out == formatted


def test_a_variant_that_names_no_rules_is_written_out_again():
    assert '[Variant "Friday"]' in run("fmt", "-", stdin=text_of({"Variant": "Friday"})).out


@pytest.mark.parametrize("tag", ["variant=royal", "Rules=royal", "Handicap=0-12"])
def test_find_knows_the_tags_and_prints_them_as_written(tag):
    written = text_of({"Variant": "royal", "Handicap": "0-12"}, ROUNDS)
    assert run("find", "-", "--tag", tag, "--winner", "Bob", stdin=written).out == written


def test_record_carries_on_under_the_tags(tmp_path):
    file = tmp_path / "game.casino"
    file.write_text(text_of({"Handicap": "0-12", "Variant": "royal"}))
    assert run("record", file, "--rules", "royal", stdin=ROYAL_MOVE).status == 0
    verdict = judged(file.read_text())
    assert (verdict.fault, verdict.moves, verdict.totals) == (None, 1, (0, 12))


def test_follow_starts_under_the_tags():
    start = json.loads(json_of({"Handicap": "0-3", "Target": "11"}))
    requests = [{"id": 1, "start": start}, {"id": 1, "line": "score 3-8", "ask": "record"}]
    _, reply = run("follow", stdin="".join(json.dumps(it) + "\n" for it in requests)).objects
    assert (reply["totals"], reply["winner"]) == ([3, 11], "Bob")
    assert judged(json.dumps(reply["record"])).totals == (3, 11)


def test_partners_in_a_team_tag_are_not_scored_each_for_themselves():
    fault = judged(text_of({"Team": "Ann & Cy, Bob & Di"}, "", FOUR)).fault
    assert (fault.code, fault.line) == ("bad-header", 2)
    assert not judged(text_of({"Team": "Dicey Annual"}, "", FOUR)).fault
