"""Every legal move of one step, each once and lazily. This only proposes them; `check` decides.

A move is put together from a choice of standing builds, a choice of cards from piles, and a choice
of loose cards that completes its sets. The order of the moves is not promised.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, islice, product
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from casino_ref.engine.building import check_raisable, is_marked, lifted, owner_of
from casino_ref.engine.capturing import FACE_COUNTS
from casino_ref.engine.check import check_step, is_legal
from casino_ref.engine.effects import Foul
from casino_ref.engine.loose_choices import HIGHEST, LooseCards, Slots
from casino_ref.engine.owning import Debt, check_standing
from casino_ref.engine.partitions import Values, choices, descending
from casino_ref.engine.piles import Pile, opposing_piles
from casino_ref.engine.position import Position
from casino_ref.engine.setup import HIGH_ACE, CardValues
from casino_ref.engine.stealing import PileValues, pile_values, robbing_sets
from casino_ref.vocabulary.cards import (
    BIT,
    CARDS,
    FIVE_OF_SPADES,
    OF_ITS_RANK,
    Card,
    bits_of,
    cards_in,
)
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import PARTNER, Action, Build, Move, of_fields

# `is_legal`, or a caller's own use of `check` that gives credit for builds.
Allows: TypeAlias = Callable[[Position, Move], bool]
_Cards: TypeAlias = tuple[Card, ...]
_Builds: TypeAlias = tuple[Build, ...]
# The fouls that another choice of loose or stolen cards might avoid.
_WRONG_CARDS: Final = frozenset(
    [Code.BAD_TURN, Code.BAD_SUM, Code.NOT_ON_TOP, Code.NO_BASE, Code.CAPTURE_INCOMPLETE]
)
_TRAILS: Final = {card: Move(card, "trail") for card in CARDS}
_short_steps: Final[dict[object, Move]] = {}  # those that name one card, which are few
_NO_MOVES: Final[Iterator[Move]] = iter(())


def legal_moves(position: Position, allows: Allows = is_legal, most: int = 0) -> Iterator[Move]:
    """The moves of the player on turn, card by card; with `most`, only so many of each action."""
    lister = _Lister(position, allows)
    for card in lister.hand:
        if (moves := lister.captures(card)) is not None:
            yield from islice(moves, most) if most else moves
        if (moves := lister.builds(card)) is not None:
            yield from islice(moves, most) if most else moves
        if allows(position, trail := _TRAILS[card]):
            yield trail


def moves_with(
    position: Position,
    card: Card,
    action: Action,
    allows: Allows = is_legal,
    any_value: bool = False,
) -> Iterator[Move]:
    """The legal moves of one action with one card.

    With `any_value`, builds are proposed too that no card in the hand could take.
    """
    if action == "trail":
        return filter(partial(allows, position), [_TRAILS[card]])
    lister = _Lister(position, allows, any_value)
    return (lister.captures(card) if action == "take" else lister.builds(card)) or _NO_MOVES


def steps_with(
    position: Position, card: Card, allows: Allows, any_value: bool = False, ends: bool = False
) -> Iterator[Move]:
    """The steps that play a card or, if it is "", the free steps. With `ends`, the turn does."""
    lister = _Lister(position, allows, any_value, ends)
    if card:
        yield from lister.captures(card) or ()
    yield from lister.builds(card) or ()
    if card and allows(position, trail := _TRAILS[card]):
        yield trail


def free_steps(position: Position) -> Iterator[Move]:
    """Those that could come now. Whether the whole turn is then legal is for `check` to say."""
    if position.setup.rules.free_builds != "off":
        yield from steps_with(position, "", lambda at, step: not foul_of_step(at, step))


def foul_of_step(position: Position, step: Move, credit: Sequence[Debt] = ()) -> Code | None:
    """As a step that neither follows another nor ends its turn."""
    if step.played & position.stock:  # not yet seen, and `not-in-hand` would hide any other foul
        position = position.with_dealt(position.turn, (step.card,))
    outcome = check_step(position, step, credit, None)
    return outcome.code if isinstance(outcome, Foul) else None


@mypyc_attr(acyclic=True)
class _Lister:
    """Lists the captures and builds of one position.

    In its methods, `target` is what each set must be worth. `value` is the same number for a
    build, and None for a capture. `card` is "" for a free step.
    """

    __slots__ = (
        "allows",
        "ends",
        "hand",
        "is_plain",
        "loose",
        "lying",
        "piles",
        "position",
        "rules",
        "sums",
        "too_high",
        "unbacked",
        "values",
    )

    def __init__(
        self, position: Position, allows: Allows, any_value: bool = False, ends: bool = True
    ) -> None:
        setup = position.setup
        self.ends = ends  # the turn ends with the step
        self.position, self.allows, self.hand = position, allows, position.hand(position.turn)
        self.rules, self.values = setup.rules, setup.values
        self.loose, self.lying = LooseCards(position), len(position.loose)
        self.piles = opposing_piles(position) if setup.steals else []
        has_more = position.builds or self.piles or setup.shares_builds
        # Whether a move can name only loose cards, and any that make its sets will do.
        self.is_plain = not (has_more or setup.takes_all)
        # In these two, bit n stands for the value n. The first has all that a set could be worth.
        self.sums = -1 if self.piles else self.loose.sums
        # The second has those that may be built with no card in the hand to take them.
        self.unbacked = sum([1 << value for value in self.values.takers]) if any_value else 0
        self.too_high: tuple[int, ...] = ()  # more of those, which have no bit
        for build in position.builds:
            if build.value <= HIGHEST:
                self.sums |= self.sums << build.value
        if setup.shares_builds:
            shown = {it.value for it in position.builds} | {value for _, value in position.marks}
            self.unbacked |= sum([1 << value for value in shown if value <= HIGHEST])
            self.too_high = tuple(sorted([value for value in shown if value > HIGHEST]))

    def captures(self, card: Card) -> Iterator[Move] | None:
        """None if it is plain that there are none. One that empties the table claims the sweep."""
        targets = self.values.in_hand[card]
        if len(targets) > 1 or (card == FIVE_OF_SPADES and self.rules.five_clears):
            return self._in_any_way(card)
        if targets:
            return self._at_value(card, None, targets[0]) if self.sums >> targets[0] & 1 else None
        if OF_ITS_RANK[card] & self.position.loose_bits or self.piles:
            return self._of_its_rank(card)
        return None

    def builds(self, card: Card) -> Iterator[Move] | None:
        """None if it is plain that there are none."""
        values = self.values
        played = values.on_table[card] if card else 0
        if card and not played:
            return None
        backed, sums, takes = self.unbacked, self.sums, values.in_hand_bits
        for other in self.hand:
            if other != card:
                backed |= takes[other]
        if not (backed >> played or self.too_high):  # a build is worth at least the card
            return None
        # The card is added to others, or is a set by itself beside another.
        possible = (sums ^ 1) << played | sums & 1 << played
        if played == 1 and values.high_ace:
            possible |= -1 << HIGH_ACE
        backed &= possible
        if not (backed or self.too_high) or not self.rules.building:
            return None
        if backed & backed - 1 or self.too_high:
            return self._at_values(card, backed)
        value = backed.bit_length() - 1
        return self._at_value(card, value, value)

    def _in_any_way(self, card: Card) -> Iterator[Move]:
        """The captures of a card that can take the same cards in two ways, as a royal ace can."""
        position, listed = self.position, set()
        if card == FIVE_OF_SPADES and self.rules.five_clears and position.table_bits:
            table = (*[it for build in position.builds for it in build.cards], *position.loose)
            if self.allows(position, move := self._made(card, None, table)):
                listed.add(move.picked)
                yield move
        targets = self.values.in_hand[card]
        for target in targets:
            if self.sums >> target & 1:
                for move in self._at_value(card, None, target):
                    if move.picked not in listed:
                        yield move
                    if target != targets[-1]:
                        listed.add(move.picked)

    def _of_its_rank(self, card: Card) -> Iterator[Move]:
        """The captures of a face card."""
        position, rank = self.position, OF_ITS_RANK[card]
        equals = cards_in(rank, position.loose)
        for pile in self.piles:
            # A face card is a set by itself, so only a run of its rank can come off a pile.
            equals += cards_in(rank, chain(*pile[:3]))
        for count in FACE_COUNTS[self.rules.face_capture]:
            for cards in combinations(equals, count):
                if self.allows(position, move := self._made(card, None, cards)):
                    yield move

    def _at_values(self, card: Card, values: int) -> Iterator[Move]:
        while values:
            value = (values & -values).bit_length() - 1
            values ^= 1 << value
            yield from self._at_value(card, value, value)
        for value in self.too_high:
            yield from self._at_value(card, value, value)

    def _made(self, card: Card, value: int | None, cards: _Cards) -> Move:
        position = self.position
        if value is None and len(cards) >= self.lying and position.is_swept_by(bits_of(cards)):
            return of_fields(card, "take", cards, None, True)
        key = (card, cards[0], value) if len(cards) == 1 else None
        if key and (move := _short_steps.get(key)):
            return move
        move = of_fields(card, "take" if value is None else "build", cards, value)
        if key:
            _short_steps[key] = move
        return move

    def _at_value(self, card: Card, value: int | None, target: int) -> Iterator[Move]:
        if self.is_plain and card:
            required = () if value is None else (self.values.on_table[card],)
            return self._adding(card, value, (), self.loose.ways(required, target))
        return self._with_builds(card, value, target)

    def _with_builds(self, card: Card, value: int | None, target: int) -> Iterator[Move]:
        played = self.values.on_table[card] if card and value is not None else 0
        for builds in self._build_choices(card, value, target):
            if builds or self.piles or self.loose.could_complete(played, target):
                yield from self._naming(card, value, target, builds, False)
                if value is not None and self.position.setup.shares_builds:
                    yield from self._handed_over(card, value, builds)

    def _naming(
        self, card: Card, value: int | None, target: int, builds: _Builds, for_partner: bool
    ) -> Iterator[Move]:
        """All of the moves that name these builds, or none."""
        built: _Cards = ()
        for build in builds:
            built += build.cards
        required = self._required(card, value, target, builds)
        takes_all = value is None and self.position.setup.takes_all
        if not (takes_all or self.piles or for_partner) and card:
            return self._adding(card, value, built, self.loose.ways(required, target))
        lots: Iterable[tuple[_Cards, Values]] = ((built, required),)
        if self.piles:
            lots = self._with_stolen(built, required, value, target, builds)
        return self._kind_by_kind(card, value, target, lots, takes_all, for_partner)

    def _adding(
        self,
        card: Card,
        value: int | None,
        built: _Cards,
        ways: Iterable[Slots],
        allowed: bool = False,
    ) -> Iterator[Move]:
        """The moves that add each choice of loose cards to some builds. All are legal, or none.

        They differ only in cards that already make their sets, on which no other rule depends, so
        only the first is checked. Checking each could search a crowded table for ever. With
        `allowed`, that check is left to the caller.
        """
        by_slot = self.loose.by_slot
        for slots in ways:
            cards = built
            for slot in slots:
                cards += (by_slot[slot],)
            if cards:
                move = self._made(card, value, cards)
                if not (allowed or (allowed := self.allows(self.position, move))):
                    return
                yield move

    def _kind_by_kind(
        self,
        card: Card,
        value: int | None,
        target: int,
        lots: Iterable[tuple[_Cards, Values]],
        takes_all: bool,
        for_partner: bool,
    ) -> Iterator[Move]:
        """The same, where a rule may depend on the values of the cards.

        The first move of each kind is checked as well, and a kind with the wrong cards is left out.
        """
        position, allowed = self.position, False
        for named, required in lots:
            for kind in self.loose.kinds(required, target, takes_all):
                moves = self._adding(card, value, named, kind, allowed=True)
                if for_partner:
                    moves = map(_for_partner, moves)
                first = next(moves, None)
                if first is None or foul_of_step(position, first) in _WRONG_CARDS:
                    continue
                if not (allowed or (allowed := self.allows(position, first))):
                    return
                yield first
                yield from moves

    def _required(self, card: Card, value: int | None, target: int, builds: _Builds) -> Values:
        """What the sets must hold besides loose cards: lower builds, and a card that builds."""
        lower = [build.value for build in builds if build.value != target] if builds else []
        if value is None or not card:
            return descending(lower) if lower else ()
        if not lower:
            return (self.values.on_table[card],)
        if self.rules.build_in_sum:
            return descending([self.values.on_table[card], *lower])
        return (lifted(self.values, card, sum(lower), target),)

    def _handed_over(self, card: Card, value: int, builds: _Builds) -> Iterator[Move]:
        """The builds for the partner, unless they would be the partner's anyway."""
        position, partner = self.position, self.position.partner
        if owner_of(position, Move(card, "build", (), value), builds) != position.turn:
            return
        if self.rules.for_partner and partner is not None and is_marked(position, partner, value):
            yield from self._naming(card, value, value, builds, True)
        if self.rules.shiya and len(builds) == 1:
            move = Move(card, "build", builds[0].cards, value, shiya=True)
            same = Move(card, "build", builds[0].cards, value, for_player=PARTNER)
            if not self.allows(position, same) and self.allows(position, move):
                yield move

    def _build_choices(self, card: Card, value: int | None, target: int) -> Iterator[_Builds]:
        """The standing builds that a move could name, the fewest first."""
        position, rules, seat = self.position, self.rules, self.position.turn
        may_add = card != "" and (value is not None or rules.build_in_sum)
        lower: _Builds = ()
        owed: _Builds = ()
        optional: _Builds = ()
        for build in position.builds:
            if build.value == target:
                # A build that this card alone backs must go with it, unless credit is given.
                backing = self.values.takers.get(target, 0) & position.hands[seat]
                alone = backing == BIT.get(card) and build.owner == seat and self.allows is is_legal
                if alone or (value is None and rules.must_capture == "all"):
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
            yield from [owed, lower + owed + optional] if lower or optional else [owed]
            return
        may_add_up = partial(self._may_add_up, card, value, target, owed + optional)
        for some in _subsets(lower, len(lower) if rules.build_in_sum else 1, may_add_up):
            may_leave = partial(self._may_leave, card, value, some + owed)
            for more in _subsets(optional, len(optional), may_leave):
                yield some + owed + more

    def _may_add_up(
        self,
        card: Card,
        value: int | None,
        target: int,
        equal: _Builds,
        chosen: _Builds,
        rest: _Builds,
    ) -> bool:
        """Whether the chosen builds could go into sets, with the rest to help."""
        spare = descending([*self.loose.up_to(target), *[build.value for build in rest]])
        required = self._required(card, value, target, chosen)
        ways = choices(spare, required, target, self.values.high_ace, greedy=True)
        fits = bool(self.piles) or next(ways, None) is not None
        return fits and self._may_leave(card, value, equal, chosen, rest)

    def _may_leave(
        self, card: Card, value: int | None, named: _Builds, chosen: _Builds, rest: _Builds
    ) -> bool:
        """Whether the builds not given here may stay. Naming more never makes that less so."""
        position = self.position
        if value is not None and (position.setup.shares_builds or not card):
            return True  # the build may not be this player's, or the turn may go on
        used = BIT[card] | sum(build.bits for build in named + chosen + rest)
        made = None if value is None else Build(value, position.turn, (), False, used)
        values = () if self.allows is is_legal else self.values.takers
        credit = [Debt(position.turn, each) for each in values]
        turn = _TRAILS[CARDS[0]] if self.ends else None  # any turn that names no owner will do
        return not check_standing(position, used, made, credit, turn)

    def _with_stolen(
        self,
        built: _Cards,
        required: Values,
        value: int | None,
        target: int,
        builds: _Builds,
    ) -> Iterator[tuple[_Cards, Values]]:
        """The built cards and the required values, and then with each lot from the piles added."""
        yield built, required
        position, named = self.position, [build for build in builds if build.value == target]
        # Without the build that has to be named, no choice of pile cards would do.
        if self.rules.steal == "free":
            if value is not None and all(build.owner != position.turn for build in named):
                return
        elif not named and any(build.value == target for build in position.builds):
            return
        needs_base = self.rules.steal == "base" and not (named if value is None else builds)
        others = descending([*required, *self.loose.up_to(target)])
        for stolen in _stolen_choices(self.values, self.piles, others, target, needs_base):
            worth = descending([*required, *[self.values.on_table[card] for card in stolen]])
            yield built + stolen, worth


