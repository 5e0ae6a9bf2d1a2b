"""Where every card of a round lies at one moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from casino_ref.engine.effects import Built, Captured, Effect, Stepped
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import Setup, set_up
from casino_ref.vocabulary.cards import BIT, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.move import Build


@dataclass(slots=True)
class Position:
    """Never changed once made: each method below gives a new one, and checks nothing.

    So a position can be kept, shared or gone back to without being copied.
    """

    setup: Setup
    turn: int  # a seat
    moves: int  # played so far in the round
    stock: Bits  # the cards that are nowhere else yet; their order is the dealer's business
    hands: tuple[Bits, ...]  # by seat
    loose_bits: Bits
    builds: tuple[Build, ...]
    captures: tuple[Captured, ...]  # in order, and so the piles
    # The order in which cards came to each hand and to the table, with those that have left.
    dealt: tuple[tuple[Card, ...], ...]
    laid: tuple[Card, ...]
    # Seats and values: each lost such a build to another player, and must still hold its card.
    marks: frozenset[tuple[int, int]] = frozenset()
    given_deal: int = 0  # where a position is set up by hand, and has no count of moves

    @property
    def loose(self) -> list[Card]:
        return cards_in(self.loose_bits, self.laid)

    @property
    def table_bits(self) -> Bits:
        """Loose or built."""
        return self.loose_bits | sum(build.bits for build in self.builds)

    @property
    def leader(self) -> int:
        return (self.turn - self.moves) % self.setup.players

    @property
    def partner(self) -> int | None:
        """Of the player on turn."""
        return self.setup.partner_of[self.turn]

    @property
    def deal(self) -> int:
        """The number in its round of the deal that the next move is in."""
        return self.given_deal or self.setup.deal_at(self.moves)

    @property
    def last_to_capture(self) -> int | None:
        """A side."""
        made = self.captures and self.captures[-1].move
        return self.setup.side_of[self.captures[-1].seat] if made else None

    def hand(self, seat: int) -> list[Card]:
        return cards_in(self.hands[seat], self.dealt[seat])

    def pile(self, side: int) -> list[Card]:
        """A side's cards from the bottom up. A capturing card lies on those that it took."""
        own = [each for each in self.captures if self.setup.side_of[each.seat] == side]
        return [card for it in own for card in cards_in(it.bits, (*it.taken, it.card))]

    def leftovers(self) -> list[Card]:
        """What the last side to capture gets, if the round ends here."""
        built = [card for build in self.builds for card in build.cards]
        kept = self.captures and self.setup.rules.leftovers != "nobody"
        return self.loose + built if kept else []

    def is_swept_by(self, bits: Bits) -> bool:
        """Whether taking these cards empties the table."""
        if self.loose_bits & ~bits:
            return False
        table = self.table_bits
        return table != 0 and not table & ~bits

    def after(self, effect: Effect) -> "Position":
        """With a move carried out, for the player on turn."""
        new = self.after_step(effect)
        new.turn = (self.turn + 1) % self.setup.players
        new.moves += 1
        return new

    def after_step(self, effect: Effect) -> "Position":
        """The same, but the turn goes on."""
        if isinstance(effect, Stepped):
            return reduce(Position.after_step, effect.steps, self)
        new, played = self._copy(), BIT.get(effect.card, 0)
        hands = list(self.hands)
        hands[self.turn] &= ~played
        new.hands = tuple(hands)
        if isinstance(effect, Captured):
            new._clear(effect.bits)
            new.captures += (effect,)
        elif isinstance(effect, Built):
            new._clear(effect.build.bits)
            new.builds += (effect.build,)
        else:
            new.loose_bits |= played
            new.laid += (effect.card,)
        if self.setup.sides < self.setup.players and (self.builds or self.marks):
            new.marks = self._marks_after(effect.card, new.builds)
        return new

    def with_pile(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock put on a pile one by one."""
        new = self._copy()
        new.stock &= ~bits_of(cards)
        new.captures += tuple(Captured(card, (), BIT[card], False, seat, 0) for card in cards)
        return new

    def with_deal_given(self, deal: int) -> "Position":
        new = self._copy()
        new.given_deal = deal
        return new

    def with_loose(self, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock laid on the table."""
        new, bits = self._copy(), bits_of(cards)
        new.stock &= ~bits
        new.loose_bits |= bits
        new.laid += cards
        return new

    def with_dealt(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock added to a hand."""
        new, bits = self._copy(), bits_of(cards)
        hands, dealt = list(self.hands), list(self.dealt)
        dealt[seat] = dealt[seat] + cards if hands[seat] else cards
        hands[seat] |= bits
        new.hands, new.dealt = tuple(hands), tuple(dealt)
        new.stock &= ~bits
        return new

    def with_build(self, build: Build) -> "Position":
        """With a build made of cards from the stock."""
        new = self._copy()
        new.stock &= ~build.bits
        new.builds += (build,)
        return new

    def with_orphans(self, builds: Collection[Build]) -> "Position":
        new = self._copy()
        new.builds = tuple([replace(it, owner=None) if it in builds else it for it in self.builds])
        return new

    def with_hands_set_aside(self) -> "Position":
        new = self._copy()
        new.hands = (0,) * len(self.hands)
        return new

    def with_turn(self, seat: int) -> "Position":
        new = self._copy()
        new.turn = seat
        return new

    def with_rules(self, rules: Rules) -> "Position":
        new = self._copy()
        new.setup = set_up(rules, self.setup.side_of)
        return new

    def _clear(self, bits: Bits) -> None:
        for build in self.builds:
            if build.bits & bits:
                self.builds = tuple([other for other in self.builds if other is not build])
                if build.bits & ~bits:  # what is left of a split build lies loose
                    self.loose_bits |= build.bits
                    self.laid += tuple([card for card in build.cards if card not in self.laid])
        self.loose_bits &= ~bits
        if self.setup.rules.steal != "off":
            self.captures = tuple(
                [
                    replace(it, bits=it.bits & ~bits) if it.bits & bits else it
                    for it in self.captures
                ]
            )

    def _marks_after(self, played: Card, builds: Sequence[Build]) -> frozenset[tuple[int, int]]:
        kept = {(build.owner, build.value) for build in builds}
        marks = self.marks.union(
            (it.owner, it.value)
            for it in self.builds
            if it.owner is not None and it.owner != self.turn and (it.owner, it.value) not in kept
        )
        return marks - {(self.turn, value) for value in self.setup.values.in_hand.get(played, ())}

    def _copy(self) -> "Position":
        return Position(
            self.setup,
            self.turn,
            self.moves,
            self.stock,
            self.hands,
            self.loose_bits,
            self.builds,
            self.captures,
            self.dealt,
            self.laid,
            self.marks,
            self.given_deal,
        )


def before_the_deal(setup: Setup, leader: int) -> Position:
    players = setup.players
    return Position(
        setup, leader, 0, setup.pack_bits, (0,) * players, 0, (), (), ((),) * players, ()
    )
