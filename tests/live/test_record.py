"""`record`, with its lines from standard input."""

import gzip
import re

import pytest
from live_support import body_of, shortened
from support import OPENING, PLAYERS, ROOT, SAMPLES, generated, judged, run

from casino_ref.live.completions import completions
from casino_ref.live.scorer import Scorer
from casino_ref.live.transcript import Transcript
from casino_ref.notation.files.pieces import Piece
from casino_ref.notation.sources import GameText
from casino_ref.report.terminal import Style
from casino_ref.rulebook import preset_names

FALSE_BUILD = ["3h 5c kd 6s", "ah 7 6", "2d", "kh k", "2h", "5d 5", "9d", "3d 3"]
ROUND = [it for it in body_of(generated(5, "rounds=1")) if not it.startswith(("deal", "result"))]
COUNT = ROUND.pop()
TEN_CARDS = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"
NORTH_SOUTH = '[Players "North, South"]\n'


class Scoring:
    """The same without a file, where a test is not about the file."""

    def __init__(self, text, *lines):
        self.text = text
        transcript = Transcript(GameText("game.casino", 1, Piece(1, text)), None)
        self.scorer = Scorer(transcript, lambda text: setattr(self, "text", text), Style())
        for line in lines:
            assert "not kept" not in self(line)

    def __call__(self, line):
        return "\n".join(self.scorer.enter(line))

    @property
    def last(self):
        return self.text.splitlines()[-1]

    @property
    def board(self):
        return "\n".join(self.scorer.standing())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.casino"


def record(file, *lines, options=("--players", "Ann, Bob")):
    return run("record", file, *options, stdin="".join(line + "\n" for line in lines))


@pytest.fixture(scope="module")
def played():
    """All of a round but its last move."""
    return Scoring(NORTH_SOUTH, *ROUND[:-1]).text


def test_the_short_forms_in_the_docs(file):
    page = (ROOT / "docs" / "live.md").read_text("utf-8")
    typed, full = zip(*re.findall(r"(?m)^\| `(.*)` \| `(.*)` \|$", page), strict=True)
    ran = record(file, *typed)
    assert len(full) == 5
    assert file.read_text() == f"{PLAYERS}\nround 1\n" + "\n".join(full) + "\n"
    assert "\n".join(full) in ran.out
    assert "Ann to play\n  table  KD 2D\n" in ran.out
    assert "points taken in this round: Ann 0, Bob 1" in ran.out
    assert ran.status == 0


@pytest.mark.parametrize("preset", preset_names())
def test_a_round_of_every_preset_in_short_forms(preset):
    players = 4 if preset in ("swazi", "khasino", "wippen") else 2
    text = generated(7, preset, players, players == 4).partition("\nround 2")[0]
    text = re.sub(r"(?m)^(deal|result) .*\n", "", text)
    scoring = Scoring(text.partition("\nround 1")[0])
    for line in body_of(text)[1:-1]:
        said = scoring(shortened(line))
        if "[ambiguous]" in said:
            chosen = re.findall(r"type (\d+) for `(.*)`", said)
            flat = sorted(re.findall(r"\w+", line.partition(": ")[2]))
            numbers = [n for n, move in chosen if sorted(re.findall(r"\w+", move)) == flat]
            said = scoring(numbers[0] if numbers else line)
        assert said.count(line) == 1
    assert scoring.text == text


@pytest.mark.parametrize(
    ("table", "typed", "full"),
    [
        ("3H 5C 10D 6S", "ts t", "10S takes 10D"),
        ("3H 5C KD 6S", "1. ann: 8♠ 3+5 # fine", "8S takes 3H+5C # fine"),
        ("3H 5C 3D 5S", "8s 3 5 3 5 sweep", "8S takes 3H+5C, 3D+5S sweep"),
        ("3H 5C 3D 6S", "8s 3h 5", "8S takes 3H+5C"),
        ("4H 4C KD 6S", "4d takes 4 4", "4D takes 4H, 4C"),
        ("4H 9C KD 6S", "4d 4 4", "4D builds 4 with 4H"),
        ("4H 9C KD 6S", "2d builds 6 on 4", "2D builds 6 with 4H"),
        ("3H 5? KD 6S", "8? 3 5", "8? takes 3H+5?"),
        ("3H ?? KD 6S", "8s 3 5", "8S takes 3H+5?"),
    ],
)
def test_a_short_form(table, typed, full):
    assert Scoring(PLAYERS, table, typed).last == f"1. Ann: {full}"


