"""The pack, the numbers of the deal, and what each card is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

# A card is its canonical name, rank then suit: "10D".
Card: TypeAlias = str
# A set of cards, one bit a card: sets and lists made most of the cost of refereeing a move.
Bits: TypeAlias = int

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
BIT = {card: 1 << at for at, card in enumerate(PACK)}
SPADES = tuple(card for card in PACK if card.endswith("S"))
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


def bits_of(cards: Iterable[Card]) -> Bits:
    """If a card is given twice, there are fewer bits than cards."""
    bits = 0
    for card in cards:
        bits |= BIT[card]
    return bits


def cards_in(bits: Bits, order: Iterable[Card] = PACK) -> list[Card]:
    return [card for card in order if BIT[card] & bits]


def deal_moves(players: int) -> int:
    """How many moves one deal lasts."""
    return HAND_SIZE * players


@dataclass(frozen=True, slots=True)
class Values:
    """What the cards are worth under one setting of the `values` switch."""

    on_table: dict[Card, int]  # 0 for a face card that has no value
    in_hand: dict[Card, tuple[int, ...]]  # the values it captures, and so the builds it backs
    takers: dict[int, Bits]  # the cards that capture each value
    pairs: dict[
        Card, frozenset[Bits]
    ]  # the single cards that each card takes, whatever the switches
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
    takers = {
        value: bits_of(card for card in PACK if value in in_hand[card])
        for values in in_hand.values()
        for value in values
    }
    pairs = {
        card: frozenset(
            BIT[other]
            for other in PACK
            if on_table[other] in in_hand[card]
            or (not on_table[card] and rank(other) == rank(card))
        )
        for card in PACK
    }
    return Values(on_table, in_hand, takers, pairs, high_ace=setting == "royal")
