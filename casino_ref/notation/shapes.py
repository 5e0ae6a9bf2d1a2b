"""Reading lines fast, by remembering what Lark has said. It gives what `syntax.parse_line` gives.

Remembered, within bounds, are:

- how Lark's lexer reads each word;
- the rule that Lark's parser finds for each *shape*, a sequence of terminals;
- what each half of a move, before and after its colon, came to;
- whom a deal was for, if only cards followed its colon, and how many.

Nothing here knows what a valid line is. One with a word that does not lex, or with a new shape,
goes to Lark whole, so every syntax error is Lark's.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from lark import UnexpectedInput

from casino_ref.engine.cards import Card
from casino_ref.engine.move import Move
from casino_ref.notation.fault import Unreadable
from casino_ref.notation.parser import lex
from casino_ref.notation.statements import Deal, Line, Turn
from casino_ref.notation.syntax import MAKERS, Words, decode, parse, parse_line, remarked

T = TypeVar("T")

_MOST_ENTRIES = 1 << 16
_LONGEST_LINE = 160  # of which anything is remembered

_rules: dict[str, str] = {}
_movers: dict[str, tuple[int | None, str | None]] = {}
_moves: dict[str, Move] = {}
_dealt: dict[str, tuple[str, int]] = {}
_cards: dict[str, Card] = {}


def read_lines(lines: Iterable[str], read: list[Line]) -> None:
    """Add each line to `read`. Raises Unreadable, having added those before."""
    for text in lines:
        head, _, body = text.partition(": ")
        if head in _movers and (move := _moves.get(body)):
            number, player = _movers[head]
            read.append(Turn(number, player, move))
            continue
        if head in _dealt:
            player, count = _dealt[head]
            cards: Any = (*map(_cards.get, body.split(" ")),)
            if len(cards) == count and all(cards):
                read.append(Deal(player, cards))
                continue
        read.append(_read_new(text, head, body))


def read_line(text: str) -> Line:
    """Raises Unreadable."""
    read: list[Line] = []
    read_lines([text], read)
    return read[0]


def _read_new(text: str, head: str, body: str) -> Line:
    if len(text) > _LONGEST_LINE:
        return parse_line(text)
    if "#" in text:
        return _read_remarked(text)
    line = _read_by_shape(text.rstrip("\r\n"))
    if body and ":" not in body:  # else the cut was not at the colon after the name
        _learn(head, body, line)
    return line


def _learn(head: str, body: str, line: Line) -> None:
    if type(line) is Turn and line.player is not None:
        if head not in _movers:
            _remember(_movers, head, (line.number, line.player))
        _remember(_moves, body, line.move)
    elif type(line) is Deal:
        words = body.split(" ")
        if [_lex(word.rstrip("\r\n"))[0] for word in words] == ["CARD "] * len(line.cards):
            _remember(_dealt, head, (line.player, len(words)))
            for word, card in zip(words, line.cards, strict=True):
                _remember(_cards, word, card)


def _read_remarked(text: str) -> Line:
    code, _, comment = text.partition("#")
    try:
        return remarked(read_line(code), comment)
    except Unreadable:  # a slip, or the `#` was inside quotes
        return parse_line(text)


def _read_by_shape(text: str) -> Line:
    shapes, cards, words = zip(*map(_lex, _pieces(text)))  # noqa: B905 (each has three fields)
    rule = _rules.get("".join(shapes))
    if rule is not None:
        return MAKERS[rule](sum(cards, ()), sum(words, ()))
    rule, lexed, _ = parse(text)
    _remember(_rules, lexed.shape, rule)
    return MAKERS[rule](lexed.cards, lexed.words)


def _pieces(text: str) -> list[str]:
    """Cut a line where no token spans the cut. Only names, which end at a colon, hold spaces."""
    if text[:1] == "[":
        return [text]
    head, colon, body = text.rpartition(":")
    pieces = body.replace("+", "+ ").split(" ")
    if head[:1].isdigit():
        return (head + colon).split(" ", 1) + pieces
    pieces[0] = head + colon + pieces[0]
    return pieces


@lru_cache(maxsize=_MOST_ENTRIES // 16)
def _lex(piece: str) -> tuple[str, tuple[Card, ...], Words]:
    try:
        return (*decode(lex(piece)),)
    except (UnexpectedInput, Unreadable):
        return "?", (), ()


def _remember(memory: dict[str, T], key: str, value: T) -> None:
    if len(memory) >= _MOST_ENTRIES:
        memory.clear()
    memory[key] = value
