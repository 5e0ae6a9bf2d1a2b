"""Where a record leaves the totals, the winner or the lead open, it is asked and not guessed."""

import json
from itertools import combinations

import pytest
from live.recording import record
from live.test_as_validate import following
from support import PLAYERS, code_of, judged, run
from worked_rounds import ROUND

from casino_ref import Game
from casino_ref.verdicts.keep_going import with_every_fault
from casino_ref.verdicts.records import referee_for
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import RANKS
from casino_ref.vocabulary.move import Move

# The notated round is 8-6, or 11-6 if the reported one was a tie for cards with three sweeps.
CARRY = '[Rules "ties=carry, sweep=1, next-lead=same, rounds=2"]\nscore 6-5\n' + ROUND
LONGER = CARRY.replace("rounds=2", "rounds=3")
LEAD = '[Rules "next-lead=last-capture"]\nscore 7-4\ntable 3H 5C KD 6S\n'
HANDS = "deal Ann: 8S 2D KH 4C\ndeal Bob: 7C AH 9D QS\n"


def numbered(*numbers):
    return "".join(f"round {number}\nscore 7-4\n" for number in numbers)


def tagged(value, body="result 21-14"):
    return f'[Result "{value}"]\n{body}'


# A record below its `Players`, and the fault's code or else the totals.
CASES = {
    "carry": (CARRY, "ambiguous"),
    "carry, unfinished": (LONGER, "ambiguous"),
    "carry, next round": (LONGER + "round 3\nscore 7-4", "ambiguous"),
    "carry, next table": (LONGER + "table 3H 5C KD 6S", "ambiguous"),
    "carry, forfeit": (LONGER + "Bob: forfeits", "ambiguous"),
    "carry, tagged": ('[Winner "Bob"]\n' + CARRY, "ambiguous"),
    "carry, score": (CARRY + "score 11-6", (17, 11)),
    "carry, least result": (CARRY + "result 14-11", (14, 11)),
    "carry, result": (CARRY + "result 17-11", (17, 11)),
    "carry, penalty": (CARRY + "penalty Ann: 2\nresult 15-11", (15, 11)),
    "carry, penalty to 0": (CARRY + "penalty Bob: 20\nresult 17-0", (17, 0)),
    "carry, time": (LONGER + "result 17-11 time", (17, 11)),
    "carry, misdeal": (CARRY + "misdeal", (6, 5)),
    "carry, false result": (CARRY + "result 16-11", "wrong-result"),
    "carry, false score": (CARRY + "score 10-6", "wrong-score"),
    "skipped": (numbered(1, 3, 4), "ambiguous"),
    "first lost": (numbered(2, 3, 4), "ambiguous"),
    "doubled": (numbered(1, 1, 2), "ambiguous"),
    "skipped after start": ("start 1-0\n" + numbered(3, 5, 6), "ambiguous"),
    "skipped, result": (numbered(1, 3, 4) + "result 21-12", (21, 12)),
    "skipped, tag": (tagged("21-12", numbered(1, 3, 4)), (21, 12)),
    "skipped, unfinished": (numbered(1, 3), (14, 8)),
    "from 0": (numbered(0, 1, 2), (21, 12)),
    "adjourned": ("start 10-9\n" + numbered(3, 4), (24, 17)),
    "misdeal counted": (numbered(1) + "round 2\nmisdeal\n" + numbered(3, 4), (21, 12)),
    "Ann leads": ('[Dealer "Bob"]\n' + LEAD + "Ann: 2D trails\nBob: 7C trails", (7, 4)),
    "Bob leads": ('[Dealer "Bob"]\n' + LEAD + "Bob: 2D trails\nAnn: 7C trails", (7, 4)),
    "Ann holds it": (LEAD + HANDS + "2D trails\nBob: 7C trails", (7, 4)),
    "Bob holds it": (LEAD + HANDS + "7C trails\nAnn: 2D trails", (7, 4)),
    "nobody leads": (LEAD + "2D trails", "ambiguous"),
    "tag agrees": (tagged("21-14"), (21, 14)),
    "tag differs": (tagged("14-21"), "wrong-result"),
    "tag alone": (tagged("21-14", ""), "ambiguous"),
    "winner alone": (tagged("1-0", ""), "ambiguous"),
    "empty tag alone": (tagged("*", ""), (0, 0)),
    "tag, unfinished": (tagged("21-14", "score 7-4"), (7, 4)),
}
each_case = pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)


