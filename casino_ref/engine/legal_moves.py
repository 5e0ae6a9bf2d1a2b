"""Every legal move, each once and lazily. This only proposes them; `check` decides.

Their order is a promise, since seeded games choose by it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeAlias

from casino_ref.engine.check import is_legal
from casino_ref.engine.partitions import choices, descending
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import Card, rank
from casino_ref.vocabulary.move import ACTIONS, Action, Build, Move

# `is_legal`, or a caller's own use of `check` that gives credit for builds.
Allows: TypeAlias = Callable[[Position, Move], bool]


def legal_moves(position: Position, allows: Allows = is_legal) -> Iterator[Move]:
    """The moves of the player on turn, card by card."""
    for card in position.hand(position.turn):
        for action in ACTIONS:
            yield from moves_with(position, card, action, allows)


def moves_with(
    position: Position, card: Card, action: Action, allows: Allows = is_legal
) -> Iterator[Move]:
    """The legal moves of one kind with one card. A capture that empties the table says so."""
    lister = _Lister(position, card, allows)
    if action == "trail":
        return lister.if_legal(iter([Move(card, "trail")]))
    return lister.captures() if action == "take" else lister.builds()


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

    def builds(self) -> Iterator[Move]:
        played = self.values.on_table[self.card]
        if not played or not self.rules.building:
            return
        for value in sorted(each for each in self._held() if each >= played):
            for builds in self._build_choices(value, raising=True):
                required = [played, *(build.value for build in builds if build.value != value)]
                if not self.rules.build_in_sum:
                    required = [sum(required)]
                named = self._with_loose(builds, required, value)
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
            for builds in self._build_choices(target, raising=False):
                required = [build.value for build in builds if build.value != target]
                named = self._with_loose(builds, required, target)
                yield from self.if_legal(Move(self.card, "take", each) for each in named)

    def _held(self) -> set[int]:
        """The values that the player can still capture after playing the card."""
        hand = self.position.hand(self.position.turn)
        return {value for card in hand if card != self.card for value in self.values.in_hand[card]}

    def _build_choices(self, target: int, raising: bool) -> Iterator[tuple[Build, ...]]:
        """The choices of standing builds that a move worth `target` might name, fewest first."""
        builds, seat = self.position.builds, self.position.turn
        if not builds:
            yield ()
            return
        equal = [build for build in builds if build.value == target]
        lower = [build for build in builds if build.value < target and not build.multiple]
        most_lower = len(lower) if self.rules.build_in_sum else int(raising)
        # Without credit, builds that this card alone backs must go with it. Knowing that spares
        # trying every choice without them.
        backed = set(self.values.in_hand[self.card]) - self._held()
        needs_card = self.allows is is_legal and target in backed
        owed = [build for build in equal if needs_card and build.owner == seat]
        for some_lower in _subsets(lower, most_lower):
            for some_equal in _subsets([each for each in equal if each not in owed], len(equal)):
                yield (*some_lower, *owed, *some_equal)

    def _with_loose(
        self, builds: Sequence[Build], required: list[int], target: int
    ) -> Iterator[tuple[Card, ...]]:
        """The cards of the builds, with each choice of loose cards that completes the sets."""
        on_table = self.values.on_table
        built = tuple(card for build in builds for card in build.cards)
        usable = [card for card in self.position.loose if 0 < on_table[card] <= target]
        spare = descending([on_table[card] for card in usable])
        for values in choices(spare, descending(required), target, self.values.high_ace):
            ways = [
                combinations([card for card in usable if on_table[card] == value], count)
                for value, count in Counter(values).items()
            ]
            for way in product(*ways):
                if way or built:
                    yield built + sum(way, ())


def _subsets(builds: Sequence[Build], most: int) -> Iterator[tuple[Build, ...]]:
    for count in range(min(most, len(builds)) + 1):
        yield from combinations(builds, count)
