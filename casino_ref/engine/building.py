"""The rules of making, raising and adding to a build."""

from collections.abc import Sequence

from casino_ref.engine.capturing import worth_in_sums
from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import count_sets
from casino_ref.engine.position import Position
from casino_ref.engine.setup import HIGH_ACE, CardValues
from casino_ref.engine.stealing import split_stolen
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.cards import ACES, Card, bits_of
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import PARTNER, Build, Move, new_build, shorthand


def check_build(
    position: Position, step: Move, picked: Picked, later: Sequence[Move]
) -> Build | Foul:
    """The build that the step makes. `later` has the turn's steps still to come."""
    rules, values, value = position.setup.rules, position.setup.values, step.value or 0
    if not rules.building:
        return Foul(Code.NO_BUILDING)
    played, stolen = (step.card,) if step.card else (), picked.stolen
    cards = played + picked.loose + stolen
    worth = worth_in_sums(values, cards)
    if type(worth) is Foul:
        return worth
    raised = []
    if picked.builds:
        raised = picked.builds_not_worth(value)
        foul = check_raisable(position, raised) if raised else None
        if foul := foul or _check_side(position, step, picked, later):
            return foul
    raises: list[int] = []
    if raised and rules.build_in_sum:
        raises = [build.value for build in raised]
        worth = raises + worth
    elif raised:
        raises = worth[:1] = [lifted(values, step.card, raised[0].value, value)]
        short = worth[0] < value and not rules.raise_with_table
        if len(raised) > 1 or worth[0] > value or short:
            return Foul(Code.BAD_RAISE, builds=raised)
    # A free step may only join builds, and then has no cards of its own to split.
    sets = count_sets(worth, value, values.high_ace) if cards else len(picked.builds)
    if not sets and not raised:
        sets = _high_casino_sets(values, cards, value)
    if not sets or not picked.cards:
        return Foul(Code.BAD_SUM, [*picked.loose, *stolen], raised)
    if stolen:
        found = split_stolen(position, picked, value, worth[: -len(stolen)], raises)
        if isinstance(found, Foul):
            return found
    if step.is_handed_over and (why := _against_handing_over(position, step, picked)):
        return Foul(Code.PARTNER_UNPROVEN, why=why)
    multiple = sets > 1 or len(raised) < len(picked.builds)
    owner = owner_of(position, step, picked.builds)
    return new_build(value, owner, picked.cards + played, multiple, picked.bits | step.played)


def owner_of(position: Position, step: Move, joined: Sequence[Build]) -> int:
    """Of the build that a step makes."""
    partner = position.setup.partner_of[position.turn]
    if partner is None:
        return position.turn
    if step.shiya or step.for_player == PARTNER:
        return partner
    for build in joined if position.setup.rules.adding == "side" else ():
        if build.owner == partner and build.value == step.value:
            return partner
    return position.turn


def is_marked(position: Position, seat: int, value: int) -> bool:
    """Whether all can see that a player holds a card of the value."""
    owns = any(build.owner == seat and build.value == value for build in position.builds)
    return owns or (seat, value) in position.marks


def given_build(
    values: CardValues, value: int, owner: int, cards: tuple[Card, ...]
) -> Build | Foul:
    """A build as a position states it."""
    worth = worth_in_sums(values, cards)
    if isinstance(worth, Foul):
        return worth
    sets = count_sets(worth, value, values.high_ace) or _high_casino_sets(values, cards, value)
    if not sets:
        return Foul(Code.BAD_SUM, cards)
    return Build(value, owner, cards, sets > 1, bits_of(cards))


def check_raisable(position: Position, raised: Sequence[Build]) -> Foul | None:
    for build in raised:
        if build.multiple:
            return Foul(Code.MULTIPLE_RAISED, builds=[build])
    setting = position.setup.rules.raise_own
    if setting == "on":
        return None
    own = _our_seats(position) if setting == "side" else [position.turn]
    for build in raised:
        if build.owner in own:
            return Foul(Code.OWN_RAISE, builds=[build])
    return None


def lifted(values: CardValues, card: Card, build: int, announced: int) -> int:
    """What a build of this value and the card played on it are worth together."""
    if values.high_ace and card in ACES and build + HIGH_ACE == announced:
        return announced
    return build + values.on_table[card]


def _our_seats(position: Position) -> list[int]:
    return [position.turn] if position.partner is None else [position.turn, position.partner]


def _check_side(
    position: Position, step: Move, picked: Picked, later: Sequence[Move]
) -> Foul | None:
    if position.setup.rules.adding == "side" or not step.card:
        for build in picked.builds:
            theirs = build.owner is not None and build.owner not in _our_seats(position)
            if theirs and build.value == step.value and not _is_taken(position, build, later):
                return Foul(Code.NOT_YOUR_BUILD, builds=[build])
    return None


def _is_taken(position: Position, build: Build, later: Sequence[Move]) -> bool:
    """Whether a later step captures it. What is added to it is then only part of that capture."""
    for step in later:
        if step.action == "take" and step.played & position.setup.values.takers.get(build.value, 0):
            return step.picked & build.bits != 0 or shorthand(build.value) in step.cards
    return False


def _against_handing_over(position: Position, step: Move, picked: Picked) -> str:
    rules, partner = position.setup.rules, position.partner
    if not (rules.shiya if step.shiya else rules.for_partner):
        return "off"
    if partner is None or step.for_player not in (None, PARTNER):
        return "no partner"
    if any(build.value != step.value for build in picked.builds):
        return "raise"
    if not step.shiya:
        return "" if is_marked(position, partner, step.value or 0) else "unmarked"
    alone = [build.bits for build in picked.builds] == [picked.bits]
    return "" if alone and picked.builds[0].owner in _our_seats(position) else "not one card"


def _high_casino_sets(values: CardValues, cards: Sequence[Card], value: int) -> int:
    """Under `choice`, 2S may be 15 and 10D 16 in a build too, though then no card can take it."""
    high = [card for card in cards if values.high_ace and values.in_hand[card][1:] == (value,)]
    worth = [value if card in high else values.on_table[card] for card in cards]
    return count_sets(worth, value, values.high_ace) if high else 0