def split(text):
    lines = [line for line in (PLAYERS + text).splitlines() if line]
    return [it for it in lines if it[0] == "["], [it for it in lines if it[0] != "["]


@each_case
def test_validate(text, expected):
    verdict = judged(PLAYERS + text)
    assert (verdict.fault.code if verdict.fault else verdict.totals) == expected


@each_case
def test_follow(text, expected):
    tags, body = split(text)
    send, reply = following([it for it in tags if "Dealer" not in it])
    for line in body:
        reply = send(line=line) if reply["ok"] else reply
    if reply["ok"]:
        assert reply["winner"] == judged(PLAYERS + text).winner
        reply = send(end=True)
    assert (reply["fault"]["code"] if reply["fault"] else tuple(reply["totals"])) == expected


@each_case
def test_record(text, expected, tmp_path):
    tags, body = split(text)
    file = tmp_path / "game.casino"
    file.write_text("".join(f"{it}\n" for it in tags))
    ran = record(file, *body, options=())
    if isinstance(expected, str):
        assert ran.status
    else:
        assert (ran.status, judged(file.read_text()).totals) == (0, expected)


@pytest.mark.parametrize(
    ("ending", "agreeing", "contradicting"),
    [
        (
            "result 14-21",
            ["14 – 21", "14:21", "0-1", "Bob", "Bob won 21-14", "Bob 21, Ann 14", "*", "close"],
            ["21-14", "15-21", "1-0", "½-½", "Ann", "draw", "Bob won 21-9", "Bob 14, Ann 21"],
        ),
        (
            "result 14-21",
            ["Bob 21-14 Ann", "Ann 14-21 Bob", "Bob beat Ann 21-14", "14 to 21"],
            ["Ann 21-14 Bob", "Bob 14-21 Ann", "Bob beat Ann 21-9", "21 to 14"],
        ),
        (
            "result 14-21",
            ["Bob beat Ann", "Bob def. Ann", "Ann lost to Bob", "Ann beat the clock"],
            ["Ann beat Bob", "ANN DEFEATED BOB 21-14", "Bob loses to Ann"],
        ),
        ("result 14-14", ["1/2-1/2", "draw", "14-14"], ["1-0", "Bob"]),
        ("score 7-4\nAnn: forfeits", ["0-21", "0-1", "0-0", "7-4"], ["21-0", "1-0"]),
    ],
)
def test_a_result_tag_may_not_contradict_the_game(ending, agreeing, contradicting):
    assert [it for it in agreeing if judged(PLAYERS + tagged(it, ending)).fault] == []
    for value in contradicting:
        fault = judged(PLAYERS + tagged(value, ending).replace("[Result", "[result")).fault
        assert (fault.code, fault.line) == ("wrong-result", 2)


def test_a_result_tag_is_checked_in_json():
    game = {"players": ["Ann", "Bob"], "tags": {"Result": "0-1"}}
    assert code_of(judged(json.dumps(game))) == "ambiguous"
    assert code_of(judged(json.dumps(game | {"result": [21, 14]}))) == "wrong-result"


def test_fmt_does_not_renumber_a_doubt_away():
    text = PLAYERS + numbered(1, 3, 4)
    assert run("fmt", "-", stdin=text).out == text


def test_going_on_past_an_unknown_carry_accuses_no_total():
    text = PLAYERS + LONGER + "table 3H 5C KD 6S\n...\nscore 7-4\nresult 24-15"
    assert [it.code for it in with_every_fault(judged(text)).faults] == ["ambiguous"]


def test_a_resumed_game_drops_the_tags_about_its_end():
    tags = '[Winner "Bob"]\n[Result "14-21"]\n[Site "Here"]\n'
    game = Game.from_record(judged(PLAYERS + tags + "score 11-0").record, seed=1)
    assert [name in game.notation() for name in ("Winner", "Result", "Site")] == [0, 0, 1]
    finished = judged(PLAYERS + tags + "result 14-21").record
    assert tags in Game.from_record(finished).notation()


def test_a_resumed_game_lets_only_one_player_lead():
    game = Game.from_record(judged(PLAYERS + LEAD + HANDS).record, seed=1)
    legal = [name for name in game.players if game.is_legal(f"{game.hand(name)[0]} trails")]
    assert legal == [game.turn]


