"""Where every card of a round, or of a position, lies."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import TypeAlias

from casino_ref.engine.cards import PACK, Card, values_for
from casino_ref.engine.move import Build, Move
from casino_ref.engine.rules import Rules

# The hidden cards of a player, in a position, whose hand is not given at all.
ANY_HAND = 2 * len(PACK)


# What a legal move picks up from the table, and what comes of it: the loose cards, the builds, the
# build that it makes, and the values of the player's builds that only a hidden card backs.
Named: TypeAlias = tuple[Sequence[Card], Sequence[Build], Build | None, Sequence[int]]


@dataclass(slots=True)
class Capture:
    move: int
    side: int
    cards: tuple[Card, ...]  # with the played card
    sweep: bool


class Table:
    """The state of play. It changes only by dealing and by `apply`, and checks nothing."""

    __slots__ = (
        "builds",
        "captures",
        "hands",
        "hidden",
        "loose",
        "moves",
        "rules",
        "seen",
        "side_of",
        "turn",
        "values",
    )

    def __init__(self, rules: Rules, side_of: Sequence[int], turn: int) -> None:
        self.rules = rules
        self.values = values_for(rules.values)
        self.side_of = side_of  # by seat
        self.turn = turn
        self.moves = 0
        self.loose: list[Card] = []
        self.builds: list[Build] = []
        self.hands: list[list[Card]] = [[] for _ in side_of]
        self.hidden = [0] * len(side_of)  # how many more cards each holds, that nobody knows
        self.seen: set[Card] = set()
        self.captures: list[Capture] = []

    def lay(self, cards: Iterable[Card]) -> None:
        self.loose += cards
        self.seen.update(cards)

    def stand(self, build: Build) -> None:
        self.builds.append(build)
        self.seen.update(build.cards)

    def deal(self, seat: int, cards: Sequence[Card], hidden: int = 0) -> None:
        self.hands[seat] = list(cards)
        self.hidden[seat] = hidden
        self.seen.update(cards)

    def apply(self, move: Move, named: Named) -> None:
        """Play a move that `legality.check` has passed, with what that returned."""
        card, seat = move.card, self.turn
        try:
            self.hands[seat].remove(card)
        except ValueError:
            self.hidden[seat] -= 1
            self.seen.add(card)
        self.moves += 1
        self.turn = (seat + 1) % len(self.hands)
        loose, builds, made, _ = named
        if not loose and not builds:
            self.loose.append(card)
            return
        for each in loose:
            self.loose.remove(each)
        for build in builds:
            self.builds.remove(build)
        if made:
            self.builds.append(made)
        else:
            taken = (card, *loose)
            for build in builds:
                taken += build.cards
            sweep = not self.loose and not self.builds
            self.captures.append(Capture(self.moves, self.side_of[seat], taken, sweep))

    def copy(self, rules: Rules | None = None) -> "Table":
        """The same position, to keep or to try under other rules."""
        other = copy(self)
        other.rules = rules or self.rules
        other.values = values_for(other.rules.values)
        other.loose, other.builds = self.loose[:], self.builds[:]
        other.hands, other.hidden = [hand[:] for hand in self.hands], self.hidden[:]
        other.seen, other.captures = set(self.seen), self.captures[:]
        return other

    @property
    def sides(self) -> int:
        return max(self.side_of) + 1

    def holds_anything(self, seat: int) -> bool:
        """Whether the seat was dealt ANY_HAND."""
        return self.hidden[seat] > ANY_HAND - len(PACK)

    def pile(self, side: int) -> list[Card]:
        """The cards that a side has captured so far."""
        return [card for taken in self.captures if taken.side == side for card in taken.cards]
