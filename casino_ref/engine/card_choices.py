"""The choices of builds, loose cards and pile cards that could make up a move's sets."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeAlias

from casino_ref.engine.card_values import CardValues
from casino_ref.engine.partitions import choices, descending
from casino_ref.engine.pile_sets import Heap, robbing_sets
from casino_ref.engine.piles import Pile
from casino_ref.engine.position import Position
from casino_ref.engine.stealing import heaps_of
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import Build

Named: TypeAlias = tuple[Card, ...]


def with_loose(
    values: CardValues,
    named: Named,
    required: Sequence[int],
    usable: Sequence[Card],
    target: int,
    greedy: bool,
) -> Iterator[Iterator[Named]]:
    """The named cards with each choice of loose ones that completes the sets, kind by kind.

    The choices of one kind differ only in their suits.
    """
    on_table = values.on_table
    spare = descending([on_table[card] for card in usable])
    for chosen in choices(spare, descending(required), target, values.high_ace, greedy):
        ways = [
            combinations([card for card in usable if on_table[card] == value], count)
            for value, count in Counter(chosen).items()
        ]
        if ways or named:
            yield (sum(way, named) for way in product(*ways))


def stolen_choices(
    position: Position,
    piles: Sequence[Pile],
    required: Sequence[int],
    usable: Sequence[Card],
    target: int,
    needs_base: bool,
) -> Iterator[Named]:
    """Each lot of cards that could come off the piles into sets, the fewest sets first."""
    values = position.setup.values
    start = (
        heaps_of(position, piles),
        descending([*required, *(values.on_table[it] for it in usable)]),
    )
    queue, seen, offered = deque([start]), {start}, {start[0]}
    while queue:
        for heaps, others in robbing_sets(*queue.popleft(), target, values.high_ace):
            if needs_base and not any(choices(others, (), target, values.high_ace)):
                continue
            if (heaps, others) not in seen:
                seen.add((heaps, others))
                queue.append((heaps, others))
            if heaps not in offered:
                offered.add(heaps)
                ways = [_taken_from(values, *each) for each in zip(piles, heaps, strict=True)]
                yield from (sum(way, ()) for way in product(*ways))


def _taken_from(values: CardValues, pile: Pile, left: Heap) -> list[Named]:
    """The cards whose going would leave a pile with these values."""
    whole = len(pile) - len(left)
    gone = tuple(card for group in pile[:whole] for card in group)
    if not left:
        return [gone]
    counts = Counter(values.on_table[card] for card in pile[whole]) - Counter(left[0])
    ways = [
        combinations([card for card in pile[whole] if values.on_table[card] == value], count)
        for value, count in counts.items()
    ]
    return [sum(way, gone) for way in product(*ways)]


def subsets(
    builds: Sequence[Build], most: int, viable: Callable[[Sequence[Build], Sequence[Build]], bool]
) -> Iterator[tuple[Build, ...]]:
    """In the order of `combinations`, by size. `viable` gets a beginning, and what may yet join."""
    begun: list[tuple[tuple[Build, ...], int]] = [((), 0)]
    for size in range(min(most, len(builds)) + 1):
        longer = []
        for chosen, start in begun:
            if viable(chosen, ()):
                yield chosen
            elif size == most or not viable(chosen, builds[start:]):
                continue
            longer += [((*chosen, builds[at]), at + 1) for at in range(start, len(builds))]
        begun = longer
