"""All that the referee knows of a game so far. `deals`, `turns` and `rounds` add to it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Final, Literal, NamedTuple, TypeAlias

from casino_ref.engine.owning import Debt
from casino_ref.engine.position import Position
from casino_ref.engine.state import GameState
from casino_ref.faults import warnings
from casino_ref.faults.evidence import Evidence
from casino_ref.faults.fault import Fault
from casino_ref.notation.header import Seating
from casino_ref.referee.moments import Moment, MomentKind
from casino_ref.referee.unwritten_hands import ALL_WRITTEN, UnwrittenHands
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code

NEVER: Final = -1
# How a game ended, if not by its rounds alone.
Ending: TypeAlias = Literal["", "time", "forfeit", "bye", "half bye", "result only"]


class OpenDebt(NamedTuple):
    """A build allowed on credit, which no card seen so far pays for."""

    debt: Debt
    warning: Fault  # to give, at the move that ran it up, if the game stops first


@dataclass(slots=True)
class Progress:
    """How far the record has got, beyond what the cards and the score show.

    No value here is ever changed in place, so noting the fields is enough to come back to them.
    """

    first_move_leads: bool  # nothing has said who leads
    is_position: bool = False
    round: int | None = None  # that a fault would now be in
    round_start: int = 0  # a statement's index, as are the other places here
    deal_start: int = 0  # its first move
    deal_ends: int = 0  # after so many moves; a position's one deal does NEVER
    # The seats (None: the table) given so far, and where.
    dealt: tuple[tuple[int | None, int], ...] = ()
    unwritten: UnwrittenHands = ALL_WRITTEN
    debts: tuple[OpenDebt, ...] = ()
    disproved: int | None = None  # the last build that later plays proved false
    gap: bool = False  # the rest of the round under way was not written down
    cut_at_gap: bool = False  # the game ended in such a round
    stood: bool = False  # some fault has been let stand
    unclaimed: bool = False  # the last round was played, and has had no `score` yet
    open_carry: Fault | None = None  # the warning to give unless that `score` settles a carry
    ending: Ending = ""
    ended_at: int = 0
    closed: bool = False  # by a `result`
    misnumbered: tuple[tuple[str, int, int], ...] = ()  # the last wrong move and round numbers


fields_of: Final = attrgetter(*(field.name for field in fields(Progress)))


class Proceedings:
    def __init__(self, seating: Seating, state: GameState, progress: Progress) -> None:
        self.seating, self.players = seating, seating.players
        self.state, self.progress = state, progress
        self.statements: list[st.Statement] = []  # as fed, the one being judged last
        self.foreseen: Sequence[st.Statement] = ()  # the whole game, if it is already written
        self.void = False  # a misdeal follows the last statement that is foreseen
        self.allowed: frozenset[Code] = frozenset()  # faults that stand without a mark
        self.explains = True
        self.moments: list[Moment] | None = None
        self.found: list[Fault] = []  # about the statement being judged
        self._seats = {name: seat for seat, name in enumerate(seating.players)}

    def copy(self) -> "Proceedings":
        other = Proceedings(self.seating, self.state.copy(), Progress(*fields_of(self.progress)))
        other.statements, other.foreseen, other.void = self.statements[:], self.foreseen, self.void
        other.allowed, other.explains = self.allowed, self.explains
        other.moments = None if self.moments is None else self.moments[:]
        return other

    @property
    def index(self) -> int:
        """Of the statement being judged."""
        return len(self.statements) - 1

    @property
    def under_way(self) -> Position | None:
        return None if self.state.scorecard.over else self.state.position

    @property
    def awaits_score(self) -> bool:
        """The last round has been counted, and nothing has come since that closes it."""
        progress = self.progress
        return progress.unclaimed and not progress.closed and not progress.ending

    @property
    def known(self) -> Sequence[st.Statement]:
        """The statements so far, and those to come if they are foreseen."""
        return self.foreseen if len(self.foreseen) > len(self.statements) else self.statements

    def seat_of(self, name: str) -> int:
        """However it is spelled. Raises FaultError."""
        seat = self._seats.get(name)
        return self.seating.seat(name) if seat is None else seat

    def will_be_void(self) -> bool:
        known = self.known
        end = st.end_of_round(known, self.index)
        return isinstance(known[end - 1], st.Misdeal) or (self.void and end == len(known))

    def evidence(self, position: Position) -> Evidence:
        start = self.progress.round_start
        return Evidence(self.known, start, self.index, self.players, self.seat_of, position.leader)

    def placed(self, fault: Fault) -> Fault:
        """At the statement being judged. A move must not have been carried out yet."""
        statement, position = self.statements[-1], self.under_way
        move = seat = None
        if position and isinstance(statement, st.Turn):
            move, seat = position.moves + 1, position.turn
        if name := getattr(statement, "player", None):
            seat = self.seating.find(name)
        player = None if seat is None else self.players[seat]
        round = self.progress.round
        return fault._replace(statement=self.index, round=round, move=move, player=player)

    def warn(self, warning: Fault) -> None:
        self.found.append(self.placed(warning))

    def let_stand(self, fault: Fault) -> None:
        self.warn(warnings.stood(fault))
        self.progress.stood = True

    def check_number(self, what: str, written: int, true: int) -> None:
        """One warning for a wrong number, not one for every number that follows from it."""
        if written != true:
            earlier = self.progress.misnumbered
            if (what, written - 1, true - 1) not in earlier:
                self.warn(warnings.misnumbered(what, written, true))
            others = [each for each in earlier if each[0] != what]
            self.progress.misnumbered = (*others, (what, written, true))

    def keep_moment(self, kind: MomentKind, statement: int, turn: st.Turn | None = None) -> None:
        if self.moments is not None:
            scorecard, unwritten = self.state.scorecard, self.progress.unwritten
            entry, position = None, self.state.position
            counted = kind == "score" or (kind in ("ruling", "void") and self.awaits_score)
            if counted and (last := scorecard.entry):
                entry = last if kind == "score" else None
                position = last.score.position or last.score.written
                scorecard = scorecard if entry else last.before
            round = entry.number if entry else scorecard.rounds + 1
            self.moments.append(
                Moment(kind, statement, round, position, unwritten, scorecard.totals, turn, entry)
            )
