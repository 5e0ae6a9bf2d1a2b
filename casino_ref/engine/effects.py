"""What `check` finds a move to be: the effect that it has, or the foul that it is.

The classes are final, so `type(it) is Foul` tells them apart, and is quicker than `isinstance`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias, final

from mypy_extensions import mypyc_attr

from casino_ref.vocabulary.cards import BIT, CARDS, Bits, Card
from casino_ref.vocabulary.codes import CAN_STAND, Code
from casino_ref.vocabulary.move import Build


@final
@dataclass(slots=True)
class Trailed:
    card: Card
    bits: Bits  # the same card


TRAILED: Final = {card: Trailed(card, BIT[card]) for card in CARDS}


@final
@mypyc_attr(serializable=True, acyclic=True)
@dataclass(slots=True, init=False)
class Captured:
    card: Card
    taken: tuple[Card, ...]
    bits: Bits  # of the cards taken and the capturing card, less any stolen since
    sweep: bool
    seat: int
    move: int  # its number in the round; 0 for a card of a pile that a position gives

    def __init__(
        self, card: Card, taken: tuple[Card, ...], bits: Bits, sweep: bool, seat: int, move: int
    ) -> None:
        self.card, self.taken, self.bits = card, taken, bits
        self.sweep, self.seat, self.move = sweep, seat, move


@final
@mypyc_attr(serializable=True, acyclic=True)
@dataclass(slots=True, init=False)
class Built:
    card: Card  # "" in a free step
    build: Build  # it takes the place of all the loose cards and builds that it holds

    def __init__(self, card: Card, build: Build) -> None:
        self.card, self.build = card, build


@final
@dataclass(slots=True)
class Stepped:
    """A turn of several steps."""

    steps: "Sequence[Effect]"


Effect: TypeAlias = Trailed | Captured | Built | Stepped


@final
@mypyc_attr(serializable=True)
@dataclass(slots=True, init=False)
class Foul:
    """The first rule that a move breaks, with the cards and builds that break it."""

    code: Code
    cards: Sequence[Card]
    builds: Sequence[Build]
    why: str  # which part of the rule, where a code has several
    done: Sequence[Effect]  # the steps of the turn before the one at fault

    def __init__(
        self,
        code: Code,
        cards: Sequence[Card] = (),
        builds: Sequence[Build] = (),
        why: str = "",
        done: Sequence[Effect] = (),
    ) -> None:
        self.code, self.cards, self.builds, self.why, self.done = code, cards, builds, why, done

    @property
    def can_stand(self) -> bool:
        return (
            self.why == "one to a set" if self.code is Code.NOT_ON_TOP else self.code in CAN_STAND
        )
