"""All that the referee knows of a game. `deals`, `turns` and `rounds` add to it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from casino_ref.engine.owning import Debt
from casino_ref.engine.position import Position
from casino_ref.engine.scorecard import Entry
from casino_ref.engine.scoring import Points
from casino_ref.engine.state import GameState
from casino_ref.faults import warnings
from casino_ref.faults.evidence import Evidence
from casino_ref.faults.fault import Fault
from casino_ref.notation.header import Seating
from casino_ref.referee.unwritten_hands import ALL_WRITTEN, UnwrittenHands
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.statements import Turn

MomentKind: TypeAlias = Literal["deal", "move", "score", "gap", "ruling", "void"]
NEVER: Final = -1
# How a game ended, if not by its rounds alone.
Ending: TypeAlias = Literal["", "time", "forfeit", "bye", "half bye", "result only"]


class Moment(NamedTuple):
    """A deal begins, a move is played, a round is scored or voided, or something else is noted."""

    kind: MomentKind
    statement: int  # its index in the game; for a deal, that of the statement after the deal
    round: int
    position: Position | None  # afterwards; None for a round that was only reported
    unwritten: UnwrittenHands
    totals: Points
    turn: Turn | None = None  # with its number, name and sets filled in
    entry: Entry | None = None  # of the round scored
    void: bool = False  # it is in a round that a misdeal voids


def still_valid(kept: Sequence[Moment]) -> list[Moment]:
    """Drop the scores that were later counted again or voided, and flag the void rounds."""
    moments: list[Moment] = []
    start = 0  # of the round
    for moment in kept:
        if moment.kind == "deal" and moment.position and not moment.position.moves:
            start = len(moments)
        elif moment.kind in ("score", "void"):
            own = moments[start:]
            moments[start:] = [it for it in own if it.kind != "score" or it.round != moment.round]
        moments.append(moment)
        if moment.kind == "void":
            moments[start:] = [each._replace(void=True) for each in moments[start:]]
        elif moment.kind == "score" and not (moment.entry and moment.entry.score.position):
            start = max(start, len(moments) - 1)
    return moments


class OpenDebt(NamedTuple):
    """A build allowed on credit, which no card seen so far pays for."""

    debt: Debt
    warning: Fault  # it is given, at the move that built, if the game stops with the debt open


@dataclass(slots=True)
class GameSoFar:
    """A place in the record, such as `round_start`, is the index of a statement."""

    seating: Seating
    players: tuple[str, ...]  # those of the seating
    seats: dict[str, int]  # by their names
    state: GameState  # the cards and the score
    statements: list[st.Statement]  # those fed, ending with the one that is being judged
    found: list[Fault]  # in the statement that is being judged
    moments: list[Moment] | None  # None if they are not kept
    foreseen: Sequence[st.Statement]  # the whole game, if it is already written
    allowed: frozenset[Code]  # these faults stand even without the word `stands`
    explains: bool
    void: bool = False  # a misdeal follows the last statement that is foreseen
    keeps_positions: bool = False  # the state's past is to have the one after each move

    # An undo restores every field from here on, so none of their values is changed in place.
    first_move_leads: bool = False  # nothing has said who leads, so the next move's name will
    is_position: bool = False
    round: int | None = None  # the number of the round that a fault would be in
    round_start: int = 0
    deal_start: int = 0  # the place of the deal's first move
    deal_ends: int = 0  # after so many moves of the round; NEVER in a position
    dealt: tuple[tuple[int | None, int], ...] = ()  # each seat (None: the table), and its place
    unwritten: UnwrittenHands = ALL_WRITTEN
    debts: tuple[OpenDebt, ...] = ()
    disproved: int | None = None  # the place of the last build that later plays proved false
    gap: bool = False  # the rest of the round under way was not written down
    cut_at_gap: bool = False  # the game ended in such a round
    stood: bool = False  # some fault has been let stand
    unclaimed: bool = False  # the last round was played, and has had no `score` yet
    open_carry: bool = False  # only that `score`, or the `result`, can show what was carried
    order_forgotten: bool = False  # only the last round's points are to decide
    ending: Ending = ""
    ended_at: int = 0  # the place at which the last round, or the game, ended
    closed: bool = False  # a `result` has been given
    # For moves and for rounds, the last wrong number and the right one.
    misnumbered: tuple[tuple[str, int, int], ...] = ()
    ahead_by: tuple[int, int] = (0, 0)  # the least and most that a round's number may be too high
    odd_round: Fault | None = None  # the first `round` line that may mean a lost or doubled round
    odd_move: Fault | None = None  # the round's first number that may mean a lost move

    def copy(self) -> "GameSoFar":
        other = GameSoFar(*_all_values(self))
        other.state, other.statements, other.found = self.state.copy(), self.statements[:], []
        other.moments = None if self.moments is None else self.moments[:]
        return other

    @property
    def index(self) -> int:
        """The place of the statement that is being judged."""
        return len(self.statements) - 1

    @property
    def under_way(self) -> Position | None:
        return None if self.state.scorecard.over else self.state.position

    @property
    def awaits_score(self) -> bool:
        """The last round has been counted, and nothing has come since that closes it."""
        return self.unclaimed and not self.closed and not self.ending

    @property
    def lead_is_lost(self) -> bool:
        """The last to capture leads, and the record does not show who that was."""
        state = self.state
        by_capture = state.setup.rules.next_lead == "last-capture"
        return self.first_move_leads and by_capture and state.scorecard.rounds > 0

    @property
    def known(self) -> Sequence[st.Statement]:
        """The statements so far, and those to come if they are foreseen."""
        return self.foreseen if len(self.foreseen) > len(self.statements) else self.statements

    def seat_of(self, name: str) -> int:
        """The name may be spelled in any way that the notation allows. Raises FaultError."""
        seat = self.seats.get(name)
        return self.seating.seat(name) if seat is None else seat

    def will_be_void(self) -> bool:
        """Whether the round under way is known to end in a misdeal."""
        known = self.known
        end = st.end_of_round(known, self.index)
        return isinstance(known[end - 1], st.Misdeal) or (self.void and end == len(known))

    def evidence(self, position: Position) -> Evidence:
        start, players = self.round_start, self.players
        return Evidence(self.known, start, self.index, players, self.seat_of, position.leader)

    def placed(self, fault: Fault) -> Fault:
        """The fault at the statement being judged. A move must not have been carried out yet."""
        statement, position = self.statements[-1], self.under_way
        move = seat = None
        if position and isinstance(statement, st.Turn):
            move, seat = position.moves + 1, position.turn
        if name := getattr(statement, "player", None):
            seat = self.seating.find(name)
        player = None if seat is None else self.players[seat]
        return fault._replace(statement=self.index, round=self.round, move=move, player=player)

    def warn(self, warning: Fault) -> None:
        self.found.append(self.placed(warning))

    def let_stand(self, fault: Fault) -> None:
        self.warn(warnings.stood(fault))
        self.stood = True

    def check_number(self, what: str, written: int, true: int) -> None:
        """Warn of a wrong number, but not again of the numbers that only count on from it."""
        if written != true:
            earlier = self.misnumbered
            if (what, written - 1, true - 1) not in earlier:
                self.warn(warnings.misnumbered(what, written, true))
            others = [each for each in earlier if each[0] != what]
            self.misnumbered = (*others, (what, written, true))

    def keep_moment(self, kind: MomentKind, statement: int, turn: st.Turn | None = None) -> None:
        if self.moments is not None:
            scorecard, unwritten = self.state.scorecard, self.unwritten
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


_FIELDS: Final = [field.name for field in fields(GameSoFar)]
_all_values: Final = attrgetter(*_FIELDS)
UNDONE: Final = _FIELDS[_FIELDS.index("first_move_leads") :]
# What to go back to: so many statements, changes of the state and moments, and then `UNDONE`.
UndoPoint: TypeAlias = tuple[Any, ...]


def undo_point(game: GameSoFar) -> UndoPoint:
    """The fields are spelled out, since `attrgetter` is much slower."""
    return (
        len(game.statements),
        len(game.state.past),
        len(game.moments) if game.moments else 0,
        game.first_move_leads,
        game.is_position,
        game.round,
        game.round_start,
        game.deal_start,
        game.deal_ends,
        game.dealt,
        game.unwritten,
        game.debts,
        game.disproved,
        game.gap,
        game.cut_at_gap,
        game.stood,
        game.unclaimed,
        game.open_carry,
        game.order_forgotten,
        game.ending,
        game.ended_at,
        game.closed,
        game.misnumbered,
        game.ahead_by,
        game.odd_round,
        game.odd_move,
    )
