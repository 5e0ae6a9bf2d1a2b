"""From paths to the text of each game: files, folders, standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from casino_ref.faults import files as faults
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.notation.files.decoding import READ_ERRORS, Packing, Text, open_text
from casino_ref.notation.files.lines import count_lines
from casino_ref.notation.files.pieces import Piece
from casino_ref.notation.text.splitting import split_games

STANDARD_INPUT = "-"
FILE_ERRORS = (*READ_ERRORS, FaultError)
RECORD_ENDINGS = (".casino", ".json", ".jsonl")
_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{])')


class GameText(NamedTuple):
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


@contextmanager
def opened(path: str) -> Iterator[Text]:
    """Raises one of FILE_ERRORS."""
    if path == STANDARD_INPUT:
        if not sys.stdin:
            raise FaultError(faults.INPUT_CLOSED)
        yield open_text(sys.stdin.buffer)
    elif os.path.isdir(path):
        os.listdir(path)  # to say why, if it cannot be listed
        raise FaultError(faults.no_record_in_folder(RECORD_ENDINGS))
    else:
        with open(path, "rb") as file:
            yield open_text(file)


def file_fault(error: Exception, line: int = 1) -> Fault:
    fault = error.fault if isinstance(error, FaultError) else faults.read_error(error)
    return fault._replace(line=line)


def unopened(path: str, error: Exception) -> GameText:
    return GameText(path, 1, Piece(1, "", file_fault(error)))


def games_in_files(files: Iterable[str]) -> Iterator[GameText]:
    """Every game, one at a time. A file that cannot be read gives one game with a fault."""
    for path in files:
        try:
            with opened(path) as text:
                yield from games_in_text(text, path)
        except FILE_ERRORS as error:
            yield unopened(path, error)


def games_in_text(text: Text, name: str) -> Iterator[GameText]:
    number, piece = 0, Piece(1, "")
    is_json = has_ending(name, ".json", ".jsonl") or bool(_LOOKS_LIKE_JSON.match(text.head))
    try:
        if is_json:
            from casino_ref.notation.json.splitting import split_json

            pieces = split_json(text.stream, one_a_line=has_ending(name, ".jsonl"))
        else:
            pieces = split_games(text.stream)
        for number, piece in enumerate(pieces, 1):
            yield GameText(name, number, piece, is_json, text.packing)
    except FILE_ERRORS as error:
        line = piece.line + count_lines(piece.text)
        yield GameText(name, number + 1, Piece(line, "", file_fault(error, line)))
    else:
        if not number:
            yield GameText(name, 1, Piece(1, "", faults.NO_GAME))


def passed_over(others: list[str]) -> str:
    """What to tell a user about the `others` of `find_files`."""
    more = f" and {len(others) - 3:,} more" if others[3:] else ""
    return f"not read, since the name's ending is not a known one: {', '.join(others[:3])}{more}"
