"""The legal turns of a position, with those that differ only in suits that do not score as one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final

from casino_ref.analysis.worth import Worth
from casino_ref.engine.check import check
from casino_ref.engine.effects import Effect, Foul
from casino_ref.engine.legal_moves import moves_with
from casino_ref.engine.owning import Debt
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import Bits, Card
from casino_ref.vocabulary.move import Move

_FEW: Final = 10


class Option:
    """Moves that are as good as each other, and what the first of them does."""

    def __init__(self, move: Move, effect: Effect, gain: float) -> None:
        self.moves, self.effect, self.gain = [move], effect, gain


def options_among(
    position: Position, moves: Iterable[Move], worth: Worth, credit: Sequence[Debt] = ()
) -> list[Option]:
    """Those that take most come first."""
    options: dict[object, Option] = {}
    loose = position.loose_bits
    for move in moves:
        key: object = move
        if move.is_one_step and not move.is_handed_over:
            kinds = worth.kinds_of(move.cards, loose)
            key = worth.kind[move.card], move.action, move.value, kinds, move.picked & ~loose
        if key in options:
            options[key].moves.append(move)
        elif not isinstance(effect := check(position, move, credit), Foul):
            options[key] = Option(move, effect, worth.gain(effect))
    return sorted(options.values(), key=_less_gain)


def large_capture(position: Position, card: Card, worth: Worth) -> Bits:
    """For a table with too many captures to list: the best of a few, again and again."""
    taken = 0
    while True:
        rest = replace(position.without_loose(taken), builds=(), captures=())
        found = [move.picked for move in islice(moves_with(rest, card, "take"), _FEW)]
        if not found:
            return taken
        taken |= max(found, key=worth.of_cards)


def _less_gain(option: Option) -> float:
    return -option.gain
