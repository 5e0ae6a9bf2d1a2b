"""The points of one round, item by item, and the order in which they are counted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_ref.engine.cards import (
    ACES,
    BIG_CASINO,
    JACK_OF_SPADES,
    LITTLE_CASINO,
    ROUND_MOVES,
    SPADES,
    Card,
    deal_moves,
)
from casino_ref.engine.rules import Rules
from casino_ref.engine.table import Capture, Table

Points = tuple[int, ...]  # by side


class Carry(NamedTuple):
    """Awards that ties have carried over from earlier rounds."""

    cards: int = 0
    spades: int = 0


class Item(NamedTuple):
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
def point_cards(rules: Rules) -> tuple[tuple[str, frozenset[Card], int], ...]:
    """The items that single cards score for: name, cards, and points a card."""
    items = (
        ("big-casino", {BIG_CASINO}, rules.big_casino),
        ("little-casino", {LITTLE_CASINO}, rules.little_casino),
        ("ace", set(ACES), rules.ace),
        ("each-spade", SPADES, rules.each_spade),
        ("jack-of-spades", {JACK_OF_SPADES}, rules.jack_of_spades),
    )
    return tuple((name, frozenset(cards), price) for name, cards, price in items if price)


def card_points(rules: Rules, card: Card) -> int:
    return sum(price for _, cards, price in point_cards(rules) if card in cards)


def most(rules: Rules, counts: Sequence[int], award: int) -> tuple[Points, int]:
    """The points for having most of something, and what a tie carries to the next round."""
    top = max(counts)
    level = counts.count(top)
    if level == 1:
        share = award
    elif rules.ties == "share" and level == 2 and top and award % 2 == 0:
        share = award // 2
    else:
        return (0,) * len(counts), award if rules.ties == "carry" else 0
    return tuple([share if count == top else 0 for count in counts]), 0


def sweeps_score(rules: Rules, totals: Points) -> bool:
    """Whether sweeps score at all in a round that begins on these totals."""
    return not rules.sweep_limit or max(totals) < rules.sweep_limit


def score_round(table: Table, totals: Points, carry: Carry) -> RoundScore:
    """Score a round that was played out."""
    rules = table.rules
    piles = final_piles(table)
    cards = tuple(map(len, piles))
    spades = tuple([len(SPADES & each) for each in piles])
    for_cards, cards_carried = most(rules, cards, rules.cards + carry.cards)
    for_spades, spades_carried = most(rules, spades, rules.spades + carry.spades)
    items = [Item("cards", cards, for_cards), Item("spades", spades, for_spades)]
    items += _taken_items(table, table.captures, piles, totals)
    if rules.last_capture:
        last = [capture.side for capture in table.captures[-1:]]
        counts = [last.count(side) for side in range(table.sides)]
        items.append(_priced("last-capture", counts, rules.last_capture))
    points = add(*[item.points for item in items])
    return RoundScore(points, tuple(items), Carry(cards_carried, spades_carried))


def score_so_far(table: Table, totals: Points, captures: Sequence[Capture]) -> RoundScore:
    """The point cards and sweeps of these captures: what `finish=as-taken` counts at once."""
    items = _taken_items(table, captures, _piles(table, captures), totals)
    points = add((0,) * table.sides, *[item.points for item in items])
    return RoundScore(points, tuple(items), stopped=True)


def final_piles(table: Table) -> list[set[Card]]:
    """Each side's cards once the last player to capture has what was left."""
    piles = _piles(table, table.captures)
    if table.captures:
        piles[table.captures[-1].side].update(table.loose)
    return piles


def _piles(table: Table, captures: Sequence[Capture]) -> list[set[Card]]:
    piles: list[set[Card]] = [set() for _ in range(table.sides)]
    for capture in captures:
        piles[capture.side].update(capture.cards)
    return piles


def _priced(name: str, counts: Sequence[int], price: int) -> Item:
    return Item(name, tuple(counts), tuple([count * price for count in counts]))


def _taken_items(
    table: Table, captures: Sequence[Capture], piles: list[set[Card]], totals: Points
) -> list[Item]:
    rules = table.rules
    items = [
        _priced(name, [len(cards & each) for each in piles], price)
        for name, cards, price in point_cards(rules)
    ]
    if rules.sweep:
        last = ROUND_MOVES - (0 if rules.last_deal_sweeps else deal_moves(len(table.hands)))
        swept = [each.side for each in captures if each.sweep and each.move <= last]
        counts = [swept.count(side) * sweeps_score(rules, totals) for side in range(len(piles))]
        cancelled = min(counts) if rules.sweeps_cancel else 0
        items.append(_priced("sweep", [count - cancelled for count in counts], rules.sweep))
    return items


def count_as_taken(table: Table, totals: Points, score: RoundScore | None) -> Iterator[Points]:
    """The running totals under `finish=as-taken`; `score` is None while the round goes on."""
    for count in range(1, len(table.captures) + 1):
        yield add(totals, score_so_far(table, totals, table.captures[:count]).points)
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
    piles = final_piles(table)
    items |= {ace: tuple(table.rules.ace * (ace in each) for each in piles) for ace in ACES}
    for name in ("cards", "spades", "big-casino", "little-casino", *ACES, "sweep"):
        if name in items:
            yield (totals := add(totals, items[name]))
    yield end
