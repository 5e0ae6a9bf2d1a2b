"""What the words for any foul are made from."""

from collections.abc import Sequence
from functools import reduce
from typing import TypeAlias

from casino_ref.engine.effects import Foul
from casino_ref.engine.position import Position
from casino_ref.faults.descriptions import KnownHand, owned_build
from casino_ref.faults.fault import Focus
from casino_ref.vocabulary.move import Move, shorthand
from casino_ref.wording import one_of

Said: TypeAlias = tuple[str, Focus]  # a message, and the part of the move that it is about


class FoulContext:
    """`move` is the step at fault, and `position` what the turn's earlier steps left."""

    def __init__(
        self,
        position: Position,
        players: Sequence[str],
        seat: int,
        hand: KnownHand,
        move: Move,
        foul: Foul,
    ) -> None:
        self.start, self.turn = position, move
        self.position = reduce(Position.after_step, foul.done, position)
        self.move = move.steps[len(foul.done)]
        self.players, self.seat, self.hand, self.foul = players, seat, hand, foul
        self.values = position.setup.values
        self.who = players[seat]
        self.card = move.card
        self.cards = one_of(foul.cards, "and")
        self.offending = frozenset(foul.cards)

    def _builds(self, joint: str = "and") -> str:
        builds = [owned_build(self.position, self.players, each) for each in self.foul.builds]
        return one_of(builds, joint)

    def _in_builds(self) -> Focus:
        builds = self.foul.builds
        return frozenset(card for it in builds for card in (*it.cards, shorthand(it.value)))
