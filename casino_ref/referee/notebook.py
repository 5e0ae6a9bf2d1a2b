"""What the referee notes down on the way through a record: warnings, and positions if wanted."""

from casino_ref.engine.scorecard import Scorecard
from casino_ref.engine.scoring import RoundScore
from casino_ref.engine.table import Table
from casino_ref.notation import statements as st
from casino_ref.notation.fault import Fault
from casino_ref.notation.record import Record
from casino_ref.referee.places import Breach, Focus
from casino_ref.referee.verdict import Step, StepKind

_MOST_SLIPS = 20  # more warnings about the numbers of one game would say nothing new


class Notebook:
    def __init__(self, record: Record, card: Scorecard, keep_steps: bool) -> None:
        self.record, self.card = record, card
        self.index = 0  # of the statement being read
        self.round: int | None = None  # that this statement belongs to
        self.warnings = list(record.warnings)
        self.steps: list[Step] | None = [] if keep_steps else None
        self.slips: dict[str, tuple[int, int]] = {}  # the last wrong number, and the right one

    def placed(self, breach: Breach, on_turn: tuple[int, int] | None) -> Fault:
        """The fault with its place. `on_turn` is the number and seat of the move that is due."""
        record, statement = self.record, self.record.statements[self.index]
        move, seat = on_turn if on_turn and isinstance(statement, st.Turn) else (None, None)
        seat = record.seats.get(getattr(statement, "player", ""), seat)
        player = None if seat is None else record.players[seat]
        return breach.at(record, self.index)._replace(round=self.round, move=move, player=player)

    def warn(
        self,
        code: str,
        message: str,
        help: str,
        focus: Focus = "all",
        on_turn: tuple[int, int] | None = None,
    ) -> None:
        self.warnings.append(self.placed(Breach(code, message, focus, help=[help]), on_turn))

    def numbered(
        self, what: str, written: int, true: int, on_turn: tuple[int, int] | None = None
    ) -> None:
        """One warning for a slip, not one for every number that follows from it."""
        if written == true:
            return
        if self.slips.get(what) != (written - 1, true - 1) and len(self.warnings) < _MOST_SLIPS:
            help = f"check that no {what} is missing or doubled; `casino-ref fmt` renumbers"
            self.warn("numbering", f"{what} {true} is numbered {written}", help, "number", on_turn)
        self.slips[what] = (written, true)

    def step(
        self,
        kind: StepKind,
        table: Table | None,
        inferred: frozenset[int] = frozenset(),
        turn: st.Turn | None = None,
        score: RoundScore | None = None,
    ) -> None:
        if self.steps is not None:
            round = len(self.card.rounds) + (score is None)
            copy, totals = table and table.copy(), self.card.totals
            self.steps.append(Step(kind, self.index, round, copy, totals, inferred, turn, score))