def _for_partner(step: Move) -> Move:
    return Move(step.card, "build", step.cards, step.value, for_player=PARTNER)


def _subsets(
    builds: _Builds, most: int, viable: Callable[[_Builds, _Builds], bool]
) -> Iterator[_Builds]:
    """The viable ones, the smallest first.

    They double with each build, so a subset is made larger only if it is viable with the builds
    that may yet join it.
    """
    begun: deque[tuple[_Builds, int]] = deque([((), 0)])
    while begun:
        chosen, start = begun.popleft()
        if found := viable(chosen, ()):
            yield chosen
        if len(chosen) < most and (found or viable(chosen, builds[start:])):
            begun += [((*chosen, builds[at]), at + 1) for at in range(start, len(builds))]


def _joined(first: _Cards, ways: Sequence[Iterable[_Cards]]) -> Iterator[_Cards]:
    for way in product(*ways):
        yield sum(way, first)


def _stolen_choices(
    values: CardValues, piles: Sequence[Pile], others: Values, target: int, needs_base: bool
) -> Iterator[_Cards]:
    """Each lot of cards that could come off the piles into sets with others, fewest sets first."""
    start = pile_values(values, piles), others
    queue, seen, offered = deque([start]), {start}, {start[0]}
    while queue:
        for left, others in robbing_sets(*queue.popleft(), target, values.high_ace):
            if needs_base and not any(choices(others, (), target, values.high_ace)):
                continue
            if (left, others) not in seen:
                seen.add((left, others))
                queue.append((left, others))
            if left not in offered:
                offered.add(left)
                ways = [_taken_from(values, *each) for each in zip(piles, left, strict=True)]
                yield from _joined((), ways)


def _taken_from(values: CardValues, pile: Pile, left: PileValues) -> Iterable[_Cards]:
    """Each lot of cards whose going would leave a pile with these values."""
    whole = len(pile) - len(left)
    gone = tuple(card for group in pile[:whole] for card in group)
    if not left:
        return [gone]
    counts = Counter(values.on_table[card] for card in pile[whole]) - Counter(left[0])
    ways = [
        combinations([card for card in pile[whole] if values.on_table[card] == value], count)
        for value, count in counts.items()
    ]
    return _joined(gone, ways)
