"""`validate`, `score`, `replay`, `moves`, `generate` and `explain`, as a user meets them."""

import csv
import gzip
import hashlib
import inspect
import io
import re

import pytest
from support import OPENING, PLAYERS, SAMPLES, TUTORIAL, judged, position, run, verdicts

from casino_ref import __version__
from casino_ref.engine.check import check

FALSE_BUILD = OPENING + "1. Ann: 8S takes 3H+5C\n2. Bob: QS trails\n3. Ann: 2D trails\n"
FALSE_BUILD += "4. Bob: AH builds 8 with 6S+5C\n"
WON = PLAYERS + "result 21-15\n"


def test_a_fault_in_text():
    assert run("validate", "-", stdin=FALSE_BUILD).out == (
        "illegal[not-on-table]: Bob builds with 5C, which is not on the table\n"
        "  --> -:8:29  (game 1, Ann v Bob, round 1, move 4)\n"
        "   |\n"
        " 5 | 1. Ann: 8S takes 3H+5C\n"
        "   |                     -- 5C was taken by Ann on line 5\n"
        " 8 | 4. Bob: AH builds 8 with 6S+5C\n"
        "   |                             ^^\n"
        "   = table: KD 6S QS 2D      Bob's hand: 7C AH 9D\n"
        "   = help: with AH, Bob could build 7 with 6S, or build 9 with 6S+2D, or trail\n"
        "\n"
        "1 game: 1 illegal\n"
        "  1  not-on-table  first at -:8:29\n"
    )


def test_a_fault_in_one_line_and_in_json():
    message = "Bob builds with 5C, which is not on the table"
    concise = run("validate", "-", "--format", "concise", stdin=FALSE_BUILD)
    assert concise.out == f"-:8:29: not-on-table: {message}\n"
    (game,) = run("validate", "-", "--format", "json", stdin='[Id "g-17"]\n' + FALSE_BUILD).objects
    fault = {
        "code": "not-on-table",
        "line": 9,
        "column": 29,
        "round": 1,
        "move": 4,
        "player": "Bob",
    }
    assert game.pop("fault").items() >= (fault | {"message": message}).items()
    assert game == {
        **{"file": "-", "game": 1, "line": 1, "sides": ["Ann", "Bob"], "verdict": "illegal"},
        **{"moves": 3, "rounds": [], "totals": [0, 0], "winner": None, "warnings": []},
        "tags": {"Id": "g-17"},
    }


def test_the_help_names_the_rules_that_would_allow_it():
    queens = position("table QS QH", "QD takes QS QH")
    assert "legal with `face-capture=all`" in run("validate", "-", stdin=queens).out
    swept = TUTORIAL.read_text().replace("score 3-8", "score 4-9")
    assert "this would be the score with `sweep=1`" in run("validate", "-", stdin=swept).out


def test_the_caret_allows_for_wide_letters_and_long_lines():
    def marked(line):
        text = '[Players "李明, Bob"]\nposition\n' + line
        return [each[5:] for each in run("validate", "-", stdin=text).out.splitlines()[3:5]]

    assert marked("李明: 8S takes 3H")[1].index("^") == len("LiMi: 8S takes ")
    shown, caret = marked("8S" + " " * 900 + "takes 3H # " + "x" * 900)
    assert len(shown) <= 100
    assert shown[caret.index("^") :].startswith("3H")


@pytest.mark.parametrize(
    ("text", "status", "strict"),
    [
        (WON, 0, 0),
        (OPENING, 0, 1),
        ('[Variant "x"]\n' + WON, 0, 1),
        (FALSE_BUILD + WON, 1, 1),
        (FALSE_BUILD + PLAYERS + "nonsense", 2, 2),
    ],
)
@pytest.mark.parametrize("command", ["validate", "score"])
def test_exit_statuses(command, text, status, strict):
    assert run(command, "-", stdin=text).status == status
    assert run(command, "-", "--strict", stdin=text).status == strict


