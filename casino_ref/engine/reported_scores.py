"""Whether the rules can give a score that was reported without its moves.

Every way to share out the awards is tried. Whether the cards could have fallen so that one side
has both, say, most cards and every sweep is not checked.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Final, TypeAlias

from casino_ref.engine.rules import Rules
from casino_ref.engine.scoring import Points, card_points, most
from casino_ref.engine.setup import set_up
from casino_ref.vocabulary.cards import SPADES

# Each side's points in a field of one integer, since a score is subtracted from some 100,000
# times. A field's top bit is set beforehand, and is lost if the side goes below zero.
_Packed: TypeAlias = int
_FIELD: Final = 40
_TOP: Final = 1 << (_FIELD - 1)
_Leaders: TypeAlias = tuple[int, ...]  # by side, 1 if no other has more


class Claim:
    """`sweeps` says whether they score, and `stopped` asks about a round that ended early."""

    def __init__(self, rules: Rules, points: Points, sweeps: bool, stopped: bool) -> None:
        self.rules, self.sides, self.sweeps, self.stopped = rules, len(points), sweeps, stopped
        self.setup = set_up(rules, tuple(range(self.sides)))
        self.tops = _packed([_TOP] * self.sides)
        left = {_packed(points) | self.tops}
        prices = [card_points(rules, card) for card in self.setup.pack if card not in SPADES]
        for price in filter(None, [*prices, 0 if stopped else rules.last_capture]):
            takers = [price << _FIELD * side for side in range(self.sides)]
            left = self._less(left, takers + [0] * stopped)
        # What remains for the two awards and the sweeps, by who has most spades.
        self.left = {
            leaders: self._less(left, ways)
            for leaders, ways in _spades(rules, self.sides, stopped).items()
        }
        self.card_leaders = [
            leaders
            for leaders in product((0, 1), repeat=self.sides)
            if any(leaders) and (not all(leaders) or rules.pack % self.sides == 0)
        ]
        self._known: dict[tuple[int | None, int | None], bool] = {}

    def fits(self, cards: int | None, spades: int | None) -> bool:
        """With so many points carried in, or with a tie for the award if None."""
        if (cards, spades) not in self._known:
            for_cards = {
                award
                for each in self.card_leaders
                for award in self._award(each, self.rules.cards, cards)
            }
            self._known[cards, spades] = any(
                self._are_sweeps(rest)
                for leaders, left in self.left.items()
                for for_spades in self._award(leaders, self.rules.spades, spades)
                for rest in self._less(self._less(left, [for_spades]), for_cards)
            )
        return self._known[cards, spades]

    def _award(self, leaders: _Leaders, price: int, carried: int | None) -> list[_Packed]:
        """The points for most, unless whether it is tied is not as `carried` says."""
        if (sum(leaders) > 1) != (carried is None):
            return []
        return [
            0 if self.stopped else _packed(most(self.rules.ties, leaders, price + (carried or 0)))
        ]

    def _less(self, claims: Collection[_Packed], awards: Iterable[_Packed]) -> set[_Packed]:
        tops = self.tops
        return {
            rest for award in awards for claim in claims if (rest := claim - award) & tops == tops
        }

    def _are_sweeps(self, packed: _Packed) -> bool:
        rest = [packed >> _FIELD * side & _TOP - 1 for side in range(self.sides)]
        price = self.rules.sweep
        if not self.sweeps or not price:
            return not any(rest)
        if self.rules.sweeps_cancel and all(rest):
            return False
        most_sweeps = self.setup.round_moves // 2  # a sweep empties the table, so a trail follows
        return sum(rest) <= most_sweeps * price and not any(each % price for each in rest)


claim_of = lru_cache(maxsize=256)(Claim)


def _packed(points: Iterable[int]) -> _Packed:
    return sum(each << _FIELD * side for side, each in enumerate(points))


def _shares(count: int, takers: int) -> Iterator[Points]:
    for owners in combinations_with_replacement(range(takers), count):
        yield tuple(owners.count(taker) for taker in range(takers))


@lru_cache(maxsize=64)
def _spades(rules: Rules, sides: int, stopped: bool) -> dict[_Leaders, set[_Packed]]:
    """The ways that the spades can score one by one, by who then has most of them."""
    spades = [card for card in set_up(rules, (0, 1)).pack if card in SPADES]
    special = [price for card in spades if (price := card_points(rules, card)) != rules.each_spade]
    takers = sides + stopped  # in a stopped round some spades are still nobody's
    ways: dict[_Leaders, set[_Packed]] = {}
    for plain in _shares(len(spades) - len(special), takers):
        for_plain = _packed(plain[:sides]) * rules.each_spade
        for owners in product(range(takers), repeat=len(special)):
            counts = [plain[side] + owners.count(side) for side in range(sides)]
            owned = zip(special, owners, strict=True)
            points = for_plain + sum(price << _FIELD * at for price, at in owned if at < sides)
            top = max(counts)
            ways.setdefault(tuple([int(count == top) for count in counts]), set()).add(points)
    return ways
