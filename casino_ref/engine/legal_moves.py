"""Every legal move of one step, each once and lazily. This only proposes them; `check` decides.

Their order is a promise, since seeded games choose by it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import Final, TypeAlias

from casino_ref.engine.build_choices import Builds, build_choices, required_values
from casino_ref.engine.building import is_marked, owner_of
from casino_ref.engine.card_choices import LooseCards, Named, stolen_choices
from casino_ref.engine.check import Within, check, is_legal
from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import Values, descending
from casino_ref.engine.piles import opposing_piles
from casino_ref.engine.position import Position
from casino_ref.engine.steps import check_free_step
from casino_ref.vocabulary.cards import BIT, FIVE_OF_SPADES, OF_ITS_RANK, Card, cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import PARTNER, TRAILS, Action, Move, of_cards

# `is_legal`, or a caller's own use of `check` that gives credit for builds.
Allows: TypeAlias = Callable[[Position, Move], bool]
_ON_THE_CARDS: Final = (
    Code.BAD_TURN,
    Code.BAD_SUM,
    Code.NOT_ON_TOP,
    Code.NO_BASE,
    Code.CAPTURE_INCOMPLETE,
)


def legal_moves(position: Position, allows: Allows = is_legal, most: int = 0) -> Iterator[Move]:
    """The moves of the player on turn, card by card; with `most`, only so many of each action."""
    lister = _Lister(position, allows)
    for card in lister.hand:
        for moves in lister.captures(card), lister.builds(card):
            if moves:
                yield from islice(moves, most) if most else moves
        if allows(position, TRAILS[card]):
            yield TRAILS[card]


def moves_with(
    position: Position,
    card: Card,
    action: Action,
    allows: Allows = is_legal,
    any_value: bool = False,
) -> Iterator[Move]:
    """The legal moves of one kind with one card. `any_value` is as for `_Lister.builds`."""
    if action == "trail":
        return iter([TRAILS[card]] if allows(position, TRAILS[card]) else [])
    lister = _Lister(position, allows)
    return iter(lister.captures(card) if action == "take" else lister.builds(card, any_value))


def free_steps(position: Position) -> Iterator[Move]:
    """Those that could come now. Whether the whole turn is then legal is for `check` to say."""
    if position.setup.rules.free_builds != "off":
        yield from _Lister(position, _could_come_now).builds("")


def _could_come_now(position: Position, step: Move) -> bool:
    return _foul_of_step(position, step) is None


def _has_wrong_cards(position: Position, step: Move) -> bool:
    foul = _foul_of_step(position, step)
    return foul is not None and foul.code in _ON_THE_CARDS


def _foul_of_step(position: Position, step: Move) -> Foul | None:
    if step.played & position.stock:  # not yet seen, and `not-in-hand` would hide any other foul
        position = position.with_dealt(position.turn, (step.card,))
    foul = None if step.card else check_free_step(position, step, [])
    outcome = foul or check(position, step, (), Within())
    return outcome if isinstance(outcome, Foul) else None


class _Lister:
    """Lists the captures and builds of one position. A `value` of None means a capture."""

    def __init__(self, position: Position, allows: Allows = is_legal) -> None:
        self.position, self.allows = position, allows
        self.rules, self.values = position.setup.rules, position.setup.values
        self.shares = position.setup.shares_builds
        self.hand = position.hand(position.turn)
        self.held = self._values_held()
        self.loose = LooseCards(position)
        self.piles = opposing_piles(position) if position.setup.steals else []
        # With neither, a move is made of loose cards alone.
        self.only_loose = not position.builds and not self.piles

    def captures(self, card: Card) -> Iterable[Move]:
        """One that empties the table says so."""
        targets = self.values.in_hand[card]
        if not targets:
            lying = OF_ITS_RANK[card] & self.position.loose_bits
            return self._face_captures(card) if lying or self.piles else ()
        if len(targets) > 1 or (card == FIVE_OF_SPADES and self.rules.five_clears):
            return self._each_once(card, targets)
        if self.only_loose and not self.loose.complete(0, targets[0]):
            return ()
        return self._worth(card, None, targets[0])

    def builds(self, card: Card, any_value: bool = False) -> Iterable[Move]:
        """With `any_value`, those are proposed too that no card in the hand could take."""
        position, played = self.position, self.values.on_table[card] if card else 0
        if (card and not played) or not self.rules.building:
            return ()
        others, takers = position.hands[position.turn] & ~BIT.get(card, 0), self.values.takers
        if not others and not any_value and not self.shares:
            return ()
        unbacked = self._values_unbacked(any_value) if any_value or self.shares else []
        values = []
        for value in sorted({*self.held, *unbacked}) if unbacked else self.held:
            if (
                value >= played
                and (takers.get(value, 0) & others or value in unbacked)
                and (not self.only_loose or self.loose.complete(played, value))
            ):
                values.append(value)
        if len(values) == 1:
            return self._worth(card, values[0], values[0])
        return self._builds_worth(card, values) if values else ()

    def _values_held(self) -> list[int]:
        """Those that the hand can capture, rising."""
        held = []
        for card in self.hand:
            for value in self.values.in_hand[card]:
                if value not in held:
                    held.append(value)
        held.sort()
        return held

    def _values_unbacked(self, any_value: bool) -> list[int]:
        """Those that may be built with no card in the hand to take them."""
        values = list(self.values.takers) if any_value else []
        if self.shares:
            values += [build.value for build in self.position.builds]
            values += [value for _, value in self.position.marks]
        return values

    def _builds_worth(self, card: Card, values: list[int]) -> Iterator[Move]:
        for value in values:
            yield from self._worth(card, value, value)

    def _each_once(self, card: Card, targets: tuple[int, ...]) -> Iterator[Move]:
        """A royal ace takes an ace both as 1 and as 14, and the five of spades may take all."""
        position, listed = self.position, set()
        if card == FIVE_OF_SPADES and self.rules.five_clears and position.table_bits:
            built = [each for build in position.builds for each in build.cards]
            move = Move(card, "take", built + position.loose, sweep=True)
            if self.allows(position, move):
                listed.add(move.picked)
                yield move
        for target in targets:
            for move in self._worth(card, None, target):
                if move.picked not in listed:
                    listed.add(move.picked)
                    yield move

    def _face_captures(self, card: Card) -> Iterator[Move]:
        position = self.position
        equals = cards_in(OF_ITS_RANK[card] & position.loose_bits, position.laid)
        for pile in self.piles:
            # A face card is a set by itself, so only a run of its rank can come off a pile.
            equals += [it for group in pile[:3] for it in group if BIT[it] & OF_ITS_RANK[card]]
        for count in range(1, len(equals) + 1):
            for cards in combinations(equals, count):
                move = of_cards(card, "take", cards, None)
                if self.allows(position, move):
                    move.sweep = position.is_swept_by(move.picked)
                    yield move

    def _worth(self, card: Card, value: int | None, target: int) -> Iterator[Move]:
        """The captures or builds at one value."""
        if not self.position.builds and not self.shares:
            return self._naming(card, value, target, (), None)
        return self._with_builds(card, value, target)

    def _with_builds(self, card: Card, value: int | None, target: int) -> Iterator[Move]:
        on_credit = self.allows is not is_legal
        for builds in build_choices(self.position, card, value, target, self.loose, on_credit):
            if builds or self.piles or self.loose.complete(self._played(card, value), target):
                yield from self._naming(card, value, target, builds, None)
                if value is not None and self.shares:
                    yield from self._handed_over(card, value, builds)

    def _played(self, card: Card, value: int | None) -> int:
        """What the card adds to the sets."""
        return self.values.on_table[card] if card and value is not None else 0

    def _naming(
        self, card: Card, value: int | None, target: int, builds: Builds, owner: str | None
    ) -> Iterator[Move]:
        """All of the moves that name these builds, or none.

        They differ only in cards that already make their sets, on which no other rule depends, so
        the first speaks for all. Filtering instead could search a crowded table for ever. Where a
        rule does depend on which cards are named, the first of each kind speaks for that kind.
        """
        position = self.position
        action: Action = "take" if value is None else "build"
        takes_all = value is None and self.position.setup.takes_all
        built: Named = ()
        for build in builds:
            built += build.cards
        required = required_values(position, card, value, builds, target)
        kinds = self.loose.kinds(built, required, target, takes_all)
        by_kind = takes_all or not card
        if self.piles:
            by_kind = True
            if self._may_steal(value, target, builds):
                kinds = self._with_stolen(kinds, built, required, value, target, builds)
        allowed = False
        for kind in kinds:
            in_doubt = by_kind
            for cards in kind:
                move = of_cards(card, action, cards, value)
                move.for_player = owner
                if in_doubt and _has_wrong_cards(position, move):
                    break
                if not allowed and not self.allows(position, move):
                    return
                in_doubt, allowed = False, True
                if value is None:
                    move.sweep = position.is_swept_by(move.picked)
                yield move

    def _with_stolen(
        self,
        robbing_none: Iterable[Iterable[Named]],
        built: Named,
        required: Values,
        value: int | None,
        target: int,
        builds: Builds,
    ) -> Iterator[Iterable[Named]]:
        yield from robbing_none
        takes_all = value is None and self.position.setup.takes_all
        based = any(value is not None or build.value == target for build in builds)
        needs_base = self.rules.steal == "base" and not based
        others = [*required, *self.loose.up_to(target)]
        for stolen in stolen_choices(self.position, self.piles, others, target, needs_base):
            worth = descending([*required, *[self.values.on_table[card] for card in stolen]])
            yield from self.loose.kinds(built + stolen, worth, target, takes_all)

    def _may_steal(self, value: int | None, target: int, builds: Builds) -> bool:
        """Without the build that has to be named, no choice of pile cards would do."""
        named = [build for build in builds if build.value == target]
        if self.rules.steal == "free":
            return value is None or any(it.owner == self.position.turn for it in named)
        return bool(named) or all(build.value != target for build in self.position.builds)

    def _handed_over(self, card: Card, value: int, builds: Builds) -> Iterator[Move]:
        """The builds for the partner, unless they would be the partner's anyway."""
        position, partner = self.position, self.position.partner
        if owner_of(position, Move(card, "build", (), value), builds) != position.turn:
            return
        if self.rules.for_partner and partner is not None and is_marked(position, partner, value):
            yield from self._naming(card, value, value, builds, PARTNER)
        if self.rules.shiya and len(builds) == 1:
            move = Move(card, "build", builds[0].cards, value, shiya=True)
            same = replace(move, shiya=False, for_player=PARTNER)
            if not self.allows(position, same) and self.allows(position, move):
                yield move