def test_folders_are_sorted_and_one_bad_file_hides_nothing(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "empty").mkdir()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "c.casino").write_text(WON)
    (tmp_path / "b" / "z.CASINO.gz").write_bytes(gzip.compress(WON.encode()))
    (tmp_path / "a.json").write_text("{")
    (tmp_path / "notes.txt").write_text(WON)
    ran = run("validate", "missing", tmp_path, tmp_path / "empty", "--format", "json")
    assert [
        (each["file"].removeprefix(str(tmp_path)), each["verdict"]) for each in ran.objects
    ] == [
        ("missing", "unreadable"),
        ("/a.json", "unreadable"),
        ("/b/z.CASINO.gz", "reported"),
        ("/c.casino", "reported"),
        ("/empty", "unreadable"),
    ]
    assert "notes.txt" in ran.err


def test_only_faults_keeps_the_count_whole():
    ran = run("validate", "-", "--format", "json", "--only-faults", stdin=(WON + FALSE_BUILD) * 2)
    assert [each["game"] for each in ran.objects] == [2, 4]
    assert ran.err == "4 games: 2 reported, 2 illegal\n  2  not-on-table  first at -:10:29\n"


@pytest.mark.parametrize(
    "command",
    [
        ["validate"],
        ["validate", "--format", "concise"],
        ["validate", "--format", "json"],
        ["score"],
        ["replay"],
        ["moves"],
        ["standings"],
    ],
)
@pytest.mark.parametrize("ending", ["", "Ann: 8S \x1b[2J\x9b", "Bob: 8S trails # \x1b]0;x\x07"])
def test_control_characters_never_reach_the_terminal(command, ending, tmp_path):
    file = tmp_path / "\x1b[31m.casino"
    file.write_text('[Event "\x1b[2J\u202e"]\n# \x07\x9b\n' + OPENING + ending)
    ran = run(*command, file)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", ran.out + ran.err)


def test_score_item_by_item():
    assert run("score", TUTORIAL).out.splitlines()[2:15] == [
        "round 1                 Ann  Bob",
        "  cards taken            24   28",
        "  spades taken            6    7",
        "  sweeps made             1    1",
        "  points for",
        "    most cards            -    3",
        "    most spades           -    1",
        "    big casino (10D)      -    2",
        "    little casino (2S)    -    1",
        "    aces                  3    1",
        "  this round              3    8",
        "  game total              3    8",
        "  A sweep (clearing the table) scores nothing under these rules.",
    ]
    (game,) = run("score", TUTORIAL, "--format", "json").objects
    assert game["scores"][0]["items"]["ace"] == [3, 1]
    assert game["scores"][-1]["totals"] == game["totals"] == [10, 23]


def test_score_as_csv_keeps_names_as_text():
    text = '[Players "\\"=1+1\\", Bob"]\nscore 7-4\n' + WON
    rows = list(csv.DictReader(io.StringIO(run("score", "-", "--format", "csv", stdin=text).out)))
    assert [(row["round"], row["side"], row["points"], row["total"]) for row in rows] == [
        ("1", "'=1+1", "7", "7"),
        ("1", "Bob", "4", "4"),
        ("", "Ann", "", "21"),
        ("", "Bob", "", "15"),
    ]


def test_replay_goes_up_to_the_fault():
    ran = run("replay", "-", "--game", 2, stdin=WON + FALSE_BUILD)
    assert (
        "  3. Ann: 2D trails                     | KD 6S QS 2D\n\nillegal[not-on-table]" in ran.out
    )
    assert ran.status == 1


def test_replay_at_one_position():
    out = run("replay", TUTORIAL, "--at", "1.35").out
    assert "  table  KH 9S 5S QS 4C 8D [Ann's multiple 7: 7D, 6H+AS, 7H]\n" in out
    assert "  Ann    KS 7C\n" in out
    assert "Ann: 12 cards, 1 spade, 1 sweep (no points), AH AC" in out


