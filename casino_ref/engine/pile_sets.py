"""Splitting values into sets where some come off piles: one from a pile to a set, and in order."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from casino_ref.engine.partitions import (
    Values,
    can_place,
    count_sets,
    descending,
    next_sets,
    without,
)

# A pile's groups from the top down, as values.
Heap: TypeAlias = tuple[Values, ...]
_Heaps: TypeAlias = tuple[Heap, ...]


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


def _uncovered(heap: Heap, top: int) -> Heap:
    group = without(heap[0], (top,)) if top else None
    return heap if group is None else (group, *heap[1:]) if group else heap[1:]


def _flat(heap: Heap) -> Heap:
    """As if its cards could come off in any order."""
    return (descending(sum(heap, ())),) if len(heap) > 1 else heap


class PileSets:
    """Of the `others`, the `fixed` go into no set with a pile card. With a `base`, nor does one
    that has one of those values."""

    def __init__(
        self,
        heaps: _Heaps,
        others: Values,
        target: int,
        high_ace: bool,
        fixed: Values = (),
        base: frozenset[int] | None = None,
    ) -> None:
        self.heaps, self.others = heaps, without(others, fixed)
        self.target, self.high_ace, self.fixed, self.base = target, high_ace, fixed, base
        self.known: dict[tuple[_Heaps, Values, int | None], list[RobbingSet] | None] = {}
        self.partners: dict[int, list[Values]] = {}

    def find(self) -> list[RobbingSet] | None:
        """The sets with a pile card, in an order that suits every pile."""
        return self._sets(self.heaps, self.others, None)

    def _sets(self, heaps: _Heaps, others: Values, clearing: int | None) -> list[RobbingSet] | None:
        """`clearing` is the pile whose top group is being used up."""
        state = heaps, others, clearing
        if state not in self.known:
            self.known[state] = self._search(*state) if self._has_room(heaps, others) else None
        return self.known[state]

    def _has_room(self, heaps: _Heaps, others: Values) -> bool:
        """For the base, and for each card of a pile to be in a set of its own."""
        if self.base is not None and not any(
            can_place((it,), without(others, (it,)), self.target, self.high_ace)
            for it in self.base.intersection(others)
        ):
            return False
        stolen = [sum(heap, ()) for heap in heaps]
        sets = sum(sum(stolen, others + self.fixed)) // self.target
        return self.high_ace or sets >= max(map(len, stolen)) + (self.base is not None)

    def _search(
        self, heaps: _Heaps, others: Values, clearing: int | None
    ) -> list[RobbingSet] | None:
        if not any(heaps):
            return [] if self._split(others + self.fixed) else None
        # Some group must be used up before the next one shows, and all other sets can wait for
        # that. So only the choice of that group is tried, not every order of the sets.
        covering = [at for at, heap in enumerate(heaps) if len(heap) > 1]
        if not covering:
            piles = [max(range(len(heaps)), key=lambda at: heaps[at][:1])]
        elif clearing is not None:
            piles = [clearing]
        else:
            whole = [at for at in covering if heaps[at][0] == (self.target,)]
            piles = whole[:1] or [at for at in covering if self._may_clear(heaps, others, at)]
        for pile in piles:
            top = heaps[pile][0][0]
            for first in self._sets_with(heaps, others, pile, top):
                left, rest = (
                    tuple(map(_uncovered, heaps, first.tops)),
                    without(others, first.others),
                )
                if len(self._partners(top)) > 1 and not self._split(_all(left, rest + self.fixed)):
                    continue
                goes_on = covering and len(left[pile]) == len(heaps[pile])
                if (more := self._sets(left, rest, pile if goes_on else None)) is not None:
                    return [first, *more]
                # Before trying other ways, see that it could be done with no order to keep to.
                chooses = covering and clearing is None
                if chooses and self._sets(tuple(map(_flat, heaps)), others, None) is None:
                    return None
        return None

    def _may_clear(self, heaps: _Heaps, others: Values, pile: int) -> bool:
        return all(any(self._sets_with(heaps, others, pile, top)) for top in set(heaps[pile][0]))

    def _sets_with(
        self, heaps: _Heaps, others: Values, pile: int, top: int
    ) -> Iterator[RobbingSet]:
        """Those that could be made now with one card of a pile's top group."""
        groups = [heap[0] if heap else () for heap in heaps]
        for partners in self._partners(top):
            offers = [[*{it for it in partners if it in group}, 0] for group in groups]
            offers[pile] = [top]
            for tops in product(*offers):
                used = without((top, *partners), tops)
                if len(used) + len(tops) - tops.count(0) > len(partners) + 1:
                    continue
                # One of the others will go anywhere, so it is kept if a pile has its value.
                if any(
                    it in group
                    for it in used
                    for group, own in zip(groups, tops, strict=True)
                    if not own
                ):
                    continue
                if all(used.count(it) <= others.count(it) for it in used) and not self._wastes(
                    others, used
                ):
                    yield RobbingSet(tops, used)

    def _wastes(self, others: Values, used: Values) -> bool:
        """Whether one of the others would do for two that are used, which can go in its place."""
        pairs = [pair for pair in combinations(used, 2) if self.base is None or self.base & {*pair}]
        return any(a + b in without(others, used) for a, b in pairs)

    def _partners(self, value: int) -> list[Values]:
        """What it could share a set with, if it were only the values that had to split."""
        if value not in self.partners:
            values = _all(self.heaps, self.others + self.fixed)
            found = next_sets(values, (value,), self.target, self.high_ace)
            self.partners[value] = [it[1:] for it in found if self._split(without(values, it))]
        return self.partners[value]

    def _split(self, values: Values) -> bool:
        return not values or count_sets(values, self.target, self.high_ace) > 0


def _all(heaps: _Heaps, others: Values) -> Values:
    return descending(sum([sum(heap, ()) for heap in heaps], others))
