"""A move and a build, and how they are spelled."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from casino_ref.errors import CasinoError
from casino_ref.vocabulary.cards import BIT, CARDS, Bits, Card

Action: TypeAlias = Literal["trail", "take", "build", "unseen"]
ACTIONS: tuple[Action, ...] = ("take", "build", "trail")

# For showing: the sets of a build, and the sets of a move, in which a build counts as one item.
Stack: TypeAlias = tuple[tuple[Card, ...], ...]
Sets: TypeAlias = tuple[tuple[Card | Stack, ...], ...]

NO_CARD: Bits = 1 << len(CARDS)  # stands for anything else in a list of cards, such as a shorthand


@dataclass(init=False, unsafe_hash=True)
class Move:
    """One card played from the hand. Do not change a move; make another.

    `cards` are the table cards taken or built with, in any order; "[9]" among them stands for
    the whole build worth 9. `value` is the value announced for a build, and `sweep` claims that
    a capture empties the table.
    """

    __slots__ = ("action", "card", "cards", "picked", "played", "sweep", "value")
    card: Card
    action: Action
    cards: tuple[Card, ...]
    value: int | None
    sweep: bool

    def __init__(
        self,
        card: Card,
        action: Action,
        cards: tuple[Card, ...] = (),
        value: int | None = None,
        sweep: bool = False,
    ) -> None:
        self.card, self.action, self.value, self.sweep = card, action, value, sweep
        try:
            self.cards = tuple(cards)
            # The same cards as bits, worked out once, since a reader hands out a move many times.
            self.played: Bits = BIT.get(card, NO_CARD)
            self.picked: Bits = 0
            for each in self.cards:
                self.picked |= BIT.get(each, NO_CARD)
        except TypeError:
            example = 'Move("8S", "take", ("3H", "5C"))'
            raise CasinoError(f"a Move has a card and a tuple of cards, as in {example}") from None

    def __str__(self) -> str:
        return write_move(self)


UNSEEN = Move("?", "unseen")  # the move that nobody saw


@dataclass(slots=True, unsafe_hash=True)
class Build:
    """A build on the table."""

    value: int
    owner: int | None  # a seat: an index into the players. An orphaned build has none
    cards: tuple[Card, ...]  # the card played into it last comes last
    multiple: bool
    bits: Bits = field(repr=False)  # the same cards; not public
    stood: bool = field(default=False, repr=False)  # made by an illegal move; not public


def cards_of(sets: Sets) -> tuple[Card, ...]:
    cards: list[Card] = []
    for items in sets:
        for item in items:
            cards += (item,) if isinstance(item, str) else cards_of(item)
    return tuple(cards)


def shorthand(value: int) -> str:
    """What a move may name in place of all the cards of the build worth `value`."""
    return f"[{value}]"


def is_shorthand(card: str) -> bool:
    return card.startswith("[")


def write_sets(sets: Sets) -> str:
    return ", ".join(
        "+".join(item if isinstance(item, str) else f"[{write_sets(item)}]" for item in items)
        for items in sets
    )


def write_move(move: Move, sets: Sets | None = None) -> str:
    """A move without its number and name; with no `sets`, its cards are a flat list."""
    cards = " ".join(move.cards) if sets is None else write_sets(sets)
    if move.action == "unseen":
        return "?"
    if move.action == "trail":
        return f"{move.card} trails"
    if move.action == "build":
        return f"{move.card} builds {move.value} with {cards}"
    return f"{move.card} takes {cards}{' sweep' * move.sweep}"
