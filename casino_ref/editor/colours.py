"""The kind of each word, by the grammar's own lexer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from lark import UnexpectedInput

from casino_ref.notation.text.line_parser import decode, span
from casino_ref.notation.text.parser import lex

# The protocol's standard names, which every theme has colours for.
KINDS = ("keyword", "comment", "number", "string", "property", "type", "enumMember")
MODIFIERS = ("red",)
_KINDS = {
    "COMMENT": "comment",
    "TAG_NAME": "property",
    "NAME": "type",
    **dict.fromkeys(("QUOTED", "CURLY"), "string"),
    **dict.fromkeys(("NUMBER", "NUMBER_WORD", "STANDING"), "number"),
    **dict.fromkeys(("CARD", "UNSEEN"), "enumMember"),
}
_PUNCTUATION = ("SEPARATOR", "SEMICOLON", "OPEN", "CLOSE", "COLON", "DOT", "DASH")
_BEFORE_NAME = {"PILE_NAME": len("pile"), "FOR_NAME": len("for"), "TO_NAME": len("to")}
_LONGEST_REMEMBERED = 160


class Word(NamedTuple):
    start: int
    end: int
    kind: int  # in KINDS
    is_red: bool = False


def words_in(line: str) -> Sequence[Word]:
    """Up to whatever cannot be read."""
    if len(line) > _LONGEST_REMEMBERED:
        return list(_lexed(line, 0))
    # No token but a quoted text or a comment has a colon in it. The halves come again and again.
    head, colon, body = line.partition(":")
    if not colon or "#" in head or '"' in head or "[" in head:
        return _remembered(line, 0)
    return _remembered(head + colon, 0) + _remembered(body, len(head + colon))


@lru_cache(maxsize=1 << 15)
def _remembered(text: str, offset: int) -> tuple[Word, ...]:
    return tuple(_lexed(text, offset))


def _lexed(text: str, offset: int) -> Iterator[Word]:
    with suppress(UnexpectedInput):
        for token in lex(text):
            if token.type in _PUNCTUATION:
                continue
            start, end = (offset + at for at in span(token))
            kind = _KINDS.get(token.type, "keyword")
            if token.type == "TAG_NAME":
                start += len("[")
            elif size := _BEFORE_NAME.get(token.type):
                yield Word(start, start + size, KINDS.index("keyword"))
                start, kind = start + size + 1, "type"
            is_red = token.type == "CARD" and decode([token]).cards[0][-1] in "HD"
            yield Word(start, end, KINDS.index(kind), is_red)
