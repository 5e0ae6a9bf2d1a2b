"""What is settled before a card is dealt: the rules, the seats, and all that follows from them."""

from dataclasses import dataclass
from functools import lru_cache

from casino_ref.engine.card_values import CardValues, card_values
from casino_ref.engine.rules import Rules
from casino_ref.vocabulary.cards import CARDS, RANKS, SUITS, Bits, Card, bits_of, rank


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    side_of: tuple[int, ...]  # by seat
    players: int
    sides: int
    values: CardValues
    pack: tuple[Card, ...]
    pack_bits: Bits
    table_size: int
    hand_size: int
    deal_moves: int  # how many moves one deal lasts
    round_moves: int

    def seats_from(self, first: int) -> list[int]:
        """Every seat, in the order of play."""
        return [(first + offset) % self.players for offset in range(self.players)]


@lru_cache(maxsize=256)
def set_up(rules: Rules, side_of: tuple[int, ...]) -> Setup:
    ranks = RANKS[: rules.pack // len(SUITS)]
    pack = tuple(card for card in CARDS if rank(card) in ranks)
    return Setup(
        rules,
        side_of,
        players=len(side_of),
        sides=max(side_of) + 1,
        values=card_values(rules.values, pack),
        pack=pack,
        pack_bits=bits_of(pack),
        table_size=rules.table,
        hand_size=rules.hand,
        deal_moves=rules.hand * len(side_of),
        round_moves=len(pack) - rules.table,
    )
