"""Finding the cards that a move names: loose cards, whole builds, and cards from piles."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from casino_ref.engine.effects import Foul
from casino_ref.engine.piles import Pile, bits_by_pile, take_off
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import BIT, CARDS, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import NO_CARD, Build, Move, is_shorthand, shorthand


@mypyc_attr(acyclic=True, free_list_len=1)
class Picked:
    """What a move picks up from the table."""

    __slots__ = ("bits", "builds", "cards", "loose", "piles", "stolen")

    def __init__(
        self, cards: tuple[Card, ...], bits: Bits, loose: tuple[Card, ...], builds: list[Build]
    ) -> None:
        self.cards, self.bits = cards, bits  # all of them, in the order named
        self.loose, self.builds = loose, builds
        self.piles: tuple[Pile, ...] = ()  # what comes off each pile that is robbed
        self.stolen: tuple[Card, ...] = ()  # the same cards

    def builds_not_worth(self, value: int) -> list[Build]:
        others = []
        for build in self.builds:
            if build.value != value:
                others.append(build)
        return others


_ONE_LOOSE: Final = {card: Picked((card,), BIT[card], (card,), []) for card in CARDS}


def pick(position: Position, move: Move, robbed: Bits = 0) -> Picked | Foul:
    """`robbed` is as for `take_off`."""
    cards, bits = move.cards, move.picked
    if len(cards) == 1 and bits & position.loose_bits:
        return _ONE_LOOSE[cards[0]]
    if bits >= NO_CARD:
        cards = spell_out(position, cards)
        bits = bits_of([card for card in cards if card in BIT])
    found = loose = bits & position.loose_bits
    if loose == bits and loose.bit_count() == len(cards):
        return Picked(cards, bits, cards, [])
    builds = []
    for build in position.builds:
        if bits & build.bits == build.bits:
            builds.append(build)
            found |= build.bits
    picked = Picked(cards, bits, cards if loose else (), builds)
    if found.bit_count() != len(cards):
        piles = _from_piles(position, move.card, cards, bits, robbed)
        if isinstance(piles, Foul):
            return piles
        picked.piles = tuple(piles)
        for pile in piles:
            for group in pile:
                picked.stolen += group
    if loose and loose != bits:
        picked.loose = tuple(cards_in(loose, cards))
    return picked


def spell_out(position: Position, cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards, with each shorthand that fits exactly one build replaced by that build."""
    spelled: list[Card] = []
    for card in cards:
        fitting = _fitting(position, card) if is_shorthand(card) else ()
        spelled += fitting[0].cards if len(fitting) == 1 else (card,)
    return tuple(spelled)


def _fitting(position: Position, short: str) -> list[Build]:
    return [build for build in position.builds if shorthand(build.value) == short]


def _from_piles(
    position: Position, played: Card, cards: Sequence[Card], bits: Bits, robbed: Bits
) -> list[Pile] | Foul:
    """Where the cards are not just loose cards and whole builds."""
    in_piles = bits_by_pile(position) if position.setup.steals else []
    in_play = position.table_bits | sum(in_piles)
    if (bits & in_play).bit_count() != len(cards):
        return _not_in_play(position, played, cards, in_play)
    piles = take_off(position, in_piles, bits, robbed)
    for build in position.builds:
        if bits & build.bits not in (0, build.bits) and not isinstance(piles, Foul):
            return Foul(Code.BUILD_SPLIT, cards_in(build.bits, cards), [build])
    return piles


def _not_in_play(position: Position, played: Card, cards: Sequence[Card], in_play: Bits) -> Foul:
    """The card that is named twice, or else the first that is not among those in play."""
    named = {played}
    for card in cards:
        if card in named and not is_shorthand(card):
            return Foul(Code.CARD_REPEATED, [card])
        named.add(card)
    card = next(card for card in cards if not BIT.get(card, 0) & in_play)
    fitting = _fitting(position, card)
    return Foul(Code.AMBIGUOUS if fitting else Code.NOT_ON_TABLE, [card], fitting)
