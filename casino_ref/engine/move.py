"""A move, and a build standing on the table."""

from typing import Literal, NamedTuple, TypeAlias

from casino_ref.engine.cards import Bits, Card

Action: TypeAlias = Literal["trail", "take", "build"]
ACTIONS: tuple[Action, ...] = ("take", "build", "trail")

# For showing: the sets of a build, and the sets of a move, in which a build counts as one item.
Stack: TypeAlias = tuple[tuple[Card, ...], ...]
Sets: TypeAlias = tuple[tuple[Card | Stack, ...], ...]

# Makes a NamedTuple from all its fields at half the cost of its constructor, for use on every move.
new = tuple.__new__


class Move(NamedTuple):
    """One card played from the hand.

    `cards` are the table cards taken or built with, in any order; "[9]" among them stands for
    the whole build worth 9. `value` is the value announced for a build, and `sweep` claims that
    a capture empties the table.
    """

    card: Card
    action: Action
    cards: tuple[Card, ...] = ()
    value: int | None = None
    sweep: bool = False


class Build(NamedTuple):
    """A build on the table."""

    value: int
    owner: int  # a seat: an index into the players
    cards: tuple[Card, ...]  # the card played into it last comes last
    multiple: bool
    bits: Bits  # the same cards; not public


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
