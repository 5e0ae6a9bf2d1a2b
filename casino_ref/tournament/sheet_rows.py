"""A sheet's text as lines and as rows of cells, neither of which may run on without end."""

import csv
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from casino_ref.faults import sheets as faults
from casino_ref.faults.fault import FaultError
from casino_ref.notation.files.decoding import recode
from casino_ref.notation.files.lines import LONGEST_LINE

LONGEST_ROW = 1_000_000  # characters; quoted cells let one row run over many lines


def lines_of(stream: TextIO) -> Iterator[str]:
    """Raises FaultError."""
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE + 3), ""), 1):
        if len(line) > LONGEST_LINE + 2:
            raise FaultError(faults.long_line(number, LONGEST_LINE))
        yield recode(line)


def rows_of(lines: Iterator[str], delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number, counting from `first`. Raises FaultError or csv.Error."""
    number, length = first, 0

    def measured() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > LONGEST_ROW:
                raise FaultError(faults.long_row(number, LONGEST_ROW))
            yield line

    for row in csv.reader(measured(), delimiter=delimiter, skipinitialspace=True, strict=True):
        yield number, row
        number, length = number + 1, 0
