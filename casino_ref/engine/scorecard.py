"""A game across its rounds: the totals, the lead, and who has won."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casino_ref.engine import scoring
from casino_ref.engine.position import Position
from casino_ref.engine.reported_scores import carries_after
from casino_ref.engine.scoring import Carry, Points, RoundScore, add
from casino_ref.engine.setup import Setup


def highest(totals: Sequence[int]) -> int | None:
    """The side that is alone on top."""
    top = max(totals)
    return totals.index(top) if totals.count(top) == 1 else None


class Scorecard(NamedTuple):
    """Like a position, it never changes: entering a round gives a new one."""

    setup: Setup
    totals: Points
    leader: int  # the seat that leads the next round
    rounds: int = 0
    last: RoundScore | None = None
    before: "Scorecard | None" = None  # the last round was entered
    # A reported round does not say whether it was tied, so there may be several.
    carries: tuple[Carry, ...] = (Carry(),)
    over: bool = False
    winner: int | None = None

    def scores(self) -> list[RoundScore]:
        scores, scorecard = [], self
        while scorecard.last and scorecard.before:
            scores.append(scorecard.last)
            scorecard = scorecard.before
        return scores[::-1]

    def scores_for(self, position: Position) -> list[RoundScore]:
        """The score of a round played out, for each carry that earlier rounds leave open."""
        return [scoring.score_round(position, self.totals, carry) for carry in self.carries]

    def with_played(self, score: RoundScore) -> "Scorecard":
        """With a round played out, as one of its `scores_for`."""
        count: Iterable[Points] = ()
        if self.setup.rules.finish == "count-out":
            count = scoring.count_out(self.totals, score)
        elif self.setup.rules.finish == "as-taken":
            count = scoring.count_as_taken(self.totals, score)
        return self._with(score, (score.carry,), self.first_home(count))

    def with_stopped(self, position: Position) -> "Scorecard | None":
        """With a round ended where it stands; None unless the game has been won as-taken."""
        if self.setup.rules.finish != "as-taken":
            return None
        score = scoring.score_so_far(position, self.totals)
        winner = self.first_home(scoring.count_as_taken(self.totals, score))
        return None if winner is None else self._with(score, (), winner)

    def with_reported(self, claim: Points) -> "Scorecard | None":
        """With a round of which only the score is known; None if the rules cannot give it."""
        rules = self.setup.rules
        sweeps = scoring.sweeps_score(rules, self.totals)
        wins = self.first_home([add(self.totals, claim)]) is not None
        for stopped in (False, True) if wins and rules.finish == "as-taken" else (False,):
            carries = carries_after(rules, claim, self.carries, sweeps, stopped)
            if carries:
                return self._with(RoundScore(claim, stopped=stopped), carries, None)
        return None

    def ended(self, winner: int | None) -> "Scorecard":
        return self._replace(over=True, winner=winner)

    def first_home(self, count: Iterable[Points]) -> int | None:
        """The first side to be alone on top, at or past the target, as the count goes on."""
        rules = self.setup.rules
        if not rules.rounds:
            for totals in count:
                if max(totals) >= rules.target and (side := highest(totals)) is not None:
                    return side
        return None

    def _with(
        self, score: RoundScore, carries: tuple[Carry, ...], winner: int | None
    ) -> "Scorecard":
        totals = add(self.totals, score.points)
        led = score.position.leader if score.position else self.leader
        leader = (led + 1) % self.setup.players
        new = Scorecard(self.setup, totals, leader, self.rounds + 1, score, self, carries)
        if winner is None:
            winner = self.first_home([totals])
        if winner is not None:
            return new.ended(winner)
        return new.ended(highest(totals)) if new.rounds == self.setup.rules.rounds else new