def test_free_steps_and_piles():
    scoring = Scoring(PLAYERS + '[Rules "swazi"]\n', "6h 4c 9d 5s", "10 6 4; 9s 9", "5h 5")
    assert "1. Ann: builds 10 with 6H+4C; 9S takes 9D" in scoring.text
    assert "tops   Ann 9S, Bob 5H" in scoring.board
    scoring("5d 10 10 5")
    assert scoring.last == "3. Ann: 5D builds 10 with [6H+4C], 5H"


def test_a_rank_reaches_as_deep_into_a_pile_as_the_move_does():
    position = "position\ntable 10S 6C 7C 8C 9C\npile Bob: KD AH 2H 3H 4H\n"
    scoring = Scoring(PLAYERS + '[Rules "swazi"]\n' + position)
    assert "fits `a`" in scoring("10d 10 9 a")
    scoring("10d 10 6 4 7 3 8 2 9 a")
    assert scoring.last == "1. Ann: 10D takes 10S, 6C+4H, 7C+3H, 8C+2H, 9C+AH"


def test_a_refusal_suggests_only_moves_that_can_be_made_with_a_card_not_yet_seen():
    moves = ["5h", "3c", "8h 5 3", "9h", "9s 9", "10h", "10s 10", "10d 10h", "6h", "as 7 6"]
    scoring = Scoring(PLAYERS + '[Rules "south-african"]\n', *moves, "7d 7", "7c", "2d")
    assert "with 8C, Bob could take 7C+AS, or trail\n" in scoring("8c 7c 2d")
    assert scoring("8c 7 a") == "14. Bob: 8C takes 7C+AS"


@pytest.mark.parametrize("first", ["9s", "Bob: 9S trails", "?", "deal Ann: " + TEN_CARDS])
def test_an_empty_table_need_not_be_typed(first):
    heading = PLAYERS + '[Rules "khasino"]\n'
    scoring = Scoring(heading)
    assert "its first move is due" in scoring.board
    assert "not kept" in scoring("KS")
    assert scoring.text == heading
    assert scoring(first).startswith("round 1\ntable\n")
    assert scoring.text == Scoring(heading, "table", first).text
    scoring("undo")
    assert scoring.text == heading


def test_the_size_of_the_table_is_shown_and_the_help_fits_the_screen():
    scoring = Scoring('[Players "Ann, Bob, Cy"]\n[Rules "khasino"]\n')
    assert "its table of 1 card is due" in scoring.board
    assert max(map(len, scoring("help").splitlines())) < 80


def test_two_legal_meanings_are_refused_and_one_can_be_picked():
    scoring = Scoring(PLAYERS, "3h 5c 3d 6s")
    said = scoring("8s 3 5")
    assert re.findall("type (.*)", said) == ["1 for `8S takes 3H 5C`", "2 for `8S takes 3D 5C`"]
    assert scoring.last.startswith("table")
    assert "no fault to let stand" in scoring("stands")
    assert "[syntax]" in scoring("2")
    scoring("8s 3 5")
    assert scoring("2") == scoring.last == "1. Ann: 8S takes 3D+5C"


def test_a_value_may_be_a_build_or_a_loose_card():
    said = Scoring(PLAYERS, "7h 5c kd 6s", "ah 7 6")("7c 7")
    assert re.findall("for `(.*)`", said) == ["7C takes 7H", "7C takes [7]"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("8s 4", "no card or build on the table fits `4`"),
        ("k k", "the played card needs its suit"),
        ("8s 3 3", "no card or build on the table fits `3`"),
        ("8s 3 6", "8S takes 3H 6S"),
        ("8s 3 5c zz", "[syntax]"),
        ("Cy: 8s", "[unknown-player]"),
        ("8s # \x00", "control character"),
        ("8s " * 5000, "[too-large]"),
        ('[Site "x"]', "a tag must come before"),
        ("table 2S 2H 2D 2C", "[round-incomplete]"),
    ],
)
def test_a_faulty_line_is_explained_and_the_next_is_read_as_usual(typed, said):
    scoring = Scoring(PLAYERS, "3h 5c kd 6s")
    before = scoring.text
    assert said in scoring(typed)
    scoring("9d")
    assert scoring.text == before + "1. Ann: 9D trails\n"


