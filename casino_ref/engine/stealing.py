"""The rules on the sets that hold cards from piles: one to a set, in order, and with a base."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import Values, count_sets, descending, next_sets, without
from casino_ref.engine.piles import Pile
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.codes import Code

# A pile's groups from the top down, as values.
Heap: TypeAlias = tuple[Values, ...]


class RobbingSet(NamedTuple):
    tops: tuple[int, ...]  # by pile, the value of the card that it gives, or 0
    others: Values


def check_stolen(
    position: Position,
    picked: Picked,
    target: int,
    worth: Sequence[int],
    raised: Sequence[int] | None,
) -> Foul | None:
    """For cards that do split into sets, with `worth` for all those that are not from a pile.

    `raised` is None for a capture. For a build, it has those of `worth` that are a build's raise.
    """
    split = split_stolen(position, picked, target, worth, raised)
    return split if isinstance(split, Foul) else None


def split_stolen(
    position: Position,
    picked: Picked,
    target: int,
    worth: Sequence[int],
    raised: Sequence[int] | None,
) -> list[RobbingSet] | Foul:
    """The sets with a pile card, in an order that suits every pile."""
    values, free = position.setup.values, position.setup.rules.steal == "free"
    heaps = heaps_of(position, picked.piles)
    standing = [build for build in position.builds if build.value == target]
    named = [build for build in standing if build in picked.builds]
    if free:
        based = raised is None or any(build.owner == position.turn for build in named)
    else:
        based = bool(named) or not standing
    loose = {values.on_table[card] for card in picked.loose}
    base = None if free or standing or raised else frozenset(loose)
    fixed = descending(raised or ())
    search = _Search(target, values.high_ace, fixed, base)
    found = search.sets(heaps, without(descending(worth), fixed)) if based else None
    if found is not None:
        return found
    # Which rule is broken: can the sets be made at all?
    if not free and (base is not None or fixed or not based):
        in_order = _Search(target, values.high_ace, (), None).sets(heaps, descending(worth))
    else:
        in_order = [] if free else None
    if in_order is None:
        return Foul(Code.NOT_ON_TOP, picked.stolen, why="one to a set")
    if not based:
        return Foul(Code.NO_BASE, picked.stolen, [] if free else standing, why="build")
    return Foul(Code.NO_BASE, picked.stolen, why="raise" if fixed else "set")


def heaps_of(position: Position, piles: Sequence[Pile]) -> tuple[Heap, ...]:
    on_table = position.setup.values.on_table
    return tuple(
        tuple(descending([on_table[it] for it in group]) for group in pile) for pile in piles
    )


def robbing_sets(
    heaps: Sequence[Heap], others: Values, target: int, high_ace: bool
) -> Iterator[tuple[RobbingSet, tuple[Heap, ...], Values]]:
    """Each set that the tops of the piles could go into now, with the piles and values left."""
    for tops in product(*[(*dict.fromkeys(heap[0]), 0) if heap else (0,) for heap in heaps]):
        holding = tuple(filter(None, tops))
        if holding and sum(holding) <= target:
            left = tuple(map(_uncovered, heaps, tops))
            for found in next_sets(descending(others + holding), holding, target, high_ace):
                used = found[len(holding) :]
                yield RobbingSet(tops, used), left, without(others, used)


def _uncovered(heap: Heap, top: int) -> Heap:
    group = without(heap[0], (top,)) if top else None
    return heap if group is None else (group, *heap[1:]) if group else heap[1:]


class _Search:
    """`fixed` values go into no set with a pile card. With a `base`, nor does one of those."""

    def __init__(self, target: int, high_ace: bool, fixed: Values, base: frozenset[int] | None):
        self.target, self.high_ace, self.fixed, self.base = target, high_ace, fixed, base
        self.failed: set[tuple[tuple[Heap, ...], Values]] = set()

    def sets(self, heaps: tuple[Heap, ...], others: Values) -> list[RobbingSet] | None:
        state = tuple(sorted(heaps)), others
        if state in self.failed or not self._may_split(heaps, others):
            self.failed.add(state)
            return None
        if not any(heaps):
            return []
        for first, left, rest in robbing_sets(heaps, others, self.target, self.high_ace):
            if (more := self.sets(left, rest)) is not None:
                return [first, *more]
            if not first.others and sum(map(bool, first.tops)) == 1 and not self.high_ace:
                break  # that card is a set in any split, and gains nothing by waiting
        self.failed.add(state)
        return None

    def _may_split(self, heaps: tuple[Heap, ...], others: Values) -> bool:
        """Exact once the piles are used up. Until then it only cuts the search short."""
        if self.base is not None and self.base.isdisjoint(others):
            return False
        stolen = [[value for group in heap for value in group] for heap in heaps]
        values = [*others, *self.fixed, *(value for each in stolen for value in each)]
        sets = count_sets(values, self.target, self.high_ace)
        if self.high_ace or not sets:
            return bool(sets) or not values
        return sets >= max(map(len, stolen), default=0) + (
            self.base is not None or bool(self.fixed)
        )
