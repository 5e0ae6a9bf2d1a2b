"""The moments of a game, which the referee keeps for those who show it or write it out."""

from typing import Literal, NamedTuple, TypeAlias

from casino_ref.engine.position import Position
from casino_ref.engine.scoring import Points, RoundScore
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.vocabulary.statements import Turn

MomentKind: TypeAlias = Literal["deal", "move", "score"]


class Moment(NamedTuple):
    """A deal begins, a move is played, or a round is scored."""

    kind: MomentKind
    statement: int  # its index in the game; for a deal, that of the statement after the deal
    round: int
    position: Position | None  # afterwards; None for a round that was only reported
    unwritten: UnwrittenHands
    totals: Points
    turn: Turn | None = None  # with its number, name and sets filled in
    score: RoundScore | None = None
