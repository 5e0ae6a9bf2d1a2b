"""From paths to the text of each game: files, folders, standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, NamedTuple

from casino_ref.notation.decoding import READ_ERRORS, Packing, open_text, why_unreadable
from casino_ref.notation.fault import Fault, Unreadable
from casino_ref.notation.splitting import Piece, split_games

STANDARD_INPUT = "-"
RECORD_ENDINGS = (".casino", ".json", ".jsonl")
NO_GAME = Fault(
    "bad-file",
    "there is no game in this file",
    help=('a game begins with tags, such as [Players "Ann, Bob"]',),
)
_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{])')


class Written(NamedTuple):
    """One game as it stands in its file, not yet parsed."""

    file: str
    number: int
    piece: Piece
    is_json: bool = False
    packing: Packing = Packing()


def has_ending(path: str, *endings: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(endings)


def find_files(
    paths: Iterable[str], endings: tuple[str, ...] = RECORD_ENDINGS, others: list[str] | None = None
) -> Iterator[str]:
    """The paths, each folder replaced by its files in sorted order; `others` gets the rest.

    A folder that has no such file or cannot be listed stays, so that reading it is a fault.
    """
    for path in paths:
        found = False
        for file in _walk(path, frozenset()) if path != STANDARD_INPUT else [path]:
            if file == path or has_ending(file, *endings) or os.path.isdir(file):
                found = True
                yield file
            elif others is not None:
                others.append(file)
        if not found:
            yield path


def _walk(path: str, above: frozenset[str]) -> Iterator[str]:
    try:
        names = sorted(os.listdir(path))
    except (OSError, ValueError):
        yield path
        return
    real = os.path.realpath(path)
    if real not in above:  # a link can lead back up
        for name in names:
            if not name.startswith("."):
                yield from _walk(os.path.join(path, name), above | {real})


def open_bytes(path: str) -> AbstractContextManager[IO[bytes]]:
    """Raises OSError or Unreadable."""
    if path == STANDARD_INPUT:
        if not sys.stdin:
            raise Unreadable("bad-file", "standard input is closed")
        return nullcontext(sys.stdin.buffer)
    if os.path.isdir(path):
        os.listdir(path)
        help = f"records end in {', '.join(RECORD_ENDINGS)}, with or without .gz"
        raise Unreadable("bad-file", "there is no record in this folder", help)
    return open(path, "rb")


def file_fault(error: Exception, line: int = 1) -> Fault:
    if isinstance(error, Unreadable):
        return Fault(error.code, error.message, line, help=error.help)
    return Fault("bad-file", why_unreadable(error), line)


def games_in_files(files: Iterable[str]) -> Iterator[Written]:
    """Every game, one at a time. A file that cannot be read gives one game with a fault."""
    for path in files:
        try:
            opened = open_bytes(path)
        except (OSError, Unreadable) as error:
            yield Written(path, 1, Piece(1, [], file_fault(error)))
            continue
        with opened as file:
            yield from games_in_stream(file, path)


def games_in_stream(file: IO[bytes], name: str) -> Iterator[Written]:
    number, line = 0, 1
    try:
        stream, head, packing = open_text(file)
        is_json = has_ending(name, ".json", ".jsonl") or bool(_LOOKS_LIKE_JSON.match(head))
        if is_json:
            from casino_ref.notation.json_splitting import split_json

            pieces = split_json(stream, one_a_line=has_ending(name, ".jsonl"))
        else:
            pieces = split_games(stream)
        for number, piece in enumerate(pieces, 1):
            line = piece.line + len(piece.lines)
            yield Written(name, number, piece, is_json, packing)
    except (*READ_ERRORS, Unreadable) as error:
        yield Written(name, number + 1, Piece(line, [], file_fault(error, line)))
    else:
        if not number:
            yield Written(name, 1, Piece(1, [], NO_GAME))


def passed_over(others: list[str]) -> str:
    """What to tell a user about the `others` of `find_files`."""
    more = f" and {len(others) - 3:,} more" if others[3:] else ""
    return f"not read, since the name's ending is not a record's: {', '.join(others[:3])}{more}"
