"""Bytes to text: gzip, byte-order marks, UTF-16 and Windows-1252. All decoding is here."""

import codecs
import io
import re
import zlib
from typing import IO, Any, NamedTuple, TextIO

from casino_ref.faults import files as faults
from casino_ref.faults.fault import FaultError
from casino_ref.notation.files.lines import split_lines

# What reading a stream from `open_text` can raise: a broken archive, UTF-16 cut short, a bad disk.
READ_ERRORS = (OSError, EOFError, zlib.error, UnicodeError)

_HEAD = 4096
_GZIP = b"\x1f\x8b"
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROLS = bytes(byte for byte in range(32) if byte not in b"\t\n\r\x0c\x1b")
# A byte that is not UTF-8 stays in the text as a lone surrogate until `recode` reads it.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Packing(NamedTuple):
    """How a file's text was stored."""

    zipped: bool = False
    marked: bool = False  # with a byte-order mark


class Text(NamedTuple):
    stream: TextIO  # with its line ends as they are
    head: str  # how it begins
    packing: Packing


class _Resumed(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self.head, self.rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head[: len(buffer)] or self.rest.read1(len(buffer))
        self.head = self.head[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def open_text(file: IO[bytes]) -> Text:
    """Raises FaultError if the file is not text, or one of READ_ERRORS."""
    source: Any = file
    head = source.read(_HEAD)
    zipped = head.startswith(_GZIP)
    if zipped:
        import gzip

        source = gzip.GzipFile(fileobj=io.BufferedReader(_Resumed(head, source)))
        head = source.read1(_HEAD)
    encoding, errors = _encoding(head)
    marked = head.startswith((codecs.BOM_UTF8, *_UTF_16))
    buffer = io.BufferedReader(_Resumed(head, source), 1 << 16)
    stream = io.TextIOWrapper(buffer, encoding, errors, newline="")
    return Text(stream, head.decode(encoding, "ignore"), Packing(zipped, marked))


def _encoding(head: bytes) -> tuple[str, str]:
    if head.startswith(_UTF_16) and not head.startswith(codecs.BOM_UTF32_LE):
        return "utf-16", "strict"
    if head.startswith(_OFFICE):
        raise FaultError(faults.OFFICE_FILE)
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls * 20 > len(head) and b"players" not in head.lower():
        raise FaultError(faults.binary_file(b"player" in head.replace(b"\0", b"").lower()))
    return "utf-8-sig", "surrogateescape"


def recode(text: str) -> str:
    """Text from `open_text`, with each line that was not UTF-8 read again as Windows-1252."""
    if text.isascii() or not _STRAY_BYTE.search(text):
        return text
    return "".join(
        line.encode("utf-8", "surrogateescape").decode("cp1252", "backslashreplace")
        if _STRAY_BYTE.search(line)
        else line
        for line in split_lines(text)
    )


def decode(data: bytes) -> str:
    """A small file, whole. Raises UnicodeError."""
    if data.startswith(_UTF_16):
        return data.decode("utf-16")
    return recode(data.decode("utf-8-sig", "surrogateescape"))
