"""Every legal move, each once and lazily. It proposes; `legality` decides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from casino_ref.engine.cards import Card, rank
from casino_ref.engine.legality import is_legal
from casino_ref.engine.move import ACTIONS, Action, Build, Move
from casino_ref.engine.sums import choices, pile
from casino_ref.engine.table import Table


def legal_moves(table: Table) -> Iterator[Move]:
    """The moves of the player on turn, card by card. Hidden cards are neither played nor backed."""
    for card in table.hand(table.turn):
        for action in ACTIONS:
            yield from moves_with(table, card, action)


def moves_with(table: Table, card: Card, action: Action) -> Iterator[Move]:
    """The legal moves of one kind with one card. A capture that empties the table says so."""
    if action == "trail":
        return _if_legal(table, iter([Move(card, "trail")]))
    return _captures(table, card) if action == "take" else _builds(table, card)


def _captures(table: Table, card: Card) -> Iterator[Move]:
    on_table = len(table.loose) + sum(len(build.cards) for build in table.builds)
    targets = table.values.in_hand[card]
    moves = _number_captures(table, card) if targets else _face_captures(table, card)
    listed = set()
    for move in moves:
        if len(targets) > 1:  # a royal ace takes an ace both as 1 and as 14
            if frozenset(move.cards) in listed:
                continue
            listed.add(frozenset(move.cards))
        yield replace(move, sweep=True) if len(move.cards) == on_table else move


def _face_captures(table: Table, card: Card) -> Iterator[Move]:
    equals = [each for each in table.loose if rank(each) == rank(card)]
    for count in range(1, len(equals) + 1):
        moves = (Move(card, "take", cards) for cards in combinations(equals, count))
        yield from _if_legal(table, moves)


def _number_captures(table: Table, card: Card) -> Iterator[Move]:
    for target in table.values.in_hand[card]:
        for builds in _build_choices(table, card, target, raising=False):
            required = [build.value for build in builds if build.value != target]
            named = _with_loose(table, builds, required, target)
            yield from _if_legal(table, (Move(card, "take", cards) for cards in named))


def _builds(table: Table, card: Card) -> Iterator[Move]:
    played = table.values.on_table[card]
    if not played or not table.rules.building:
        return
    for value in sorted(each for each in _held(table, card) if each >= played):
        for builds in _build_choices(table, card, value, raising=True):
            required = [played, *(build.value for build in builds if build.value != value)]
            if not table.rules.build_in_sum:
                required = [sum(required)]
            named = _with_loose(table, builds, required, value)
            yield from _if_legal(table, (Move(card, "build", cards, value) for cards in named))


def _held(table: Table, played: Card) -> set[int]:
    """The values that the player can still capture after playing a card."""
    hand = table.hand(table.turn)
    return {value for card in hand if card != played for value in table.values.in_hand[card]}


def _build_choices(
    table: Table, card: Card, target: int, raising: bool
) -> Iterator[tuple[Build, ...]]:
    """The choices of standing builds that a move worth `target` might name, fewest first."""
    if not table.builds:
        yield ()
        return
    equal = [build for build in table.builds if build.value == target]
    lower = [build for build in table.builds if build.value < target and not build.multiple]
    most_lower = len(lower) if table.rules.build_in_sum else int(raising)
    # Builds that this card alone backs must go with it. Knowing that spares trying every
    # choice without them.
    backed = set(table.values.in_hand[card]) - _held(table, card)
    if table.hidden[table.turn]:
        backed = set()
    owed = [each for each in equal if each.owner == table.turn and each.value in backed]
    for some_lower in _subsets(lower, most_lower):
        for some_equal in _subsets([each for each in equal if each not in owed], len(equal)):
            yield (*some_lower, *owed, *some_equal)


def _subsets(builds: Sequence[Build], most: int) -> Iterator[tuple[Build, ...]]:
    for count in range(min(most, len(builds)) + 1):
        yield from combinations(builds, count)


def _with_loose(
    table: Table, builds: Sequence[Build], required: list[int], target: int
) -> Iterator[tuple[Card, ...]]:
    """The cards of the builds, with each choice of loose cards that completes the sets."""
    on_table, high_ace = table.values.on_table, table.values.high_ace
    built = tuple(card for build in builds for card in build.cards)
    usable = [card for card in table.loose if 0 < on_table[card] <= target]
    spare = pile([on_table[card] for card in usable])
    for values in choices(spare, pile(required), target, high_ace):
        ways = [
            combinations([card for card in usable if on_table[card] == value], count)
            for value, count in Counter(values).items()
        ]
        for way in product(*ways):
            if way or built:
                yield built + sum(way, ())


def _if_legal(table: Table, moves: Iterator[Move]) -> Iterator[Move]:
    """All of the moves or none.

    They differ only in loose cards that already add up, on which no other rule depends, so the
    first speaks for all. Filtering instead could search a crowded table for ever.
    """
    first = next(moves, None)
    if first and is_legal(table, first):
        yield first
        yield from moves