def test_stands_keeps_the_line_that_was_refused_if_it_can_stand():
    scoring = Scoring(OPENING)
    assert "`stands` if" in scoring("8s 3 6")
    assert "warning[stood]" in scoring("stands")
    assert scoring.last == "1. Ann: 8S takes 3H 6S stands"
    assert "`stands` if" not in scoring("2d")
    assert "cannot stand" in scoring("stands")


@pytest.mark.parametrize("line", ["start 30-0", "score 7-4-1"])
def test_stands_is_not_advised_where_it_would_be_refused(line):
    said = Scoring(PLAYERS)(line)
    assert "wrong-score" in said
    assert "`stands`" not in said


def test_a_guess_between_faulty_meanings_is_not_let_stand_unseen():
    said = Scoring(PLAYERS, "3h 3c kd 6s")("8s 3 stands")
    assert re.findall("for `(.*)`", said) == ["8S takes 3H stands", "8S takes 3C stands"]


def test_a_false_build_is_shown_when_it_is_proved_and_can_be_marked_in_a_later_sitting(file):
    assert "illegal" not in record(file, *FALSE_BUILD[:-1]).out
    ran = record(file, FALSE_BUILD[-1], "qd")
    assert ran.out.count("illegal[no-capturing-card]: Ann builds 7") == 1
    assert ran.status == 1
    faulty = file.read_text()
    assert record(file, "stands", "undo").status == 1
    assert file.read_text() == faulty
    assert record(file, "stands").status == 0
    assert file.read_text() == faulty.replace("with 6S", "with 6S stands")


def test_the_count_is_shown_and_written_and_goes_with_the_last_move(played):
    scoring = Scoring(played)
    assert "most cards" in scoring(ROUND[-1])
    assert scoring.last == COUNT
    for sitting in (Scoring(scoring.text), scoring):
        assert sitting("undo") == f"took back: {ROUND[-1]}\ntook back: {COUNT}"
        assert sitting.text == played


def test_a_typed_score_is_about_the_round_just_counted(played):
    scoring = Scoring(played, ROUND[-1])
    counted = scoring.text
    assert "type `round 2` first" in scoring("score 0-11")
    assert scoring.text == counted
    scoring("stands")
    assert scoring.text == counted.replace(COUNT, "score 0-11 stands")
    scoring("undo")
    assert scoring.text == counted
    for line in ("penalty North: 1", COUNT, "score 6-5"):
        scoring(line)
    assert scoring.text.endswith(f"penalty North: 1\n{COUNT}\n\nround 2\nscore 6-5\n")
    assert Scoring(counted, COUNT).text == counted
    assert Scoring(counted, "score 0-11").text == counted + "\nround 2\nscore 0-11\n"


def test_a_ruling_after_the_count_is_the_next_rounds_unless_the_game_is_over(played):
    assert Scoring(played, ROUND[-1], "misdeal").text.endswith(f"{COUNT}\nmisdeal\n")
    scoring = Scoring('[Rules "rounds=1"]\n' + played, ROUND[-1])
    assert " wins, " in scoring.board
    scoring("penalty North: 1")
    assert scoring.text.endswith(f"{ROUND[-1]}\npenalty North: 1\n{COUNT}\n")


def test_unknowns_a_gap_and_a_misdeal():
    scoring = Scoring(PLAYERS)
    assert "[bad-deal]" in scoring("3h 5c kd")
    for line in ("misdeal passes", "3h 5c kd 6s", "9?"):
        scoring(line)
    assert "table  3H 5C KD 6S 9?" in scoring.board
    assert "several readings" in scoring.board
    for line in ("?", "9d 9", "..."):
        assert "not kept" not in scoring(line)
    assert "its score is due" in scoring.board
    scoring("score 7-4")
    assert body_of(scoring.text) == [
        *("misdeal passes", "round 1", "table 3H 5C KD 6S", "1. Bob: 9? trails", "2. Ann: ?"),
        *("3. Bob: 9D takes 9?", "...", "score 7-4"),
    ]


def test_a_score_that_the_cards_leave_open_is_asked_for():
    text = generated(2, "rounds=1")
    lines = [it for it in body_of(text) if not it.startswith(("deal", "result"))]
    for mark in ("10D", "10H"):
        lines = [line.replace(mark, "10?") for line in lines]
    scoring = Scoring(NORTH_SOUTH + "\n".join(lines[:-2]) + "\n", lines[-2])
    assert "its score is due" in scoring.board
    assert "[ambiguous]" in scoring("3h 5c kd 6s")
    scoring(lines[-1])
    assert judged(scoring.text).rounds == judged(text).rounds