@pytest.mark.parametrize("command", ["replay", "moves"])
@pytest.mark.parametrize(
    ("option", "said"),
    [
        (["--game", "2"], "has 1 game"),
        (["--game", "0"], "has 1 game"),
        (["--at", "4.1"], "it has 1.0 to 1.48, 2.0 to 2.48, 3.0 to 3.48"),
        (["--at", "soon"], "it has 1.0 to 1.48"),
    ],
)
def test_a_place_that_does_not_exist_says_what_does(command, option, said):
    ran = run(command, TUTORIAL, *option)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_moves_in_notation_can_be_played():
    text = (SAMPLES / "position.casino").read_text()
    moves = run("moves", "-", stdin=text).out.splitlines()
    assert moves == [
        "Ann: 2S takes 2D",
        "Ann: 2S builds 9 with [3H+4C]",
        "Ann: 2S builds 9 with [3H+4C], 9H",
        "Ann: 2S trails",
        "Ann: 9S takes 9H",
        "Ann: 9S trails",
    ]
    assert {each.verdict for each in verdicts("\n".join(text + move for move in moves))} == {
        "legal"
    }


def test_moves_in_json_with_a_limit():
    ran = run("moves", SAMPLES / "position.casino", "--format", "json", "--limit", 2)
    assert ran.objects[1:] == [
        {"player": "Ann", "card": "2S", "action": "build", "value": 9, "cards": ["3H", "4C"]}
    ]
    assert "cut at 2" in ran.err
    assert run("moves", SAMPLES / "position.casino", "--limit", 6).err == ""


def test_moves_after_a_deal_a_round_or_a_fault():
    assert run("moves", TUTORIAL, "--at", "1.8").out.startswith("Ann: 3D takes 2C+AH sweep\n")
    for at, why in (([], "the game is over"), (["--at", "1.48"], "no round is under way")):
        ran = run("moves", TUTORIAL, *at)
        assert (ran.status, ran.out, why in ran.err) == (0, "", True)
    assert run("moves", "-", stdin=FALSE_BUILD)[:2] == (1, "")
    assert "Bob: AH builds 7 with 6S\n" in run("moves", "-", "--at", "1.3", stdin=FALSE_BUILD).out


@pytest.mark.parametrize("text", [position("table 3H"), PLAYERS + "table 3H 5C KD 6S\n"])
def test_moves_says_when_the_hand_is_not_known(text):
    ran = run("moves", "-", stdin=text)
    assert (ran.status, ran.out) == (2, "")
    assert "Ann's hand is not known" in ran.err


def test_generate_gives_the_same_bytes_in_every_release():
    out = run("generate", "--games", 3, "--seed", 5, "--teams", "--rules", "royal").out
    assert hashlib.sha256(out.encode()).hexdigest()[:16] == "f7a62bc720023541"
    assert run("fmt", "--check", "-", stdin=out) == (0, "", "")
    assert out != run("generate", "--games", 3, "--seed", 6, "--teams", "--rules", "royal").out


