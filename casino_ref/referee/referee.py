"""The referee of one game. Every command, and `Game`, gets its rulings here."""

from collections.abc import Sequence
from typing import Any

from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import set_up
from casino_ref.engine.state import GameState
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.notation.header import Seating
from casino_ref.referee import deals, rounds, turns
from casino_ref.referee.moments import Moment
from casino_ref.referee.proceedings import Proceedings, Progress, fields_of
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import WARNINGS


def first_fault(found: Sequence[Fault]) -> Fault | None:
    """Passing over the warnings."""
    return next((each for each in found if each.code not in WARNINGS), None)


class Referee:
    """It is fed a game's statements one at a time, and says what it finds in each.

    With no `leader`, whoever is named on the first move leads. `foreseen` is all that will be
    fed, where the caller has it already; it is looked at only to learn unwritten hands and to
    explain a fault. Without `explains`, a fault has no help or causes that would take a search.
    """

    def __init__(
        self,
        seating: Seating,
        rules: Rules,
        leader: int | None = None,
        *,
        foreseen: Sequence[st.Statement] = (),
        explains: bool = True,
        keeps_moments: bool = False,
    ) -> None:
        self.state = GameState(set_up(rules, seating.side_of), leader or 0)
        self._game = Proceedings(seating, self.state, Progress(first_move_leads=leader is None))
        self._game.foreseen, self._game.explains = foreseen, explains
        self._game.moments = [] if keeps_moments else None
        # Before each statement: the state's changes and the moments, counted, and the progress.
        self._marks: list[tuple[int, int, tuple[Any, ...]]] = []

    @property
    def statements(self) -> Sequence[st.Statement]:
        """Those fed so far."""
        return self._game.statements

    @property
    def progress(self) -> Progress:
        return self._game.progress

    @property
    def moments(self) -> list[Moment]:
        """If they are kept. A round that a later statement had scored again is there once."""
        kept = self._game.moments or []
        scores = {each.round: each for each in kept if each.kind == "score"}
        return [each for each in kept if each.kind != "score" or each is scores[each.round]]

    def feed(self, statement: st.Statement) -> list[Fault]:
        """The warnings that the statement gives rise to, then its fault if it has one.

        A faulty statement is not carried out. The caller may stop there, feed another, or `undo`
        it. A move that was not foreseen may also prove an earlier build false. Then the fault is
        at that build, and both moves have been carried out.
        """
        game = self._game
        self._marks.append(
            (len(self.state.past), len(game.moments or ()), fields_of(game.progress))
        )
        game.statements.append(statement)
        game.found = []
        try:
            if game.progress.open_carry:
                rounds.settle_carry(game, statement)
            self._judge(statement)
        except FaultError as error:
            game.found.append(game.placed(error.fault))
        else:
            if game.progress.debts and len(game.statements) > len(game.foreseen):
                game.found += self._call_in_debts()
        return game.found

    def undo(self) -> st.Statement:
        """Take back the last statement fed, faulty or not, and return it."""
        game = self._game
        changes, moments, progress = self._marks.pop()
        self.state.undo(len(self.state.past) - changes)
        game.progress = Progress(*progress)
        if game.moments:
            del game.moments[moments:]
        return game.statements.pop()

    def doubts(self) -> list[Fault]:
        """The warnings that are due if the game stops here, and that more of it might settle."""
        progress = self.progress
        return [each.warning for each in progress.debts] + [*filter(None, [progress.open_carry])]

    def finish(self, whole: bool = True) -> None:
        """Nothing more will be fed. Not `whole`: the record goes on, but cannot be read."""
        if whole:
            rounds.stop_if_won(self._game, len(self.statements) - 1)
        rounds.show_last_deal(self._game, len(self.statements))

    def copy(self) -> "Referee":
        game = self._game
        other = Referee(game.seating, self.state.setup.rules, explains=game.explains)
        other.state = other._game.state = self.state.copy()
        other._game.progress = Progress(*fields_of(game.progress))
        other._game.statements, other._game.foreseen = game.statements[:], game.foreseen
        other._game.moments = None if game.moments is None else game.moments[:]
        other._marks = self._marks[:]
        return other

    def _judge(self, statement: st.Statement) -> None:
        """Raises FaultError."""
        game = self._game
        if isinstance(statement, st.Turn):
            turns.play(game, rounds.round_for(game, statement), statement)
        elif isinstance(statement, st.Deal):
            deals.deal_hand(game, rounds.round_for(game, statement), statement)
        elif isinstance(statement, st.TableCards):
            if not game.progress.is_position:
                rounds.next_round(game, statement)
                deals.begin_round(game)
            deals.lay_table(game, rounds.round_for(game, statement), statement.cards)
        elif isinstance(statement, st.RoundLabel):
            game.check_number("round", statement.number, rounds.next_round(game, statement))
        elif isinstance(statement, st.Score):
            rounds.claim_score(game, statement)
        elif isinstance(statement, st.Result):
            rounds.claim_result(game, statement)
        elif isinstance(statement, st.PositionLabel):
            game.progress.is_position = True
            deals.begin_round(game)
        elif isinstance(statement, st.StandingBuild):
            deals.place_build(game, rounds.round_for(game, statement), statement)
        elif isinstance(statement, st.Forfeit):
            rounds.check_not_over(game)
            rounds.end(game, "forfeit", 1 - game.seating.side_of[game.seat_of(statement.player)])
        else:
            rounds.check_not_over(game)
            rounds.end(game, "half bye" if statement.half else "bye", None if statement.half else 0)

    def _call_in_debts(self) -> list[Fault]:
        """Judge the deal again, now foreseeing its moves so far. Returns a build proved false."""
        progress, statements = self.progress, self.statements
        again = self.copy()
        while len(again.statements) > progress.deal_start:
            again.undo()
        again._game.foreseen = statements
        for statement in statements[progress.deal_start :]:
            if fault := first_fault(again.feed(statement)):
                known, progress.disproved, progress.debts = progress.disproved, fault.statement, ()
                return [] if known == fault.statement else [fault]
        progress.debts = again.progress.debts
        return []
