"""Results sheets, as spreadsheets save them. No row is dropped: it is read, or refused."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from typing import TextIO

from casino_ref.notation.decoding import repair
from casino_ref.notation.fault import Unreadable, one_of, quoted
from casino_ref.notation.lines import LONGEST_LINE
from casino_ref.notation.names import is_printable, single_spaced
from casino_ref.tournament.results import How, Result, on_top, round_label

SHEET_ENDINGS = (".csv", ".tsv")
_HEADER = "Round, Player 1, Score 1, Player 2, Score 2"
_MOST_TITLE_LINES = 200
_SEATS = [(f"Player {seat}", f"Score {seat}") for seat in (1, 2, 3, 4)]
_COLUMNS = {
    name.replace(" ", "").lower(): name
    for name in ("Round", "Event", "Id", "Date", *chain(*_SEATS))
} | {"eventround": "Round"}
_COLUMNS |= {f"{word}{seat}": f"Player {seat}" for word in ("team", "side") for seat in "1234"}
_SCORE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2})?")
_FORFEIT = ("forfeit", "forfeits", "forfeited")
_BYES: dict[str, How] = {"bye": "bye", "fullbye": "bye"}
_BYES |= dict.fromkeys(("halfbye", "byehalf", "halfpointbye"), "half bye")


class _BadCell(Exception):
    """Its arguments are the column's name and what is wrong."""


def looks_like_sheet(head: str) -> bool:
    return any(_header(line) for line in head.splitlines()[:_MOST_TITLE_LINES])


def read_sheet(stream: TextIO, file: str, problems: list[str]) -> Iterator[Result]:
    """A row that cannot be read goes to `problems`. Raises one of FILE_ERRORS."""
    lines = _lines(stream)
    for start, line in enumerate(islice(lines, _MOST_TITLE_LINES), 1):  # noqa: B007
        if found := _header(line):
            break
    else:
        raise Unreadable("bad-file", "this sheet has no header row", f"it needs {_HEADER}")
    delimiter, header = found
    columns = _columns(header, start)
    roundless: list[int] = []
    has_rounds = False
    number = start
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, start + 1):
            cells = {name: _tidy(row[at]) if at < len(row) else "" for name, at in columns.items()}
            if not any(cells.values()) or all(_column(cells[name]) == name for name in cells):
                continue  # an empty row, or the header again
            try:
                result = _result(f"{file}:{number}", cells)
            except _BadCell as bad:
                problems.append(_about_cell(file, number, columns, *bad.args))
                continue
            has_rounds = has_rounds or bool(result.round)
            roundless += [] if result.round else [number]
            yield result
    except csv.Error as error:
        help = "is a quote left open? The rows after it were not read"
        problems.append(f"{file}:{number + 1}: row {number + 1} is not CSV ({error}); {help}")
    if has_rounds:
        missing = "the round is missing; every row needs its own"
        problems += [_about_cell(file, row, columns, "Round", missing) for row in roundless]


def _lines(stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE + 3), ""), 1):
        if len(line) > LONGEST_LINE + 2:
            message = f"line {number} is longer than {LONGEST_LINE:,} characters"
            raise Unreadable("too-large", message)
        yield repair(line)


@lru_cache(maxsize=1 << 14)
def _tidy(cell: str) -> str:
    return single_spaced(cell) if is_printable(cell) else cell.strip()


@lru_cache(maxsize=1 << 14)
def _squeezed(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def _column(cell: str) -> str | None:
    return _COLUMNS.get(_squeezed(cell))


def _header(line: str) -> tuple[str, list[str | None]] | None:
    """The delimiter and the known columns, if this line is the header."""
    for delimiter in ",;\t|":
        if line.count(delimiter) >= 2:
            row = next(
                csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True)
            )
            names = [_column(cell) for cell in row]
            if "Player 1" in names or "Player 2" in names:
                return delimiter, names
    return None


def _columns(header: list[str | None], row: int) -> dict[str, int]:
    columns = {name: at for at, name in enumerate(header) if name}
    for name in columns:
        if header.count(name) > 1:
            raise Unreadable("bad-file", f"the header in row {row} has `{name}` twice")
    seats = _SEATS[:2] + [seat for seat in _SEATS[2:] if seat[0] in columns or seat[1] in columns]
    missing = [f"`{name}`" for name in chain(["Round"], *seats) if name not in columns]
    if missing:
        message = f"the header in row {row} has no column {one_of(missing)}"
        raise Unreadable("bad-file", message, f"it needs {_HEADER}")
    return columns


def _about_cell(file: str, row: int, columns: dict[str, int], name: str, problem: str) -> str:
    letters, at = "", columns[name] + 1
    while at:
        at, letter = divmod(at - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{file}:{row}: row {row}, column {letters} ({name}): {problem}"


def _result(place: str, cells: dict[str, str]) -> Result:
    """Raises _BadCell."""
    seats = _SEATS[:2] + [seat for seat in _SEATS[2:] if cells.get(seat[0]) or cells.get(seat[1])]
    names = tuple([_name(cells[player], player) for player, _ in seats])
    scores = [_score(cells[score], score) for _, score in seats]
    result = Result(
        place,
        cells.get("Event", ""),
        round_label(cells["Round"]),
        names,
        "played",
        id=cells.get("Id", ""),
        date=cells.get("Date", ""),
    )
    byes = [at for at, name in enumerate(names) if _squeezed(name) in _BYES]
    if byes:
        if len(names) > 2 or len(byes) > 1 or "forfeit" in scores:
            raise _BadCell(seats[byes[-1]][0], "a bye is one side, with `bye` as its opponent")
        return result._replace(sides=(names[1 - byes[0]],), how=_BYES[_squeezed(names[byes[0]])])
    if "forfeit" in scores:
        if len(names) > 2:
            raise _BadCell(seats[scores.index("forfeit")][1], "a forfeit needs a two-sided game")
        winners = tuple(at for at, score in enumerate(scores) if score != "forfeit")
        return result._replace(how="forfeit", winners=winners)
    totals = tuple([score for score in scores if isinstance(score, int)])
    if not totals:
        return result._replace(how="to play")
    if len(totals) < len(scores):
        problem = "the score is missing; leave all of them empty for a game still to play"
        raise _BadCell(seats[scores.index("")][1], problem)
    return result._replace(totals=totals, winners=on_top(totals))


def _name(cell: str, column: str) -> str:
    if not cell:
        raise _BadCell(column, "the name is missing; for no opponent, write `bye` or `half bye`")
    if not cell.isprintable() and not is_printable(cell):
        raise _BadCell(column, f"a name must be printable text on one line, not {quoted(cell)}")
    return cell


@lru_cache(maxsize=1024)
def _score(cell: str, column: str) -> int | str:
    """A number, "forfeit", or "" for none."""
    if number := _SCORE.fullmatch(cell):
        return int(number[1])
    if cell and cell.lower() not in _FORFEIT:
        raise _BadCell(column, f"found {quoted(cell)}, expected a whole number or `forfeit`")
    return "forfeit" if cell else ""
