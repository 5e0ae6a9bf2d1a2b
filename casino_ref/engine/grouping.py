"""The sets that a legal move or a build is made of, for showing them."""

from collections.abc import Sequence
from typing import TypeAlias

from casino_ref.engine.as_written import steps_in
from casino_ref.engine.building import lifted
from casino_ref.engine.effects import Foul
from casino_ref.engine.partitions import count_sets, split
from casino_ref.engine.position import Position
from casino_ref.engine.setup import CardValues
from casino_ref.engine.stealing import split_stolen
from casino_ref.engine.table_cards import Picked, pick, spell_out
from casino_ref.vocabulary.cards import BIT, Card, cards_in
from casino_ref.vocabulary.move import Move, Sets, Stack, cards_of, of_fields, of_steps


class _Part:
    """A card or a build in a set."""

    __slots__ = ("shown", "worth")

    def __init__(self, worth: int, shown: tuple[Card | Stack, ...]) -> None:
        self.worth, self.shown = worth, shown  # the played card is counted but not shown


_Parts: TypeAlias = list[_Part]


def stack(values: CardValues, cards: Sequence[Card], value: int) -> Stack:
    """The sets of a build."""
    worth = [values.on_table[card] for card in cards]
    # A build that was let stand may have no sets, and is then shown as one.
    if 0 in worth or count_sets(worth, value, values.high_ace) < 2:
        return (tuple(cards),)
    sets = split(tuple(worth), value, values.high_ace)
    return tuple([tuple([cards[at] for at in each]) for each in sets])


def sets_as_written(position: Position, step: Move) -> Sets | None:
    """None unless it names only loose cards, set by set. It need not be legal."""
    cards = step.cards
    if step.picked & position.loose_bits != step.picked:
        return None
    if len(cards) < 2:
        return (cards,) if cards else ()
    values = position.setup.values
    targets = (step.value,) if step.value else values.in_hand.get(step.card, ())
    if len(targets) != 1 or values.high_ace or step.picked & values.faces:
        return None
    sets: Sets = ()
    # A card that builds is in the first set, unless it is a set by itself.
    start, begun = 0, values.on_table.get(step.card, 0) % targets[0] if step.value else 0
    for end, card in enumerate(cards, 1):
        begun += values.on_table[card]
        if begun == targets[0]:
            sets, start, begun = (*sets, cards[start:end]), end, 0
    return sets if start == len(cards) else None


def sets_of(position: Position, step: Move) -> Sets:
    """The table cards of a legal step, set by set, keeping their order where the sums allow."""
    written = sets_as_written(position, step)
    return searched_sets(position, step) if written is None else written


def searched_sets(position: Position, step: Move) -> Sets:
    values = position.setup.values
    if step.card and not values.in_hand[step.card]:
        return tuple([(card,) for card in step.cards])
    picked = pick(position, step)
    assert isinstance(picked, Picked)
    parts = _parts_of(values, picked)
    if step.value and step.card:
        parts = _with_played(position, step.card, step.value, parts)
    worth = [part.worth for part in parts]
    for target in (step.value,) if step.value else values.in_hand[step.card]:
        if 0 in worth or not (count := count_sets(worth, target, values.high_ace)):
            continue
        if count == 1 and not picked.piles:
            return _shown([parts])
        robbing: list[_Parts] = []
        if picked.piles:
            if not (found := _robbing(position, picked, step, target, parts)):
                continue
            parts, robbing = found
            worth = [part.worth for part in parts]
        indexes = split(tuple(worth), target, values.high_ace)
        return _shown([[parts[at] for at in each] for each in indexes] + robbing)
    return tuple([part.shown for part in parts])  # the five of spades has cleared the table


def _parts_of(values: CardValues, picked: Picked) -> _Parts:
    """A build stands where its first card is named."""
    parts, placed = [], 0
    for card in picked.cards:
        for build in picked.builds:
            if BIT[card] & build.bits & ~placed:
                own = cards_in(build.bits, picked.cards)
                parts.append(_Part(build.value, (stack(values, own, build.value),)))
                placed |= build.bits
        if not BIT[card] & placed:
            parts.append(_Part(values.on_table[card], (card,)))
    return parts


def _shown(sets: list[_Parts]) -> Sets:
    shown = [tuple([item for part in parts for item in part.shown]) for parts in sets]
    return tuple(filter(None, shown))


def _robbing(
    position: Position, picked: Picked, step: Move, target: int, parts: _Parts
) -> tuple[_Parts, list[_Parts]] | None:
    """The parts that go with no pile card, and the sets that have one, in their order."""
    stolen = {card: part for card in picked.stolen for part in parts if part.shown == (card,)}
    rest = [part for part in parts if part not in stolen.values()]
    builds = [part for part in rest if part.shown and not isinstance(part.shown[0], str)]
    lower = [build.value for build in picked.builds if build.value != target]
    if step.value and not position.setup.rules.build_in_sum:
        raises = parts[: len(lower)]  # the played card is in it, and so it comes first
    else:
        raises = [part for part in builds if step.value and part.worth != target]
    whole = [part for part in builds if part.worth == target and part not in raises]
    worth = [part.worth for part in rest if part not in whole]
    found = split_stolen(
        position, picked, target, worth, [it.worth for it in raises] if step.value else None
    )
    if isinstance(found, Foul):
        return None
    piles = [[card for group in pile for card in group] for pile in picked.piles]
    sets: list[_Parts] = []
    # These sets are written last, so they take the parts that are named last, and a move that is
    # already in sets stays so. But loose cards are kept back, since the base needs one.
    for tops, others in reversed(found):
        sets.insert(0, [])
        for value in reversed(others):
            fitting = [it for it in reversed(rest) if it.worth == value and it not in raises]
            sets[0].insert(0, min(fitting, key=lambda it: bool(it.shown) and it not in builds))
            rest.remove(sets[0][0])
        for pile, top in zip(piles, tops, strict=True):
            for card in [card for card in pile if stolen[card].worth == top][-1:]:
                pile.remove(card)
                sets[0].append(stolen[card])
    return rest, sets


def regrouped(position: Position, move: Move) -> tuple[Move, list[Sets]]:
    """A legal move with its cards spelled out set by set, and those sets for each step."""
    if move.is_one_step:
        own = sets_of(position, move)
        return _with_cards(move, cards_of(own)), [own]
    steps, sets = [], []
    for at, step in steps_in(position, move):
        sets.append(sets_of(at, step))
        steps.append(_with_cards(step, cards_of(sets[-1])))
    return of_steps(steps), sets


def _with_cards(step: Move, cards: tuple[Card, ...]) -> Move:
    if cards == step.cards:
        return step
    card, action, value, sweep = step.card, step.action, step.value, step.sweep
    return of_fields(card, action, cards, value, sweep, (), (), step.for_player, step.shiya)


def spelled(position: Position, move: Move) -> Move:
    """A move that need not be legal, with its cards spelled out."""
    steps = steps_in(position, move)
    return of_steps([_with_cards(step, spell_out(at, step.cards)) for at, step in steps])


def _with_played(position: Position, card: Card, value: int, parts: _Parts) -> _Parts:
    """Put the played card first, joined to the build that it raises."""
    values = position.setup.values
    if not position.setup.rules.build_in_sum:
        for part in parts:
            if part.worth != value and not isinstance(part.shown[0], str):
                others = [each for each in parts if each is not part]
                return [_Part(lifted(values, card, part.worth, value), part.shown), *others]
    return [_Part(values.on_table[card], ()), *parts]
