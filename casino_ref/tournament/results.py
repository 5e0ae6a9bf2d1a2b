"""One game as the standings see it, and what can go wrong in gathering them."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from casino_ref.errors import CasinoError
from casino_ref.notation.names import name_key, single_spaced

# "skipped" is an illegal game left out by `--on-illegal skip`.
How: TypeAlias = Literal["played", "forfeit", "bye", "half bye", "to play", "skipped"]
UNCOUNTED = ("to play", "skipped")
_NUMBERED = re.compile(r"(?i)(?:round|rd?)?\.? ?0*([0-9]{1,9})(?:[.,]0+)?")


class Result(NamedTuple):
    place: str  # file and line
    event: str  # "" if not given, and so `round`
    round: str
    sides: tuple[str, ...]
    how: How
    totals: tuple[int, ...] = ()  # only if played
    winners: tuple[int, ...] = ()  # those who drew, if more than one
    refereed: bool = False  # move by move
    id: str = ""
    date: str = ""
    moves: int = 0  # a hash of the cards played and the rounds scored, to know a game again
    ruling: str = ""  # what `--on-illegal` did with it

    @property
    def title(self) -> str:
        return " v ".join(self.sides) + (f", round {self.round}" if self.round else "")

    @property
    def pairing(self) -> Hashable:
        return self.event, self.round, frozenset(self.sides)


class Refusal(CasinoError):
    """Why no table can be printed."""

    def __init__(self, reasons: Sequence[str], illegal: bool = False) -> None:
        super().__init__("; ".join(reasons[:3]))
        self.reasons = reasons
        self.illegal = illegal  # nothing is wrong but that a game is illegal


def on_top(totals: Sequence[int]) -> tuple[int, ...]:
    top = max(totals)
    return tuple([side for side, total in enumerate(totals) if total == top])


@lru_cache(maxsize=1 << 14)
def round_label(text: str) -> str:
    """`3`, `03`, `3.0` and `Round 3` are the same event round."""
    text = single_spaced(text)
    number = _NUMBERED.fullmatch(text)
    return number[1] if number else text


def in_natural_order(text: str) -> list[str | int]:
    """A sort key that puts round 2 before round 10."""
    parts = re.split(r"([0-9]{1,18})", name_key(text))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]
