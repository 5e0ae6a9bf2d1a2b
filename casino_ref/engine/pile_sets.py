"""Splitting values into sets where some come off piles: one from a pile to a set, and in order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Final, NamedTuple, TypeAlias

from casino_ref.engine.partitions import (
    Values,
    count_sets,
    descending,
    next_sets,
    without,
)

# A pile's groups from the top down, as values.
Heap: TypeAlias = tuple[Values, ...]
_Heaps: TypeAlias = tuple[Heap, ...]
_Groups: TypeAlias = tuple[Values | None, ...]  # the top one of each pile
# How many there are of each value, a byte to a value. So taking a set away is one subtraction,
# and a byte that had too few shows it in its top bit.
_Counts: TypeAlias = int
_BYTE: Final = 0xFF
_TOO_FEW: Final = 0x80


class RobbingSet(NamedTuple):
    tops: tuple[int, ...]  # by pile, the value of the card that it gives, or 0
    others: Values


def robbing_sets(
    heaps: Sequence[Heap], others: Values, target: int, high_ace: bool
) -> Iterator[tuple[_Heaps, Values]]:
    """The piles and values left by each set that the tops of the piles could go into now."""
    for tops in product(*[(*dict.fromkeys(heap[0]), 0) if heap else (0,) for heap in heaps]):
        if 0 < sum(tops) <= target:
            holding = tuple(filter(None, tops))
            for found in next_sets(descending(others + holding), holding, target, high_ace):
                yield tuple(map(_uncovered, heaps, tops)), without(others, found[len(holding) :])


@lru_cache(maxsize=1 << 12)
def _uncovered(heap: Heap, top: int) -> Heap:
    group = without(heap[0], (top,)) if top else None
    return heap if group is None else (group, *heap[1:]) if group else heap[1:]


def _flat(heap: Heap) -> Heap:
    """As if its cards could come off in any order."""
    return (descending(sum(heap, ())),) if len(heap) > 1 else heap


class _Offer(NamedTuple):
    """What the piles could give to one set."""

    tops: tuple[int, ...]
    given: _Counts
    kept: int  # one of the others will go anywhere, so it is kept if an idle pile has its value


class _Partners(NamedTuple):
    """The others that complete a set."""

    values: Values
    used: _Counts
    unfit: int  # they are not tried if the others left over have any of these bits


class PileSets:
    """The search for one step's sets. What has failed is not tried again, so each `find` must
    ask for at least as much as the one before."""

    def __init__(self, heaps: _Heaps, others: Values, target: int, high_ace: bool) -> None:
        self.heaps, self.others, self.target, self.high_ace = heaps, others, target, high_ace
        self.values = descending(sum([sum(heap, ()) for heap in heaps], others))
        self.one = {value: 1 << 8 * at for at, value in enumerate(dict.fromkeys(self.values))}
        self.too_few, self.whole = _TOO_FEW * sum(self.one.values()), self._counted(self.values)
        self.failed: set[tuple[_Heaps, _Counts, int | None]] = set()
        self.offers: dict[tuple[_Groups, int], list[_Offer]] = {}
        self.partners: dict[_Counts, list[_Partners]] = {}
        self.splitting: dict[_Counts, bool] = {0: True}

    def find(
        self, fixed: Values = (), base: frozenset[int] | None = None
    ) -> list[RobbingSet] | None:
        """The sets with a pile card, in an order that suits every pile.

        Of the others, the `fixed` go into none of them. With a `base`, nor does one whole set
        that has one of those values.
        """
        free = without(self.others, fixed)
        self.base, self.partners = base, {}
        self.bases = [
            self._counted(found)
            for value in (base or frozenset()).intersection(free)
            for found in next_sets(free, (value,), self.target, self.high_ace)
        ]
        room = sum(self.values) // self.target - (base is not None)
        # Most that cannot be done could not be with no order to keep to, which is quicker to see.
        others, flat = self._counted(free), tuple(map(_flat, self.heaps))
        found = self._sets(flat, others, self.whole, room, None)
        if found is None or flat == self.heaps:
            return found
        return self._sets(self.heaps, others, self.whole, room, None)

    def _sets(
        self, heaps: _Heaps, others: _Counts, whole: _Counts, room: int, clearing: int | None
    ) -> list[RobbingSet] | None:
        """`whole` is all that is left, and has `room` for so many sets besides the base.

        `clearing` is the pile whose top group is being used up.
        """
        state = heaps, whole, clearing
        if state in self.failed or not self._has_room(heaps, others, room):
            return None
        if not any(heaps):
            return [] if self._splits(whole) else None
        groups: _Groups = tuple([heap[0] if heap else () for heap in heaps])
        for pile in self._piles_to_try(heaps) if clearing is None else [clearing]:
            heap = heaps[pile]
            goes_on = pile if len(heap) > 1 and len(heap[0]) > 1 else None
            around = (*groups[:pile], None, *groups[pile + 1 :])
            for tops, given, kept in self._offers(around, heap[0][0]):
                for values, used, unfit in self._partners(given):
                    rest, all_left = others - used, whole - given - used
                    if used & kept or rest & unfit or not self._splits(all_left):
                        continue
                    left = tuple(map(_uncovered, heaps, tops))
                    if (more := self._sets(left, rest, all_left, room - 1, goes_on)) is not None:
                        return [RobbingSet(tops, values), *more]
        self.failed.add(state)
        return None

    def _has_room(self, heaps: _Heaps, others: _Counts, room: int) -> bool:
        """For the base, and for each card of a pile to be in a set of its own."""
        if not self.high_ace and room < max(map(_size, heaps)):
            return False
        for base in self.bases:
            if not (others - base) & self.too_few:
                return True
        return self.base is None

    def _piles_to_try(self, heaps: _Heaps) -> list[int]:
        """Some group must be used up before the next one shows, and all other sets can wait for
        that. So only the choice of that group is tried, not every order of the sets."""
        covering = [at for at, heap in enumerate(heaps) if len(heap) > 1]
        for at in covering:
            if heaps[at][0] == (self.target,):
                return [at]
        return covering or [heaps.index(max(heaps))]

    def _offers(self, groups: _Groups, top: int) -> list[_Offer]:
        """With `top` from the pile whose group is None, and a card or none from each other."""
        if not groups:
            return [_Offer((), self.one[top], 0)]
        if (groups, top) not in self.offers:
            group, found = groups[-1], []
            for tops, given, kept in self._offers(groups[:-1], top):
                if group is None:
                    found.append(_Offer((*tops, top), given, kept))
                    continue
                if_idle = kept
                for value in dict.fromkeys(group):
                    if_idle |= _BYTE * self.one[value]
                    if self._partners(more := given + self.one[value]):
                        found.append(_Offer((*tops, value), more, kept))
                found.append(_Offer((*tops, 0), given, if_idle))
            self.offers[groups, top] = found
        return self.offers[groups, top]

    def _partners(self, given: _Counts) -> list[_Partners]:
        """What these could share a set with, if it were only the values that had to split."""
        if given not in self.partners:
            holding, self.partners[given] = self._listed(given), []
            for found in next_sets(self.values, holding, self.target, self.high_ace):
                values = found[len(holding) :]
                if self._splits(self.whole - given - (used := self._counted(values))):
                    self.partners[given].append(_Partners(values, used, self._unfit(values)))
        return self.partners[given]

    def _unfit(self, partners: Values) -> int:
        """If one of the others would do for two that are used, they can go in its place."""
        bits = self.too_few
        for a, b in combinations(partners, 2):
            if self.base is None or a in self.base or b in self.base:
                bits |= _BYTE * self.one.get(a + b, 0)
        return bits

    def _splits(self, counts: _Counts) -> bool:
        if counts not in self.splitting:
            sets = count_sets(self._listed(counts), self.target, self.high_ace)
            self.splitting[counts] = sets > 0
        return self.splitting[counts]

    def _listed(self, counts: _Counts) -> Values:
        values: Values = ()
        for value, one in self.one.items():
            values += (value,) * (counts // one & _BYTE)
        return values

    def _counted(self, values: Values) -> _Counts:
        return sum([self.one[value] for value in values])


@lru_cache(maxsize=1 << 12)
def _size(heap: Heap) -> int:
    return sum(map(len, heap))
