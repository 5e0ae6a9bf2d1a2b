"""The Lark parser for grammar/casino.lark, made on first use.

Compiling the grammar takes longer than refereeing fifty games, so Lark's tables are kept
beside it, as plain JSON. They are used only with the very grammar and Lark that made them;
otherwise the grammar is compiled. docs/architecture.md says how to write them again.
"""

import json
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken
from lark.lexer import LexerThread

from casino_ref.faults.syntax import ParserStop

_PACKAGE = Path(__file__).parents[2]
# Inside the package once installed, and beside it in a checkout.
_FOLDER = _PACKAGE / "grammar" if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent / "grammar"
GRAMMAR = _FOLDER / "casino.lark"
TABLES = _FOLDER / "tables.json"


@cache
def parser() -> Lark:
    tables = json.loads(TABLES.read_bytes(), object_pairs_hook=_with_number_keys)
    return Lark.load(tables) if tables["made_from"] == origin() else compiled()


def lex(text: str) -> Iterator[Token]:
    """Like `Lark.lex`, which would build a new lexer on every call."""
    lexer: Any = LexerThread.from_text(parser().parser.lexer, text)
    found: Iterator[Token] = lexer.lex(None)
    return found


def compiled() -> Lark:
    text = GRAMMAR.read_text(encoding="utf-8")
    return Lark(text, start="line", parser="lalr", lexer="basic", keep_all_tokens=True)


def origin() -> dict[str, str | int]:
    text = GRAMMAR.read_text(encoding="utf-8")
    return {"lark": lark.__version__, "grammar": zlib.crc32(text.encode())}


def write_tables() -> None:
    data, memo = compiled().memo_serialize([lark.lexer.TerminalDef, lark.grammar.Rule])
    tables = {"made_from": origin(), "data": data, "memo": memo}
    TABLES.write_text(json.dumps(tables, separators=(",", ":")) + "\n", encoding="utf-8")


def _with_number_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    """JSON turned Lark's numbered states and symbols into text."""
    return {int(key) if key.isdigit() else key: value for key, value in pairs}


def stop_in(text: str) -> ParserStop:
    """Where and why the parser refuses a line."""
    steps = parser().parse_interactive("")
    read: list[Token] = []
    accepting = parser().parse_interactive("")
    start, token = len(text.rstrip()), None
    try:
        for each in lex(text):
            if each.type == "COMMENT":
                start = each.start_pos or 0
                break
            steps.feed_token(each)
            read.append(each)
    except UnexpectedCharacters as error:
        start = error.pos_in_stream or 0
    except UnexpectedToken as error:
        start, token = error.token.start_pos or 0, error.token
    # A refused token may already have changed the state, so ask a parser that never saw it.
    for each in read:
        accepting.feed_token(each)
    accepted = accepting.accepts()  # type: ignore[no-untyped-call]
    return ParserStop(start, token or "", accepted, [(each.type, str(each)) for each in read])
