"""A fault or a warning, with all that a report needs to explain it."""

from typing import NamedTuple

from casino_ref.errors import CasinoError

UNREADABLE = ("syntax", "bad-header", "unknown-player", "ambiguous", "too-large", "bad-file")


class Excerpt(NamedTuple):
    """A statement as written, and the part of it to point at."""

    line: int | None  # None in a JSON record, whose statements are shown in notation
    text: str
    start: int
    end: int
    label: str = ""


class Fault(NamedTuple):
    """A fault or a warning. Lines, columns, rounds and moves count from 1."""

    code: str
    message: str
    line: int = 1
    column: int = 1
    round: int | None = None
    move: int | None = None
    player: str | None = None
    help: tuple[str, ...] = ()
    excerpt: Excerpt | None = None
    causes: tuple[Excerpt, ...] = ()  # other statements that explain it
    facts: tuple[str, ...] = ()  # the position: the table, the hand
    cards: tuple[str, ...] = ()  # the offending cards


class Unreadable(CasinoError):
    """Raised by a part of a reader that does not know which line it is on."""

    def __init__(
        self, code: str, message: str, help: str = "", span: tuple[int, int] | None = None
    ) -> None:
        self.code = code
        self.message = message
        self.help = (help,) if help else ()
        self.span = span

    def __str__(self) -> str:
        return "; ".join((self.message, *self.help))

    def on_line(self, line: int, text: str) -> Fault:
        text = text.rstrip("\r\n")
        start, end = self.span or (len(text) - len(text.lstrip()), len(text.rstrip()))
        excerpt = Excerpt(line, text, start, end)
        return Fault(self.code, self.message, line, start + 1, help=self.help, excerpt=excerpt)


def quoted(text: object) -> str:
    """A user's text inside a message, cut to a length that leaves the message readable."""
    text = str(text)
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def one_of(words: list[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
