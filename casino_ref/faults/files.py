"""A file that cannot be read, and a game past the limits."""

from collections.abc import Sequence

from casino_ref.faults.fault import Fault, worded
from casino_ref.vocabulary.codes import Code
from casino_ref.wording import quoted

NO_GAME = worded(
    Code.BAD_FILE,
    "there is no game in this file",
    'a game begins with tags, such as [Players "Ann, Bob"]; a sheet is for `standings`',
)
INPUT_CLOSED = worded(Code.BAD_FILE, "standard input is closed")
BAD_PATH = worded(Code.BAD_FILE, "this path holds a character that no file's name can have")
OFFICE_FILE = worded(
    Code.BAD_FILE,
    "this is a zip archive or an office file, not text",
    "save a spreadsheet as CSV, and a record as plain text",
)


def binary_file(looks_wide: bool) -> Fault:
    help = "it looks like UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8"
    return worded(Code.BAD_FILE, "this is a binary file, not text", help if looks_wide else "")


def no_record_in_folder(endings: Sequence[str]) -> Fault:
    help = f"records end in {', '.join(endings)}, with or without .gz"
    return worded(Code.BAD_FILE, "there is no record in this folder", help)


def read_error(error: Exception) -> Fault:
    if isinstance(error, EOFError):
        why = "the gzip archive is truncated"
    elif isinstance(error, UnicodeError):
        why = "the UTF-16 text is truncated or damaged"
    elif isinstance(error, OSError) and error.strerror:
        why = f"cannot be read: {error.strerror[0].lower()}{error.strerror[1:]}"
    else:
        why = f"the gzip archive is damaged ({error})"
    return worded(Code.BAD_FILE, why)


def long_line(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"this line is longer than {limit:,} characters")


def long_game(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"this game is longer than {limit:,} characters")


def many_lines(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"this game has more than {limit:,} lines")


def many_empty_lines(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"more than {limit:,} empty lines")


def large_json(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"this game is larger than {limit >> 20} MB")


def much_white_space(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"more than {limit >> 20} MB of white space")


def long_list(what: str, limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"{what} has more than {limit:,} entries")


def too_long_to_write(text: str) -> Fault:
    return worded(Code.TOO_LARGE, f"{quoted(text)} is too long for a line of notation")


def grown_too_large(limit: Fault) -> Fault:
    return worded(Code.TOO_LARGE, f"written out again, it could not be read back: {limit.message}")


def given_up(fault: Fault) -> Fault:
    return fault._replace(help=("the rest of the file was not read",))
