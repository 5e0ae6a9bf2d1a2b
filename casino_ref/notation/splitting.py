"""Cutting a stream of text into games, without parsing them and within the limits."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TextIO

from casino_ref.notation.fault import Fault
from casino_ref.notation.header import tag_name
from casino_ref.notation.title import plays_in_title

LONGEST_LINE = 10_000
MOST_LINES = 100_000
LARGEST_GAME = 16_000_000  # characters; the two limits above alone would allow a gigabyte
# Looking for the next game after one that is too large must be quick too.
_MOST_SKIPPED = 64_000_000
_MOST_SKIPPED_LINES = 1_000_000

_PLAIN = frozenset("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_INDENT = re.compile(r"[\s\u200b\u2060\ufeff\udca0]*")
_TAG = re.compile(r"\[\W*([\w.-]*)")


class Piece(NamedTuple):
    """The text of one game. If it could not be kept, `fault` says why."""

    line: int
    lines: list[str]  # each with its line end
    fault: Fault | None = None

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))


def refused(line: int, code: str, message: str, at: int | None = None) -> Piece:
    return Piece(line, [], Fault(code, message, at or line))


def given_up(piece: Piece) -> Piece:
    assert piece.fault
    return piece._replace(fault=piece.fault._replace(help=("the rest of the file was not read",)))


def skip_line(stream: TextIO, begun: str) -> bool:
    """Read past the rest of a line. False if it is too long even for that."""
    skipped = 0
    while begun and not begun.endswith(("\n", "\r")):
        if skipped > _MOST_SKIPPED:
            return False
        begun = stream.readline(1 << 20)
        skipped += len(begun)
    return True


def split_games(stream: TextIO) -> Iterator[Piece]:
    """A game begins at a tag that follows any other statement, or that repeats a tag's name."""
    first = 1
    lines: list[str] = []
    size = 0
    tags: set[str] = set()
    begun = False
    refusal: Piece | None = None
    for number, text in enumerate(iter(partial(stream.readline, LONGEST_LINE + 3), ""), 1):
        if text[0] in _PLAIN:
            begun = True
        elif (name := _tag_of(text)) is not None:
            ended = (begun or name in tags) if tags else refusal or plays_in_title(lines)
            if ended:
                heading = [] if refusal else _take_heading(lines)
                yield refusal or Piece(first, lines)
                first, lines, size, refusal = number - len(heading), heading, 0, None
                tags.clear()
            tags.add(name)
            begun = False
        elif first_mark(text) not in ("", "#"):
            begun = True
        lines.append(text)
        size += len(text)
        if len(text) > LONGEST_LINE or size > LARGEST_GAME or number - first >= MOST_LINES:
            refusal = refusal or _too_large(first, number, size, text)
            if refusal:
                lines.clear()
                too_far = size > _MOST_SKIPPED or number - first > _MOST_SKIPPED_LINES
                if too_far or not skip_line(stream, text):
                    yield given_up(refusal)
                    return
    if refusal or lines:
        yield refusal or Piece(first, lines)


def first_mark(text: str) -> str:
    """The first character of a line that is not white space; "" if it is blank."""
    indent = _INDENT.match(text)
    return text[indent.end() : indent.end() + 1] if indent else ""


def _tag_of(text: str) -> str | None:
    tag = _TAG.search(text) if first_mark(text) == "[" else None
    return tag_name(tag[1]).casefold() if tag else None


def _take_heading(lines: list[str]) -> list[str]:
    """Comments between a blank line and a game's first tag are about that game."""
    start = len(lines)
    for at in reversed(range(len(lines))):
        if first_mark(lines[at]) == "":
            start = at + 1 if any(map(first_mark, lines[at + 1 : at + 2])) else start
        elif first_mark(lines[at]) != "#":
            break
    heading = lines[start:]
    del lines[start:]
    return heading


def _too_large(first: int, number: int, size: int, text: str) -> Piece | None:
    if len(text.rstrip("\r\n")) > LONGEST_LINE:
        message = f"this line is longer than {LONGEST_LINE:,} characters"
    elif size > LARGEST_GAME:
        message = f"this game is longer than {LARGEST_GAME:,} characters"
    elif number - first >= MOST_LINES:
        message = f"this game has more than {MOST_LINES:,} lines"
    else:
        return None
    return refused(first, "too-large", message, number)
