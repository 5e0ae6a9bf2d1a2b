"""Lines of text. Only LF, CRLF and CR end one, though Python would end them at more."""

import re

LONGEST_LINE = 10_000
LINE_END = re.compile(r"\r\n?|\n")
# The grammar's white space.
INDENT = r"[ \t\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]*+"

_FIRST_CHARACTER = re.compile(rf"{INDENT}([^\r\n]?)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def count_lines(text: str) -> int:
    ends = text.count("\n")
    if "\r" in text:
        ends += text.count("\r") - text.count("\r\n")
    return ends + (text[-1:] not in "\r\n")


def split_lines(text: str) -> list[str]:
    """Each with its line end."""
    lines = text.splitlines(keepends=True)
    return lines if len(lines) == count_lines(text) else _LINE.findall(text)


def bare_lines(text: str) -> list[str]:
    """The same lines without their ends."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def line_end(text: str) -> str:
    """The first one that it has."""
    found = LINE_END.search(text)
    return found[0] if found else "\n"


def first_character(line: str) -> str:
    """The first character that is not white space; "" for a blank line."""
    match = _FIRST_CHARACTER.match(line)
    return match[1] if match else ""
