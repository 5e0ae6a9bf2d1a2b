"""The fast reader is held equal to plain Lark."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import TUTORIAL

from casino_ref.faults.fault import FaultError
from casino_ref.notation.text import line_cache, parser
from casino_ref.notation.text.line_parser import parse_line

LINES = [
    *TUTORIAL.read_text().splitlines()[:60],
    *(
        '[Players "Mary Ann, \\"47: 11\\""]',
        "[Event “A # B”] # c",
        '"a: b": 8S takes 3H',
        '"#": 8S trails',
    ),
    *(
        "7 JD: JD takes JS",
        "7.AS B: 8S trails",
        "8S takes [9], 3H sweep",
        "3. D10 trails",
        "table: 3H",
    ),
    *(
        "Mary Ann: 2♠ building sixes on [ 9 ]+4c",
        "Ann: 3S calls 3S on 3D",
        "build 7 Bob: [3H+4C]",
        "hand Ann:",
        "deal Ann: 8S",
    ),
    *(
        "score 7: 4",
        "result 21 – 15 time",
        "Bob: forfeits",
        "bye half",
        "position",
        "",
        "deal Ann:8S 2D",
    ),
    *("Ann: builds 9 with 6H+3D; 9S takes [9]", "Cy: 3D builds 9 with 6S for Mary Ann stands"),
    *("2. Ann: 2D trails draws 9C", "pile Bob: 2C 5H", "Pile Bob: 8S builds 8 with [8] shiya"),
    *("Bob: ?", "Ann: 9? takes ?S", "penalty Bob: 2 to Ann", "position deal 2"),
]
BITS = [
    *' \t\xa0\u200b\x0c:#"\\[]+,.-0179ASxé“”♠',
    ": ",
    "10",
    "takes",
    "sweep",
    *(";", " for ", " draws ", "?"),
    "deal ",
    "Ann",
    " 3H",
    "1. ",
]


@st.composite
def mutated(draw):
    line = draw(st.sampled_from(LINES))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(line)))
        other = draw(st.sampled_from(LINES))
        piece = draw(st.sampled_from([*BITS, "", "", other[start:], other.partition(":")[2]]))
        line = line[:start] + piece + line[start + draw(st.sampled_from([0, 0, 1, 2, 99])) :]
    return line + draw(st.sampled_from(["\n", "\n", "\r\n", ""]))


def outcome(read, line):
    try:
        found = read(line)
    except FaultError as error:
        return error.fault
    return type(found), found, repr(found)  # equal moves may list their cards differently


@pytest.fixture(autouse=True, scope="module")
def _warmed():
    for line in LINES:
        line_cache.read_line(line + "\n")


@settings(max_examples=settings().max_examples * 40)
@given(mutated())
@example("KH takes\n KD")
@example("deal Ann: 8S\n 2D KH 4C\n")
@example("deal Ann: KC 6D AC AH \n")
@example('"a: 8S takes 3H\n')
def test_the_fast_reader_equals_lark(line):
    # Three times, since each reading teaches it something.
    assert [outcome(line_cache.read_line, line) for _ in range(3)] == [
        outcome(parse_line, line)
    ] * 3


@settings(max_examples=settings().max_examples * 8)
@given(mutated(), st.sampled_from(["\\g<0>", "KH", "10S", "kh", "K?", "AS AS", "", "x"]), st.text())
def test_a_line_with_a_known_outline_is_read_as_lark_reads_it(line, card, value):
    other = re.sub(r"(10|[2-9AJQK])[SHDC]", card, line)
    for each in line, other, re.sub('(?<=").*(?=")', lambda _: value, line):
        assert outcome(line_cache.read_line, each) == outcome(parse_line, each)


@settings(max_examples=settings().max_examples * 8)
@given(
    st.lists(st.sampled_from([*LINES, "Ann: 8S trails", "Anna: 2D trails", "Ann: Bob: 8S trails"]))
)
def test_what_came_before_a_line_does_not_change_how_it_is_read(lines):
    for some in lines, lines[::2], lines:
        read, _, error = line_cache.read_lines(some)
        found = [(type(it), it, repr(it)) for it in read] + ([error.fault] if error else [])
        assert found == [outcome(parse_line, line) for line in some][: len(found)]
        assert error or len(found) == len(some)


def test_a_value_is_never_taken_for_a_card_nor_for_another_value():
    bodies = ["AH builds 9S with S9 8D", "AH builds 4S with S9 3D", "AH builds 9 with 3D+5C"]
    bodies += ["AH builds 8 with 3D+4C", "AH builds Q with 3D+4C", "AH BUILDS 8 with 3D+4C"]
    for line in [f"Ann: {body}" for body in (*bodies, "AH BUILCS 8 with 3D+4C")] * 2:
        assert outcome(line_cache.read_line, line) == outcome(parse_line, line), line


def test_a_table_of_known_cards_is_read_as_lark_reads_it():
    lines = ["table 5C 9D", "table 9D 5C", "table [5C 9D]", "table 5C", "table 5C 9D 9D", "5C 9D"]
    for line in [*lines, "table 5C x", "table 5C 9D # dealt", "table: 9D 5C", "tables 5C 9D"] * 2:
        assert outcome(line_cache.read_line, line) == outcome(parse_line, line), line


def test_what_it_remembers_is_bounded():
    for number in range(line_cache._MOST_ENTRIES + 100):
        line_cache.read_line(f"{number}. Ann: 8S trails\n")
    memories = [
        each for name, each in vars(line_cache).items() if type(each) is dict and name[1] != "_"
    ]
    assert len(memories) > 5
    assert max(map(len, memories)) <= line_cache._MOST_ENTRIES


def test_an_outline_keeps_only_so_many_values():
    for value in range(22, 100):
        line_cache.read_line(f"Ann: 8S builds {value} with 3H+5C")
    kept = [len(outline.moves) for outline in line_cache._move_outlines.values()]
    assert max(kept) == line_cache._MOST_VALUES


def test_the_kept_tables_parse_as_the_grammar_does():
    compiled = parser.Lark(parser.GRAMMAR.read_text("utf-8"), **parser.OPTIONS)
    assert [parser.parser().parse(line) for line in LINES] == list(map(compiled.parse, LINES))


@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize("changed", ["grammar", "lark"])
def test_stale_tables_are_not_used_and_a_checkout_renews_them(
    changed, installed, monkeypatch, tmp_path
):
    grammar, old = parser.GRAMMAR.read_text("utf-8"), parser.TABLES.read_bytes()
    verb = "drops" if changed == "grammar" else "trails"
    (tmp_path / "casino.lark").write_text(grammar.replace("trails?", f"{verb}?"), "utf-8")
    (tmp_path / "tables.json").write_bytes(old)
    monkeypatch.setattr(parser, "GRAMMAR", tmp_path / "casino.lark")
    monkeypatch.setattr(parser, "TABLES", tmp_path / "tables.json")
    monkeypatch.setattr(parser, "_IS_INSTALLED", installed)
    if changed == "lark":
        monkeypatch.setattr("lark.__version__", "0")
    for _ in range(2):
        assert parser.parser.__wrapped__().parse(f"8S {verb}").children[0].data == "move"
        assert (parser.TABLES.read_bytes() == old) == installed
