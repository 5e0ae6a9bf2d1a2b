"""What `check` finds a move to be: the effect that it has, or the foul that it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from casino_ref.vocabulary.cards import Bits, Card
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build


@dataclass(slots=True)
class Trailed:
    card: Card


@dataclass(slots=True)
class Captured:
    card: Card
    taken: tuple[Card, ...]
    bits: Bits  # of the cards taken and the capturing card
    sweep: bool
    seat: int
    move: int  # its number in the round


@dataclass(slots=True)
class Built:
    card: Card
    build: Build  # it takes the place of all the loose cards and builds that it holds


Effect: TypeAlias = Trailed | Captured | Built


@dataclass(slots=True)
class Foul:
    """The first rule that a move breaks, with the cards and builds that break it."""

    code: Code
    cards: Sequence[Card] = ()
    builds: Sequence[Build] = ()
