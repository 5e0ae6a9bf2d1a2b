"""Cutting text into lines and games."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st

from casino_ref.files.lines import bare_lines, first_character, split_lines
from casino_ref.notation.text.splitting import split_games

PIECES = [*"[[] \t\xa0\x0c\u2028+é\n\n\r", "\r\n", "takes ", "9", 'Id "1"']
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=settings().max_examples * 10)
@given(texts)
def test_bare_lines_are_the_lines_without_their_ends(text):
    assert bare_lines(text) == [line.rstrip("\r\n") for line in split_lines(text)]


@settings(max_examples=settings().max_examples * 30)
@given(texts, st.sampled_from(["\n", "\r", "\r\n"]))
def test_a_game_begins_at_the_first_line_that_begins_with_a_bracket(rest, end):
    text = f'[Players "Ann, Bob"]{end}round 1{end}{rest}'
    lines = enumerate(split_lines(text), 1)
    tags = [number for number, line in lines if first_character(line) == "["]
    pieces = list(split_games(io.StringIO(text, newline="")))
    assert [piece.line for piece in pieces[:2]] == tags[:2]
    assert "".join(piece.text for piece in pieces) == text
