"""The cards, and sets of them."""

from collections.abc import Iterable
from typing import Final, TypeAlias

# A card is its canonical name, rank then suit: "10D".
Card: TypeAlias = str
# A set of cards, one bit a card, so that checking a move allocates next to nothing.
Bits: TypeAlias = int

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("S", "H", "D", "C")
CARDS: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
BIT: Final = {card: 1 << at for at, card in enumerate(CARDS)}
OF_ITS_RANK: Final = {card: sum(BIT[card[:-1] + suit] for suit in SUITS) for card in CARDS}
SPADES: Final = tuple(card for card in CARDS if card.endswith("S"))
ACES: Final = ("AS", "AC", "AH", "AD")  # in the order in which they are counted out
BIG_CASINO: Final = "10D"
LITTLE_CASINO: Final = "2S"
JACK_OF_SPADES: Final = "JS"
FIVE_OF_SPADES: Final = "5S"


def rank(card: Card) -> str:
    return card[:-1]


def is_unknown(card: Card) -> bool:
    """Written with a `?` for its rank or suit: "9?", "?S", "??"."""
    return "?" in card


def could_be(unknown: Card, card: Card) -> bool:
    return rank(unknown) in ("?", rank(card)) and unknown[-1] in ("?", card[-1])


def bits_of(cards: Iterable[Card]) -> Bits:
    """If a card is given twice, there are fewer bits than cards."""
    bits = 0
    for card in cards:
        bits |= BIT[card]
    return bits


def cards_in(bits: Bits, order: Iterable[Card] = CARDS) -> list[Card]:
    cards = []
    for card in order:
        if BIT[card] & bits:
            cards.append(card)
    return cards
