"""What ties for most cards and most spades have carried over, under `ties=carry`.

A round with only a `score` may not show whether it was tied, so several carries can be open.
"""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple, TypeAlias

from casino_ref.engine.rules import Rules

# Whether a round fits the points carried into it for cards and for spades, were it to pay them
# out. None asks about a tie for that award, which pays nothing whatever was carried.
Fits: TypeAlias = Callable[[int | None, int | None], bool]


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
