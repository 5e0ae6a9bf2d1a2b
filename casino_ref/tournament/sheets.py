"""Results sheets, as spreadsheets save them. No row is dropped: it is read, or refused."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import TextIO

from casino_ref.faults import sheets as faults
from casino_ref.faults.fault import FaultError
from casino_ref.notation.names import is_printable, single_spaced
from casino_ref.tournament.results import How, Result, on_top, round_label
from casino_ref.tournament.sheet_rows import lines_of, rows_of
from casino_ref.wording import quoted

SHEET_ENDINGS = (".csv", ".tsv")
_MOST_TITLE_LINES = 200
_MOST_PROBLEMS = 100
_MOST_EMPTY_ROWS = 1 << 20  # in a row; a spreadsheet has no more rows than this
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
    lines = lines_of(stream)
    title: list[str] = []
    for line in islice(lines, _MOST_TITLE_LINES):
        if found := _header(line):
            break
        title.append(line)
    else:
        raise FaultError(faults.NO_HEADER)
    sheet = _Sheet(file, *found, len(title) + 1)
    sheet.check_title(title)
    yield from sheet.results(lines)
    problems += sheet.problems


class _Sheet:
    def __init__(self, file: str, delimiter: str, header: list[str], row: int) -> None:
        self.file, self.delimiter, self.header_row = file, delimiter, row
        self.columns = _columns([_column(cell) for cell in header], row)
        self.headed = {at for at, cell in enumerate(header) if cell.strip()}
        self.problems: list[str] = []

    def check_title(self, title: list[str]) -> None:
        for number, line in enumerate(title, 1):
            with suppress(_BadCell):
                if _result("", self._cells(_row(line, self.delimiter))).how != "to play":
                    problem = (
                        f"this is a result, but the header is below it, in row {self.header_row}"
                    )
                    self._refuse(number, self.columns["Player 1"], "Player 1", problem)

    def results(self, lines: Iterator[str]) -> Iterator[Result]:
        roundless: list[int] = []
        has_rounds = False
        number = last = self.header_row
        try:
            for number, row in rows_of(lines, self.delimiter, self.header_row + 1):
                if len(self.problems) >= _MOST_PROBLEMS or number - last > _MOST_EMPTY_ROWS:
                    why = "bad rows" if self.problems else "empty rows"
                    self.problems.append(f"{self.file}:{number}: too many {why} to read on")
                    return
                if any(row) and (result := self._read(number, row)):
                    last, has_rounds = number, has_rounds or bool(result.round)
                    roundless += [] if result.round else [number]
                    yield result
        except csv.Error as error:
            help = "is a quote left open? The rows after it were not read"
            problem = f"row {number + 1} is not CSV ({error}); {help}"
            self.problems.append(f"{self.file}:{number + 1}: {problem}")
        for number in roundless[:_MOST_PROBLEMS] if has_rounds else ():
            missing = "the round is missing; every row needs its own"
            self._refuse(number, self.columns["Round"], "Round", missing)

    def _read(self, number: int, row: list[str]) -> Result | None:
        for at in range(len(row) - 1) if len(row) > len(self.headed) else ():
            # A note may stand in a column with no heading, but a name and a score may not.
            stray = self.headed.isdisjoint((at, at + 1)) and any(map(str.isalpha, row[at]))
            if stray and _SCORE.fullmatch(row[at + 1].strip()):
                problem = "this looks like a name and a score; give the columns their headings"
                self._refuse(number, at, "no heading", problem)
                return None
        cells = self._cells(row)
        if not any(cells[name] for name in cells if name.startswith(("Player", "Score"))):
            if not cells["Round"] or round_label(cells["Round"]).isdigit():
                return None  # nothing, or only a round's number
        elif all(_column(cells[name]) == name for name in cells):
            return None  # the header again
        try:
            return _result(f"{self.file}:{number}", cells)
        except _BadCell as bad:
            self._refuse(number, self.columns[bad.args[0]], *bad.args)
            return None

    def _cells(self, row: list[str]) -> dict[str, str]:
        return {
            name: _cleaned(row[at]) if at < len(row) else "" for name, at in self.columns.items()
        }

    def _refuse(self, row: int, column: int, name: str, problem: str) -> None:
        letters, at = "", column + 1
        while at:
            at, letter = divmod(at - 1, 26)
            letters = chr(ord("A") + letter) + letters
        self.problems.append(f"{self.file}:{row}: row {row}, column {letters} ({name}): {problem}")


@lru_cache(maxsize=1 << 14)
def _cleaned(cell: str) -> str:
    return single_spaced(cell) if is_printable(cell) else cell.strip()


@lru_cache(maxsize=1 << 14)
def _squeezed(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def _column(cell: str) -> str | None:
    return _COLUMNS.get(_squeezed(cell))


def _row(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True))


def _header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the headings, if this line is the header."""
    for delimiter in ",;\t|":
        row = _row(line, delimiter) if line.count(delimiter) >= 2 else []
        if any(_column(cell) in ("Player 1", "Player 2") for cell in row):
            return delimiter, row
    return None


def _columns(header: list[str | None], row: int) -> dict[str, int]:
    columns = {name: at for at, name in enumerate(header) if name}
    for name in columns:
        if header.count(name) > 1:
            raise FaultError(faults.column_twice(row, name))
    seats = _SEATS[:2] + [seat for seat in _SEATS[2:] if seat[0] in columns or seat[1] in columns]
    missing = [name for name in chain(["Round"], *seats) if name not in columns]
    if missing:
        raise FaultError(faults.columns_missing(row, missing))
    return columns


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
