"""The examples that the docs give in prose and tables."""

import json
import re

import pytest
from support import PLAYERS, ROOT, code_of, generated, judged, run, verdicts


def record_in(page, holding, kind="casino"):
    text = (ROOT / "docs" / page).read_text("utf-8")
    (record,) = [it for it in re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text) if holding in it]
    return record


def with_last_line(page, holding, line):
    assert not line or f"`{line}`" in (ROOT / "docs" / page).read_text("utf-8")
    return "\n".join([*record_in(page, holding).splitlines()[:-1], line])


@pytest.mark.parametrize(
    ("line", "code", "warnings"),
    [
        ("Ann: 7H trails", "unfinished", []),
        ("", "unfinished", ["unverified"]),
        ("Ann: KH trials", "syntax", ["unverified"]),
    ],
)
def test_the_hand_that_nobody_wrote_down(line, code, warnings):
    verdict = judged(with_last_line("notation.md", "no-capturing-card", line))
    assert (code_of(verdict), [it.code for it in verdict.warnings]) == (code, warnings)


@pytest.mark.parametrize(("draws", "warnings"), [("", []), (" draws 7H", ["unverified"])])
def test_a_later_seven_backs_a_build_unless_it_was_drawn_later(draws, warnings):
    moves = f"AH builds 7 with 6S\n7C takes [7]\n2D trails{draws}\n"
    moves += "".join(f"{card} trails\n" for card in ("QS", "4C", "9D", "KH", "JS", "7H"))
    verdict = judged(f"{PLAYERS}table 3H 5C KD 6S\n{moves}", "draw")
    assert (verdict.fault, [it.code for it in verdict.warnings]) == (None, warnings)


def test_a_position_with_no_hand():
    record = record_in("notation.md", "hand Ann: 2S 9H").replace("hand Ann: 2S 9H\n", "")
    assert code_of(judged(record)) == "legal"
    assert code_of(judged(record.replace("2S builds 9", "5S builds 12"))) == "no-capturing-card"


def test_a_long_comment_costs_only_its_game():
    game = PLAYERS + "result 21-15\n"
    found = verdicts(game + game + f"# {'x' * 20_000}\n" + game)
    assert list(map(code_of, found)) == ["reported", "too-large", "reported"]


def test_the_place_of_a_fault_in_json():
    record = record_in("json.md", "Winter League", "json").replace('"5C"]}', '"5D"]}')
    fault = json.loads(run("validate", "-", "--format", "json", stdin=record).out)["fault"]
    page = (ROOT / "docs/json.md").read_text("utf-8")
    assert f'`"line": {fault["line"]}` and `"at": {json.dumps(fault["at"])}`' in page


@pytest.mark.parametrize(("score", "code"), [("3-8", "unfinished"), ("2-9", "wrong-score")])
def test_the_rest_of_a_round(score, code):
    record = f"{PLAYERS}table 9H AS KD 6S\n10D takes 9H+AS\n...\nscore {score}"
    assert code_of(judged(record)) == code


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("9S takes 6H+3D, 4C+5H", "legal"),
        ("9S takes 4C+5H", "no-base"),
        ("7D takes 4C+3D, 5H+2C", "not-on-top"),
    ],
)
def test_the_steal(line, code):
    assert code_of(judged(with_last_line("variants.md", "pile Bob", line))) == code


def round_from(totals, rules, seed):
    """A generated round of standard Casino, played from these totals under other rules."""
    text = generated(seed, "standard, rounds=1").replace("North", "Ann").replace("South", "Bob")
    play = [line for line in text.splitlines() if not line.startswith(("[", "score", "result"))]
    return judged(PLAYERS + "\n".join([f"start {totals}", *play]), rules)


@pytest.mark.parametrize(
    ("finish", "winner"), [("highest", "Ann"), ("count-out", "Bob"), ("as-taken", "Ann")]
)
def test_who_is_first_to_the_target(finish, winner):
    verdict = round_from("19-18", f"finish={finish}", 19)
    items = {item.name: item.points for item in verdict.entries[0].score.items}
    assert (items["big-casino"], items["ace"]) == ((2, 0), (4, 0))
    assert (verdict.verdict, verdict.totals, verdict.winner) == ("legal", (25, 23), winner)


@pytest.mark.parametrize(
    ("seed", "plain", "totals", "winner"),
    [(17, (2, 9), (21, 26), "Ann"), (75, (9, 2), (19, 19), None)],
)
def test_the_dominican_endgame(seed, plain, totals, winner):
    assert round_from("0-0", "standard", seed).totals == plain
    verdict = round_from("19-17", "endgame=dominican", seed)
    assert (verdict.fault, verdict.totals, verdict.winner) == (None, totals, winner)
