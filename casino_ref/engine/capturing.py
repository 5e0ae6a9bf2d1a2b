"""The rules of capturing."""

from collections.abc import Sequence
from typing import Final

from casino_ref.engine.card_values import CardValues
from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import choices, count_sets, descending
from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.cards import Card, rank
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build

_FACE_COUNTS: Final = {"one": (1,), "one-or-three": (1, 3), "all": (1, 2, 3)}


def check_capture(position: Position, card: Card, picked: Picked) -> Foul | None:
    rules, values = position.setup.rules, position.setup.values
    targets = values.in_hand[card]
    if not targets:
        return _check_face_capture(rules, card, picked)
    worth = worth_in_sums(values, picked.loose)
    if isinstance(worth, Foul):
        return worth
    foul = None
    for target in targets:
        other = _check_sets(position, target, worth, picked)
        if other is None:
            return None
        # A royal ace has two values. Blame the one that fewer builds stand against.
        if foul is None or _misfits(other) <= _misfits(foul):
            foul = other
    return foul


def could_capture(position: Position, card: Card) -> bool:
    rules, values = position.setup.rules, position.setup.values
    if not values.in_hand[card]:
        return any(rank(each) == rank(card) for each in position.loose)
    spare = [values.on_table[each] for each in position.loose if values.on_table[each]]
    spare += [build.value for build in position.builds if counts_in_sums(rules, build)]
    return any(
        any(build.value == target for build in position.builds)
        or any(choices(descending(spare), (), target, values.high_ace))
        for target in values.in_hand[card]
    )


def counts_in_sums(rules: Rules, build: Build) -> bool:
    return rules.build_in_sum and not build.multiple


def worth_in_sums(values: CardValues, cards: Sequence[Card]) -> list[int] | Foul:
    worth = []
    for card in cards:
        worth.append(values.on_table[card])
    if 0 in worth:
        return Foul(Code.FACE_IN_SUM, [card for card in cards if not values.on_table[card]])
    return worth


def _check_face_capture(rules: Rules, card: Card, picked: Picked) -> Foul | None:
    strangers = [each for each in picked.loose if rank(each) != rank(card)]
    if strangers or picked.builds:
        return Foul(Code.FACE_CAPTURE, strangers, picked.builds)
    if len(picked.loose) not in _FACE_COUNTS[rules.face_capture]:
        return Foul(Code.FACE_CAPTURE, picked.loose)
    return None


def _check_sets(position: Position, target: int, worth: list[int], picked: Picked) -> Foul | None:
    """The capture with the played card at one of its values."""
    others: Sequence[Build] = ()
    if picked.builds:
        others = [build for build in picked.builds if build.value != target]
        misfits = [build for build in others if not counts_in_sums(position.setup.rules, build)]
        if misfits:
            return Foul(Code.BUILD_VALUE, builds=misfits)
        worth = worth + [build.value for build in others]
        if not worth:
            return None
    if count_sets(worth, target, position.setup.values.high_ace):
        return None
    return Foul(Code.BAD_SUM, picked.loose, others)


def _misfits(foul: Foul) -> int:
    return len(foul.builds) if foul.code is Code.BUILD_VALUE else 0
