"""Where one game ends and the next begins: cutting text into games, and joining games."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Final, TextIO

from casino_ref.faults import files as faults
from casino_ref.faults.fault import Fault
from casino_ref.files.lines import INDENT, LONGEST_LINE, count_lines, first_character, split_lines
from casino_ref.notation.header import tag_name
from casino_ref.notation.pieces import MOST_LINES, MOST_SKIPPED, Piece, given_up, refused, skip_line
from casino_ref.notation.text.line_parser import is_statement

LARGEST_GAME = 16_000_000  # characters; the limits on lines alone would allow a gigabyte
_MOST_SKIPPED_LINES = 2_000_000
_BLOCK = 1 << 12  # small, since a broken archive takes the block being read with it

# A search for the bracket is much quicker than one for each line. It skips most of those of builds.
_MAYBE_TAG: Final = re.compile(
    rf"\[(?<![!-~]\[)(?<![!-~] \[){INDENT}([\w.-]*)[^\r\n]*(?:\r\n?|\n)?"
)
_STATEMENT: Final = re.compile(rf"(?:\A|[\r\n]){INDENT}[^#\r\n]")
# These change no verdict: the first ends a game of tags alone, and the second begins one.
_EMPTY_STATEMENT = "round 1\n"
_EMPTY_TAG = '[Notation "1"]\n'


def first_statement(lines: Sequence[str]) -> int | None:
    """The index of the first line that the grammar reads as one. Those before it are a title."""
    return next((lines.index(text) for text in dict.fromkeys(lines) if is_statement(text)), None)


def split_games(stream: TextIO, arriving: bool = False) -> Iterator[Piece]:
    """A game begins at a tag that follows any other statement, or that repeats a tag's name.

    If the text is still `arriving`, a game is given without reading past that tag.
    """
    game = _Game(1)
    while block := _up_to_a_tag(stream) if arriving else _whole_lines(stream):
        for text, tag in _runs(block):
            if tag is not None and game.ends_at(tag):
                heading = game.take_heading()
                yield game.piece()
                game = _Game(game.first + game.lines)
                if heading:
                    game.first -= count_lines(heading)
                    game.add(heading, None)
            game.add(text, tag)
        too_far = game.size > MOST_SKIPPED or game.lines > _MOST_SKIPPED_LINES
        if game.refusal and (too_far or not skip_line(stream, block)):
            yield given_up(game.refusal)
            return
    if game.size:
        yield game.piece()


def limit_passed(text: str) -> Fault | None:
    """Why a game's text would be refused as too large."""
    pieces = split_games(io.StringIO(text, newline="")) if len(text) > LONGEST_LINE else ()
    return next((piece.fault for piece in pieces if piece.fault), None)


def _whole_lines(stream: TextIO) -> str:
    block = stream.read(_BLOCK)
    return block and block + stream.readline(LONGEST_LINE + 3)


def _up_to_a_tag(stream: TextIO) -> str:
    block = ""
    while len(block) < _BLOCK and (line := stream.readline(LONGEST_LINE + 3)):
        block += line
        if "[" in line and first_character(line) == "[":
            break
    return block


def _runs(block: str) -> Iterator[tuple[str, str | None]]:
    """Each tag line with the tag's name, and the lines between them."""
    at = 0
    for tag in _MAYBE_TAG.finditer(block):
        start, end = tag.span()
        if at < start:
            start = max(at, block.rfind("\n", at, start) + 1, block.rfind("\r", at, start) + 1)
            if block[start] != "[" and first_character(block[start:end]) != "[":
                continue
            if at < start:
                yield block[at:start], None
        at = end
        yield block[start:end], tag_name(tag[1]).casefold()
    yield block[at:], None


class _Game:
    def __init__(self, first: int) -> None:
        self.first = first
        self.parts: list[str] = []
        self.lines = self.size = 0
        self.tags: set[str] = set()
        self.begun = False  # whether a statement has followed the tags
        self.refusal: Piece | None = None

    def ends_at(self, tag: str) -> bool:
        if self.tags:
            return self.begun or tag in self.tags
        return bool(self.refusal) or first_statement(split_lines("".join(self.parts))) is not None

    def add(self, text: str, tag: str | None) -> None:
        start = self.first + self.lines
        if tag is not None:
            self.tags.add(tag)
        elif self.tags and not self.begun:
            self.begun = bool(_STATEMENT.search(text))
        self.lines += count_lines(text) if tag is None else 1
        self.size += len(text)
        if not self.refusal:
            self.parts.append(text)
            if self.size > LONGEST_LINE:  # no limit can be passed sooner
                self.refusal = self._too_large(start, text)

    def take_heading(self) -> str:
        """Comments between a blank line and the next game's first tag are about that game."""
        text = "".join(self.parts)
        self.parts = [text]
        if self.refusal or "#" not in text:
            return ""
        lines = split_lines(text)
        start, below = len(lines), ""
        for at in reversed(range(len(lines))):
            opening = first_character(lines[at])
            if opening not in ("", "#"):
                break
            start, below = at + 1 if (opening, below) == ("", "#") else start, opening
        self.parts = lines[:start]
        return "".join(lines[start:])

    def piece(self) -> Piece:
        return self.refusal or Piece(self.first, "".join(self.parts))

    def _too_large(self, start: int, text: str) -> Piece | None:
        for at, line in enumerate(split_lines(text) if len(text) > LONGEST_LINE else (), start):
            if len(line) > LONGEST_LINE and len(line.rstrip("\r\n")) > LONGEST_LINE:
                return refused(self.first, faults.long_line(LONGEST_LINE), at)
        if self.size > LARGEST_GAME:
            return refused(self.first, faults.long_game(LARGEST_GAME))
        if self.lines > MOST_LINES:
            return refused(self.first, faults.many_lines(MOST_LINES))
        return None


def kept_apart(before: str, gap: str, text: str, starts_file: bool) -> tuple[str, str]:
    """The gap and the second game's text, with as little added as keeps it from the first."""
    if starts_file:
        text = _with_tag_first(text)
    for ending in ("", _EMPTY_STATEMENT):
        if _parted(before + gap + ending, text):
            return gap + ending, text
    return gap + _EMPTY_TAG + _EMPTY_STATEMENT, text  # what came before was only a title


def _with_tag_first(text: str) -> str:
    """Only a file may begin with a title, or with no tag at all."""
    lines = split_lines(text)
    start = next((at for at, line in enumerate(lines) if first_character(line) == "["), None)
    if start is None:
        return _EMPTY_TAG + text
    title = [line if first_character(line) in ("", "#") else f"# {line}" for line in lines[:start]]
    return "".join(title + lines[start:])


def _parted(before: str, text: str) -> bool:
    """Whether a game begins at the text's first tag, and not only at a later one."""
    lines = split_lines(text)
    start = next((at for at, line in enumerate(lines) if first_character(line) == "["), 0)
    opening = before + "".join(lines[: start + 1])
    return len(list(split_games(io.StringIO(opening, newline="")))) > 1
