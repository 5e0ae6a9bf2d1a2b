"""A game across its rounds: the totals, the lead, and who has won."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from casino_ref.engine import open_endings, scoring
from casino_ref.engine.open_endings import TIE_BREAKS, OpenEnding
from casino_ref.engine.position import Position
from casino_ref.engine.reported_scores import fits_score
from casino_ref.engine.rules import Rules
from casino_ref.engine.scoring import (
    NOTHING_CARRIED,
    Carries,
    Carry,
    Points,
    RoundScore,
    add,
    items_needed,
    when_taken,
)
from casino_ref.engine.setup import Setup


def highest(totals: Sequence[int]) -> int | None:
    """The side that is alone on top."""
    top = max(totals)
    return totals.index(top) if totals.count(top) == 1 else None


def leaders(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """The sides with the best total."""
    best = min(totals) if rules.goal == "low" else max(totals)
    return tuple([side for side, total in enumerate(totals) if total == best])


def losing_seats(setup: Setup, points: Points) -> list[int]:
    """Those of the sides that did worst in a round."""
    worst = max(points) if setup.rules.goal == "low" else min(points)
    return [seat for seat, side in enumerate(setup.side_of) if points[side] == worst]


class PenaltyPoints(NamedTuple):
    side: int
    points: int
    to: int | None  # the side that gains them; without one, the offender's loses them


def by_sides(penalties: Iterable[PenaltyPoints], sides: int) -> Points:
    """What the penalties add to each total."""
    points = [0] * sides
    for side, amount, to in penalties:
        points[side if to is None else to] += -amount if to is None else amount
    return tuple(points)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Penalties:
    """One or more, in order. Each links to those before it, so that adding one copies nothing."""

    last: PenaltyPoints
    earlier: "Penalties | None"
    points: Points  # what they all add to each total

    def __iter__(self) -> Iterator[PenaltyPoints]:
        given, link = [self.last], self.earlier
        while link is not None:
            given.append(link.last)
            link = link.earlier
        return reversed(given)


class Scorecard(NamedTuple):
    """Like a position, it never changes: entering a round gives a new one."""

    setup: Setup
    totals: Points
    leader: int  # the seat that leads the next round
    rounds: int = 0
    last: RoundScore | None = None
    before: "Scorecard | None" = None  # as it was when the last round was entered
    carries: Carries = NOTHING_CARRIED
    over: bool = False
    winners: tuple[int, ...] = ()  # several have drawn
    given: Penalties | None = None  # since the last round
    # The winners as the record names them; none for a draw. They settle only an open ending.
    named: tuple[int, ...] | None = None
    open_ending: OpenEnding | None = None  # if it is not settled, the game has no `winners`

    def entries(self) -> "list[Entry]":
        """One for each round."""
        entries, scorecard = [], self
        while entry := scorecard.entry:
            entries.append(entry)
            scorecard = entry.before
        return entries[::-1]

    def scores(self) -> list[RoundScore]:
        return [entry.score for entry in self.entries()]

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def entry(self) -> "Entry | None":
        """Of the last round."""
        return Entry(self.before, self.last) if self.before and self.last else None

    @property
    def penalties(self) -> tuple[PenaltyPoints, ...]:
        return tuple(self.given or ())

    @property
    def penalty_points(self) -> Points:
        return self.given.points if self.given else (0,) * self.setup.sides

    def totals_with(self, *points: Points) -> Points:
        """And with the penalties. Only the sum is kept from going below 0."""
        if not self.given:
            return add(self.totals, *points)
        return tuple([max(total, 0) for total in add(self.totals, self.penalty_points, *points)])

    def with_penalty(self, penalty: PenaltyPoints) -> "Scorecard":
        points = add(self.penalty_points, by_sides([penalty], self.setup.sides))
        return self._replace(given=Penalties(penalty, self.given, points))

    def with_played(self, position: Position) -> "Scorecard":
        """With a round played out. If several carries are open, the least is counted."""
        rules = self.setup.rules
        score = scoring.score_round(position, self.totals, self.carries.least(rules))
        carries = self.carries
        if rules.ties == "carry":
            limit = self._most_paid(score.points)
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

        carries = self.carries.after(self.setup.rules, self._most_paid(claim), fits)
        return self._with_counted(fitting[0], carries) if carries else None

    def last_is_in_doubt(self) -> bool:
        """Whether the round just played would have scored otherwise with another open carry."""
        if not self.last or not self.before or self.before.carries == NOTHING_CARRIED:
            return False
        awards = zip(self.before.carries.in_doubt(), self.last.tied, strict=True)
        return any(in_doubt and not tied for in_doubt, tied in awards)

    def with_stopped(self, position: Position) -> "Scorecard | None":
        """With a round ended where it stands; None unless the game has been won already."""
        if not self.setup.rules.wins_in_mid_round:
            return None
        score = scoring.score_so_far(position, self.totals)
        winner = self.first_home(scoring.count_captures(self.totals, score))
        return None if winner is None else self._entered(score, self.carries).ended(winner)

    def with_reported(
        self, claim: Points, written: Position | None = None, is_sure: bool = True
    ) -> "Scorecard | None":
        """With a round of which only the score is known; None if the rules cannot give it.

        What was `written` of it helps to tell who won, if that `is_sure`.
        """
        rules = self.setup.rules
        sweeps = scoring.sweeps_score(rules, self.totals)
        needed = tuple(
            (side, item, rules.target - self.totals[side])
            for side, item in items_needed(rules, self.totals).items()
        )
        for stopped in (False, True) if self._may_stop(claim) else (False,):
            fits = fits_score(rules, claim, sweeps, stopped, needed)
            # A stopped round pays no award, so any carry fits it.
            open = NOTHING_CARRIED if stopped else self.carries
            if carries := open.after(rules, self._most_paid(claim), fits):
                score = RoundScore(claim, stopped=stopped, written=written)
                return self._with_trusted(score, carries, written if is_sure else None)
        return None

    def with_miscounted(self, claim: Points, written: Position | None) -> "Scorecard":
        """The same with a score that stands, whether the rules can give it or not."""
        possible = self.with_reported(claim, written)
        anything = self.carries.after(self.setup.rules, max(claim), lambda *paid: True)
        carries = possible.carries if possible else anything or self.carries
        score = RoundScore(claim, written=written, miscounted=True)
        return self._with_trusted(score, carries, None)

    def sure_points(self, position: Position, claim: Points) -> Points:
        """The least that each side can have from a round that has got so far."""
        carry = None if self._may_stop(claim) else self.carries.least_of_each(self.setup.rules)
        return scoring.sure_points(position, self.totals, carry)

    def ended(self, *winners: int) -> "Scorecard":
        setup, totals, leader, rounds, last, before, carries, _, _, given, named, _ = self
        return Scorecard(
            setup, totals, leader, rounds, last, before, carries, True, winners, given, named
        )

    def left_open(self, ending: OpenEnding) -> "Scorecard":
        """Ended in the way that the record names, if that is one of those that are open."""
        is_sure = len(ending.sides) == 1 and not ending.drawn and not ending.goes_on
        if is_sure and ending.turns_on != "cancelled sweep":
            return self.ended(*ending.sides)
        named = () if self.named is None else self.named or ending.drawn
        winners = named if ending.allows(named) else ()
        return self._replace(over=True, winners=winners, open_ending=ending)

    def reopened(self) -> "Scorecard":
        return self._replace(over=False, winners=(), open_ending=None)

    def _most_paid(self, points: Points) -> int:
        """The most that can have been carried into an award of a round with these points."""
        rules = self.setup.rules
        hidden = rules.scoring == "difference" or items_needed(rules, self.totals)
        return self.carries.most_points(rules) if hidden else max(points)

    def _may_stop(self, claim: Points) -> bool:
        """Whether a round with these points can have been won before its end."""
        rules = self.setup.rules
        return rules.wins_in_mid_round and self.first_home([add(self.totals, claim)]) is not None

    def first_home(self, count: Iterable[Points]) -> int | None:
        """The first side to be alone on top, at or past the target, as the count goes on."""
        rules = self.setup.rules
        if not rules.rounds:
            for totals in count:
                if max(totals) >= rules.target and (side := highest(totals)) is not None:
                    return side
        return None

    def _entered(self, score: RoundScore, carries: Carries) -> "Scorecard":
        """With the round's points, before it is asked whether they end the game."""
        totals, leader = self.totals_with(score.points), self._next_leader(score)
        return Scorecard(
            self.setup, totals, leader, self.rounds + 1, score, self, carries, named=self.named
        )

    def order_decides(self) -> bool:
        """Whether it matters who is first to the target in the next round."""
        rules = self.setup.rules
        is_extra_round = rules.finish == "count-out" and max(self.totals) >= rules.target
        return rules.finish != "highest" and not rules.rounds and not is_extra_round

    def _with_counted(self, score: RoundScore, carries: Carries) -> "Scorecard":
        new, rules = self._entered(score, carries), self.setup.rules
        if not self.order_decides():
            return self._ended_on_totals(new, score)
        if rules.finish == "count-out":
            return self._counted_out(new, score)
        winner = self.first_home(scoring.count_captures(self.totals, score))
        if winner is None:
            order = scoring.LAST_ITEMS[rules.finish]
            count = scoring.count_after_play(self.totals, score, self.penalty_points, order)
            if rules.finish == "point-cards":
                # The order parts only the sides that end highest.
                top = leaders(rules, new.totals)
                count = (tuple([it * (at in top) for at, it in enumerate(each)]) for each in count)
            winner = self.first_home(count)
        return self._ended_on_totals(new, score) if winner is None else new.ended(winner)

    def home_by_sweeps(self, score: RoundScore) -> list[int]:
        """In a count-out that the aces leave open, the sides that sweeps take home, if several."""
        rules = self.setup.rules
        if rules.finish != "count-out" or not score.position or not self.order_decides():
            return []
        *_, aces = scoring.count_out(self.totals, score, self.penalty_points)
        swept = add(aces, score.points_for("sweep"))
        home = [side for side, total in enumerate(swept) if total >= rules.target]
        return home if max(aces) < rules.target and len(home) > 1 else []

    def _counted_out(self, new: "Scorecard", score: RoundScore) -> "Scorecard":
        sweeps = score.points_for("sweep")
        if home := self.home_by_sweeps(score):
            best = highest([sweeps[side] for side in home])
            return new if best is None else new.ended(home[best])
        count = list(scoring.count_out(self.totals, score, self.penalty_points))
        winner = self.first_home([*count, add(count[-1], sweeps)])
        return self._ended_on_totals(new, score) if winner is None else new.ended(winner)

    def _with_trusted(
        self, score: RoundScore, carries: Carries, written: Position | None
    ) -> "Scorecard":
        """With a round whose points are known, but not the order in which they came."""
        new, setup, rules = self._entered(score, carries), self.setup, self.setup.rules
        if not self.order_decides():
            return self._ended_on_totals(new, score, written)
        if written and (won := self.with_stopped(written)):
            return new.ended(*won.winners)
        # Penalties come first in a count-out, and undo no win in mid-round.
        best = new.totals
        if rules.wins_in_mid_round:
            best = tuple(map(max, best, add(self.totals, score.points)))
        elif (winner := self.first_home([add(self.totals, self.penalty_points)])) is not None:
            return new.ended(winner)
        home = tuple([side for side, total in enumerate(best) if total >= rules.target])
        if not home:
            return new
        level = leaders(rules, new.totals)
        if len(home) == 1 or not open_endings.may_pass_together(
            setup, self.totals, self.given is not None
        ):
            level = ()
        draws = len(level) > 1 and rules.tie_break == "draw"
        goes_on = len(level) > 1 and not draws
        goes_on = goes_on or open_endings.may_sweep_alike(setup, self.totals, score.points, home)
        return new.left_open(OpenEnding("order", home, level if draws else (), goes_on))

    def _ended_on_totals(
        self, new: "Scorecard", score: RoundScore, written: Position | None = None
    ) -> "Scorecard":
        """Where no side has won by being first to the target."""
        setup, rules, totals = self.setup, self.setup.rules, new.totals
        if new.rounds != rules.rounds and (rules.rounds or max(totals) < rules.target):
            return new
        if home := self._home_in_endgame(score, totals):
            return new.left_open(OpenEnding("order", home))
        level = leaders(rules, totals)
        if len(level) == 1:
            return new.ended(*level)
        plays_on = not rules.rounds and rules.tie_break != "draw"
        if rules.tie_break in TIE_BREAKS and score.position:
            held = scoring.cards_held(score.position, TIE_BREAKS[rules.tie_break])
            if (best := highest([held[side] for side in level])) is not None:
                return new.ended(level[best])
        elif rules.tie_break in TIE_BREAKS:
            sides, may_tie = open_endings.parted_by_cards(
                setup, level, self.totals, score.points, written
            )
            if sides:
                drawn = level if may_tie and not plays_on else ()
                return new.left_open(OpenEnding("tie-break", sides, drawn, may_tie and plays_on))
        return new if plays_on else new.ended(*level)

    def _home_in_endgame(self, score: RoundScore, totals: Points) -> tuple[int, ...]:
        """The sides that took the item they needed, or the first of them if that is known."""
        rules, position = self.setup.rules, score.position
        needed = items_needed(rules, self.totals)
        if not needed:
            return ()
        home = [side for side in needed if score.points[side] and totals[side] >= rules.target]
        if position:
            home = sorted(home, key=lambda side: when_taken(position, side, needed[side]))[:1]
        return tuple(home)

    def _next_leader(self, score: RoundScore) -> int:
        setting, played = self.setup.rules.next_lead, score.position or score.written
        whole = played is not None and played.moves == self.setup.round_moves
        if setting == "last-capture" and played and whole and played.captures:
            return played.captures[-1].seat
        led = played.leader if played else self.leader
        if setting == "loser":
            losers = losing_seats(self.setup, score.points)
            return next(seat for seat in self.setup.seats_from(led + 1) if seat in losers)
        return (led + (setting != "same")) % self.setup.players


class Entry(NamedTuple):
    """One round on a scorecard."""

    before: Scorecard  # with the round's penalties
    score: RoundScore

    @property
    def number(self) -> int:
        return self.before.rounds + 1

    @property
    def totals(self) -> Points:
        return self.before.totals_with(self.score.points)

    def giving(self, totals: Points) -> Points:
        """The points with which the round would end on these totals, if there is one a side."""
        if len(totals) != len(self.totals):
            return self.score.points
        start = add(self.before.totals, self.before.penalty_points)
        sides = zip(totals, self.totals, self.score.points, start, strict=True)
        # A total that penalties have taken down to 0 does not show the points in it.
        return tuple([own if new == old else new - had for new, old, own, had in sides])


def _ties_are(score: RoundScore, cards: int | None, spades: int | None) -> bool:
    return score.tied == (cards is None, spades is None)
