"""Whether the rules can give a score that was reported without its moves.

Every way to share out the awards is tried. Whether the cards could have fallen so that one side
has both, say, most cards and every sweep is not checked.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product

from casino_ref.engine.rules import Rules
from casino_ref.engine.scoring import Carry, Points, card_points, most
from casino_ref.engine.setup import Setup, set_up
from casino_ref.vocabulary.cards import SPADES


@lru_cache(maxsize=1024)
def carries_after(
    rules: Rules, claim: Points, carries: tuple[Carry, ...], sweeps: bool, stopped: bool
) -> tuple[Carry, ...]:
    """What a round with this score may have carried on, least first; none if no round gives it.

    `sweeps` says whether they score, and `stopped` asks about a round that ended early.
    """
    sides = len(claim)
    setup = _set_up(rules, sides)
    left = {claim}
    prices = [card_points(rules, card) for card in setup.pack if card not in SPADES]
    for price in filter(None, [*prices, 0 if stopped else rules.last_capture]):
        left = _less(left, _to_one_side(price, sides, stopped))
    found = set()
    for carry in carries:
        for cards_carried, for_cards in _for_cards(rules, sides, carry.cards, stopped).items():
            for spades_carried, for_spades in _for_spades(
                rules, sides, carry.spades, stopped
            ).items():
                rests = _less(_less(left, for_cards), for_spades)
                if any(_are_sweeps(setup, rest, sweeps) for rest in rests):
                    found.add(Carry(cards_carried, spades_carried))
    return tuple(sorted(found))


def _set_up(rules: Rules, sides: int) -> Setup:
    return set_up(rules, tuple(range(sides)))


def _less(claims: set[Points], awards: Iterable[Points]) -> set[Points]:
    rests = (tuple(map(int.__sub__, claim, award)) for award in awards for claim in claims)
    return {rest for rest in rests if min(rest) >= 0}


def _to_one_side(price: int, sides: int, or_nobody: bool) -> list[Points]:
    return [
        tuple(price * (side == taker) for side in range(sides))
        for taker in range(sides + or_nobody)
    ]


def _shares(count: int, takers: int) -> Iterator[Points]:
    for owners in combinations_with_replacement(range(takers), count):
        yield tuple(owners.count(taker) for taker in range(takers))


@lru_cache(maxsize=64)
def _for_cards(rules: Rules, sides: int, carried: int, stopped: bool) -> dict[int, set[Points]]:
    """The ways that most cards can score, by what they carry on."""
    ways: dict[int, set[Points]] = {}
    for leaders in product((0, 1), repeat=sides):
        if any(leaders) and (not all(leaders) or rules.pack % sides == 0):
            points, carry = most(rules.ties, leaders, 0 if stopped else rules.cards + carried)
            ways.setdefault(carry, set()).add(points)
    return ways


@lru_cache(maxsize=64)
def _for_spades(rules: Rules, sides: int, carried: int, stopped: bool) -> dict[int, set[Points]]:
    """The ways that the spades can score, one by one and for most, by what they carry on."""
    spades = [card for card in _set_up(rules, sides).pack if card in SPADES]
    special = [card for card in spades if card_points(rules, card) != rules.each_spade]
    takers = sides + stopped  # in a stopped round some spades are still nobody's
    ways: dict[int, set[Points]] = {}
    for plain in _shares(len(spades) - len(special), takers):
        for owners in product(range(takers), repeat=len(special)):
            counts = [plain[side] + owners.count(side) for side in range(sides)]
            award, carry = most(rules.ties, tuple(counts), 0 if stopped else rules.spades + carried)
            points = [award[side] + plain[side] * rules.each_spade for side in range(sides)]
            for card, owner in zip(special, owners, strict=True):
                if owner < sides:
                    points[owner] += card_points(rules, card)
            ways.setdefault(carry, set()).add(tuple(points))
    return ways


def _are_sweeps(setup: Setup, rest: Points, sweeps: bool) -> bool:
    rules = setup.rules
    if not sweeps or not rules.sweep:
        return not any(rest)
    if rules.sweeps_cancel and all(rest):
        return False
    most_sweeps = setup.round_moves // 2  # a sweep empties the table, so the next move trails
    return sum(rest) <= most_sweeps * rules.sweep and not any(each % rules.sweep for each in rest)
