"""The Dominican endgame, in which a side near the target plays for one item."""

from collections.abc import Sequence
from typing import Final

from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.vocabulary.cards import BIG_CASINO, BIT, SPADES, bits_of

_ITEM_WHEN_SHORT: Final = {3: "cards", 2: "big-casino", 1: "spades"}
_ORDER: Final = ("cards", "spades", "big-casino")  # of those reached at one moment


def items_needed(rules: Rules, totals: Sequence[int]) -> dict[int, str]:
    """By side, the only item that it can score in a round that begins on these totals."""
    if rules.endgame == "off" or max(totals) >= rules.target:
        return {}
    short = (rules.target - total for total in totals)
    return {side: _ITEM_WHEN_SHORT[it] for side, it in enumerate(short) if it in _ITEM_WHEN_SHORT}


def when_taken(position: Position, side: int, item: str) -> tuple[int, int]:
    """A key that sorts by when a side made sure of the item that it ended the round with."""
    setup = position.setup
    wanted = {"spades": bits_of(SPADES), "big-casino": BIT[BIG_CASINO]}.get(item, -1)
    left, held = (wanted & setup.pack_bits).bit_count(), [0] * setup.sides
    for capture in position.captures:
        count = (capture.bits & wanted).bit_count()
        held[setup.side_of[capture.seat]] += count
        left -= count
        if all(held[side] - it > left for other, it in enumerate(held) if other != side):
            return capture.move, _ORDER.index(item)
    return position.moves + 1, _ORDER.index(item)  # with the leftovers
