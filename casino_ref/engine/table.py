"""Where every card of a round, or of a position, lies."""

from collections.abc import Sequence
from copy import copy
from typing import TypeAlias

from casino_ref.engine.cards import PACK, Bits, Card, cards_in, values_for
from casino_ref.engine.move import Build
from casino_ref.engine.rules import Rules

# The hidden cards of a player, in a position, whose hand is not given at all.
ANY_HAND = 2 * len(PACK)

# These two are made on many moves, so they are plain tuples.
# What a legal move does: the table cards it picks up, the builds among them, the build it makes,
# and the values of the player's builds that only a hidden card then backs.
Change: TypeAlias = tuple[Bits, Sequence[Build], Build | None, Sequence[int]]
# The move's number, the side, the cards with the played one, and whether it was a sweep.
Capture: TypeAlias = tuple[int, int, Bits, bool]


class Table:
    """The state of play. It changes only by dealing and by `legality.play`, and checks nothing."""

    def __init__(self, rules: Rules, side_of: Sequence[int], turn: int) -> None:
        self.rules = rules
        self.values = values_for(rules.values)
        self.side_of = side_of  # by seat
        self.players = len(side_of)
        self.next_seat = (*range(1, self.players), 0)
        self.sides = max(side_of) + 1
        self.turn = turn
        self.moves = 0
        self.loose_bits: Bits = 0
        self.builds: list[Build] = []
        self.hand_bits: list[Bits] = [0] * self.players
        self.hidden = [0] * self.players  # how many more cards each holds, that nobody knows
        self.seen: Bits = 0
        self.captures: list[Capture] = []
        # Each move that left its player with builds backed on trust: number, seat and values.
        self.trusted: list[tuple[int, int, Sequence[int]]] = []
        # Only to show cards in the order in which they came.
        self.laid: list[Card] = []
        self._dealt: list[Sequence[Card]] = [()] * self.players

    @property
    def loose(self) -> list[Card]:
        return cards_in(self.loose_bits, self.laid)

    def hand(self, seat: int) -> list[Card]:
        return cards_in(self.hand_bits[seat], self._dealt[seat])

    def holds_anything(self, seat: int) -> bool:
        """Whether the seat was dealt ANY_HAND."""
        return self.hidden[seat] > ANY_HAND - len(PACK)

    def lay(self, cards: Sequence[Card], bits: Bits) -> None:
        self.laid += cards
        self.loose_bits |= bits
        self.seen |= bits

    def deal(self, seat: int, cards: Sequence[Card], bits: Bits, hidden: int = 0) -> None:
        self._dealt[seat] = cards
        self.hand_bits[seat] = bits
        self.hidden[seat] = hidden
        self.seen |= bits

    def stand(self, build: Build) -> None:
        self.builds.append(build)
        self.seen |= build.bits

    def reveal(self, played: Bits) -> None:
        """The player on turn plays a card that was hidden."""
        self.hidden[self.turn] -= 1
        self.seen |= played

    def change_builds(self, seat: int, change: Change) -> Bits:
        """Returns the cards picked up."""
        picked, builds, made, trusted = change
        for build in builds:
            self.builds.remove(build)
        if made:
            self.builds.append(made)
        if trusted:
            self.trusted.append((self.moves, seat, trusted))
        return picked

    def copy(self, rules: Rules | None = None) -> "Table":
        """The same position, to keep or to try under other rules."""
        other = copy(self)
        for name in ("builds", "hand_bits", "hidden", "captures", "trusted", "laid", "_dealt"):
            setattr(other, name, getattr(self, name)[:])
        other.rules = rules or self.rules
        other.values = values_for(other.rules.values)
        return other

    @property
    def last_to_capture(self) -> int | None:
        """A side."""
        return self.captures[-1][1] if self.captures else None

    def sweeps(self) -> list[tuple[int, int]]:
        """The move and the side of each."""
        return [(move, side) for move, side, _, sweep in self.captures if sweep]

    def piles(self, with_leftover: bool = False) -> list[Bits]:
        """Each side's captured cards. At a round's end the last to capture gets what is left."""
        piles = [0] * self.sides
        for _, side, cards, _ in self.captures:
            piles[side] |= cards
        if with_leftover and self.last_to_capture is not None:
            piles[self.last_to_capture] |= self.loose_bits
        return piles
