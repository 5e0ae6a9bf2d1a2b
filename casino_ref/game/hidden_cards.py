"""Making up the cards that are not known, so that all that was played stays legal."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from casino_ref.engine.owning import owed_by, unbacked
from casino_ref.engine.position import Position
from casino_ref.game.dealer import Dealer
from casino_ref.game.stock import Stock, shuffled
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Bits, Card, cards_in
from casino_ref.vocabulary.move import Build


class Play(NamedTuple):
    seat: int
    card: Card
    builds: Sequence[Build]  # that the move left standing


def play_of(after: Position, turn: st.Turn) -> Play:
    return Play((after.turn - 1) % after.setup.players, turn.move.card, after.builds)


def unseen_by(position: Position, seat: int) -> Bits:
    unseen = position.stock
    for other, hand in enumerate(position.hands):
        if other != seat:
            unseen |= hand
    return unseen


def make_up_hands(
    now: Position, plays: Sequence[Play], sizes: Mapping[int, int], pool: list[Card]
) -> dict[int, list[Card]]:
    """What each seat of `sizes` may hold now, taken out of the shuffled `pool`."""
    hands = {seat: _backing(now, plays, seat, size, pool) for seat, size in sizes.items()}
    for seat, hand in hands.items():
        while len(hand) < sizes[seat] and pool:
            hand.append(pool.pop())
    return hands


def _backing(
    now: Position, plays: Sequence[Play], seat: int, size: int, pool: list[Card]
) -> list[Card]:
    """Cards to back every build that the seat has owned in this deal, where its plays do not."""
    values = now.setup.values
    backing: list[Card] = []
    held = 0  # going back from now
    for mover, played, builds in [Play(seat, "", now.builds), *reversed(plays)]:
        if mover == seat:
            for value in unbacked(values, owed_by(seat, builds), held):
                takers = cards_in(values.takers.get(value, 0), pool)
                if takers and len(backing) < size:
                    pool.remove(takers[0])
                    backing.append(takers[0])
                    held |= BIT[takers[0]]
            held |= BIT.get(played, 0)
    return backing


def redealt(dealer: Dealer, viewer: int, random: Random) -> Dealer:
    """A copy in which nothing that the viewer cannot see is as it was, later rounds included."""
    other, now = dealer.copy(), dealer.position
    if not now:
        return other
    turns, plays = _take_back_moves(other)
    dealt = []
    while isinstance(other.statements[-1], st.Deal):
        dealt.append(other.referee.undo())

    sizes = {seat: hand.bit_count() for seat, hand in enumerate(now.hands) if seat != viewer}
    pool = shuffled(cards_in(unseen_by(now, viewer)), random)
    hands = make_up_hands(now, plays, sizes, pool)
    for statement in reversed(dealt):
        assert isinstance(statement, st.Deal)
        seat = dealer.seating.seat(statement.player)
        if seat != viewer:
            played = [card for mover, card, _ in plays if mover == seat]
            statement = st.Deal(statement.player, (*played, *hands[seat]))
        other.feed([statement])
    other.feed(turns)
    other.stock = Stock(now.setup.pack, random, shuffled(pool, random))
    return other


def _take_back_moves(dealer: Dealer) -> tuple[list[st.Statement], list[Play]]:
    """Those of the deal under way, in order."""
    turns, plays = [], []
    while isinstance(turn := dealer.statements[-1], st.Turn):
        after = dealer.position
        assert after
        turns.append(dealer.referee.undo())
        plays.append(play_of(after, turn))
    return turns[::-1], plays[::-1]
