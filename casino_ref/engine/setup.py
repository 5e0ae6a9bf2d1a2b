"""What is settled before a card is dealt: the rules, the seats, and all that follows from them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from casino_ref.engine.rules import Rules
from casino_ref.vocabulary.cards import (
    ACES,
    BIG_CASINO,
    CARDS,
    LITTLE_CASINO,
    RANKS,
    SUITS,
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
    in_hand_bits: dict[Card, int]  # the same values: bit n is set for n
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
    in_hand_bits = {card: sum(1 << value for value in in_hand[card]) for card in CARDS}
    return CardValues(on_table, in_hand, in_hand_bits, takers, high_ace, two_valued, faces)


def values_alike(values: CardValues, value: int) -> list[int]:
    """The value, and then any other that one card takes as well as it."""
    own = values.takers.get(value, 0)
    return [value, *[it for it, cards in values.takers.items() if it != value and cards & own]]


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    side_of: tuple[int, ...]  # by seat
    players: int
    sides: int
    has_teams: bool
    values: CardValues
    pack: tuple[Card, ...]
    pack_bits: Bits
    left_out: Bits  # the cards that a short pack lacks
    table_size: int
    hand_size: int
    deal_moves: int  # how many moves one deal lasts
    round_moves: int
    draws: int  # how many of those are followed by a draw
    deals: int  # with draws, the moves after the last of them count as a second
    next_seat: tuple[int, ...]  # by seat
    partner_of: tuple[int | None, ...]  # by seat
    pile_of: tuple[int, ...]  # by seat, the first seat that uses the same pile
    must_capture: bool  # a card that can capture may not be trailed
    takes_all: bool  # and may not leave something that it could take
    steals: bool
    shares_builds: bool  # a player's move can leave a build with their partner

    def deal_at(self, moves: int) -> int:
        """The deal that the move after so many is in."""
        return 1 + (moves >= self.draws if self.rules.draw else moves // self.deal_moves)

    def seats_from(self, first: int) -> list[int]:
        """Every seat, in the order of play."""
        return [*range(first, self.players), *range(first)]


@lru_cache(maxsize=256)
def set_up(rules: Rules, side_of: tuple[int, ...]) -> Setup:
    ranks = RANKS[: rules.pack // len(SUITS)]
    pack = tuple(card for card in CARDS if rank(card) in ranks)
    players, sides = len(side_of), max(side_of) + 1
    if rules.majorities == "two-sides" and sides > 2:
        rules = rules._replace(cards=0, spades=0)
    table = rules.table if isinstance(rules.table, int) else len(pack) % players
    moves = len(pack) - table
    hand = rules.hand if isinstance(rules.hand, int) else moves // (4 if players == 2 else players)
    seats = range(players)
    partners = [
        [it for it in seats if it != seat and side_of[it] == side_of[seat]] for seat in seats
    ]
    return Setup(
        rules,
        side_of,
        players,
        sides,
        has_teams=sides < players,
        values=card_values(rules.values, pack),
        pack=pack,
        pack_bits=bits_of(pack),
        left_out=bits_of(CARDS) & ~bits_of(pack),
        table_size=table,
        hand_size=hand,
        deal_moves=moves if rules.draw else hand * players,
        round_moves=moves,
        draws=moves - hand * players if rules.draw else 0,
        deals=2 if rules.draw else moves // (hand * players),
        next_seat=(*seats[1:], 0),
        partner_of=tuple(each[0] if each else None for each in partners),
        pile_of=tuple(map(side_of.index, side_of) if rules.team_piles == "shared" else seats),
        must_capture=rules.must_capture != "off",
        takes_all=rules.must_capture in ("equal", "all"),
        steals=rules.steal != "off",
        shares_builds=sides < players
        and (rules.adding == "side" or rules.for_partner or rules.shiya),
    )
