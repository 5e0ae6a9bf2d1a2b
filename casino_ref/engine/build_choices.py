"""The choices of standing builds that a move could name. A `value` of None means a capture."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from casino_ref.engine.building import check_raisable, lifted
from casino_ref.engine.card_choices import LooseCards
from casino_ref.engine.owning import Debt, check_standing
from casino_ref.engine.partitions import Values, can_place, descending
from casino_ref.engine.piles import opposing_piles
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import BIT, Card
from casino_ref.vocabulary.move import Build, Move

Builds: TypeAlias = tuple[Build, ...]
# Whether a choice can lead anywhere, given its beginning and the builds that may yet join it.
_Viable: TypeAlias = Callable[[Builds, Builds], bool]


def required_values(
    position: Position, card: Card, value: int | None, builds: Builds, target: int
) -> Values:
    """What the sets must hold, if the move names these builds."""
    values, lower = position.setup.values, []
    for build in builds:
        if build.value != target:
            lower.append(build.value)
    if value is None or not card:
        return descending(lower) if lower else ()
    if not lower:
        return (values.on_table[card],)
    if position.setup.rules.build_in_sum:
        return descending([values.on_table[card], *lower])
    return (lifted(values, card, sum(lower), target),)


def build_choices(
    position: Position,
    card: Card,
    value: int | None,
    target: int,
    loose: LooseCards,
    on_credit: bool,
) -> Iterable[Builds]:
    """The fewest first. `on_credit`, a build that is left may need no card."""
    rules, values, seat = position.setup.rules, position.setup.values, position.turn
    may_add = bool(card) and (value is not None or rules.build_in_sum)
    lower: Builds = ()
    owed: Builds = ()
    optional: Builds = ()
    for build in position.builds:
        if build.value == target:
            # A build that this card alone backs must go with it.
            alone = card != "" and values.takers.get(target, 0) & position.hands[seat] == BIT[card]
            bound = value is None and rules.must_capture == "all"
            if bound or (alone and build.owner == seat and not on_credit):
                owed += (build,)
            else:
                optional += (build,)
        elif (
            may_add
            and build.value < target
            and not (build.multiple if value is None else check_raisable(position, [build]))
        ):
            lower += (build,)
    if len(lower) + len(optional) < 2:  # too few to be worth a search
        return [owed, lower + owed + optional] if lower or optional else [owed]
    return _Search(position, card, value, target, loose, on_credit).choices(lower, owed, optional)


class _Search:
    """The choices double with each build, so those that can lead nowhere are cut off early."""

    def __init__(
        self,
        position: Position,
        card: Card,
        value: int | None,
        target: int,
        loose: LooseCards,
        on_credit: bool,
    ) -> None:
        self.position, self.card, self.value, self.target = position, card, value, target
        self.spare = loose.up_to(target)
        self.may_steal = bool(opposing_piles(position))
        takers = position.setup.values.takers if on_credit else {}
        self.credit = [Debt(position.turn, each) for each in takers]

    def choices(self, lower: Builds, owed: Builds, optional: Builds) -> Iterator[Builds]:
        most = len(lower) if self.position.setup.rules.build_in_sum else 1
        for some in _subsets(lower, most, partial(self._may_add_up, owed + optional)):
            for more in _subsets(optional, len(optional), partial(self._may_leave, some + owed)):
                yield some + owed + more

    def _may_add_up(self, equal: Builds, chosen: Builds, rest: Builds) -> bool:
        position, target = self.position, self.target
        spare = descending([*self.spare, *[build.value for build in rest]])
        required = required_values(position, self.card, self.value, chosen, target)
        fits = self.may_steal or can_place(required, spare, target, position.setup.values.high_ace)
        return fits and self._may_leave(equal, chosen, rest)

    def _may_leave(self, named: Builds, chosen: Builds, rest: Builds) -> bool:
        """Whether the other builds may stay. Taking more never makes that less so."""
        position, card, value = self.position, self.card, self.value
        if value is not None and (position.setup.shares_builds or not card):
            return True  # the build may not be this player's, or the turn may go on
        used = BIT[card] | sum(build.bits for build in named + chosen + rest)
        made = None if value is None else Build(value, position.turn, (), False, used)
        turn = Move(card, "take" if value is None else "build")
        return not check_standing(position, used, made, self.credit, turn)


def _subsets(builds: Builds, most: int, viable: _Viable) -> Iterator[Builds]:
    """In the order of `combinations`, by size."""
    begun: list[tuple[Builds, int]] = [((), 0)]
    for size in range(min(most, len(builds)) + 1):
        longer = []
        for chosen, start in begun:
            if viable(chosen, ()):
                yield chosen
            elif size == most or not viable(chosen, builds[start:]):
                continue
            longer += [((*chosen, builds[at]), at + 1) for at in range(start, len(builds))]
        begun = longer
