"""The points of one round, item by item, and the order in which they are counted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from casino_ref.engine.cards import (
    ACES,
    BIG_CASINO,
    BIT,
    JACK_OF_SPADES,
    LITTLE_CASINO,
    ROUND_MOVES,
    SPADES,
    Bits,
    Card,
    bits_of,
    deal_moves,
)
from casino_ref.engine.rules import Rules
from casino_ref.engine.table import Table

Points = tuple[int, ...]  # by side
_SPADES = bits_of(SPADES)


class Carry(NamedTuple):
    """Awards that ties have carried over from earlier rounds."""

    cards: int = 0
    spades: int = 0


@dataclass(slots=True)
class Item:
    name: str  # the switch that prices it: "cards", "big-casino", "sweep"...
    counts: Points  # how many of the thing each side has
    points: Points


class RoundScore(NamedTuple):
    points: Points
    items: tuple[Item, ...] = ()
    carry: Carry = Carry()  # to the next round
    stopped: bool = False  # ended in mid-round, because the game was won
    reported: bool = False  # given without its moves, and so without items


def add(*scores: Sequence[int]) -> Points:
    return tuple(map(sum, zip(*scores, strict=True)))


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


@lru_cache(maxsize=4096)
def most(ties: str, counts: Points, award: int) -> tuple[Points, int]:
    """The points for having most of something, and what a tie carries to the next round."""
    top = max(counts)
    level = counts.count(top)
    if level == 1:
        share = award
    elif ties == "share" and level == 2 and top and award % 2 == 0:
        share = award // 2
    else:
        return (0,) * len(counts), award if ties == "carry" else 0
    return tuple(share if count == top else 0 for count in counts), 0


def sweeps_score(rules: Rules, totals: Points) -> bool:
    """Whether sweeps score at all in a round that begins on these totals."""
    return not rules.sweep_limit or max(totals) < rules.sweep_limit


def score_round(table: Table, totals: Points, carry: Carry) -> RoundScore:
    """Score a round that was played out."""
    rules, piles = table.rules, table.piles(with_leftover=True)
    cards, spades = tuple(map(int.bit_count, piles)), _held(_SPADES, piles)
    for_cards, cards_carried = most(rules.ties, cards, rules.cards + carry.cards)
    for_spades, spades_carried = most(rules.ties, spades, rules.spades + carry.spades)
    items = [Item("cards", cards, for_cards), Item("spades", spades, for_spades)]
    items += _taken_items(table, piles, totals)
    if rules.last_capture:
        counts = tuple(int(side == table.last_to_capture) for side in range(table.sides))
        items.append(_priced("last-capture", counts, rules.last_capture))
    points = add(*[item.points for item in items])
    return RoundScore(points, tuple(items), Carry(cards_carried, spades_carried))


def score_so_far(table: Table, totals: Points) -> RoundScore:
    """The point cards and sweeps taken: what `finish=as-taken` counts at once."""
    items = _taken_items(table, table.piles(), totals)
    points = add((0,) * table.sides, *[item.points for item in items])
    return RoundScore(points, tuple(items), stopped=True)


def _held(cards: Bits, piles: list[Bits]) -> Points:
    held: Points = ()
    for pile in piles:
        held += ((pile & cards).bit_count(),)
    return held


def _priced(name: str, counts: Points, price: int) -> Item:
    return Item(name, counts, counts if price == 1 else tuple([each * price for each in counts]))


def _taken_items(table: Table, piles: list[Bits], totals: Points) -> list[Item]:
    rules = table.rules
    items = [_priced(name, _held(cards, piles), price) for name, cards, price in point_cards(rules)]
    if rules.sweep:
        last = ROUND_MOVES - (0 if rules.last_deal_sweeps else deal_moves(table.players))
        swept = [side for move, side in table.sweeps() if move <= last]
        counts = [swept.count(side) * sweeps_score(rules, totals) for side in range(table.sides)]
        cancelled = min(counts) if rules.sweeps_cancel else 0
        items.append(_priced("sweep", tuple(count - cancelled for count in counts), rules.sweep))
    return items


def count_as_taken(table: Table, totals: Points, score: RoundScore | None) -> Iterator[Points]:
    """The running totals under `finish=as-taken`; `score` is None while the round goes on."""
    earlier = table.copy()
    for count in range(1, len(table.captures) + 1):
        earlier.captures = table.captures[:count]
        yield add(totals, score_so_far(earlier, totals).points)
    if score:
        last = ("cards", "spades", "last-capture")
        totals = add(totals, *(item.points for item in score.items if item.name not in last))
        yield totals
        for item in score.items:
            if item.name in last:
                yield (totals := add(totals, item.points))


def count_out(table: Table, totals: Points, score: RoundScore) -> Iterator[Points]:
    """The running totals under `finish=count-out`."""
    end = add(totals, score.points)
    items = {item.name: item.points for item in score.items}
    piles = table.piles(with_leftover=True)
    items |= {ace: _priced(ace, _held(BIT[ace], piles), table.rules.ace).points for ace in ACES}
    for name in ("cards", "spades", "big-casino", "little-casino", *ACES, "sweep"):
        if name in items:
            yield (totals := add(totals, items[name]))
    yield end
