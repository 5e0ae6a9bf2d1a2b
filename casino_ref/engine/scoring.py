"""The points of one round, item by item, and the order in which they are counted."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from casino_ref.engine.effects import Captured
from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import Setup
from casino_ref.vocabulary.cards import (
    ACES,
    BIG_CASINO,
    BIT,
    JACK_OF_SPADES,
    LITTLE_CASINO,
    SPADES,
    Bits,
    Card,
    bits_of,
)

# Whether a round fits the points carried into it for cards and for spades, were it to pay them
# out. None asks about a tie for that award, which pays nothing whatever was carried.
Fits: TypeAlias = Callable[[int | None, int | None], bool]
_ITEM_WHEN_SHORT: Final = {3: "cards", 2: "big-casino", 1: "spades"}
_ORDER: Final = ("cards", "spades", "big-casino")  # of those reached at one moment
Points: TypeAlias = tuple[int, ...]  # by side
_SPADES: Final = bits_of(SPADES)
# By the setting of `finish`, the order of the items that are known only at a round's end.
LAST_ITEMS: Final = {
    "as-taken": ("cards", "spades", "five-spades", "last-capture"),
    "point-cards": ("spades", "cards", "five-spades", "last-capture"),
}
FIVE: Final = 5  # spades
# A side with none of these is shut out.
KEY_CARDS: Final = (*ACES, LITTLE_CASINO, BIG_CASINO)


# A round with only a `score` may not show whether it was tied, so several carries can be open.
class Carry(NamedTuple):
    """In points."""

    cards: int = 0
    spades: int = 0


class _Block(NamedTuple):
    """Bit n says that the award may have been carried n times. Any pair of the two may be so.

    Listing the pairs instead would grow with the square of the number of rounds.
    """

    cards: int
    spades: int


class Carries(NamedTuple):
    blocks: tuple[_Block, ...] = (_Block(1, 1),)

    def least(self, rules: Rules) -> Carry:
        if self == NOTHING_CARRIED:
            return NO_CARRY
        cards, spades = min((_lowest(it.cards), _lowest(it.spades)) for it in self.blocks)
        return Carry(cards * rules.cards, spades * rules.spades)

    def least_of_each(self, rules: Rules) -> Carry:
        cards = min(_lowest(it.cards) for it in self.blocks)
        return Carry(
            cards * rules.cards, min(_lowest(it.spades) for it in self.blocks) * rules.spades
        )

    def most_points(self, rules: Rules) -> int:
        return max(
            (it.cards.bit_length() - 1) * rules.cards + (it.spades.bit_length() - 1) * rules.spades
            for it in self.blocks
        )

    def in_doubt(self) -> tuple[bool, bool]:
        """For cards and for spades, whether more than one amount is open."""
        cards = spades = 0
        for block in self.blocks:
            cards, spades = cards | block.cards, spades | block.spades
        return cards.bit_count() > 1, spades.bit_count() > 1

    def after(self, rules: Rules, limit: int, fits: Fits) -> "Carries | None":
        """After a round that paid out at most `limit` for an award; None if none fits it."""
        carry = rules.ties == "carry"
        cards_step, spades_step = carry and rules.cards > 0, carry and rules.spades > 0
        cards_with: dict[int, int] = {}  # by the spades' bits
        with_cards_won = 0
        for block in self.blocks:
            cards = list(_amounts(block.cards, rules.cards, limit))
            spades = list(_amounts(block.spades, rules.spades, limit))
            spades_tied = block.spades << spades_step
            with_cards_tied = spades_tied if fits(None, None) else 0
            with_cards_tied |= any(fits(None, each) for each in spades)
            cards_with[with_cards_tied] = (
                cards_with.get(with_cards_tied, 0) | block.cards << cards_step
            )
            with_cards_won |= spades_tied if any(fits(each, None) for each in cards) else 0
            with_cards_won |= any(fits(one, other) for one in cards for other in spades)
        cards_with[with_cards_won] = cards_with.get(with_cards_won, 0) | 1
        blocks = tuple(_Block(cards, spades) for spades, cards in cards_with.items() if spades)
        return Carries(blocks) if blocks else None


NO_CARRY: Final = Carry()
NOTHING_CARRIED: Final = Carries()


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _amounts(bits: int, award: int, limit: int) -> Iterator[int]:
    while bits and _lowest(bits) * award <= limit:
        yield _lowest(bits) * award
        bits &= bits - 1


def items_needed(rules: Rules, totals: Sequence[int]) -> dict[int, str]:
    """By side, the only item that it can score in a round that begins on these totals."""
    if rules.endgame == "off" or max(totals) >= rules.target:
        return {}
    short = (rules.target - total for total in totals)
    return {side: _ITEM_WHEN_SHORT[it] for side, it in enumerate(short) if it in _ITEM_WHEN_SHORT}


def when_taken(position: Position, side: int, item: str) -> tuple[int, int]:
    """A key that sorts by when a side made sure of the item that it ended the round with."""
    setup = position.setup
    wanted = {"spades": bits_of(SPADES), "big-casino": BIT[BIG_CASINO]}.get(item, -1)
    left, held = (wanted & setup.pack_bits).bit_count(), [0] * setup.sides
    for capture in position.captures:
        count = (capture.bits & wanted).bit_count()
        held[setup.side_of[capture.seat]] += count
        left -= count
        if all(held[side] - it > left for other, it in enumerate(held) if other != side):
            return capture.move, _ORDER.index(item)
    return position.moves + 1, _ORDER.index(item)  # with the leftovers


class Item(NamedTuple):
    name: str  # the switch that prices it: "cards", "big-casino", "sweep"...
    counts: Points  # how many of the thing each side has
    points: Points


class RoundScore(NamedTuple):
    points: Points
    position: Position | None = None  # in which the round ended
    items: tuple[Item, ...] = ()
    stopped: bool = False  # ended in mid-round, because the game was won
    carried_in: Carry = Carry()
    # Where the points are taken on trust though moves were written: how far those got.
    written: Position | None = None
    miscounted: bool = False

    @property
    def tied(self) -> tuple[bool, bool]:
        """For most cards and for most spades, in a round played out."""
        cards, spades = (item.counts.count(max(item.counts)) > 1 for item in self.items[:2])
        return cards, spades

    @property
    def reported(self) -> bool:
        """Taken on trust, and so without items."""
        return self.position is None

    def points_for(self, name: str) -> Points:
        found = (item.points for item in self.items if item.name == name)
        return next(found, (0,) * len(self.points))


def add(first: Points, *scores: Points) -> Points:
    """Raises ValueError unless all are for the same number of sides."""
    sums = list(first)
    for points in scores:
        if len(points) != len(sums):
            raise ValueError("the scores are for different numbers of sides")
        for side, each in enumerate(points):
            sums[side] = sums[side] + each
    return tuple(sums)


@lru_cache(maxsize=64)
def point_cards(rules: Rules) -> tuple[tuple[str, Bits, int], ...]:
    """The items that single cards score for: name, cards, and points a card."""
    items = (
        ("big-casino", [BIG_CASINO], rules.big_casino),
        ("little-casino", [LITTLE_CASINO], rules.little_casino),
        ("ace", ACES, rules.ace),
        ("each-spade", SPADES, rules.each_spade),
        ("jack-of-spades", [JACK_OF_SPADES], rules.jack_of_spades),
    )
    return tuple((name, bits_of(cards), price) for name, cards, price in items if price)


def card_points(rules: Rules, card: Card) -> int:
    return sum(price for _, cards, price in point_cards(rules) if BIT[card] & cards)


def round_worth(setup: Setup) -> int:
    """With no tie, no sweep and no bonus for five spades."""
    rules = setup.rules
    cards = sum(card_points(rules, card) for card in setup.pack)
    return rules.cards + rules.spades + rules.last_capture + cards


@lru_cache(maxsize=1 << 10)
def most(ties: str, counts: Points, award: int) -> Points:
    """The points for having most of something."""
    top = max(counts)
    level = counts.count(top)
    if level == 1:
        share = award
    elif ties == "share" and level == 2 and top and award % 2 == 0:
        share = award // 2
    elif ties == "one-each" and top and award:
        share = 1
    else:
        return (0,) * len(counts)
    return tuple([share if count == top else 0 for count in counts])


def sweeps_score(rules: Rules, totals: Points) -> bool:
    """Whether sweeps score at all in a round that begins on these totals."""
    return not rules.sweep_limit or max(totals) < rules.sweep_limit


def score_round(position: Position, totals: Points, carry: Carry) -> RoundScore:
    """Score a round that was played out."""
    setup, rules, piles = position.setup, position.setup.rules, _final_piles(position)
    cards, spades = _held(setup.pack_bits, piles), _held(_SPADES, piles)
    items = [
        _majority("cards", cards, rules.cards + carry.cards, rules.ties),
        _majority("spades", spades, rules.spades + carry.spades, rules.ties),
    ]
    if rules.five_spades:
        items.append(
            _priced("five-spades", tuple(int(it >= FIVE) for it in spades), rules.five_spades)
        )
    items += _taken_items(setup, position.captures, piles, totals)
    if rules.last_capture:
        counts = tuple(int(side == position.last_to_capture) for side in range(setup.sides))
        items.append(_priced("last-capture", counts, rules.last_capture))
    if rules.endgame != "off":
        items = _restricted(rules, totals, items, piles)
    points = add(*[item.points for item in items])
    if rules.shutout and setup.sides == 2:
        shut = tuple(int(not held) for held in _held(bits_of(KEY_CARDS), piles))
        if sum(shut) == 1:
            moved = points[shut.index(1)]
            items.append(Item("shutout", shut, tuple(-moved if it else moved for it in shut)))
            points = add(points, items[-1].points)
    if rules.scoring == "difference":
        items.append(Item("difference", (0,) * setup.sides, (-min(points),) * setup.sides))
        points = add(points, items[-1].points)
    return RoundScore(points, position, tuple(items), False, carry)


def _restricted(rules: Rules, totals: Points, items: list[Item], piles: list[Bits]) -> list[Item]:
    """In the endgame a side scores just what it lacks, for the one item that it needs."""
    needed = items_needed(rules, totals)
    if "big-casino" in needed.values() and not rules.big_casino:
        items = [*items, _priced("big-casino", _held(BIT[BIG_CASINO], piles), 0)]

    def points(item: Item, side: int) -> int:
        if side not in needed:
            return item.points[side]
        taken = item.name == needed[side] and most("void", item.counts, 1)[side]
        return rules.target - totals[side] if taken else 0

    sides = range(len(totals))
    return [Item(it.name, it.counts, tuple(points(it, side) for side in sides)) for it in items]


def cards_held(position: Position, cards: Bits) -> Points:
    """How many of them each side has, at the end of a round."""
    return _held(cards, _final_piles(position))


def cards_captured(position: Position, cards: Bits) -> Points:
    """The same in mid-round."""
    return _held(cards, _piles(position.setup, position.captures))


def score_so_far(position: Position, totals: Points) -> RoundScore:
    """The point cards and sweeps taken, which under some rules can win in mid-round."""
    setup, captures = position.setup, position.captures
    items = _taken_items(setup, captures, _piles(setup, captures), totals)
    points = add((0,) * setup.sides, *[item.points for item in items])
    return RoundScore(points, position, tuple(items), stopped=True)


def sure_points(position: Position, totals: Points, carry: Carry | None) -> Points:
    """What each side has made sure of, in mid-round. With no `carry`, nobody has a majority."""
    setup, rules = position.setup, position.setup.rules
    piles = _piles(setup, position.captures)
    if setup.steals:
        piles = [0] * setup.sides
    items = _taken_items(setup, position.captures, piles, totals)
    items = [item for item in items if item.name != "sweep" or not rules.sweeps_cancel]
    for name, cards in (("cards", setup.pack_bits), ("spades", _SPADES)) if carry else ():
        half = (cards & setup.pack_bits).bit_count() // 2
        safe = tuple([int(count > half) for count in _held(cards, piles)])
        items.append(_priced(name, safe, getattr(rules, name) + getattr(carry, name)))
    sure = add((0,) * setup.sides, *[it.points for it in _restricted(rules, totals, items, piles)])
    if rules.shutout and setup.sides == 2:
        held = _held(bits_of(KEY_CARDS), piles)
        sure = tuple([points * bool(count) for points, count in zip(sure, held, strict=True)])
    return (0,) * setup.sides if rules.scoring == "difference" else sure


def count_captures(totals: Points, score: RoundScore) -> Iterator[Points]:
    """The running totals after each capture, if they can have reached the target."""
    assert score.position
    setup, captures = score.position.setup, score.position.captures
    # A sweep counts until it is cancelled, so a side may have been higher than it ends.
    cancelled = setup.rules.sweep * sum(capture.sweep for capture in captures)
    if max(add(totals, score.points)) + cancelled < setup.rules.target:
        return
    for count in range(1, len(captures) + 1):
        items = _taken_items(setup, captures[:count], _piles(setup, captures[:count]), totals)
        yield add(totals, *[item.points for item in items])


def count_after_play(
    totals: Points, score: RoundScore, penalties: Points, order: Sequence[str]
) -> Iterator[Points]:
    """The running totals with all the point cards and sweeps, and then the other items in order."""
    items = {item.name: item.points for item in score.items}
    taken = [points for name, points in items.items() if name not in order]
    yield (totals := add(totals, penalties, *taken))
    for name in order:
        if name in items:
            yield (totals := add(totals, items[name]))


def count_out(totals: Points, score: RoundScore, penalties: Points) -> Iterator[Points]:
    """The running totals under `finish=count-out`, as far as the aces."""
    assert score.position
    yield (totals := add(totals, penalties))
    items = {item.name: item.points for item in score.items}
    piles, price = _final_piles(score.position), score.position.setup.rules.ace
    items |= {ace: _priced(ace, _held(BIT[ace], piles), price).points for ace in ACES}
    for name in ("cards", "spades", "big-casino", "little-casino", *ACES):
        if name in items:
            yield (totals := add(totals, items[name]))


def is_too_late(setup: Setup, sweep: Captured) -> bool:
    return not setup.rules.last_deal_sweeps and setup.deal_at(sweep.move - 1) >= setup.deals


def _piles(setup: Setup, captures: tuple[Captured, ...]) -> list[Bits]:
    piles, side_of = [0] * setup.sides, setup.side_of
    for capture in captures:
        side = side_of[capture.seat]
        piles[side] = piles[side] | capture.bits
    return piles


def _final_piles(position: Position) -> list[Bits]:
    piles, last = _piles(position.setup, position.captures), position.last_to_capture
    if last is not None:
        piles[last] |= position.leftover_bits
    return piles


def _held(cards: Bits, piles: list[Bits]) -> Points:
    counts: Points = ()
    for pile in piles:
        counts += ((pile & cards).bit_count(),)
    return counts


@lru_cache(maxsize=1 << 10)
def _majority(name: str, counts: Points, award: int, ties: str) -> Item:
    return Item(name, counts, most(ties, counts, award))


@lru_cache(maxsize=1 << 10)
def _priced(name: str, counts: Points, price: int) -> Item:
    return Item(name, counts, counts if price == 1 else tuple([each * price for each in counts]))


def _taken_items(
    setup: Setup, captures: tuple[Captured, ...], piles: list[Bits], totals: Points
) -> list[Item]:
    rules = setup.rules
    items = [_priced(name, _held(cards, piles), price) for name, cards, price in point_cards(rules)]
    if rules.sweep:
        swept = [
            setup.side_of[it.seat] for it in captures if it.sweep and not is_too_late(setup, it)
        ]
        counts = [swept.count(side) * sweeps_score(rules, totals) for side in range(setup.sides)]
        cancelled = min(counts) if rules.sweeps_cancel else 0
        items.append(_priced("sweep", tuple(count - cancelled for count in counts), rules.sweep))
    return items
