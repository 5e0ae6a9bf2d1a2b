"""The table, hands and builds in a player's words."""

from collections.abc import Sequence

from casino_ref.engine.grouping import stack
from casino_ref.engine.move import Build
from casino_ref.engine.scoring import Item, RoundScore
from casino_ref.engine.table import Table
from casino_ref.notation.writer import write_sets

ITEM_NAMES = {
    "cards": "most cards",
    "spades": "most spades",
    "big-casino": "big casino",
    "little-casino": "little casino",
    "ace": "aces",
    "each-spade": "each spade",
    "jack-of-spades": "jack of spades",
    "sweep": "sweeps",
    "last-capture": "last capture",
}


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def a_number(value: int) -> str:
    return f"an {value}" if value in (8, 11, 18) else f"a {value}"


def bracketed(table: Table, build: Build) -> str:
    return f"[{write_sets(stack(table, build.cards, build.value))}]"


def owned_build(table: Table, players: Sequence[str], build: Build) -> str:
    kind = "multiple " * build.multiple
    return f"{players[build.owner]}'s {kind}{build.value} {bracketed(table, build)}"


def table_words(table: Table, players: Sequence[str]) -> str:
    parts = [" ".join(table.loose), *(owned_build(table, players, each) for each in table.builds)]
    return ", ".join(filter(None, parts)) or "empty"


def hand_words(table: Table, seat: int) -> str:
    if table.holds_anything(seat):
        return "not given"
    return " ".join([*table.hand(seat), *"?" * table.hidden[seat]]) or "empty"


def score_words(score: RoundScore, side: int) -> str:
    """What one side scored for."""
    parts = [_item_words(item, side) for item in score.items if item.points[side]]
    return ", ".join(parts) or "nothing"


def _item_words(item: Item, side: int) -> str:
    held = f" ({item.counts[side]})" if item.name in ("cards", "spades") else ""
    return f"{ITEM_NAMES[item.name]}{held} {item.points[side]}"
