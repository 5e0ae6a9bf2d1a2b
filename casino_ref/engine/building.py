"""The rules of making, raising and adding to a build."""

from collections.abc import Sequence

from casino_ref.engine.capturing import worth_in_sums
from casino_ref.engine.card_values import HIGH_ACE, CardValues
from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import count_sets
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.cards import ACES, Card, bits_of
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build, Move


def check_build(position: Position, move: Move, picked: Picked) -> Build | Foul:
    """The build that the move makes."""
    rules, values, value = position.setup.rules, position.setup.values, move.value or 0
    if not rules.building:
        return Foul(Code.NO_BUILDING)
    worth = worth_in_sums(values, (move.card, *picked.loose))
    if isinstance(worth, Foul):
        return worth
    raised = [build for build in picked.builds if build.value != value]
    if raised:
        if foul := check_raisable(position, raised):
            return foul
        if rules.build_in_sum:
            worth += [build.value for build in raised]
        else:
            worth[0] = _lifted(values, move.card, raised[0], value)
            short = worth[0] < value and not rules.raise_with_table
            if len(raised) > 1 or worth[0] > value or short:
                return Foul(Code.BAD_RAISE, builds=raised)
    sets = count_sets(worth, value, values.high_ace)
    if not sets or not picked.cards:
        return Foul(Code.BAD_SUM, picked.loose, raised)
    multiple = sets > 1 or len(raised) < len(picked.builds)
    cards, bits = (*picked.cards, move.card), picked.bits | move.played
    return Build(value, position.turn, cards, multiple, bits)


def given_build(
    values: CardValues, value: int, owner: int, cards: tuple[Card, ...]
) -> Build | Foul:
    """A build as a position states it."""
    worth = worth_in_sums(values, cards)
    if isinstance(worth, Foul):
        return worth
    sets = count_sets(worth, value, values.high_ace)
    return (
        Build(value, owner, cards, sets > 1, bits_of(cards)) if sets else Foul(Code.BAD_SUM, cards)
    )


def check_raisable(position: Position, raised: Sequence[Build]) -> Foul | None:
    for build in raised:
        if build.multiple:
            return Foul(Code.MULTIPLE_RAISED, builds=[build])
    for build in raised:
        if build.owner == position.turn and not position.setup.rules.raise_own:
            return Foul(Code.OWN_RAISE, builds=[build])
    return None


def _lifted(values: CardValues, card: Card, build: Build, announced: int) -> int:
    """What a build and the card played on it are worth together."""
    if values.high_ace and card in ACES and build.value + HIGH_ACE == announced:
        return announced
    return build.value + values.on_table[card]
