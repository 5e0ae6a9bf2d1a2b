"""The Lark parser for grammar/casino.lark, built on first use."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token


@cache
def parser() -> Lark:
    text = files("casino_ref.grammar").joinpath("casino.lark").read_text(encoding="utf-8")
    return Lark(text, start="line", parser="lalr", lexer="basic", keep_all_tokens=True)


def lex(text: str) -> Iterator[Token]:
    """Like `Lark.lex`, which would build a new lexer on every call."""
    lexer: Any = parser().parse_interactive(text).lexer_thread
    found: Iterator[Token] = lexer.lex(None)
    return found
