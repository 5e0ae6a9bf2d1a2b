"""What the referee makes of one game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from casino_ref.engine.scoring import Points, RoundScore
from casino_ref.engine.table import Table
from casino_ref.notation.fault import Fault
from casino_ref.notation.record import Record
from casino_ref.notation.statements import Turn

Kind: TypeAlias = Literal["legal", "reported", "unfinished", "illegal", "unreadable"]
KINDS: tuple[Kind, ...] = ("legal", "reported", "unfinished", "illegal", "unreadable")
# How a game ended, if not by its rounds alone.
Ending: TypeAlias = Literal["", "time", "forfeit", "bye", "half bye", "result only"]
StepKind: TypeAlias = Literal["deal", "move", "score"]


class Step(NamedTuple):
    """One moment of a game: a deal begins, a move is played, or a round is scored."""

    kind: StepKind
    statement: int  # its index in the record; for a deal, that of the statement after the deal
    round: int
    table: Table | None  # afterwards; None for a round that was only reported
    totals: Points
    inferred: frozenset[int] = frozenset()  # the seats whose hands nobody wrote down
    turn: Turn | None = None  # with its number, name and sets filled in
    score: RoundScore | None = None


class Verdict(NamedTuple):
    """The judgement on one game. Its first eight fields are public; see docs/api.md."""

    record: Record
    verdict: Kind
    fault: Fault | None = None
    warnings: tuple[Fault, ...] = ()
    moves: int = 0
    rounds: tuple[Points, ...] = ()
    totals: Points = ()
    winner: str | None = None

    rules: str = ""
    ending: Ending = ""
    scores: Sequence[RoundScore] = ()
    offender: int | None = None  # the side that made the illegal move
    table: Table | None = None  # the round under way where the record stops
    stopped_at: int = 0  # the index of the faulty statement, else one past the last
    steps: Sequence[Step] = ()  # only if they were asked for

    def __repr__(self) -> str:
        return f"<Verdict {self.verdict}{f' ({self.fault.code})' if self.fault else ''}>"
