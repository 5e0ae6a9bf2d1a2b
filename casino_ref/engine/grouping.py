"""The sets that a legal move or a build is made of, for showing them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from casino_ref.engine.cards import Card
from casino_ref.engine.legality import play, spell_out
from casino_ref.engine.move import Move, Sets, Stack, cards_of
from casino_ref.engine.sums import count_sets, split
from casino_ref.engine.table import Table


class _Part(NamedTuple):
    worth: int
    shown: tuple[Card | Stack, ...]  # the played card is counted but not shown


_Parts: TypeAlias = list[_Part]


def stack(table: Table, cards: Sequence[Card], value: int) -> Stack:
    """The sets of a build."""
    worth = [table.values.on_table[card] for card in cards]
    sets = split(worth, value, table.values.high_ace)
    return tuple(tuple(cards[at] for at in each) for each in sets)


def sets_of(table: Table, move: Move) -> Sets:
    """The table cards of a legal move, set by set, keeping their order where the sums allow."""
    on_table, in_hand, high_ace = table.values.on_table, table.values.in_hand, table.values.high_ace
    if not move.cards or not in_hand[move.card]:
        return tuple((card,) for card in move.cards)
    cards = spell_out(table, move.cards)
    parts: _Parts = []
    for card in cards:
        build = next((each for each in table.builds if card in each.cards), None)
        if not build:
            parts.append(_Part(on_table[card], (card,)))
        elif card == (own := [each for each in cards if each in build.cards])[0]:
            parts.append(_Part(build.value, (stack(table, own, build.value),)))
    if move.value:
        target = move.value
        parts = _with_played(table, move.card, target, parts)
    else:
        worth = [part.worth for part in parts]
        target = next(each for each in in_hand[move.card] if count_sets(worth, each, high_ace))
    sets = split([part.worth for part in parts], target, high_ace)
    shown = (tuple(item for at in each for item in parts[at].shown) for each in sets)
    return tuple(each for each in shown if each)


def regrouped(table: Table, move: Move) -> tuple[Move, Sets]:
    """The move with its cards spelled out set by set, and those sets. Raises Foul."""
    play(table, [move], dry_run=True)
    sets = sets_of(table, move)
    return replace(move, cards=cards_of(sets)), sets


def _with_played(table: Table, card: Card, value: int, parts: _Parts) -> _Parts:
    """Put the played card first, joined to the build that it raises."""
    played = table.values.on_table[card]
    if not table.rules.build_in_sum:
        for part in parts:
            if part.worth != value and not isinstance(part.shown[0], str):
                others = [each for each in parts if each is not part]
                return [_Part(played + part.worth, part.shown), *others]
    return [_Part(played, ()), *parts]
