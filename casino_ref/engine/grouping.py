"""The sets that a legal move or a build is made of, for showing them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from casino_ref.engine.card_values import CardValues
from casino_ref.engine.partitions import count_sets, split
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import spell_out
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import Move, Sets, Stack, cards_of


class _Part(NamedTuple):
    worth: int
    shown: tuple[Card | Stack, ...]  # the played card is counted but not shown


_Parts: TypeAlias = list[_Part]


def stack(values: CardValues, cards: Sequence[Card], value: int) -> Stack:
    """The sets of a build."""
    worth = [values.on_table[card] for card in cards]
    if 0 in worth or not count_sets(worth, value, values.high_ace):  # it was let stand
        return (tuple(cards),)
    sets = split(worth, value, values.high_ace)
    return tuple(tuple(cards[at] for at in each) for each in sets)


def sets_of(position: Position, move: Move) -> Sets:
    """The table cards of a legal move, set by set, keeping their order where the sums allow."""
    values = position.setup.values
    on_table, in_hand, high_ace = values.on_table, values.in_hand, values.high_ace
    if not move.cards or not in_hand[move.card]:
        return tuple((card,) for card in move.cards)
    cards = spell_out(position, move.cards)
    parts: _Parts = []
    for card in cards:
        build = next((each for each in position.builds if card in each.cards), None)
        if not build:
            parts.append(_Part(on_table[card], (card,)))
        elif card == (own := [each for each in cards if each in build.cards])[0]:
            parts.append(_Part(build.value, (stack(values, own, build.value),)))
    if move.value:
        target = move.value
        parts = _with_played(position, move.card, target, parts)
    else:
        worth = [part.worth for part in parts]
        target = next(each for each in in_hand[move.card] if count_sets(worth, each, high_ace))
    sets = split([part.worth for part in parts], target, high_ace)
    shown = (tuple(item for at in each for item in parts[at].shown) for each in sets)
    return tuple(each for each in shown if each)


def regrouped(position: Position, move: Move) -> tuple[Move, Sets]:
    """A legal move with its cards spelled out set by set, and those sets."""
    sets = sets_of(position, move)
    return Move(move.card, move.action, cards_of(sets), move.value, move.sweep), sets


def spelled(position: Position, move: Move) -> Move:
    """A move that need not be legal, with its cards spelled out."""
    return Move(move.card, move.action, spell_out(position, move.cards), move.value, move.sweep)


def _with_played(position: Position, card: Card, value: int, parts: _Parts) -> _Parts:
    """Put the played card first, joined to the build that it raises."""
    played = position.setup.values.on_table[card]
    if not position.setup.rules.build_in_sum:
        for part in parts:
            if part.worth != value and not isinstance(part.shown[0], str):
                others = [each for each in parts if each is not part]
                return [_Part(played + part.worth, part.shown), *others]
    return [_Part(played, ()), *parts]
