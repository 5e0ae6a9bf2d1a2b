"""A results sheet that cannot be read at all."""

from collections.abc import Sequence

from casino_ref.faults.fault import Fault, worded
from casino_ref.vocabulary.codes import Code
from casino_ref.wording import one_of

_NEEDS = "it needs Round, Player 1, Score 1, Player 2, Score 2"
NO_HEADER = worded(Code.BAD_FILE, "this sheet has no header row", _NEEDS)


def column_twice(row: int, name: str) -> Fault:
    return worded(Code.BAD_FILE, f"the header in row {row} has `{name}` twice")


def columns_missing(row: int, names: Sequence[str]) -> Fault:
    missing = one_of([f"`{name}`" for name in names])
    return worded(Code.BAD_FILE, f"the header in row {row} has no column {missing}", _NEEDS)


def long_line(number: int, limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"line {number} is longer than {limit:,} characters")


def long_row(number: int, limit: int) -> Fault:
    message = f"row {number} is longer than {limit:,} characters"
    return worded(Code.TOO_LARGE, message, "is a quote left open?")