def test_generated_games_have_builds_raises_and_sweeps():
    out = run("generate", "--games", 10).out
    raises = [
        m for m in re.finditer(r"(\w+)[SHDC] builds (\d+) with \[[^,\n]*\]\n", out) if m[1] != m[2]
    ]
    assert min(out.count("builds") // 10, len(raises), out.count("sweep")) >= 10


def test_generate_ends_even_if_nothing_scores(monkeypatch):
    monkeypatch.setattr("casino_ref.game.generator._MOST_ROUNDS", 2)
    out = run("generate", "--rules", "cards=0, spades=0, ace=0, big-casino=0, little-casino=0").out
    assert out.endswith("result 0-0 time\n")
    assert verdicts(out)[0].verdict == "legal"


def test_explain_and_version():
    assert "Ann: 8S takes 7C+AS" in run("explain", "bad-sum").out
    assert "build-abandoned" in run("explain").out
    assert "did you mean `bad-sum`" in run("explain", "badsum").err
    build = "plain" if inspect.isfunction(check) else "compiled"
    assert run("--version") == (0, f"casino-ref {__version__} ({build})\n", "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["validat"],
        ["validate"],
        ["validate", "-", "--format", "xml"],
        ["validate", "-", "--jobs", "0"],
        ["validate", "-", "--rules", "royl"],
        ["generate", "--teams", "--players", "3"],
        ["generate", "--players", "5"],
        ["fmt", "-", "--write"],
        ["convert", "-"],
    ],
)
def test_a_wrong_command_line_is_status_two(arguments):
    ran = run(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert "rror" in ran.err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PLAYERS + '[Rules "ties=carry"]\nscore 4-4\nscore 7-4', "plus up to 3 carried"),
        (PLAYERS + '[Rules "sweep=1, sweep-limit=5"]\nscore 7-4\nscore 8-4', "no sweep scores"),
        (
            '[Rules "values=finnish"]\n'
            + position("table 5S", "hand Ann: 5D 10D", "5D builds 10 5S"),
            "no card that takes 10",
        ),
        (
            '[Rules "royal, must-capture=on"]\n'
            + position("table 3H", "build 13 Bob: QS+AH", "3D trails"),
            "legal with `must-capture=off` or the preset `royal`\n",
        ),
        ('[Rules "bogus"]\n[Players "Ann, Ann"]', "no preset `bogus`"),
        (
            PLAYERS
            + "table 3H 5C KD 6S\nAH builds 7 6S\n2D trails\n"
            + "2H builds 5 3H\n9D trails\nKH takes KD",
            "too few cards left",
        ),
    ],
)
def test_a_message_gives_the_real_cause(text, said):
    assert said in run("validate", "-", stdin=text).out


@pytest.mark.parametrize("last", ["Lopez", "Lopez Gonzalez"])
def test_shortened_names_stay_distinct(last):
    text = (
        TUTORIAL.read_text()
        .replace("Ann", "Maria Fernanda Gonzalez")
        .replace("Bob", f"Maria Fernanda {last}")
    )
    first, second = run("replay", "-", stdin=text).out.partition("  table")[2].splitlines()[1:3]
    assert first[:18] != second[:18]


def test_no_command_is_a_mistake_that_shows_the_help():
    ran = run()
    assert (ran.status, ran.out) == (2, "")
    assert "validate" in ran.err


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [
        ({"FORCE_COLOR": "1"}, True),
        ({"FORCE_COLOR": "0"}, False),
        ({"FORCE_COLOR": ""}, False),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
    ],
)
def test_colour_can_be_forced_but_never_into_data(environment, coloured, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in run("validate", "-", stdin=FALSE_BUILD).out) == coloured
    for command in (["validate", "--format", "json"], ["score", "--format", "csv"], ["fmt"]):
        assert "\x1b" not in run(*command, "-", stdin=FALSE_BUILD).out


@pytest.mark.parametrize("later", ["Ann: 8S takes KD", "nonsense"])
def test_moves_at_an_earlier_move_only_notes_a_later_fault(later):
    ran = run("moves", "-", "--at", "1.1", stdin=OPENING + f"2D trails\nQS trails\n{later}")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Bob: QS trails")
    assert ran.err.startswith("note: later in the record, -:7:")


def test_moves_fails_if_the_fault_is_in_dealing_the_next_hand():
    eight = "".join(f"{card} trails\n" for card in ["8S", "7C", "2D", "AH", "KH", "9D", "4C", "QS"])
    ran = run("moves", "-", "--at", "1.8", stdin=OPENING + eight + "deal Ann: 2S")
    assert (ran.status, ran.out) == (1, "")
    assert "bad-deal" in ran.err


def test_the_help_for_a_hand_of_the_wrong_size_fits_the_size():
    def help_for(cards):
        return judged(f"{PLAYERS}table 3H 5C KD 6S\ndeal Ann: {cards}").fault.help[0]

    assert "leave the line out" in help_for("8S 2D")
    assert "each later deal has its own line" in help_for("8S 2D KH 4C 9D JS AH 7C 7D QS 10H 2C")
