"""Every legal move, each once and lazily. This only proposes them; `check` decides.

Their order is a promise, since seeded games choose by it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import TypeAlias

from casino_ref.engine.building import check_raisable
from casino_ref.engine.check import is_legal
from casino_ref.engine.owning import Debt, check_standing
from casino_ref.engine.partitions import can_place, choices, descending
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import BIT, Card, rank
from casino_ref.vocabulary.move import ACTIONS, Action, Build, Move

# `is_legal`, or a caller's own use of `check` that gives credit for builds.
Allows: TypeAlias = Callable[[Position, Move], bool]


def legal_moves(position: Position, allows: Allows = is_legal) -> Iterator[Move]:
    """The moves of the player on turn, card by card."""
    for card in position.hand(position.turn):
        for action in ACTIONS:
            yield from moves_with(position, card, action, allows)


def moves_with(
    position: Position,
    card: Card,
    action: Action,
    allows: Allows = is_legal,
    any_value: bool = False,
) -> Iterator[Move]:
    """The legal moves of one kind with one card. A capture that empties the table says so.

    With `any_value`, builds are proposed that no card in the hand could take.
    """
    lister = _Lister(position, card, allows)
    if action == "trail":
        return lister.if_legal(iter([Move(card, "trail")]))
    return lister.captures() if action == "take" else lister.builds(any_value)


class _Lister:
    def __init__(self, position: Position, card: Card, allows: Allows) -> None:
        self.position, self.card, self.allows = position, card, allows
        self.rules, self.values = position.setup.rules, position.setup.values

    def captures(self) -> Iterator[Move]:
        position, targets = self.position, self.values.in_hand[self.card]
        on_table = position.loose_bits.bit_count() + sum(len(it.cards) for it in position.builds)
        listed = set()
        for move in self._number_captures() if targets else self._face_captures():
            if len(targets) > 1:  # a royal ace takes an ace both as 1 and as 14
                if move.picked in listed:
                    continue
                listed.add(move.picked)
            sweeps = len(move.cards) == on_table
            yield Move(move.card, "take", move.cards, sweep=True) if sweeps else move

    def builds(self, any_value: bool) -> Iterator[Move]:
        played = self.values.on_table[self.card]
        if not played or not self.rules.building:
            return
        backed = self.values.takers if any_value else self._held()
        for value in sorted(each for each in backed if each >= played):
            for builds in self._build_choices(value, played):
                named = self._with_loose(builds, self._required(builds, value, played), value)
                yield from self.if_legal(Move(self.card, "build", each, value) for each in named)

    def if_legal(self, moves: Iterator[Move]) -> Iterator[Move]:
        """All of the moves or none.

        They differ only in loose cards that already add up, on which no other rule depends, so the
        first speaks for all. Filtering instead could search a crowded table for ever.
        """
        first = next(moves, None)
        if first and self.allows(self.position, first):
            yield first
            yield from moves

    def _face_captures(self) -> Iterator[Move]:
        equals = [each for each in self.position.loose if rank(each) == rank(self.card)]
        for count in range(1, len(equals) + 1):
            named = combinations(equals, count)
            yield from self.if_legal(Move(self.card, "take", each) for each in named)

    def _number_captures(self) -> Iterator[Move]:
        for target in self.values.in_hand[self.card]:
            for builds in self._build_choices(target, 0):
                named = self._with_loose(builds, self._required(builds, target, 0), target)
                yield from self.if_legal(Move(self.card, "take", each) for each in named)

    def _held(self) -> set[int]:
        """The values that the player can still capture after playing the card."""
        hand = self.position.hand(self.position.turn)
        return {value for card in hand if card != self.card for value in self.values.in_hand[card]}

    def _required(self, builds: Sequence[Build], target: int, played: int) -> list[int]:
        """The values that the sets must hold. `played` is that of a card built with, else 0."""
        lower = [build.value for build in builds if build.value != target]
        if not played:
            return lower
        return [played, *lower] if self.rules.build_in_sum else [played + sum(lower)]

    def _build_choices(self, target: int, played: int) -> Iterator[tuple[Build, ...]]:
        """The choices of standing builds that a move worth `target` might name, fewest first.

        Their number doubles with each build, so those that can lead nowhere are cut off early.
        """
        position, seat = self.position, self.position.turn
        if not position.builds:
            yield ()
            return
        equal = [build for build in position.builds if build.value == target]
        lower = [
            build
            for build in position.builds
            if build.value < target
            and not (check_raisable(position, [build]) if played else build.multiple)
        ]
        most_lower = len(lower) if self.rules.build_in_sum else int(played > 0)
        # Builds that this card alone backs must go with it, unless there is credit for them.
        backed = set(self.values.in_hand[self.card]) - self._held()
        needs_card = self.allows is is_legal and target in backed
        owed = [build for build in equal if needs_card and build.owner == seat]
        optional = [build for build in equal if build not in owed]
        loose = [self.values.on_table[card] for card in self._usable(target)]

        def may_add_up(chosen: Sequence[Build], rest: Sequence[Build]) -> bool:
            spare = descending(loose + [build.value for build in rest])
            required = descending(self._required(chosen, target, played))
            fits = can_place(required, spare, target, self.values.high_ace)
            return fits and may_leave(equal, chosen, rest)

        may_leave = partial(self._may_leave, target if played else None)
        for some in _subsets(lower, most_lower, may_add_up):
            named = (*some, *owed)
            for more in _subsets(optional, len(optional), partial(may_leave, named)):
                yield (*named, *more)

    def _may_leave(self, building: int | None, *taken: Sequence[Build]) -> bool:
        """Whether the other builds may stay. Taking more never makes that less so."""
        seat = self.position.turn
        used = BIT[self.card] | sum(build.bits for builds in taken for build in builds)
        made = None if building is None else Build(building, seat, (), False, used)
        credit = [] if self.allows is is_legal else [Debt(seat, it) for it in self.values.takers]
        return not check_standing(self.position, used, made, credit)

    def _usable(self, target: int) -> list[Card]:
        return [card for card in self.position.loose if 0 < self.values.on_table[card] <= target]

    def _with_loose(
        self, builds: Sequence[Build], required: list[int], target: int
    ) -> Iterator[tuple[Card, ...]]:
        """The cards of the builds, with each choice of loose cards that completes the sets."""
        on_table = self.values.on_table
        built = tuple(card for build in builds for card in build.cards)
        usable = self._usable(target)
        spare = descending([on_table[card] for card in usable])
        for values in choices(spare, descending(required), target, self.values.high_ace):
            ways = [
                combinations([card for card in usable if on_table[card] == value], count)
                for value, count in Counter(values).items()
            ]
            for way in product(*ways):
                if way or built:
                    yield built + sum(way, ())


def _subsets(
    builds: Sequence[Build], most: int, viable: Callable[[Sequence[Build], Sequence[Build]], bool]
) -> Iterator[tuple[Build, ...]]:
    """In the order of `combinations`, by size. `viable` gets a beginning, and what may yet join."""
    begun: list[tuple[tuple[Build, ...], int]] = [((), 0)]
    for size in range(min(most, len(builds)) + 1):
        longer = []
        for chosen, start in begun:
            if viable(chosen, ()):
                yield chosen
            elif size == most or not viable(chosen, builds[start:]):
                continue
            longer += [((*chosen, builds[at]), at + 1) for at in range(start, len(builds))]
        begun = longer
