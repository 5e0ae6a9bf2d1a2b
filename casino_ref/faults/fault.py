"""A fault or a warning, with all that a report needs to explain it."""

from typing import Literal, NamedTuple, TypeAlias

from casino_ref.engine.rules import Rules
from casino_ref.errors import CasinoError
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.codes import CAN_STAND, Code


class Span(NamedTuple):
    """Characters of a line, counted from 0."""

    start: int
    end: int


class Place(NamedTuple):
    """In a file, counted from 1."""

    line: int
    column: int


# The part of a statement to point at: by its role, as some of its cards, or by its place.
Focus: TypeAlias = (
    Literal["all", "number", "player", "played", "verb", "listed", "sweep", "points"]
    | Literal["stands", "unknown", "owner", "drawn"]
    | frozenset[Card]
    | Span
)


class Cause(NamedTuple):
    """Another statement that explains a fault."""

    statement: int  # its index in the game
    focus: Focus
    label: str


class Excerpt(NamedTuple):
    """A statement as written, and the part of it to point at."""

    line: int | None  # None in a JSON record, whose statements are shown in notation
    text: str
    start: int
    end: int
    label: str = ""


class OtherRules(NamedTuple):
    """Rules under which there would be no fault, each by its name."""

    switches: tuple[tuple[str, Rules], ...] = ()  # each alone is enough: "sweep=1"
    presets: tuple[tuple[str, Rules], ...] = ()  # the nearest first


class Fault(NamedTuple):
    """A fault or a warning. Lines, columns, rounds and moves count from 1.

    This package gives the words. The referee adds the statement, round, move and player, and
    whoever has the record's text adds the line, column and excerpts.
    """

    code: Code
    message: str
    line: int = 1
    column: int = 1
    round: int | None = None
    move: int | None = None
    player: str | None = None
    help: tuple[str, ...] = ()

    statement: int | None = None
    focus: Focus = "all"
    step: int | None = None  # of a turn of several, the one that the focus is in
    never_stands: bool = False  # though other faults with its code can
    causes: tuple[Cause, ...] = ()
    facts: tuple[str, ...] = ()  # the position: the table, the hand
    cards: tuple[Card, ...] = ()  # the offending cards
    name: str | None = None  # the offending name or JSON key, as it was written
    excerpt: Excerpt | None = None
    cause_excerpts: tuple[Excerpt, ...] = ()
    at: Place | None = None  # of the faulty value in a JSON record, whose `line` is the game's
    other_rules: OtherRules | None = None  # that its help names, until later rounds are asked
    stood_for: str = ""  # if it warns that a fault stands, that fault's own message

    @property
    def can_stand(self) -> bool:
        """Whether `stands` after its statement would let play go on."""
        return self.code in CAN_STAND and not self.never_stands

    def on_line(self, line: int, text: str) -> "Fault":
        """Placed in a line of text: at its span if it has one, or else at all of it."""
        text = text.rstrip("\r\n")
        whole = len(text) - len(text.lstrip()), len(text.rstrip())
        start, end = self.focus if isinstance(self.focus, Span) else whole
        return self._replace(line=line, column=start + 1, excerpt=Excerpt(line, text, start, end))


def worded(code: Code, message: str, *help: str, focus: Focus = "all") -> Fault:
    """A fault with no place yet. Empty help is left out."""
    return Fault(code, message, help=tuple(filter(None, help)), focus=focus)


class FaultError(CasinoError):
    """Carries a fault up to the code that knows where it is."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
        self.code = fault.code

    def __str__(self) -> str:
        return "; ".join((self.fault.message, *self.fault.help))


class BadTag(FaultError):
    """A fault with the name of the tag to blame, which each reader places in its own way."""

    def __init__(self, fault: Fault, tag: str) -> None:
        super().__init__(fault)
        self.tag = tag