def test_undo_goes_back_through_an_earlier_sitting_as_far_as_the_tags():
    scoring = Scoring(Scoring(PLAYERS, "3h 5c kd 6s", "9d", "# a note").text)
    assert [scoring("undo").count("took back") for _ in range(4)] == [1, 1, 2, 0]
    assert scoring.text == PLAYERS


def test_tags_can_be_set_until_play_begins():
    scoring = Scoring(PLAYERS, '[dealer "Bob"]', '[Site "Home"]', '[Dealer "Ann"]')
    assert "[bad-header]" in scoring('[Rules "hand=5"]')
    assert scoring.text == PLAYERS + '[Dealer "Ann"]\n[Site "Home"]\n'
    scoring("3h 5c kd 6s")
    assert scoring.scorer.prompt() == "1. Bob> "


def test_a_whole_record_can_be_piped_in(file):
    text = (SAMPLES / "irregular" / "club-night.casino").read_text()
    ran = record(
        file, *body_of(text), options=("--players", ", ".join(judged(text).record.players))
    )
    typed, written = judged(file.read_text()), judged(text)
    assert (typed.verdict, typed.rounds, typed.totals) == (
        "reported",
        written.rounds,
        written.totals,
    )
    assert ran.status == 0


def test_what_is_in_the_file_stays_byte_for_byte(file):
    old = b"\xef\xbb\xbfCaf\xe9 night\r\n" + (OPENING + "9s trails\n" + OPENING).encode()
    old = old.replace(b"\n", b"\r\n").replace(b"\r\r", b"\r") + b"  2d TRAILS # no line end"
    file.write_bytes(old)
    assert record(file, "9d", options=()).status == 1  # the first game is illegal
    assert file.read_bytes() == old + b"\r\n2. Bob: 9D trails\r\n"
    assert [each.name for each in file.parent.iterdir()] == [file.name]


def test_a_new_file_gets_its_teams_and_rules(file):
    record(file, options=("--players", "Ann, Bob, Cy, Di", "--teams", "--rules", "Royal"))
    heading = '[Players "Ann, Bob, Cy, Di"]\n[Teams "Ann & Cy, Bob & Di"]\n[Rules "royal"]\n'
    assert file.read_text() == heading


@pytest.mark.parametrize(
    ("old", "options", "status", "said"),
    [
        (None, (), 2, "needs its players"),
        (None, ("--players", "Ann"), 2, "two to four"),
        (None, ("--players", "Ann, Bob", "--teams"), 2, "four players"),
        (None, ("--players", "A, B, C", "--rules", "eleven"), 2, "needs two sides"),
        (OPENING.encode(), ("--players", "Cy, Di"), 2, "has a game of Ann v Bob"),
        (OPENING.encode(), ("--rules", "royal"), 2, "has a game of `standard`"),
        (OPENING.encode() + b"9S trails\n", (), 1, "cannot be carried on"),
        (OPENING.encode() + b"9S tra", (), 2, "cannot be carried on"),
        (b"a shopping list\n", (), 2, "cannot be carried on"),
        (b'{"players": ["Ann", "Bob"]}', (), 2, "plain UTF-8"),
        (gzip.compress(OPENING.encode(), mtime=0), (), 2, "plain UTF-8"),
        (OPENING.encode("utf-16"), (), 2, "plain UTF-8"),
    ],
    ids=range(12),
)
def test_a_refusal_leaves_the_file_alone(file, old, options, status, said):
    if old:
        file.write_bytes(old)
    ran = record(file, "2d", options=options)
    assert said in ran.err
    assert (ran.status, file.read_bytes() if file.exists() else None) == (status, old)


@pytest.mark.parametrize(
    ("text", "typed", "offered"),
    [
        (OPENING, "k", ["KH takes KD", "KH trails"]),
        (OPENING, "2d 8", ["2D builds 8 with 6S", "2D builds 8 with 6S, 5C+3H"]),
        (OPENING, "9s ", []),
        (OPENING, "deal Ann: k", []),
        (PLAYERS + "table 3H 5C KD 6S", "k", ["KS", "KH", "KC"]),
        (PLAYERS + "table 3H 5C KD 6S", "Ann: 9s takes 3h 6", ["9S takes 6S+3H", "6S"]),
    ],
)
def test_completion(text, typed, offered):
    prospect = Scoring(text).scorer.transcript.game.prospect
    assert [each.text for each in completions(prospect, typed)] == offered
