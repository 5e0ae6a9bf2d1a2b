"""Splitting card values into sets that are each worth a target.

Everything here works on values, not cards, so that one answer serves every suit.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final, TypeAlias

from casino_ref.engine.setup import HIGH_ACE

Values = tuple[int, ...]  # highest first
# How many there are of each value, with one byte of an integer for each. Taking a set away is then
# one subtraction, and if a value had too few, the top bit of its byte is set. The rest of such
# a result means nothing.
Counts: TypeAlias = int
TOO_FEW: Final = 0x80


def descending(values: Sequence[int]) -> Values:
    return tuple(sorted(values, reverse=True))


def count_sets(values: list[int], target: int, high_ace: bool = False) -> int:
    """How many sets worth `target` the values split into; 0 if they do not split.

    With `high_ace`, any value 1 may count 14 instead.
    """
    sets = begun = 0
    for value in values:  # most are written set by set
        begun += value
        if begun == target:
            sets, begun = sets + 1, 0
    if target <= 0:
        return 0
    if not begun:
        return sets
    if begun % target == 0 and _splits(descending(values), target):
        return sets + begun // target
    if high_ace and target >= HIGH_ACE and 1 in values:
        return count_sets([HIGH_ACE, *without(tuple(values), (1,))], target, high_ace)
    return 0


@lru_cache(maxsize=1 << 14)
def _splits(values: Values, target: int) -> bool:
    if not values:
        return True
    rest = values[1:]
    for partners in _sums(rest, target - values[0]):
        left = without(rest, partners)
        # Where one card left over is worth two of the partners, it does at least as well in
        # their place, and that set is tried too. Skipping these keeps 40 cards quick.
        if any(a + b in left for a, b in combinations(partners, 2)):
            continue
        if _splits(left, target):
            return True
        if len(partners) == 1:
            break  # by the same exchange, no set does better than a pair
    return False


@lru_cache(maxsize=1 << 13)
def _sums(values: Values, total: int) -> tuple[Values, ...]:
    """Each different choice of values that adds up to `total`, the highest first."""
    if total == 0:
        return ((),)
    found, tried = [], 0
    for at, value in enumerate(values):
        if value == total != tried:
            found.append(values[at : at + 1])
        elif value < total and value != tried:
            start = at + 1
            while start < len(values) and value + values[start] > total:
                start += 1  # so that more questions are alike
            for others in _sums(values[start:], total - value):
                found.append((value, *others))
        tried = value
    return tuple(found)


def without(values: Values, removed: Values) -> Values:
    left = list(values)
    for value in removed:
        if value in left:
            left.remove(value)
    return tuple(left)


@lru_cache(maxsize=1 << 12)
def split(
    values: tuple[int, ...], target: int, high_ace: bool = False
) -> tuple[tuple[int, ...], ...]:
    """The sets, as indexes into `values`, which must split.

    Earlier values are paired first, so sets that already stand side by side are kept.
    """
    left = list(range(len(values)))
    sets = []
    while left:
        chosen = _first_set(values, left, target, high_ace)
        sets.append(tuple(chosen))
        left = [at for at in left if at not in chosen]
    return tuple(sets)


def _first_set(values: Sequence[int], left: list[int], target: int, high_ace: bool) -> list[int]:
    tried = set()
    begun = [left[:1]]
    while True:
        chosen = begun.pop()
        worth = descending([values[at] for at in chosen])
        if worth in tried:
            continue
        tried.add(worth)
        if count_sets(list(worth), target, high_ace) == 1:
            rest = [values[at] for at in left if at not in chosen]
            if not rest or count_sets(rest, target, high_ace):
                return chosen
        room = target - sum(worth)
        begun += [[*chosen, at] for at in reversed(left) if at > chosen[-1] and values[at] <= room]


def choices(
    spare: Values, required: Values, target: int, high_ace: bool = False, greedy: bool = False
) -> Iterator[Values]:
    """Each different choice of `spare` values that, with all of `required`, splits into sets.

    Lazy, and in order of the number of sets. With nothing required, the empty choice is first.
    If `greedy`, it goes straight on to choices that leave no further set.
    """
    if not required:
        yield ()
    values = descending(spare + required)
    one: dict[int, Counts] = {}
    whole = 0
    for value in values:
        whole += one.setdefault(value, 1 << 8 * len(one))
    too_few = TOO_FEW * sum(one.values())
    sets = []
    for found in next_sets(values, (), target, high_ace):
        counts = 0
        for value in found:
            counts += one[value]
        sets.append((counts, found))
    queue: deque[tuple[Counts, Values, Values]] = deque([(whole, required, ())])
    seen = set()
    while queue:
        left, owed, chosen = queue.pop() if greedy else queue.popleft()
        for counts, found in sets:
            after = left - counts
            if after & too_few or after in seen or (owed and owed[0] not in found):
                continue
            seen.add(after)
            more = chosen + (without(found, owed) if owed else found)
            still_owed = owed and without(owed, found)
            queue.append((after, still_owed, more))
            if not still_owed:
                yield descending(more)


def next_sets(values: Values, holding: Values, target: int, high_ace: bool) -> tuple[Values, ...]:
    """Each set of the values that begins with those that it is `holding`."""
    rest, room = (without(values, holding), target - sum(holding)) if holding else (values, target)
    sets = _sums(rest, room)
    if high_ace and target >= HIGH_ACE and 1 in values:
        ace = () if 1 in holding else (1,)
        high = _sums(without(rest, ace), room - len(ace) - (HIGH_ACE - 1))
        sets = tuple([ace + others for others in high]) + sets
    return tuple([holding + others for others in sets]) if holding else sets
