"""The referee of one game. Every command, and `Game`, gets its rulings here."""

from collections.abc import Iterable, Sequence

from mypy_extensions import mypyc_attr

from casino_ref.engine.position import Position, before_deal
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import set_up
from casino_ref.engine.state import GameState
from casino_ref.faults import syntax
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.notation.header import Seating, seats_of
from casino_ref.referee import deals, rounds, turns
from casino_ref.referee.game_so_far import (
    UNDONE,
    GameSoFar,
    Moment,
    UndoPoint,
    still_valid,
    undo_point,
)
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import WARNINGS, Code
from casino_ref.vocabulary.statements import Deal, Turn


def first_fault(found: Iterable[Fault]) -> Fault | None:
    """The first that is not a warning. Nothing after it is taken from `found`."""
    for each in found:
        if each.code not in WARNINGS:
            return each
    return None


@mypyc_attr(serializable=True)
class Referee:
    """It is fed a game's statements one at a time, and says what it finds in each.

    With no `leader`, whoever is named on the first move leads. `foreseen` is all that will be
    fed, where the caller has it already; it is looked at only to learn unwritten hands and to
    explain a fault. Faults that are `allowed` stand without the word `stands`. Without
    `explains`, a fault has no help or causes that would take a search.
    """

    def __init__(
        self,
        seating: Seating,
        rules: Rules,
        leader: int | None = None,
        *,
        foreseen: Sequence[st.Statement] = (),
        allowed: frozenset[Code] = frozenset(),
        explains: bool = True,
        keeps_moments: bool = False,
    ) -> None:
        state = GameState(set_up(rules, seating.side_of), leader or 0)
        moments: list[Moment] | None = [] if keeps_moments else None
        players, seats = seating.players, seats_of(seating.players)
        self._hold(
            GameSoFar(seating, players, seats, state, [], [], moments, foreseen, allowed, explains)
        )
        self.game.first_move_leads = leader is None
        self._undo: list[UndoPoint] = []  # a run of moves and hands has only the one before it

    def _hold(self, game: GameSoFar) -> None:
        self.game = game
        self.seating, self.state, self.statements = game.seating, game.state, game.statements

    @property
    def moments(self) -> list[Moment]:
        """Empty unless the referee `keeps_moments`."""
        return still_valid(self.game.moments or [])

    def foresee(self, statements: Sequence[st.Statement], void: bool = False) -> None:
        """Give the whole game, from its first statement. With `void`, a misdeal follows it."""
        self.game.foreseen, self.game.void = statements, void

    def feed(self, statement: st.Statement) -> list[Fault]:
        """The warnings that the statement gives rise to, then its fault if it has one.

        A faulty statement is not carried out. The caller may stop there, feed another, or `undo`
        it. A move that was not foreseen may also prove an earlier build false. Then the fault is
        at that build, and both moves have been carried out.
        """
        return self._feed_from([statement], 0)

    def feed_on(self, statements: list[st.Statement], place: int = 0) -> list[Fault]:
        """Feed those not yet fed, up to the first in which something is found, and return that.

        `place` is that of the first of them in the game.
        """
        fed = self.statements
        while (at := len(fed) - place) < len(statements):
            if found := self._feed_from(statements, at):
                return found
        return []

    def _feed_from(self, statements: list[st.Statement], at: int) -> list[Fault]:
        """The statement at this index, with any that follow it in a run."""
        game, statement = self.game, statements[at]
        found = game.found = []
        self._undo.append(undo_point(game))
        game.statements.append(statement)
        try:
            if game.gap:
                rounds.check_after_gap(statement)
            if game.open_carry:
                rounds.settle_carry(game, statement)
            if type(statement) is Turn or type(statement) is Deal:
                turns.feed_run(game, statements, at)
            else:
                self._judge(statement)
        except FaultError as error:
            found.append(game.placed(error.fault))
        else:
            if game.debts and len(game.statements) > len(game.foreseen):
                found += self._call_in_debts()
        return found

    def pass_over(self, statement: st.Statement) -> None:
        """Count a statement as fed, without judging it."""
        self._undo.append(undo_point(self.game))
        self.statements.append(statement)

    def undo(self) -> st.Statement:
        """Take back the last statement fed, faulty or not, and return it."""
        statement = self.statements[-1]
        self.undo_to(len(self.statements) - 1)
        return statement

    def undo_to(self, count: int) -> None:
        """Take statements back until only so many have been fed."""
        if count < len(self.statements):
            while (point := self._undo.pop())[0] > count:
                pass
            run = self.statements[point[0] : count]
            self._go_back(point)
            for statement in run:  # one at a time, so that each has a point from now on
                self.feed(statement)

    def _go_back(self, point: UndoPoint) -> None:
        count, changes, moments, *values = point
        del self.statements[count:]
        self.state.undo(len(self.state.past) - changes)
        if self.game.moments:
            del self.game.moments[moments:]
        for name, value in zip(UNDONE, values, strict=True):
            setattr(self.game, name, value)

    def place(self, fault: Fault, statement: st.Statement) -> Fault:
        """Place a caller's own finding about a round at the statement that is to be fed next."""
        self.pass_over(statement)
        fault = self.game.placed(fault)._replace(round=self.state.scorecard.rounds + 1)
        self.undo()
        return fault

    def facing(self, turn: Turn) -> tuple[Position, UnwrittenHands]:
        """The position in which the move would be made next. Outside a round, a bare table."""
        game, position = self.game, self.game.under_way
        if not position or not deals.deal_is_due(game, position):
            return position or before_deal(self.state.setup), game.unwritten
        point, found, game.found = undo_point(game), game.found, []
        try:
            first = turn.player or deals.holder(game, position, turn)
            return deals.begin_deal(game, position, len(self.statements), first), game.unwritten
        finally:
            self._go_back(point)
            game.found = found

    def forget_order(self) -> list[Fault]:
        """Let only the points of the round just scored decide. Returns the warnings."""
        self.game.found = []
        rounds.forget_order(self.game)
        return self.game.found

    def give_up_round(self, begun: bool, counted: bool) -> None:
        """Drop a broken round: the open one if `begun`, else the next.

        If it is not `counted` here, a `score` or `misdeal` for it is still to be fed.
        """
        self.game.unclaimed &= begun
        rounds.void(self.game, passes=counted and self.state.setup.rules.next_lead != "same")
        rounds.forget_lead(self.game)
        scorecard = self.state.scorecard
        self.state.score(scorecard._replace(rounds=scorecard.rounds + counted))

    def lose_totals(self) -> None:
        """From here on, no total and no number of rounds ends the game."""
        state = self.state
        state.setup = set_up(state.setup.rules.endless(), state.setup.side_of)
        state.score(state.scorecard._replace(setup=state.setup, over=False, winners=()))

    def doubts(self) -> list[Fault]:
        """The warnings that are due if the game stops here, and that more of it might settle."""
        return [it.warning for it in self.game.debts]

    def finish(self, whole: bool = True) -> list[Fault]:
        """Say that nothing more will be fed, and return the warnings.

        The record is not `whole` if it goes on, but cannot be read.
        """
        self.game.found = []
        if whole and not self.game.gap:
            rounds.stop_if_won(self.game, len(self.statements) - 1)
        rounds.show_last_deal(self.game, len(self.statements))
        return self.game.found

    def copy(self) -> "Referee":
        other = Referee.__new__(Referee)
        other._hold(self.game.copy())
        other._undo = self._undo[:]
        return other

    def branch(self, strict: bool = False) -> "Referee":
        """For a search: a copy that explains nothing, and counts statements from here.

        If it is `strict`, only the word `stands` lets a fault stand.
        """
        other = self.copy()
        game = other.game
        del other._undo[:], other.statements[:], other.state.past[:]
        game.foreseen, game.moments, game.explains, game.debts = (), None, False, ()
        game.allowed = frozenset() if strict else game.allowed
        game.round_start = game.deal_start = 0
        return other

    def _judge(self, statement: st.Statement) -> None:
        """Anything but a move or a hand. Raises FaultError."""
        game = self.game
        if isinstance(statement, st.TableCards):
            if not game.is_position:
                rounds.next_round(game, statement)
                deals.begin_round(game)
            deals.lay_table(game, rounds.round_for(game, statement), statement.cards)
        elif isinstance(statement, st.RoundLabel):
            rounds.label_round(game, statement)
        elif isinstance(statement, st.Score):
            rounds.claim_score(game, statement)
        elif isinstance(statement, st.GameResult):
            rounds.claim_result(game, statement)
        elif isinstance(statement, st.PositionLabel):
            deals.begin_position(game, statement)
        elif isinstance(statement, st.GivenPile):
            deals.place_pile(game, rounds.round_for(game, statement), statement)
        elif isinstance(statement, st.StandingBuild):
            deals.place_build(game, rounds.round_for(game, statement), statement)
        elif isinstance(statement, st.Forfeit):
            rounds.check_not_over(game)
            rounds.end(game, "forfeit", [1 - game.seating.side_of[game.seat_of(statement.player)]])
        elif isinstance(statement, st.Gap):
            rounds.leave_gap(game, statement)
        elif isinstance(statement, st.Misdeal):
            rounds.misdeal(game, statement)
        elif isinstance(statement, st.Penalty):
            rounds.penalty(game, statement)
        elif isinstance(statement, st.Start):
            rounds.start(game, statement)
        elif isinstance(statement, st.Unreadable):
            raise FaultError(syntax.UNREAD)
        elif isinstance(statement, st.Bye):
            rounds.check_not_over(game)
            rounds.end(game, "half bye" if statement.half else "bye", [] if statement.half else [0])

    def _call_in_debts(self) -> list[Fault]:
        """Judge the deal again, now foreseeing its moves so far. Returns a build proved false."""
        game, statements = self.game, self.statements
        again = self.copy()
        again.undo_to(game.deal_start)
        again.game.foreseen = statements
        for statement in statements[game.deal_start :]:
            if fault := first_fault(again.feed(statement)):
                known, game.disproved, game.debts = game.disproved, fault.statement, ()
                return [] if known == fault.statement else [fault]
        game.debts = again.game.debts
        return []