def test_facing_a_deal_changes_nothing():
    written = judged(PLAYERS + LEAD + HANDS).record
    referee = referee_for(written, None, moments=True)
    referee.feed_on(written.statements)
    before = referee.game.copy()
    position, _ = referee.facing(st.Turn(None, "Ann", Move("2D", "trail")))
    game = referee.game
    assert (position.turn, game.state.position.turn) == (0, 1)
    assert (game.state.past, game.moments) == (before.state.past, before.moments)
    assert (game.first_move_leads, game.dealt) == (True, before.dealt)


def test_statements_of_two_kinds_are_never_equal():
    alike = [st.Gap(), st.Unreadable(), st.Bye(), st.Misdeal(), st.RoundLabel(1)]
    alike += [st.PositionLabel(1), st.Score((7, 4)), st.GameResult((7, 4))]
    assert [pair for pair in combinations(alike, 2) if pair[0] == pair[1]] == []


def test_a_result_that_settles_a_carry_does_not_choose_among_readings():
    moves = [
        line
        for s, h, d, c in ([rank + suit for suit in "SHDC"] for rank in RANKS[:-1])
        for line in (f"{s} trails", f"{h} trails", f"{d} takes {s}", f"{c} takes {h}")
    ]

    def verdict(first, second, ending=""):
        head = '[Rules "finish=count-out, ties=carry, sweep=1"]\nstart 9-12\nscore 6-5\n'
        played = [*moves[:2], f"{first} takes AS", f"{second} takes AH", *moves[4:]]
        return judged(PLAYERS + head + "table KS KH KD KC\nAnn: " + "\n".join([*played, ending]))

    result = "result {}-{}".format(*verdict("AD", "AC").totals)
    winners = {verdict("AD", "AC", result).winner, verdict("AC", "AD", result).winner}
    assert winners == {"Ann", "Bob"}
    assert code_of(verdict("A?", "A?", result)) == "ambiguous"


WON_EARLY = '[Rules "finish=as-taken"]\nstart 20-{}\ntable 3H 5C AD 6S\n'


def test_a_move_that_may_be_lost_leaves_a_round_that_was_won_early_open():
    skipping = PLAYERS + WON_EARLY.format(20) + "1. 2H trails\n3. 4S takes 3H+AD\n"
    fault = judged(skipping).fault
    assert (fault.code, fault.line) == ("ambiguous", 6)
    for settled in (skipping + "result 20-21\n", skipping + "score 0-1\n"):
        assert judged(settled).winner == "Bob"
    assert judged(skipping.replace("3. ", "2. ")).winner == "Bob"
    assert judged(skipping.replace("3. ", "2. KD trails\n3. ")).winner == "Ann"


def test_a_game_that_ends_on_an_unproven_build_rests_on_trust():
    start = PLAYERS + WON_EARLY.format(0)
    moves = "2H builds 8 with 6S\n8C takes [8]\n4S takes 3H+AD\n"
    assert code_of(judged(start + moves)) == "reported"
    assert code_of(judged(start + "deal Ann: 2H 4S 8D QC\n" + moves)) == "legal"
    assert code_of(judged(start + "deal Ann: 2H 4S KC QC\n" + moves)) == "no-capturing-card"


@pytest.mark.parametrize(
    "title", ["Rules: goal=low", 'rules "goal=low"', "Handicap 0-12", "Target = 11", "Dealer: Ann"]
)
def test_a_title_that_sets_the_game_up_is_not_skipped(title):
    fault = judged(f"Club night\n{title}\n{PLAYERS}result 21-14\n").fault
    assert (fault.code, fault.line) == ("syntax", 2)


@pytest.mark.parametrize("title", ["Rules of the house apply", "Rules: royal"])
def test_a_title_that_only_speaks_of_the_rules_is_skipped(title):
    assert code_of(judged(f'{title}\n{PLAYERS}[Rules "royal"]\nresult 21-14\n')) == "reported"


def test_partners_are_not_scored_each_for_themselves():
    tags = '[Players "Ann, Bob, Cy, Di"]\n[Partners "Ann & Cy, Bob & Di"]\n'
    assert code_of(judged(tags + "table 3H 5C AD 6S\n")) == "bad-header"
