"""Carrying out an illegal move that the table let stand."""

from collections.abc import Sequence

from casino_ref.engine.effects import Built, Captured, Effect, Trailed
from casino_ref.engine.owning import Debt, unbacked_builds
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import spell_out
from casino_ref.vocabulary.cards import bits_of
from casino_ref.vocabulary.move import Build, Move


def as_written(position: Position, move: Move, credit: Sequence[Debt] = ()) -> Position:
    """The position after a move whose cards are where it says, whatever rule it breaks.

    A build that its player is left unable to back, even on `credit`, is orphaned.
    """
    after = position.after(_effect(position, move))
    return after.with_orphans(unbacked_builds(after, position.turn, credit))


def _effect(position: Position, move: Move) -> Effect:
    if move.action == "trail":
        return Trailed(move.card)
    cards = spell_out(position, move.cards)
    bits = move.played | bits_of(cards)
    if move.action == "take":
        sweep = not position.table_bits & ~bits
        return Captured(move.card, cards, bits, sweep, position.turn, position.moves + 1)
    value, cards = move.value or 0, (*cards, move.card)
    multiple = sum(position.setup.values.on_table[card] for card in cards) > value
    return Built(move.card, Build(value, position.turn, cards, multiple, bits, stood=True))
