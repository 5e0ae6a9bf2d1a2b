"""Finding the cards that a move names: which are loose, and which are whole builds."""

from collections.abc import Sequence
from dataclasses import dataclass

from casino_ref.engine.effects import Foul
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import BIT, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import NO_CARD, Build, Move, is_shorthand, shorthand


@dataclass(slots=True)
class Picked:
    """What a move picks up from the table."""

    cards: tuple[Card, ...]  # all of them, in the order named
    bits: Bits
    loose: Sequence[Card]
    builds: Sequence[Build]


def pick(position: Position, move: Move) -> Picked | Foul:
    cards, bits = move.cards, move.picked
    if bits & NO_CARD:
        cards = spell_out(position, cards)
        bits = bits_of(card for card in cards if card in BIT)
    found = bits & position.loose_bits
    builds = []
    for build in position.builds:
        if bits & build.bits == build.bits:
            builds.append(build)
            found |= build.bits
    if found.bit_count() != len(cards):
        return _misnamed(position, move.card, cards)
    return Picked(cards, bits, cards_in(position.loose_bits, cards) if builds else cards, builds)


def spell_out(position: Position, cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards, with each shorthand that fits exactly one build replaced by that build."""
    spelled: list[Card] = []
    for card in cards:
        fitting = _fitting(position, card) if is_shorthand(card) else ()
        spelled += fitting[0].cards if len(fitting) == 1 else (card,)
    return tuple(spelled)


def _fitting(position: Position, short: str) -> list[Build]:
    return [build for build in position.builds if shorthand(build.value) == short]


def _misnamed(position: Position, played: Card, cards: Sequence[Card]) -> Foul:
    """Why the cards are not just loose cards and whole builds."""
    named = {played}
    for card in cards:
        if card in named and not is_shorthand(card):
            return Foul(Code.CARD_REPEATED, [card])
        named.add(card)
    on_table = set(position.loose).union(*(build.cards for build in position.builds))
    for card in cards:
        if card not in on_table:
            fitting = _fitting(position, card)
            return Foul(Code.AMBIGUOUS if fitting else Code.NOT_ON_TABLE, [card], fitting)
    split = next(
        build for build in position.builds if 0 < len(named & {*build.cards}) < len(build.cards)
    )
    return Foul(Code.BUILD_SPLIT, [card for card in cards if card in split.cards], [split])
