"""The Lark parser for grammar/casino.lark, built on first use."""

from functools import cache
from importlib.resources import files

from lark import Lark


@cache
def parser() -> Lark:
    text = files("casino_ref.grammar").joinpath("casino.lark").read_text(encoding="utf-8")
    return Lark(text, start="line", parser="lalr", lexer="basic", keep_all_tokens=True)
