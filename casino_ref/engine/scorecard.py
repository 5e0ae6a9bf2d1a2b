"""A game across its rounds: the totals, the lead, and who has won."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casino_ref.engine import scoring
from casino_ref.engine.carries import NOTHING_CARRIED, Carries, Carry
from casino_ref.engine.position import Position
from casino_ref.engine.reported_scores import claim_of
from casino_ref.engine.scoring import Points, RoundScore, add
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
    carries: Carries = NOTHING_CARRIED
    over: bool = False
    winner: int | None = None

    def scores(self) -> list[RoundScore]:
        scores, scorecard = [], self
        while scorecard.last and scorecard.before:
            scores.append(scorecard.last)
            scorecard = scorecard.before
        return scores[::-1]

    def with_played(self, position: Position) -> "Scorecard":
        """With a round played out. If several carries are open, the least is counted."""
        rules = self.setup.rules
        score = scoring.score_round(position, self.totals, self.carries.least(rules))
        carries = self.carries
        if rules.ties == "carry":
            limit = max(score.points)
            carries = carries.after(rules, limit, lambda *paid: _ties_are(score, *paid)) or carries
        return self._with_counted(score, carries)

    def with_claimed(self, position: Position, claim: Points) -> "Scorecard | None":
        """The same, with whichever of the open carries give this score; None if none does."""
        fitting = []

        def fits(cards: int | None, spades: int | None) -> bool:
            score = scoring.score_round(position, self.totals, Carry(cards or 0, spades or 0))
            if score.points != claim or not _ties_are(score, cards, spades):
                return False
            fitting.append(score)
            return True

        carries = self.carries.after(self.setup.rules, max(claim), fits)
        return self._with_counted(fitting[0], carries) if carries else None

    def last_is_in_doubt(self) -> bool:
        """Whether the round just played would have scored otherwise with another open carry."""
        if not self.last or not self.before or self.before.carries == NOTHING_CARRIED:
            return False
        awards = zip(self.before.carries.in_doubt(), self.last.tied, strict=True)
        return any(in_doubt and not tied for in_doubt, tied in awards)

    def with_stopped(self, position: Position) -> "Scorecard | None":
        """With a round ended where it stands; None unless the game has been won as-taken."""
        if self.setup.rules.finish != "as-taken":
            return None
        score = scoring.score_so_far(position, self.totals)
        winner = self.first_home(scoring.count_as_taken(self.totals, score))
        return None if winner is None else self._with(score, self.carries, winner)

    def with_reported(self, claim: Points) -> "Scorecard | None":
        """With a round of which only the score is known; None if the rules cannot give it."""
        rules = self.setup.rules
        sweeps = scoring.sweeps_score(rules, self.totals)
        wins = self.first_home([add(self.totals, claim)]) is not None
        for stopped in (False, True) if wins and rules.finish == "as-taken" else (False,):
            fits = claim_of(rules, claim, sweeps, stopped).fits
            # A stopped round pays no award, so any carry fits it.
            open = NOTHING_CARRIED if stopped else self.carries
            if carries := open.after(rules, max(claim), fits):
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

    def _with_counted(self, score: RoundScore, carries: Carries) -> "Scorecard":
        count: Iterable[Points] = ()
        if self.setup.rules.finish == "count-out":
            count = scoring.count_out(self.totals, score)
        elif self.setup.rules.finish == "as-taken":
            count = scoring.count_as_taken(self.totals, score)
        return self._with(score, carries, self.first_home(count))

    def _with(self, score: RoundScore, carries: Carries, winner: int | None) -> "Scorecard":
        totals = add(self.totals, score.points)
        led = score.position.leader if score.position else self.leader
        leader = (led + 1) % self.setup.players
        new = Scorecard(self.setup, totals, leader, self.rounds + 1, score, self, carries)
        if winner is None:
            winner = self.first_home([totals])
        if winner is not None:
            return new.ended(winner)
        return new.ended(highest(totals)) if new.rounds == self.setup.rules.rounds else new


def _ties_are(score: RoundScore, cards: int | None, spades: int | None) -> bool:
    return score.tied == (cards is None, spades is None)
