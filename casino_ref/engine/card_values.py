"""What each card is worth, on the table and in the hand."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from casino_ref.vocabulary.cards import (
    ACES,
    BIG_CASINO,
    CARDS,
    LITTLE_CASINO,
    RANKS,
    Bits,
    Card,
    bits_of,
    rank,
)

HIGH_ACE: Final = 14


@dataclass(frozen=True, slots=True)
class CardValues:
    on_table: dict[Card, int]  # 0 for a face card that has no value
    in_hand: dict[Card, tuple[int, ...]]  # the values it captures, and so the builds it backs
    takers: dict[int, Bits]  # the cards of the pack that capture each value
    high_ace: bool  # whether an ace on the table may also count 14
    two_valued: Bits  # the cards that capture either of two values
    faces: Bits  # those with no value


@lru_cache(maxsize=64)
def card_values(setting: str, pack: tuple[Card, ...]) -> CardValues:
    """Under one setting of the `values` switch."""
    on_table = {card: RANKS.index(rank(card)) + 1 for card in CARDS}
    if setting == "pips":
        on_table = {card: value if value <= 10 else 0 for card, value in on_table.items()}
    in_hand: dict[Card, tuple[int, ...]] = {
        card: (value,) if value else () for card, value in on_table.items()
    }
    high_ace = setting in ("royal", "choice")
    if high_ace:
        in_hand |= dict.fromkeys(ACES, (1, HIGH_ACE))
    if setting == "choice":
        in_hand |= {LITTLE_CASINO: (2, 15), BIG_CASINO: (10, 16)}
    if setting == "finnish":
        in_hand |= dict.fromkeys(ACES, (HIGH_ACE,)) | {LITTLE_CASINO: (15,), BIG_CASINO: (16,)}
    takers = {
        value: bits_of(card for card in pack if value in in_hand[card])
        for values in in_hand.values()
        for value in values
    }
    two_valued = bits_of(card for card in pack if len(in_hand[card]) > 1)
    faces = bits_of(card for card in CARDS if not on_table[card])
    return CardValues(on_table, in_hand, takers, high_ace, two_valued, faces)


def values_alike(values: CardValues, value: int) -> list[int]:
    """The value, and then any other that one card takes as well as it."""
    own = values.takers.get(value, 0)
    return [value, *[it for it, cards in values.takers.items() if it != value and cards & own]]
