"""A move, and a build standing on the table."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from casino_ref.engine.cards import BIT, PACK, Bits, Card

Action: TypeAlias = Literal["trail", "take", "build"]
ACTIONS: tuple[Action, ...] = ("take", "build", "trail")

# For showing: the sets of a build, and the sets of a move, in which a build counts as one item.
Stack: TypeAlias = tuple[tuple[Card, ...], ...]
Sets: TypeAlias = tuple[tuple[Card | Stack, ...], ...]

NO_CARD: Bits = 1 << len(PACK)  # stands for anything else in a list of cards, such as a shorthand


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
        self.card, self.action, self.cards = card, action, tuple(cards)
        self.value, self.sweep = value, sweep
        # The same cards as bits, worked out once, since a reader hands out a move many times.
        picked = 0
        for each in cards:
            picked |= BIT.get(each, NO_CARD)
        self.played: Bits = BIT.get(card, NO_CARD)
        self.picked: Bits = picked


@dataclass(slots=True, unsafe_hash=True)
class Build:
    """A build on the table."""

    value: int
    owner: int  # a seat: an index into the players
    cards: tuple[Card, ...]  # the card played into it last comes last
    multiple: bool
    bits: Bits = field(repr=False)  # the same cards; not public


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
