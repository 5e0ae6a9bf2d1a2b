"""What is known of the hands that nobody wrote down.

The engine sees only the known cards. The others are still in its stock, and are dealt to their
player as they are played. A build that only such a card could back is allowed on credit.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from casino_ref.engine.check import check, is_legal
from casino_ref.engine.effects import Effect, Foul
from casino_ref.engine.legal_moves import Allows
from casino_ref.engine.owning import Debt, unbacked
from casino_ref.engine.position import Position
from casino_ref.faults.descriptions import KnownHand
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move
from casino_ref.vocabulary.statements import Statement, Turn


class UnwrittenHands(NamedTuple):
    seats: frozenset[int] = frozenset()  # that have no line in this deal
    unknown: tuple[int, ...] = ()  # by seat, how many of its cards are not known
    any_size: bool = False  # in a position such a hand may hold anything

    def hand(self, position: Position, seat: int) -> KnownHand:
        cards = position.hand(seat)
        if seat not in self.seats:
            return KnownHand(cards)
        if self.any_size:
            return KnownHand(cards, given=False)
        return KnownHand(cards, self.unknown[seat], inferred=True)

    def has_unknown(self, seat: int) -> bool:
        return seat in self.seats and (self.any_size or self.unknown[seat] > 0)

    def revealing(self, position: Position, move: Move) -> "tuple[Position, UnwrittenHands]":
        """Both as they are once the played card is known, if it can be one of the unknown."""
        seat = position.turn
        if not move.played & position.stock or not self.has_unknown(seat):
            return position, self
        unknown = tuple(count - (at == seat) for at, count in enumerate(self.unknown))
        return position.with_dealt(seat, (move.card,)), self._replace(unknown=unknown)

    def check(self, position: Position, move: Move) -> tuple[Effect | Foul, list[Debt]]:
        """The engine's check, and the credit that it took. The played card must be known."""
        credit: list[Debt] = []
        outcome = check(position, move)
        while isinstance(outcome, Foul) and self._lend(position, outcome, credit):
            outcome = check(position, move, credit)
        return outcome, credit

    def free_credit(self, position: Position) -> list[Debt]:
        """For the player on turn: in a position, a hand that is not given backs any build."""
        seat, free = position.turn, self.any_size and position.turn in self.seats
        return [Debt(seat, value) for value in position.setup.values.takers] if free else []

    def allowing(self, seat: int) -> Allows:
        """What tells whether a move of this seat could be legal."""
        return self._allows if self.has_unknown(seat) else is_legal

    def _allows(self, position: Position, move: Move) -> bool:
        position, hands = self.revealing(position, move)
        return not isinstance(hands.check(position, move)[0], Foul)

    def _lend(self, position: Position, foul: Foul, credit: list[Debt]) -> bool:
        """Add to the credit what unknown cards could pay of a foul's debts. False if nothing."""
        if foul.code not in (Code.NO_CAPTURING_CARD, Code.BUILD_ABANDONED):
            return False
        before = len(credit)
        for build in foul.builds:
            assert build.owner is not None  # nobody owes anything for an orphan
            debt = Debt(build.owner, build.value)
            if debt not in credit and self._could_pay(position, debt, credit):
                credit.append(debt)
        return len(credit) > before

    def _could_pay(self, position: Position, debt: Debt, credit: Sequence[Debt]) -> bool:
        if not self.has_unknown(debt.seat):
            return False
        values = position.setup.values
        if self.any_size:
            return bool(values.takers.get(debt.value))
        owed = [each.value for each in (*credit, debt) if each.seat == debt.seat]
        return len(owed) <= self.unknown[debt.seat] and not unbacked(values, owed, position.stock)


ALL_WRITTEN = UnwrittenHands()


def look_ahead(
    position: Position,
    seats: frozenset[int],
    ahead: Iterable[Statement],
    seat_of: Callable[[str], int],
) -> tuple[Position, UnwrittenHands]:
    """At the start of a deal, give each of the seats the cards that it goes on to play.

    It stops at the first statement that cannot be the next move, since nothing after that proves
    who held what.
    """
    setup, seat = position.setup, position.turn
    plays: list[list[Card]] = [[] for _ in position.hands]
    stock, hands = position.stock, list(position.hands)
    for turn in ahead:
        if not isinstance(turn, Turn) or (turn.player and seat_of(turn.player) != seat):
            break
        played = turn.move.played
        if not played & (stock if seat in seats else hands[seat]):
            break
        stock &= ~played
        hands[seat] &= ~played
        plays[seat].append(turn.move.card)
        seat = (seat + 1) % setup.players
    unknown = [0] * setup.players
    for seat in seats:
        position = position.with_dealt(seat, tuple(plays[seat]))
        unknown[seat] = setup.hand_size - len(plays[seat])
    return position, UnwrittenHands(seats, tuple(unknown))
