"""The choices of loose cards that complete a move's sets.

A loose card has a *slot*: four times its value, plus its place among the cards of that value.
Choices are made of slots, so one remembered answer serves all tables that differ only in suits.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from casino_ref.engine.partitions import Values, choices
from casino_ref.engine.position import Position
from casino_ref.engine.setup import HIGH_ACE
from casino_ref.vocabulary.cards import BIT, Card

HIGHEST: Final = 16  # no card takes more, though a build that was let stand may have any value
_FEW: Final = 7  # so many cards have few enough choices to remember

Slots: TypeAlias = tuple[int, ...]
Kinds: TypeAlias = Iterable[Iterable[Slots]]  # the choices of one kind differ only in suits


@mypyc_attr(acyclic=True)
class LooseCards:
    """The loose cards of a position that have a value."""

    __slots__ = ("by_slot", "filled", "high_ace", "sums")

    def __init__(self, position: Position) -> None:
        values = position.setup.values
        lying, on_table = position.loose_bits & ~values.faces, values.on_table
        by_slot: dict[int, Card] = {}
        filled, sums = 0, 1
        for card in position.laid:
            if BIT[card] & lying:
                value = on_table[card]
                slot = 4 * value
                while slot in by_slot:
                    slot += 1
                by_slot[slot] = card
                filled += 1 << slot
                sums |= sums << value & 0x1FFFF  # up to HIGHEST
        if values.high_ace and 4 in by_slot:
            sums |= sums << HIGH_ACE
        self.by_slot, self.high_ace = by_slot, values.high_ace
        self.filled = filled  # a bit for each slot
        self.sums = sums  # bit n is set if some of the cards add up to n

    def could_complete(self, played: int, target: int) -> bool:
        """Whether some of them could make a set with a card worth `played`, which may be 0."""
        high = played == 1 and self.high_ace and target >= HIGH_ACE
        return high or self.sums >> (target - played or target) & 1 == 1

    def up_to(self, target: int) -> Values:
        return _values_in(self.filled, target)

    def kinds(self, required: Values, target: int, greedy: bool) -> Kinds:
        """Each of `choices`, with every way to pick its suits."""
        usable, high_ace = self.filled, self.high_ace
        if target < HIGH_ACE:  # without the cards that nothing completes, more tables are alike
            sums = self.sums
            for value in required:
                sums |= sums << value
            usable &= _completing(sums % (1 << target) + (1 << target))
        if usable.bit_count() > _FEW:
            return _kinds(usable, required, target, high_ace, greedy)
        return _remembered_kinds(usable, required, target, high_ace, greedy)


@lru_cache(maxsize=1 << HIGH_ACE)
def _completing(sums: int) -> int:
    """The slots of the values that bring one of the other sums up to the highest."""
    target = sums.bit_length() - 1
    return sum([0b1111 << 4 * (target - it) for it in range(target) if sums >> it & 1])


def _values_in(filled: int, most: int) -> Values:
    values = []
    while filled:
        slot = filled.bit_length() - 1
        filled ^= 1 << slot
        if slot // 4 <= most:
            values.append(slot // 4)
    return tuple(values)


def _kinds(
    filled: int, required: Values, target: int, high_ace: bool, greedy: bool
) -> Iterator[Iterable[Slots]]:
    for chosen in choices(_values_in(filled, target), required, target, high_ace, greedy):
        alike = 0
        for value in chosen:
            alike |= 0b1111 << 4 * value
        alike &= filled
        yield (
            _suits(chosen, alike) if alike.bit_count() > _FEW else _remembered_suits(chosen, alike)
        )


@lru_cache(maxsize=1 << 14)
def _remembered_kinds(
    filled: int, required: Values, target: int, high_ace: bool, greedy: bool
) -> Kinds:
    return tuple(_kinds(filled, required, target, high_ace, greedy))


def _suits(chosen: Values, filled: int) -> Iterator[Slots]:
    """Each way to pick cards of the chosen values."""
    ways = []
    for value in dict.fromkeys(chosen):
        slots = [slot for slot in range(4 * value, 4 * value + 4) if filled >> slot & 1]
        ways.append(combinations(slots, chosen.count(value)))
    for way in product(*ways):
        yield sum(way, ())


@lru_cache(maxsize=1 << 12)
def _remembered_suits(chosen: Values, filled: int) -> Iterable[Slots]:
    return tuple(_suits(chosen, filled))
