"""Reading lines fast, by remembering what Lark has said. It gives what `syntax.parse_line` gives.

Three memories, each bounded:

- how Lark's lexer reads each word;
- which rule Lark's parser finds for each *shape*, a sequence of terminals;
- what each half of a move, before and after its colon, came to.

Nothing here knows what a valid line is. A line with an unreadable word or a new shape goes to Lark
whole, so every syntax error is Lark's.
"""

from functools import lru_cache
from typing import TypeVar

from lark import UnexpectedInput

from casino_ref.engine.move import Move
from casino_ref.notation.fault import Unreadable
from casino_ref.notation.parser import parser
from casino_ref.notation.statements import Line, Turn
from casino_ref.notation.syntax import MAKERS, Lexed, Words, decode, parse, remarked

_MOST_ENTRIES = 1 << 15
_LONGEST_KEY = 200
_UNREADABLE = Lexed("?", (), ())

_rules: dict[str, str] = {}
_heads: dict[str, tuple[int | None, str | None]] = {}
_plays: dict[str, Move] = {}
_new = tuple.__new__  # a NamedTuple's own constructor is a Python function, and this is per move

T = TypeVar("T")


def read_line(text: str) -> Line:
    """Raises Unreadable."""
    head, _, play = text.partition(":")
    move = _plays.get(play)
    if move and (who := _heads.get(head)):
        return _new(Turn, (*who, move, None))
    line = _read_by_shape(text.rstrip("\r\n"))
    # The halves of a move are independent, if the colon was not inside a quoted name.
    if type(line) is Turn and line.player is not None and ":" not in play:
        _remember(_heads, head, (line.number, line.player))
        _remember(_plays, play, line.move)
    return line


def _read_by_shape(text: str) -> Line:
    # A `#` inside quotes leaves them open, so the piece before it does not lex.
    code, marked, remark = text.partition("#")
    shape = ""
    cards: tuple[str, ...] = ()
    words: Words = ()
    for piece in _pieces(code):
        lexed = _lex(piece) if len(piece) <= _LONGEST_KEY else _UNREADABLE
        shape += lexed[0]
        cards += lexed[1]
        words += lexed[2]
    rule = _rules.get(shape)
    comment = remark if marked else None
    if rule is None:
        rule, (shape, cards, words), comment = parse(text)
        _remember(_rules, shape, rule, _LONGEST_KEY * 4)
    statement = MAKERS[rule](cards, words)
    return statement if comment is None else remarked(statement, comment)


def _pieces(code: str) -> list[str]:
    """Cut a line where no token can span the cut. Only names and tags hold spaces."""
    if code.lstrip()[:1] == "[":
        return [code]
    head, colon, rest = code.rpartition(":")
    pieces = rest.replace("+", " + ").split(" ")
    if head[:1].isdigit():
        return (head + colon).split(" ", 1) + pieces
    return [head + colon, *pieces]


@lru_cache(maxsize=_MOST_ENTRIES // 4)
def _lex(piece: str) -> Lexed:
    try:
        return decode(parser().lex(piece))
    except (UnexpectedInput, Unreadable):
        return _UNREADABLE


def _remember(memory: dict[str, T], key: str, value: T, longest: int = _LONGEST_KEY) -> None:
    if len(key) <= longest:
        if len(memory) >= _MOST_ENTRIES:
            memory.clear()
        memory[key] = value
