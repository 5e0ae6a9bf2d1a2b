"""Working out a hand that nobody wrote down from the plays that follow."""

from collections.abc import Collection, Mapping, Sequence

from casino_ref.engine.cards import HAND_SIZE, Card
from casino_ref.engine.table import Table
from casino_ref.notation.statements import Statement, Turn


def deal_inferred(
    table: Table, missing: Collection[int], ahead: Sequence[Statement], seats: Mapping[str, int]
) -> None:
    """Give each missing seat the cards that it goes on to play, and hide the rest of its hand.

    The look-ahead stops at the first statement that cannot be the next move, since nothing after
    that proves who held what.
    """
    hands: dict[int, list[Card]] = {seat: [] for seat in missing}
    seen, held = table.seen, table.hand_bits[:]
    seat, players = table.turn, table.players
    for turn in ahead:
        if type(turn) is not Turn or (turn.player is not None and seats[turn.player] != seat):
            break
        bit = turn.move.played
        if seat in hands and not bit & seen:
            seen |= bit
            hands[seat].append(turn.move.card)
        elif seat in hands or not bit & held[seat]:
            break
        held[seat] ^= bit
        seat = (seat + 1) % players
    for seat, cards in hands.items():
        table.deal(seat, cards, held[seat], HAND_SIZE - len(cards))
