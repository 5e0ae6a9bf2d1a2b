"""Standard output and error, and files written whole or not at all."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from casino_ref.errors import CasinoError
from casino_ref.report.terminal import Style, clip, safe_lines

PIPE_CLOSED = "the output is incomplete: the pipe was closed"


def prepare() -> None:
    """A console that cannot print a name shows it escaped, and does not stop the run."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def style() -> Style:
    return Style.of(sys.stdout)


def note_style() -> Style:
    return Style.of(sys.stderr)


def write(text: str) -> None:
    """Text for a person, in the console's encoding."""
    with _writing():
        sys.stdout.write(text)


def write_lines(lines: Iterable[str]) -> None:
    for line in lines:
        write(line + "\n")


def write_data(text: str) -> None:
    """The contents of a file: UTF-8 and unchanged, unless a terminal is to show them."""
    with _writing():
        if sys.stdout.isatty():
            sys.stdout.write(safe_lines(text))
        else:
            sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))


def flush() -> None:
    with _writing():
        sys.stdout.flush()


def note(text: str) -> None:
    """To standard error, after all that has been written so far."""
    if text:
        flush()
        _say(text)


def error(message: str) -> None:
    _say(f"{note_style().paint('error', 'bold', 'red')}: {clip(message, 1000)}\n")


def _say(text: str) -> None:
    with suppress(OSError, AttributeError):  # with no standard error there is nobody to tell
        sys.stderr.write(text)
        sys.stderr.flush()


@contextmanager
def _writing() -> Iterator[None]:
    if not sys.stdout:
        raise CasinoError("standard output is closed")
    try:
        yield
    except OSError as failure:
        # Python flushes again as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(failure, BrokenPipeError):
            raise CasinoError(PIPE_CLOSED) from None
        raise CasinoError(f"the output is incomplete: {failure.strerror}") from None


class Abandoned(Exception):
    """Raised inside `replacing`, to leave the file as it was."""


@contextmanager
def replacing(path: str) -> Iterator[IO[bytes]]:
    """Write a file atomically, keeping its permissions and any link to it. Raises CasinoError."""
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".casino-ref-{os.urandom(6).hex()}.tmp")
    try:
        old = os.stat(target) if os.path.exists(target) else None
        if old and not os.path.isfile(target):
            raise CasinoError(f"cannot write {path}: it is not an ordinary file")
        mode = 0o600 if old else 0o666
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError, AttributeError):  # only root may give a file away
                os.chown(temporary, old.st_uid, old.st_gid)
            os.chmod(temporary, old.st_mode & 0o7777)
        os.replace(temporary, target)
    except Abandoned:
        pass
    except OSError as failure:
        raise CasinoError(f"cannot write {path}: {failure.strerror}") from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)
