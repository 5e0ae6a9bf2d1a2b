"""The choices of loose cards that complete a move's sets.

A loose card has a *slot*: four times its value, plus its place among the cards of that value.
Choices are made of slots, so one remembered answer serves all tables that differ only in suits.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from casino_ref.engine.partitions import Values, choices
from casino_ref.engine.position import Position
from casino_ref.engine.setup import HIGH_ACE
from casino_ref.vocabulary.cards import Card

HIGHEST: Final = 16  # no card takes more, though a build that was let stand may have any value
_KING: Final = 13  # the most that a loose card is worth, but for a high ace
_FEW: Final = 7  # so many cards have few enough choices to remember

Slots: TypeAlias = tuple[int, ...]
Kinds: TypeAlias = Iterable[Iterable[Slots]]  # the choices of one kind differ only in suits

_MOST_REMEMBERED: Final = 1 << 14
# `lru_cache` is slower once it is this large.
_remembered: Final[dict[object, Iterable[Slots]]] = {}


@mypyc_attr(acyclic=True)
class LooseCards:
    """The loose cards of a position that have a value."""

    __slots__ = ("by_slot", "filled", "high_ace", "lacking", "sums")

    def __init__(self, position: Position) -> None:
        values = position.setup.values
        on_table = values.on_table
        by_slot: dict[int, Card] = {}
        filled, sums, lacking = 0, 1, 0b1111 << 4 * _KING
        for card in position.loose:
            if value := on_table[card]:
                slot = 4 * value
                lacking |= lacking >> slot
                while slot in by_slot:
                    slot += 1
                by_slot[slot] = card
                filled += 1 << slot
                sums |= sums << value
        if values.high_ace and 4 in by_slot:
            sums |= sums << HIGH_ACE
        self.by_slot, self.high_ace = by_slot, values.high_ace
        self.filled = filled  # a bit for each slot
        self.sums = sums & 0x1FFFF  # bit n is set if some of the cards add up to n, up to HIGHEST
        # The slots of each value that, added to one of those sums, makes a king. Shifted down,
        # they are those of the values that make a lower target.
        self.lacking = lacking

    def could_complete(self, played: int, target: int) -> bool:
        """Whether some of them could make a set with a card worth `played`, which may be 0."""
        high = played == 1 and self.high_ace and target >= HIGH_ACE
        return high or self.sums >> (target - played or target) & 1 == 1

    def up_to(self, target: int) -> Values:
        return _values_in(self.filled, target)

    def ways(self, required: Values, target: int) -> Iterable[Slots]:
        """Each choice that makes sets with the required values."""
        usable = self._usable(required, target)
        key = usable, required, target, self.high_ace
        if (ways := _remembered.get(key)) is None:
            ways = chain.from_iterable(_kinds(usable, required, target, self.high_ace, False))
            if usable.bit_count() <= _FEW:
                if len(_remembered) == _MOST_REMEMBERED:
                    _remembered.clear()
                ways = _remembered[key] = tuple(ways)
        return ways

    def kinds(self, required: Values, target: int, greedy: bool) -> Kinds:
        """The same, kind by kind. `greedy` is as for `choices`."""
        usable = self._usable(required, target)
        found = _remembered_kinds if usable.bit_count() <= _FEW else _kinds
        return found(usable, required, target, self.high_ace, greedy)

    def _usable(self, required: Values, target: int) -> int:
        """Without the cards that nothing completes, more tables are alike."""
        if target > _KING:
            return self.filled
        lacking = self.lacking >> 4 * (_KING - target)
        for value in required:
            lacking |= lacking >> 4 * value
        return self.filled & lacking


@lru_cache(maxsize=1 << 13)
def _remembered_kinds(
    filled: int, required: Values, target: int, high_ace: bool, greedy: bool
) -> Kinds:
    return tuple(_kinds(filled, required, target, high_ace, greedy))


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
        is_few = alike.bit_count() <= _FEW
        yield _remembered_suits(chosen, alike) if is_few else _suits(chosen, alike)


def _suits(chosen: Values, filled: int) -> Iterator[Slots]:
    """Each way to pick cards of the chosen values."""
    ways: Iterator[Slots] = iter([()])
    for value in chosen:
        ways = _with_one_more(ways, value, filled)
    return ways


def _with_one_more(ways: Iterator[Slots], value: int, filled: int) -> Iterator[Slots]:
    for way in ways:
        slot = way[-1] + 1 if way and way[-1] // 4 == value else 4 * value
        while slot // 4 == value and filled >> slot & 1:
            yield (*way, slot)
            slot += 1


@lru_cache(maxsize=1 << 13)
def _remembered_suits(chosen: Values, filled: int) -> Iterable[Slots]:
    return tuple(_suits(chosen, filled))
