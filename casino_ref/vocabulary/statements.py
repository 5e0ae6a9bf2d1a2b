"""What one line of a record says. Each class is a rule of grammar/casino.lark.

The two commonest have slots, which are quicker to make and read than a NamedTuple.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from casino_ref.vocabulary.cards import Card, is_unknown
from casino_ref.vocabulary.move import NO_CARD, Move, Sets, Stack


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
    stands: bool = False


class Score(NamedTuple):
    points: tuple[int, ...]
    stands: bool = False


class Gap(NamedTuple):
    """The rest of the round was not written down."""


class Misdeal(NamedTuple):
    passes: bool = False


class Penalty(NamedTuple):
    player: str
    points: int
    to: str | None = None


class Start(NamedTuple):
    totals: tuple[int, ...]


class Unreadable(NamedTuple):
    """It holds the place of a line, in a record that is read on past its faults."""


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
    | Gap
    | Misdeal
    | Penalty
    | Start
    | Unreadable
)


def unknowns_in(statement: Statement) -> int:
    """A move that nobody saw counts as two."""
    if isinstance(statement, Turn):
        if not (statement.move.played | statement.move.picked) & NO_CARD:
            return 0
        if statement.move.action == "unseen":
            return 2
    cards = cards_named(statement)
    return sum(map(is_unknown, cards)) if is_unknown("".join(cards)) else 0


def cards_named(statement: Statement) -> tuple[Card, ...]:
    """In a move, the played card comes first."""
    if isinstance(statement, Turn):
        move = statement.move
        return () if move.action == "unseen" else (move.card, *move.cards)
    return statement.cards if isinstance(statement, TableCards | Deal | StandingBuild) else ()


def with_cards(statement: Turn | Deal | TableCards, cards: tuple[Card, ...]) -> Statement:
    """With others in place of those that `cards_named` gives."""
    if isinstance(statement, Turn):
        old = statement.move
        move = Move(cards[0], old.action, cards[1:], old.value, old.sweep)
        return replace(statement, move=move, sets=None)
    return Deal(statement.player, cards) if isinstance(statement, Deal) else TableCards(cards)


def end_of_round(statements: Sequence[Statement], within: int) -> int:
    """One past the last statement of the round that the one at this index is in."""
    for at in range(within + 1, len(statements)):
        if isinstance(statements[at], Score | Misdeal):
            return at + 1
        if isinstance(statements[at], RoundLabel | TableCards | Result | Forfeit):
            return at
    return len(statements)


def marked_to_stand(statement: Turn | Score) -> Turn | Score:
    if isinstance(statement, Score):
        return statement._replace(stands=True)
    return replace(statement, stands=True)


class Commented(NamedTuple):
    """A line with a comment."""

    statement: Statement | Tag | None
    comment: str


Line: TypeAlias = Statement | Tag | Commented | None


def without_comment(line: Line) -> Statement | Tag | None:
    return line.statement if isinstance(line, Commented) else line
