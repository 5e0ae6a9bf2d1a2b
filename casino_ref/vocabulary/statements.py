"""What one line of a record says. Each class is one rule of grammar/casino.lark.

The two commonest have slots, which are quicker to make and read than a NamedTuple.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import Move, Sets, Stack


class Tag(NamedTuple):
    name: str
    value: str


class RoundLabel(NamedTuple):
    number: int


class TableCards(NamedTuple):
    cards: tuple[Card, ...]


@dataclass(slots=True)
class Deal:
    player: str
    cards: tuple[Card, ...]


@dataclass(slots=True)
class Turn:
    number: int | None
    player: str | None
    move: Move
    sets: Sets | None = None  # for writing; the referee finds them


class Score(NamedTuple):
    points: tuple[int, ...]


class Result(NamedTuple):
    totals: tuple[int, ...]
    time: bool = False


class Forfeit(NamedTuple):
    player: str


class Bye(NamedTuple):
    half: bool = False


class PositionLabel(NamedTuple):
    pass


class StandingBuild(NamedTuple):
    value: int
    player: str
    cards: tuple[Card, ...]
    sets: Stack | None = None  # for writing; the referee finds them


Statement: TypeAlias = (
    RoundLabel
    | TableCards
    | Deal
    | Turn
    | Score
    | Result
    | Forfeit
    | Bye
    | PositionLabel
    | StandingBuild
)


class Commented(NamedTuple):
    """A line with a comment."""

    statement: Statement | Tag | None
    comment: str


Line: TypeAlias = Statement | Tag | Commented | None


def without_comment(line: Line) -> Statement | Tag | None:
    return line.statement if isinstance(line, Commented) else line
