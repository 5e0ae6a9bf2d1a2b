"""The choices of loose cards and pile cards that could make up a move's sets."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Final, TypeAlias

from casino_ref.engine.card_values import HIGH_ACE, CardValues
from casino_ref.engine.partitions import Values, choices, descending
from casino_ref.engine.pile_sets import Heap, robbing_sets
from casino_ref.engine.piles import Pile
from casino_ref.engine.position import Position
from casino_ref.engine.stealing import heaps_of
from casino_ref.vocabulary.cards import BIT, Card

Named: TypeAlias = tuple[Card, ...]
_Counts: TypeAlias = tuple[tuple[int, int], ...]  # values, and how many cards of each
_FEW: Final = 8  # loose cards, whose choices are few enough to remember


class LooseCards:
    """Those of a position that have a value."""

    def __init__(self, position: Position) -> None:
        values = position.setup.values
        lying = position.loose_bits & ~values.faces
        by_value: dict[int, list[Card]] = {}
        worth, sums = [], 1
        for card in position.laid:
            if BIT[card] & lying:
                value = values.on_table[card]
                worth.append(value)
                if value in by_value:
                    by_value[value].append(card)
                else:
                    by_value[value] = [card]
                high = sums << HIGH_ACE if value == 1 and values.high_ace else 0
                sums = (sums | sums << value | high) & 0x1FFFF  # no card takes more than 16
        self.by_value, self.high_ace = by_value, values.high_ace
        worth.sort(reverse=True)
        self.worth = tuple(worth)
        self.sums = sums  # bit n is set if some of them add up to n

    def complete(self, played: int, target: int) -> bool:
        """Whether some of them could make a set with a card worth `played`, which may be 0."""
        high = played == 1 and self.high_ace and target >= HIGH_ACE
        return high or self.sums >> (target - played or target) & 1 == 1

    def up_to(self, target: int) -> Values:
        return tuple([value for value in self.worth if value <= target])

    def _usable(self, required: Values, target: int) -> Values:
        """Less some that can be in no set, so that tables which differ only in those are alike."""
        if self.high_ace and target >= HIGH_ACE:
            return self.up_to(target)
        sums, usable = self.sums, []
        for value in required:
            sums |= sums << value
        for value in self.worth:
            if value <= target and sums >> (target - value) & 1:
                usable.append(value)
        return tuple(usable)

    def kinds(
        self, named: Named, required: Values, target: int, greedy: bool
    ) -> Iterable[Iterable[Named]]:
        """The named cards with each choice of loose ones that completes the sets, kind by kind.

        The choices of one kind differ only in their suits. The arguments are as for `choices`.
        """
        spare = self._usable(required, target)
        if len(spare) > _FEW:
            return self._lazily(named, _counts(spare, required, target, self.high_ace, greedy))
        kinds = []
        for counts in _remembered_counts(spare, required, target, self.high_ace, greedy):
            if counts or named:
                kinds.append(self._with_suits(named, counts))
        return kinds

    def _lazily(self, named: Named, listed: Iterator[_Counts]) -> Iterator[Iterable[Named]]:
        for counts in listed:
            if counts or named:
                yield self._with_suits(named, counts)

    def _with_suits(self, named: Named, counts: _Counts) -> Iterable[Named]:
        cards, by_value = named, self.by_value
        for value, count in counts:
            if count < len(by_value[value]):
                return self._with_choice_of_suits(named, counts)
            cards += tuple(by_value[value])
        return (cards,)

    def _with_choice_of_suits(self, named: Named, counts: _Counts) -> Iterable[Named]:
        return _joined(named, [combinations(self.by_value[it], count) for it, count in counts])


def _joined(first: Named, ways: Sequence[Iterable[Named]]) -> Iterator[Named]:
    for way in product(*ways):
        yield sum(way, first)


def _counts(
    spare: Values, required: Values, target: int, high_ace: bool, greedy: bool
) -> Iterator[_Counts]:
    for chosen in choices(spare, required, target, high_ace, greedy):
        yield tuple([(value, chosen.count(value)) for value in dict.fromkeys(chosen)])


@lru_cache(maxsize=1 << 15)
def _remembered_counts(
    spare: Values, required: Values, target: int, high_ace: bool, greedy: bool
) -> tuple[_Counts, ...]:
    return tuple(_counts(spare, required, target, high_ace, greedy))


def stolen_choices(
    position: Position,
    piles: Sequence[Pile],
    worth: Sequence[int],
    target: int,
    needs_base: bool,
) -> Iterator[Named]:
    """Each lot of cards that could come off the piles into sets with `worth`, fewest sets first."""
    values = position.setup.values
    start = heaps_of(position, piles), descending(worth)
    queue, seen, offered = deque([start]), {start}, {start[0]}
    while queue:
        for heaps, others in robbing_sets(*queue.popleft(), target, values.high_ace):
            if needs_base and not any(choices(others, (), target, values.high_ace)):
                continue
            if (heaps, others) not in seen:
                seen.add((heaps, others))
                queue.append((heaps, others))
            if heaps not in offered:
                offered.add(heaps)
                ways = [_taken_from(values, *each) for each in zip(piles, heaps, strict=True)]
                yield from _joined((), ways)


def _taken_from(values: CardValues, pile: Pile, left: Heap) -> list[Named]:
    """The cards whose going would leave a pile with these values."""
    whole = len(pile) - len(left)
    gone = tuple(card for group in pile[:whole] for card in group)
    if not left:
        return [gone]
    counts = Counter(values.on_table[card] for card in pile[whole]) - Counter(left[0])
    ways = [
        combinations([card for card in pile[whole] if values.on_table[card] == value], count)
        for value, count in counts.items()
    ]
    return list(_joined(gone, ways))
