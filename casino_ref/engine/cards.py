"""The pack, the numbers of the deal, and what each card is worth."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

# A card is its canonical name, rank then suit: "10D".
Card: TypeAlias = str

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
SPADES = frozenset(card for card in PACK if card.endswith("S"))
ACES = ("AS", "AC", "AH", "AD")  # in the order in which they are counted out
BIG_CASINO = "10D"
LITTLE_CASINO = "2S"
JACK_OF_SPADES = "JS"
HIGH_ACE = 14

TABLE_SIZE = 4
HAND_SIZE = 4
ROUND_MOVES = len(PACK) - TABLE_SIZE
PLAYER_COUNTS = (2, 3, 4)


def rank(card: Card) -> str:
    return card[:-1]


def deal_moves(players: int) -> int:
    """How many moves one deal lasts."""
    return HAND_SIZE * players


@dataclass(frozen=True, slots=True)
class Values:
    """What the cards are worth under one setting of the `values` switch."""

    on_table: dict[Card, int]  # 0 for a face card that has no value
    in_hand: dict[Card, tuple[int, ...]]  # the values it captures, and so the builds it backs
    high_ace: bool  # whether an ace on the table may also count 14


@cache
def values_for(setting: str) -> Values:
    on_table = {card: RANKS.index(rank(card)) + 1 for card in PACK}
    if setting == "pips":
        on_table = {card: value if value <= 10 else 0 for card, value in on_table.items()}
    in_hand: dict[Card, tuple[int, ...]] = {
        card: (value,) if value else () for card, value in on_table.items()
    }
    if setting == "royal":
        in_hand |= dict.fromkeys(ACES, (1, HIGH_ACE))
    if setting == "finnish":
        in_hand |= dict.fromkeys(ACES, (HIGH_ACE,)) | {LITTLE_CASINO: (15,), BIG_CASINO: (16,)}
    return Values(on_table, in_hand, high_ace=setting == "royal")
