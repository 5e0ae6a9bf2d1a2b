"""Every legal move of one step, each once and lazily. This only proposes them; `check` decides.

Their order is a promise, since seeded games choose by it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations
from typing import Final, TypeAlias

from casino_ref.engine.building import check_raisable, is_marked, lifted, owner_of
from casino_ref.engine.card_choices import Named, stolen_choices, subsets, with_loose
from casino_ref.engine.check import check_step, is_legal
from casino_ref.engine.effects import Foul
from casino_ref.engine.owning import Debt, check_standing
from casino_ref.engine.partitions import can_place, descending
from casino_ref.engine.piles import Pile, opposing_piles
from casino_ref.engine.position import Position
from casino_ref.engine.steps import check_free_step
from casino_ref.vocabulary.cards import BIT, FIVE_OF_SPADES, Card, cards_in, rank
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import ACTIONS, PARTNER, Action, Build, Move

# `is_legal`, or a caller's own use of `check` that gives credit for builds.
Allows: TypeAlias = Callable[[Position, Move], bool]
_ON_THE_CARDS: Final = (
    Code.BAD_TURN,
    Code.BAD_SUM,
    Code.NOT_ON_TOP,
    Code.NO_BASE,
    Code.CAPTURE_INCOMPLETE,
)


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
    lister = _Lister(position, card, action, allows)
    if action == "trail":
        return lister.if_legal([Move(card, "trail")])
    return lister.captures() if action == "take" else lister.builds(any_value)


def free_steps(position: Position) -> Iterator[Move]:
    """Those that could come now. Whether the whole turn is then legal is for `check` to say."""

    def allows(position: Position, step: Move) -> bool:
        found = check_free_step(position, step, []) or check_step(position, step, (), None)
        return not isinstance(found, Foul)

    if position.setup.rules.free_builds != "off":
        yield from _Lister(position, "", "build", allows).builds(any_value=False)


class _Lister:
    def __init__(self, position: Position, card: Card, action: Action, allows: Allows) -> None:
        self.position, self.card, self.action, self.allows = position, card, action, allows
        self.rules, self.values = position.setup.rules, position.setup.values
        self.building = action == "build"
        self.played = self.values.on_table[card] if card and self.building else 0
        self.takes_all = not self.building and self.rules.must_capture in ("equal", "all")

    def captures(self) -> Iterator[Move]:
        position, targets = self.position, self.values.in_hand[self.card]
        moves = chain.from_iterable(map(self._worth, targets)) if targets else self._face_captures()
        clears = self.rules.five_clears and self.card == FIVE_OF_SPADES and position.table_bits
        if clears:
            whole = (*(card for it in position.builds for card in it.cards), *position.loose)
            moves = chain(self.if_legal([Move(self.card, "take", whole)]), moves)
        listed = set()
        for move in moves:
            if clears or len(targets) > 1:  # a royal ace takes an ace both as 1 and as 14
                if move.picked in listed:
                    continue
                listed.add(move.picked)
            sweeps = position.is_swept_by(move.picked)
            yield Move(move.card, "take", move.cards, sweep=True) if sweeps else move

    def builds(self, any_value: bool) -> Iterator[Move]:
        position = self.position
        if (self.card and not self.played) or not self.rules.building:
            return
        backed = set(self.values.takers) if any_value else self._held()
        if position.setup.shares_builds:
            backed |= {it.value for it in position.builds} | {value for _, value in position.marks}
        for value in sorted(each for each in backed if each >= self.played):
            yield from self._worth(value)

    def if_legal(self, moves: Iterable[Move]) -> Iterator[Move]:
        """All of the moves or none.

        They differ only in cards that already make their sets, on which no other rule depends, so
        the first speaks for all. Filtering instead could search a crowded table for ever.
        """
        moves = iter(moves)
        first = next(moves, None)
        if first and self.allows(self.position, first):
            yield first
            yield from moves

    def _face_captures(self) -> Iterator[Move]:
        position, piles = self.position, opposing_piles(self.position)
        # A face card is a set by itself, so only a run of its rank can come off a pile.
        stolen = [card for pile in piles for group in pile[:3] for card in group]
        equals = [each for each in (*position.loose, *stolen) if rank(each) == rank(self.card)]
        for count in range(1, len(equals) + 1):
            moves = (Move(self.card, "take", each) for each in combinations(equals, count))
            yield from filter(partial(self.allows, position), moves)

    def _worth(self, target: int) -> Iterator[Move]:
        """The captures or builds at one value."""
        piles = opposing_piles(self.position) if self.rules.steal != "off" else ()
        usable = self._usable(target)
        for builds in self._build_choices(target, bool(piles)):
            for make in self._declarations(target, builds):
                kinds = self._kinds(target, builds, usable, piles)
                if piles or self.takes_all or not self.card:
                    yield from self.if_legal(self._sound(map(make, kind) for kind in kinds))
                else:
                    yield from self.if_legal(map(make, chain.from_iterable(kinds)))
            yield from self._shiya(target, builds)

    def _kinds(
        self, target: int, builds: Sequence[Build], usable: list[Card], piles: Sequence[Pile]
    ) -> Iterator[Iterator[Named]]:
        """The choices of cards to name with these builds, those that rob no pile first."""
        values, greedy = self.values, self.takes_all
        built = tuple(card for build in builds for card in build.cards)
        required = self._required(builds, target)
        yield from with_loose(values, built, required, usable, target, greedy)
        if piles and self._may_steal(target, builds):
            based = any(self.building or build.value == target for build in builds)
            needs_base = self.rules.steal == "base" and not based
            for stolen in stolen_choices(
                self.position, piles, required, usable, target, needs_base
            ):
                worth = required + [values.on_table[card] for card in stolen]
                yield from with_loose(values, built + stolen, worth, usable, target, greedy)

    def _sound(self, kinds: Iterable[Iterator[Move]]) -> Iterator[Move]:
        """Less the kinds that break a rule on which cards are named, where there is such a rule."""
        for kind in kinds:
            first = next(kind)
            found = None if self.card else check_free_step(self.position, first, [])
            outcome = found or check_step(self.position, first, (), None)
            if not isinstance(outcome, Foul) or outcome.code not in _ON_THE_CARDS:
                yield first
                yield from kind

    def _declarations(self, target: int, builds: Sequence[Build]) -> list[Callable[[Named], Move]]:
        """A way to make the move of its cards; and one for the partner, if that is another move."""
        plain = partial(Move, self.card, self.action, value=target if self.building else None)
        if self.building and self.rules.for_partner and self._may_hand_over(target, builds):
            partner = self.position.partner
            if partner is not None and is_marked(self.position, partner, target):
                return [plain, partial(plain, for_player=PARTNER)]
        return [plain]

    def _shiya(self, target: int, builds: Sequence[Build]) -> Iterable[Move]:
        if self.building and self.rules.shiya and len(builds) == 1:
            move = Move(self.card, "build", builds[0].cards, target, shiya=True)
            same = replace(move, shiya=False, for_player=PARTNER)
            if self._may_hand_over(target, builds) and not self.allows(self.position, same):
                return self.if_legal([move])
        return ()

    def _may_hand_over(self, target: int, builds: Sequence[Build]) -> bool:
        """It would not be the partner's anyway."""
        plain = Move(self.card, "build", (), target)
        return owner_of(self.position, plain, builds) == self.position.turn

    def _may_steal(self, target: int, builds: Sequence[Build]) -> bool:
        """Without the build that has to be named, no choice of pile cards would do."""
        named = [build for build in builds if build.value == target]
        if self.rules.steal == "free":
            return not self.building or any(it.owner == self.position.turn for it in named)
        return bool(named) or all(build.value != target for build in self.position.builds)

    def _held(self) -> set[int]:
        """The values that the player can still capture after playing the card."""
        hand = cards_in(self.position.hands[self.position.turn])
        return {value for card in hand if card != self.card for value in self.values.in_hand[card]}

    def _required(self, builds: Sequence[Build], target: int) -> list[int]:
        """The values that the sets must hold."""
        lower = [build.value for build in builds if build.value != target]
        if not self.played:
            return lower
        if self.rules.build_in_sum or not lower:
            return [self.played, *lower]
        return [lifted(self.values, self.card, sum(lower), target)]

    def _build_choices(self, target: int, may_steal: bool) -> Iterator[tuple[Build, ...]]:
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
            and not (check_raisable(position, [build]) if self.building else build.multiple)
        ]
        most_lower = len(lower) if self.rules.build_in_sum else int(self.building)
        # Builds that this card alone backs must go with it, unless there is credit for them.
        backed = set(self.values.in_hand.get(self.card, ())) - self._held()
        needs_card = self.allows is is_legal and target in backed
        owed = [build for build in equal if needs_card and build.owner == seat]
        if self.takes_all and self.rules.must_capture == "all":
            owed = equal
        optional = [build for build in equal if build not in owed]
        loose = [self.values.on_table[card] for card in self._usable(target)]

        def may_add_up(chosen: Sequence[Build], rest: Sequence[Build]) -> bool:
            spare = descending(loose + [build.value for build in rest])
            required = descending(self._required(chosen, target))
            fits = may_steal or can_place(required, spare, target, self.values.high_ace)
            return fits and may_leave(equal, chosen, rest)

        may_leave = partial(self._may_leave, target if self.building else None)
        for some in subsets(lower, most_lower if self.card else 0, may_add_up):
            named = (*some, *owed)
            for more in subsets(optional, len(optional), partial(may_leave, named)):
                yield (*named, *more)

    def _may_leave(self, building: int | None, *taken: Sequence[Build]) -> bool:
        """Whether the other builds may stay. Taking more never makes that less so."""
        seat = self.position.turn
        if building is not None and (self.position.setup.shares_builds or not self.card):
            return True  # the build may not be this player's, or the turn may go on
        used = BIT[self.card] | sum(build.bits for builds in taken for build in builds)
        made = None if building is None else Build(building, seat, (), False, used)
        credit = [] if self.allows is is_legal else [Debt(seat, it) for it in self.values.takers]
        return not check_standing(self.position, used, made, credit, Move(self.card, self.action))

    def _usable(self, target: int) -> list[Card]:
        return [card for card in self.position.loose if 0 < self.values.on_table[card] <= target]
