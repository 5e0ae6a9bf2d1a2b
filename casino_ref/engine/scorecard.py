"""A game across its rounds: the totals, the rotating deal, and who has won."""

from collections.abc import Iterable, Sequence

from casino_ref.engine import scoring
from casino_ref.engine.possible import carries_after
from casino_ref.engine.rules import Rules
from casino_ref.engine.scoring import Carry, Points, RoundScore, add
from casino_ref.engine.table import Table


def highest(totals: Sequence[int]) -> int | None:
    """The side that is alone on top."""
    top = max(totals)
    return totals.index(top) if totals.count(top) == 1 else None


class Scorecard:
    def __init__(self, rules: Rules, side_of: Sequence[int], leader: int) -> None:
        self.rules = rules
        self.side_of = side_of
        self.leader = leader  # the seat that leads the first round
        self.totals: Points = (0,) * (max(side_of) + 1)
        self.rounds: list[RoundScore] = []
        self.over = False
        self.winner: int | None = None
        # A reported round does not say whether it was tied, so there may be several.
        self.carries = [Carry()]

    def new_table(self) -> Table:
        return Table(self.rules, self.side_of, (self.leader + len(self.rounds)) % len(self.side_of))

    def scores_for(self, table: Table) -> list[RoundScore]:
        """The score of a round played out, for each carry that earlier rounds leave open."""
        return [scoring.score_round(table, self.totals, carry) for carry in self.carries]

    def enter(self, table: Table, score: RoundScore) -> None:
        """Enter a round played out, with one of its `scores_for`."""
        count: Iterable[Points] = ()
        if self.rules.finish == "count-out":
            count = scoring.count_out(table, self.totals, score)
        elif self._could_be_won_as_taken(table, score):
            count = scoring.count_as_taken(table, self.totals, score)
        self._enter(score, [score.carry], self._first_home(count))

    def stop_if_won(self, table: Table) -> bool:
        """End a round where it stands, if the game has been won as-taken."""
        if self.rules.finish != "as-taken":
            return False
        winner = self._first_home(scoring.count_as_taken(table, self.totals, None))
        if winner is not None:
            self._enter(scoring.score_so_far(table, self.totals), [], winner)
        return winner is not None

    def report(self, claim: Points) -> bool:
        """Enter a round of which only the score is known, if the rules can give that score."""
        sweeps = scoring.sweeps_score(self.rules, self.totals)
        wins = self._first_home([add(self.totals, claim)]) is not None
        for stopped in (False, True) if wins and self.rules.finish == "as-taken" else (False,):
            carries = {
                after
                for carry in self.carries
                for after in carries_after(self.rules, claim, carry, sweeps, stopped)
            }
            if carries:
                score = RoundScore(claim, stopped=stopped, reported=True)
                self._enter(score, sorted(carries), None)
                return True
        return False

    def would_end(self) -> bool:
        """Whether a side is alone on top with the target."""
        return self._first_home([self.totals]) is not None

    def end(self, winner: int | None) -> None:
        self.over, self.winner = True, winner

    def _enter(self, score: RoundScore, carries: list[Carry], winner: int | None) -> None:
        self.rounds.append(score)
        self.totals = add(self.totals, score.points)
        self.carries = carries
        if winner is None:
            winner = self._first_home([self.totals])
        if winner is not None:
            self.end(winner)
        elif len(self.rounds) == self.rules.rounds:
            self.end(highest(self.totals))

    def _could_be_won_as_taken(self, table: Table, score: RoundScore) -> bool:
        """A quick bound, which spares most rounds the count capture by capture."""
        if self.rules.finish != "as-taken":
            return False
        cancelled = self.rules.sweep * len(table.sweeps())
        return max(add(self.totals, score.points)) + cancelled >= self.rules.target

    def _first_home(self, count: Iterable[Points]) -> int | None:
        """The first side to be alone on top, at or past the target, as the count goes on."""
        if not self.rules.rounds:
            for totals in count:
                if max(totals) >= self.rules.target and (side := highest(totals)) is not None:
                    return side
        return None
