"""Sets with cards stolen from piles: the search for them, and the rules that they must keep.

A set takes at most one card from each pile, and a card can be taken only when those above it have
gone. The values that are not from a pile are called the others. To take 8s with loose 5 and 6 and
a pile of 3 on 2, the sets are 3+5 and then 2+6.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Final, NamedTuple, TypeAlias

from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import (
    TOO_FEW,
    Counts,
    Values,
    count_sets,
    descending,
    next_sets,
    without,
)
from casino_ref.engine.piles import Pile
from casino_ref.engine.position import Position
from casino_ref.engine.setup import CardValues
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.codes import Code

# A pile's groups from the top down, as values.
PileValues: TypeAlias = tuple[Values, ...]
_Piles: TypeAlias = tuple[PileValues, ...]
_Groups: TypeAlias = tuple[Values | None, ...]  # the top one of each pile
_BYTE: Final = 0xFF


class RobbingSet(NamedTuple):
    tops: tuple[int, ...]  # by pile, the value of the card that it gives, or 0
    others: Values


def robbing_sets(
    piles: Sequence[PileValues], others: Values, target: int, high_ace: bool
) -> Iterator[tuple[_Piles, Values]]:
    """The piles and values left by each set that the tops of the piles could go into now."""
    for tops in product(*[(*dict.fromkeys(pile[0]), 0) if pile else (0,) for pile in piles]):
        if 0 < sum(tops) <= target:
            holding = tuple(filter(None, tops))
            for found in next_sets(descending(others + holding), holding, target, high_ace):
                yield tuple(map(_uncovered, piles, tops)), without(others, found[len(holding) :])


@lru_cache(maxsize=1 << 12)
def _uncovered(pile: PileValues, top: int) -> PileValues:
    group = without(pile[0], (top,)) if top else None
    return pile if group is None else (group, *pile[1:]) if group else pile[1:]


def _unordered(pile: PileValues) -> PileValues:
    """As if its cards could come off in any order."""
    return (descending(sum(pile, ())),) if len(pile) > 1 else pile


class _Offer(NamedTuple):
    """What the piles could give to one set."""

    tops: tuple[int, ...]
    given: Counts
    # The bytes of the values on top of the piles that give nothing. The set need not be tried with
    # such a value from the others: the pile's card does as well, and leaves the freer card behind.
    barred: int


class _Partners(NamedTuple):
    """The others that complete a set."""

    values: Values
    used: Counts
    rejected: int  # see `_rejected`


class PileSets:
    """The search for one step's sets. It remembers the states that failed, so it is used once."""

    def __init__(self, piles: _Piles, others: Values, target: int, high_ace: bool) -> None:
        self.piles, self.others, self.target, self.high_ace = piles, others, target, high_ace
        self.values = descending(sum([sum(pile, ()) for pile in piles], others))
        self.one = {value: 1 << 8 * at for at, value in enumerate(dict.fromkeys(self.values))}
        self.too_few, self.whole = TOO_FEW * sum(self.one.values()), self._counted(self.values)
        self.failed: set[tuple[_Piles, Counts, int | None]] = set()
        self.offers: dict[tuple[_Groups, int], list[_Offer]] = {}
        self.partners: dict[Counts, list[_Partners]] = {}
        self.splitting: dict[Counts, bool] = {0: True}

    def find(
        self, fixed: Values = (), base: frozenset[int] | None = None
    ) -> list[RobbingSet] | None:
        """The sets with a pile card, in an order that suits every pile.

        The `fixed` values may not share a set with a pile card. With a `base`, one set must be
        left that has no pile card, and has one of those values.
        """
        free = without(self.others, fixed)
        self.base, self.partners = base, {}
        self.bases = [
            self._counted(found)
            for value in (base or frozenset()).intersection(free)
            for found in next_sets(free, (value,), self.target, self.high_ace)
        ]
        room = sum(self.values) // self.target - (base is not None)
        # Most splits that fail would fail even if the piles had no order, which is quicker to find.
        others, unordered = self._counted(free), tuple(map(_unordered, self.piles))
        found = self._sets(unordered, others, self.whole, room, None)
        if found is None or unordered == self.piles:
            return found
        return self._sets(self.piles, others, self.whole, room, None)

    def _sets(
        self, piles: _Piles, others: Counts, whole: Counts, room: int, clearing: int | None
    ) -> list[RobbingSet] | None:
        """The sets that empty these piles, or None.

        `whole` counts the piles and the others together, and they make `room` sets besides the
        base. If `clearing` names a pile, the next set must go on with that pile's top group.
        """
        state = piles, whole, clearing
        if state in self.failed or not self._has_room(piles, others, room):
            return None
        if not any(piles):
            return [] if self._splits(whole) else None
        groups: _Groups = tuple([pile[0] if pile else () for pile in piles])
        for at in self._piles_to_try(piles) if clearing is None else [clearing]:
            pile = piles[at]
            goes_on = at if len(pile) > 1 and len(pile[0]) > 1 else None
            around = (*groups[:at], None, *groups[at + 1 :])
            for tops, given, barred in self._offers(around, pile[0][0]):
                for values, used, rejected in self._partners(given):
                    rest, all_left = others - used, whole - given - used
                    if used & barred or rest & rejected or not self._splits(all_left):
                        continue
                    left = tuple(map(_uncovered, piles, tops))
                    if (more := self._sets(left, rest, all_left, room - 1, goes_on)) is not None:
                        return [RobbingSet(tops, values), *more]
        self.failed.add(state)
        return None

    def _has_room(self, piles: _Piles, others: Counts, room: int) -> bool:
        """Whether there is a set for each card of the longest pile, and cards for any base."""
        if not self.high_ace and room < max(map(_size, piles)):
            return False
        for base in self.bases:
            if not (others - base) & self.too_few:
                return True
        return self.base is None

    def _piles_to_try(self, piles: _Piles) -> list[int]:
        """The piles whose top group might be the next to be used up.

        No card is uncovered until some group has gone, and the sets that do not touch that group
        can wait. So the search chooses a group, and does not try every order of the sets.
        """
        covering = [at for at, pile in enumerate(piles) if len(pile) > 1]
        for at in covering:
            if piles[at][0] == (self.target,):
                return [at]
        return covering or [piles.index(max(piles))]

    def _offers(self, groups: _Groups, top: int) -> list[_Offer]:
        """Each way to give a set `top` from the pile whose group is None, and at most one card
        from each other pile."""
        if not groups:
            return [_Offer((), self.one[top], 0)]
        if (groups, top) not in self.offers:
            group, found = groups[-1], []
            for tops, given, barred in self._offers(groups[:-1], top):
                if group is None:
                    found.append(_Offer((*tops, top), given, barred))
                    continue
                if_idle = barred
                for value in dict.fromkeys(group):
                    if_idle |= _BYTE * self.one[value]
                    if self._partners(more := given + self.one[value]):
                        found.append(_Offer((*tops, value), more, barred))
                found.append(_Offer((*tops, 0), given, if_idle))
            self.offers[groups, top] = found
        return self.offers[groups, top]

    def _partners(self, given: Counts) -> list[_Partners]:
        """The values that complete a set with the given ones, and leave a rest that splits."""
        if given not in self.partners:
            holding, self.partners[given] = self._listed(given), []
            for found in next_sets(self.values, holding, self.target, self.high_ace):
                values = found[len(holding) :]
                if self._splits(self.whole - given - (used := self._counted(values))):
                    self.partners[given].append(_Partners(values, used, self._rejected(values)))
        return self.partners[given]

    def _rejected(self, partners: Values) -> int:
        """The bits that rule these partners out, if any is set in the others that they leave.

        Either a value had too few, or one card is left that is worth two of the partners. That
        card does as well in their place, and is tried too.
        """
        bits = self.too_few
        for a, b in combinations(partners, 2):
            if self.base is None or a in self.base or b in self.base:
                bits |= _BYTE * self.one.get(a + b, 0)
        return bits

    def _splits(self, counts: Counts) -> bool:
        if counts not in self.splitting:
            sets = count_sets(list(self._listed(counts)), self.target, self.high_ace)
            self.splitting[counts] = sets > 0
        return self.splitting[counts]

    def _listed(self, counts: Counts) -> Values:
        values: Values = ()
        for value, one in self.one.items():
            values += (value,) * (counts // one & _BYTE)
        return values

    def _counted(self, values: Values) -> Counts:
        return sum([self.one[value] for value in values])


@lru_cache(maxsize=1 << 12)
def _size(pile: PileValues) -> int:
    return sum(map(len, pile))


def split_stolen(
    position: Position,
    picked: Picked,
    target: int,
    worth: Sequence[int],
    raised: Sequence[int] | None,
) -> list[RobbingSet] | Foul:
    """The sets with a pile card, in an order that suits every pile.

    The step's cards must split into sets. `worth` has the values of those that are not from a
    pile. `raised` is None for a capture; for a build, it has those of `worth` that are a raise.
    """
    values, free = position.setup.values, position.setup.rules.steal == "free"
    standing, named = [], []
    for build in position.builds:
        if build.value == target:
            standing.append(build)
            if build.bits & picked.bits:
                named.append(build)
    others, fixed = descending(worth), descending(raised) if raised else ()
    piles = pile_values(values, picked.piles)
    found = _search(piles, others, target, values.high_ace, (), None)
    if found is None:
        return Foul(Code.NOT_ON_TOP, picked.stolen, why="one to a set")
    if free and raised is not None and all(build.owner != position.turn for build in named):
        return Foul(Code.NO_BASE, picked.stolen, why="build")
    if not free and standing and not named:
        return Foul(Code.NO_BASE, picked.stolen, standing, why="build")
    if fixed:
        found = _search(piles, others, target, values.high_ace, fixed, None)
    elif not free and not standing:
        base = frozenset([values.on_table[card] for card in picked.loose])
        if base.isdisjoint(without(others, sum([each.others for each in found], ()))):
            found = _search(piles, others, target, values.high_ace, (), base)
    why = "raise" if fixed else "set"
    return Foul(Code.NO_BASE, picked.stolen, why=why) if found is None else found


@lru_cache(maxsize=1 << 13)
def _search(
    piles: _Piles,
    others: Values,
    target: int,
    high_ace: bool,
    fixed: Values,
    base: frozenset[int] | None,
) -> list[RobbingSet] | None:
    return PileSets(piles, others, target, high_ace).find(fixed, base)


def pile_values(values: CardValues, piles: Sequence[Pile]) -> tuple[PileValues, ...]:
    worth, found = values.on_table, []
    for pile in piles:
        groups = []
        for group in pile:  # most are of one card
            one = len(group) == 1
            groups.append((worth[group[0]],) if one else descending([worth[it] for it in group]))
        found.append(tuple(groups))
    return tuple(found)
