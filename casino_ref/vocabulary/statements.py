"""What one line of a record says. Each class is a rule of grammar/casino.lark.

No statement is a tuple, so those of two kinds are never equal. None changes once it is fed. The
three with cards in every round are not frozen, and have their own `__init__`, which is quicker.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeAlias, final

from mypy_extensions import mypyc_attr

from casino_ref.vocabulary.cards import Card, is_unknown
from casino_ref.vocabulary.move import NO_CARD, Move, Sets, Stack, of_steps


class Tag(NamedTuple):
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class RoundLabel:
    number: int


@final
@mypyc_attr(serializable=True, acyclic=True)
@dataclass(slots=True, init=False)
class TableCards:
    cards: tuple[Card, ...]
    bracketed: tuple[Card, ...]  # those in the line's first brackets

    def __init__(self, cards: tuple[Card, ...], bracketed: tuple[Card, ...] = ()) -> None:
        self.cards, self.bracketed = cards, bracketed


@final
@mypyc_attr(serializable=True, acyclic=True)
@dataclass(slots=True, init=False)
class Deal:
    player: str
    cards: tuple[Card, ...]

    def __init__(self, player: str, cards: tuple[Card, ...]) -> None:
        self.player, self.cards = player, cards


@final
@mypyc_attr(serializable=True, acyclic=True)
@dataclass(slots=True, init=False)
class Turn:
    number: int | None
    player: str | None
    move: Move
    sets: Sequence[Sets] | None  # by step, for writing; the referee finds them
    stands: bool
    draws: Card | None

    def __init__(
        self,
        number: int | None,
        player: str | None,
        move: Move,
        sets: Sequence[Sets] | None = None,
        stands: bool = False,
        draws: Card | None = None,
    ) -> None:
        self.number, self.player, self.move = number, player, move
        self.sets, self.stands, self.draws = sets, stands, draws


@dataclass(frozen=True, slots=True)
class Score:
    points: tuple[int, ...]
    stands: bool = False


@dataclass(frozen=True, slots=True)
class Gap:
    """The rest of the round was not written down."""


@dataclass(frozen=True, slots=True)
class Misdeal:
    passes: bool = False


@dataclass(frozen=True, slots=True)
class Penalty:
    player: str
    points: int
    to: str | None = None


@dataclass(frozen=True, slots=True)
class Start:
    totals: tuple[int, ...]
    is_handicap: bool = field(default=False, compare=False)  # and so no rounds came before it


@dataclass(frozen=True, slots=True)
class Unreadable:
    """It holds the place of a line, in a record that is read on past its faults."""


@dataclass(frozen=True, slots=True)
class GameResult:
    totals: tuple[int, ...]
    time: bool = False


@dataclass(frozen=True, slots=True)
class Forfeit:
    player: str


@dataclass(frozen=True, slots=True)
class Bye:
    half: bool = False


@dataclass(frozen=True, slots=True)
class PositionLabel:
    deal: int | None = None


@dataclass(frozen=True, slots=True)
class GivenPile:
    player: str
    cards: tuple[Card, ...]  # from the bottom up


@dataclass(frozen=True, slots=True)
class StandingBuild:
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
    | GameResult
    | Forfeit
    | Bye
    | PositionLabel
    | StandingBuild
    | GivenPile
    | Gap
    | Misdeal
    | Penalty
    | Start
    | Unreadable
)


def unknowns_in(statement: Statement) -> int:
    """A move that nobody saw counts as two."""
    if isinstance(statement, Turn):
        move = statement.move
        if move.is_one_step and not statement.draws and not (move.played | move.picked) & NO_CARD:
            return 0
        if move.action == "unseen":
            return 2
    cards = cards_named(statement)
    return sum(map(is_unknown, cards)) if is_unknown("".join(cards)) else 0


def cards_named(statement: Statement) -> tuple[Card, ...]:
    """In the order in which they are written."""
    if isinstance(statement, (TableCards, Deal, StandingBuild, GivenPile)):
        return statement.cards
    if not isinstance(statement, Turn):
        return ()
    steps = () if statement.move.action == "unseen" else statement.move.steps
    cards = [card for step in steps for card in (step.card, *step.cards)]
    return tuple(filter(None, [*cards, statement.draws]))


def with_cards(statement: Turn | Deal | TableCards, cards: Sequence[Card]) -> Statement:
    """With others in place of those that `cards_named` gives."""
    if isinstance(statement, TableCards):
        return TableCards(tuple(cards))
    if isinstance(statement, Deal):
        return Deal(statement.player, tuple(cards))
    new = iter(cards)
    steps = [
        replace(step, card=step.card and next(new), cards=tuple(islice(new, len(step.cards))))
        for step in statement.move.steps
    ]
    return replace(statement, move=of_steps(steps), sets=None, draws=next(new, None))


def ends_round(line: object) -> bool:
    """Whether a round can have no more moves after it."""
    return isinstance(line, Misdeal | Score | RoundLabel | TableCards | GameResult)


def end_of_round(statements: Sequence[Statement], within: int) -> int:
    """One past the last statement of the round that the one at this index is in."""
    for at in range(within + 1, len(statements)):
        if isinstance(statements[at], Score | Misdeal):
            return at + 1
        if isinstance(statements[at], RoundLabel | TableCards | GameResult | Forfeit):
            return at
    return len(statements)


def with_stands(statement: Turn | Score) -> Turn | Score:
    return replace(statement, stands=True)


class Commented(NamedTuple):
    """A line with a comment."""

    statement: Statement | Tag | None
    comment: str


Line: TypeAlias = Statement | Tag | Commented | None


def without_comment(line: Line) -> Statement | Tag | None:
    return line.statement if isinstance(line, Commented) else line
