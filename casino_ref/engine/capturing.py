"""The rules of capturing."""

from typing import Final

from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import choices, count_sets, descending
from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import CardValues
from casino_ref.engine.stealing import split_stolen
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.cards import FIVE_OF_SPADES, OF_ITS_RANK, Bits, Card, cards_in
from casino_ref.vocabulary.codes import RANKING, Code
from casino_ref.vocabulary.move import Build

FACE_COUNTS: Final = {"one": (1,), "one-or-three": (1, 3), "all": (1, 2, 3)}


def check_capture(position: Position, card: Card, picked: Picked) -> Foul | None:
    setup = position.setup
    values = setup.values
    if card == FIVE_OF_SPADES and setup.rules.five_clears and picked.bits == position.table_bits:
        return None
    targets = values.in_hand[card]
    if not targets:
        return _check_face_capture(position, card, picked)
    worth = worth_in_sums(values, picked.loose + picked.stolen)
    if type(worth) is Foul:
        return worth
    if len(targets) == 1 and not setup.takes_all:
        return _check_sets(position, targets[0], worth, picked)
    foul = None
    for target in targets:
        other = _check_sets(position, target, worth, picked)
        if other is None and setup.takes_all and (left := _owed(position, target, picked.bits)):
            other = Foul(Code.CAPTURE_INCOMPLETE, *left)
        if other is None:
            return None
        # Of a card's two values, blame the one that gets further, or that fewer builds are against.
        if foul is None or _progress(other) >= _progress(foul):
            foul = other
    return foul


def must_capture(position: Position, card: Card) -> bool:
    """Whether the card could take something that the rules do not let it pass over."""
    rules, targets = position.setup.rules, position.setup.values.in_hand[card]
    if not targets:
        return OF_ITS_RANK[card] & position.loose_bits != 0
    clears = rules.five_clears and card == FIVE_OF_SPADES and rules.must_capture != "equal"
    return (clears and position.table_bits != 0) or any(_owed(position, it, 0) for it in targets)


def _owed(position: Position, target: int, taken: Bits) -> tuple[list[Card], list[Build]] | None:
    """Something left on the table that a card of this value is bound to take."""
    rules, values = position.setup.rules, position.setup.values
    loose = [card for card in cards_in(~taken, position.loose) if values.on_table[card]]
    if equal := [it for it in loose if count_sets([values.on_table[it]], target, values.high_ace)]:
        return equal, []
    if rules.must_capture == "equal":
        return None
    builds = [build for build in position.builds if not build.bits & taken]
    if same := [build for build in builds if build.value == target]:
        return [], same
    items: list[tuple[int, Card | Build]] = [(values.on_table[card], card) for card in loose]
    items += [(build.value, build) for build in builds if _counts_in_sums(rules, build)]
    sums = choices(descending([worth for worth, _ in items]), (), target, values.high_ace)
    found = []
    for value in next(filter(None, sums), ()):
        found.append(items.pop([worth for worth, _ in items].index(value))[1])
    cards = [each for each in found if isinstance(each, str)]
    return (cards, [each for each in found if isinstance(each, Build)]) if found else None


def _counts_in_sums(rules: Rules, build: Build) -> bool:
    return rules.build_in_sum and not build.multiple


def _not_in_sums(rules: Rules, builds: list[Build]) -> list[Build]:
    return [build for build in builds if not _counts_in_sums(rules, build)]


def worth_in_sums(values: CardValues, cards: tuple[Card, ...]) -> list[int] | Foul:
    worth, on_table = [], values.on_table
    for card in cards:
        if not (value := on_table[card]):
            return Foul(Code.FACE_IN_SUM, cards_in(values.faces, cards))
        worth.append(value)
    return worth


def _check_face_capture(position: Position, card: Card, picked: Picked) -> Foul | None:
    rules, taken = position.setup.rules, picked.loose + picked.stolen
    counts = FACE_COUNTS[rules.face_capture]
    strangers = picked.bits & ~OF_ITS_RANK[card]
    if strangers or picked.builds:
        return Foul(Code.FACE_CAPTURE, cards_in(strangers, taken), picked.builds)
    if len(taken) not in counts:
        return Foul(Code.FACE_CAPTURE, taken)
    if not picked.loose and rules.steal == "base":
        return Foul(Code.NO_BASE, taken, why="set")
    if position.setup.takes_all:
        left = cards_in(OF_ITS_RANK[card] & ~picked.bits, position.loose)
        for count in counts:
            if len(taken) < count <= len(taken) + len(left):
                return Foul(Code.CAPTURE_INCOMPLETE, left)
    return None


def _check_sets(position: Position, target: int, worth: list[int], picked: Picked) -> Foul | None:
    """The capture with the played card at one of its values."""
    others = picked.builds and picked.builds_not_worth(target)
    if others:
        if misfits := _not_in_sums(position.setup.rules, others):
            return Foul(Code.BUILD_VALUE, builds=misfits)
        worth = [build.value for build in others] + worth
    elif not worth and picked.builds:
        return None
    if not count_sets(worth, target, position.setup.values.high_ace):
        return Foul(Code.BAD_SUM, [*picked.loose, *picked.stolen], others)
    if picked.piles:
        sets = split_stolen(position, picked, target, worth[: -len(picked.stolen)], None)
        return sets if isinstance(sets, Foul) else None
    return None


def _progress(foul: Foul) -> tuple[int, int]:
    return RANKING[foul.code], -len(foul.builds) if foul.code is Code.BUILD_VALUE else 0
