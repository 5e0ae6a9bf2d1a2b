"""Where every card of a round lies at one moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from mypy_extensions import mypyc_attr

from casino_ref.engine.effects import Built, Captured, Effect, Stepped, Trailed
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import Setup, set_up
from casino_ref.vocabulary.cards import BIT, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.move import Build


@mypyc_attr(serializable=True)
@dataclass(slots=True, init=False)
class Position:
    """Its methods check nothing, and only `carry_out` and `add_to_hand` move cards in place.

    Those two are for a position that nothing else holds. So any other can be kept, shared or gone
    back to without being copied.
    """

    setup: Setup
    turn: int  # a seat
    moves: int  # played so far in the round
    stock: Bits  # the cards that are nowhere else yet; their order is the dealer's business
    hands: list[Bits]  # by seat
    loose_bits: Bits
    builds: tuple[Build, ...]
    captures: tuple[Captured, ...]  # in order, and so the piles
    # The order in which cards came to each hand and to the table, with some that have left.
    dealt: list[tuple[Card, ...]]
    laid: list[Card]
    # Seats and values: each lost such a build to another player, and must still hold its card.
    marks: frozenset[tuple[int, int]]
    given_deal: int  # where a position is set up by hand, and has no count of moves

    def __init__(self, setup: Setup, leader: int) -> None:
        """Before the deal."""
        self.setup, self.turn, self.moves, self.given_deal = setup, leader, 0, 0
        self.stock, self.hands, self.loose_bits = setup.pack_bits, [0] * setup.players, 0
        self.builds, self.captures, self.marks = (), (), frozenset()
        self.dealt, self.laid = [()] * setup.players, []

    @property
    def loose(self) -> list[Card]:
        return cards_in(self.loose_bits, self.laid)

    @property
    def table_bits(self) -> Bits:
        """Loose or built."""
        bits = self.loose_bits
        for build in self.builds:
            bits |= build.bits
        return bits

    @property
    def holds_cards(self) -> bool:
        """Whether any player does."""
        return self.hands.count(0) < len(self.hands)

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
    def has_stock(self) -> bool:
        """Whether a card is drawn after the next move."""
        return self.setup.draws > 0 and self.deal == 1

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

    @property
    def leftover_bits(self) -> Bits:
        """What the last side to capture gets, if the round ends here."""
        return self.table_bits if self.captures and self.setup.rules.leftovers != "nobody" else 0

    def leftovers(self) -> list[Card]:
        built = [card for build in self.builds for card in build.cards]
        return cards_in(self.leftover_bits, self.loose + built)

    def is_swept_by(self, bits: Bits) -> bool:
        """Whether taking these cards empties the table."""
        if self.loose_bits & ~bits:
            return False
        table = self.table_bits
        return table != 0 and not table & ~bits

    def after(self, effect: Effect) -> "Position":
        """With a move carried out, for the player on turn."""
        new = self.copy()
        new.carry_out(effect)
        return new

    def after_step(self, effect: Effect) -> "Position":
        """The same, but the turn goes on."""
        new = self.copy()
        new.carry_out(effect, ends_turn=False)
        return new

    def carry_out(self, effect: Effect, ends_turn: bool = True) -> None:
        seat, setup, builds = self.turn, self.setup, self.builds
        if isinstance(effect, Trailed):
            played = BIT[effect.card]
            self.hands[seat] = self.hands[seat] & ~played
            self.loose_bits |= played
            self.laid.append(effect.card)
        elif isinstance(effect, Captured):
            self._clear(effect.bits)
            self.captures += (effect,)
        elif isinstance(effect, Built):
            self._clear(effect.build.bits)
            self.builds += (effect.build,)
        else:
            for step in effect.steps:
                self.carry_out(step, ends_turn=False)
        if setup.has_teams and (builds or self.marks) and not isinstance(effect, Stepped):
            self._mark(effect.card, builds)
        if ends_turn:
            self.turn = (seat + 1) % setup.players
            self.moves += 1

    def add_to_hand(self, seat: int, cards: tuple[Card, ...], bits: Bits) -> None:
        """From the stock. `bits` are the same cards."""
        self.dealt[seat] = self.dealt[seat] + cards if self.hands[seat] else cards
        self.hands[seat] = self.hands[seat] | bits
        self.stock &= ~bits

    def forget_cards_gone(self) -> None:
        """It is the same position, but its loose cards are quicker to list."""
        self.laid = cards_in(self.table_bits, self.laid)

    def with_pile(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock put on a pile one by one."""
        new = self.copy()
        new.stock &= ~bits_of(cards)
        new.captures += tuple(Captured(card, (), BIT[card], False, seat, 0) for card in cards)
        return new

    def with_deal_given(self, deal: int) -> "Position":
        new = self.copy()
        new.given_deal = deal
        return new

    def with_loose(self, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock laid on the table."""
        new, bits = self.copy(), bits_of(cards)
        new.stock &= ~bits
        new.loose_bits |= bits
        new.laid += cards
        return new

    def with_dealt(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock added to a hand."""
        new = self.copy()
        new.add_to_hand(seat, cards, bits_of(cards))
        return new

    def with_build(self, build: Build) -> "Position":
        """With a build made of cards from the stock."""
        new = self.copy()
        new.stock &= ~build.bits
        new.builds += (build,)
        return new

    def with_orphans(self, builds: Collection[Build]) -> "Position":
        new = self.copy()
        new.builds = tuple([replace(it, owner=None) if it in builds else it for it in self.builds])
        return new

    def with_hands_set_aside(self) -> "Position":
        new = self.copy()
        new.hands = [0] * len(self.hands)
        return new

    def with_turn(self, seat: int) -> "Position":
        new = self.copy()
        new.turn = seat
        return new

    def with_rules(self, rules: Rules) -> "Position":
        new = self.copy()
        new.setup = set_up(rules, self.setup.side_of)
        return new

    def _clear(self, bits: Bits) -> None:
        """Take these cards from wherever they are."""
        others = ~bits
        builds, self.builds = self.builds, ()
        for build in builds:
            if not build.bits & bits:
                self.builds += (build,)
            elif build.bits & others:  # what is left of a split build lies loose
                self.loose_bits |= build.bits
                self.laid += cards_in(~bits_of(self.laid), build.cards)
        self.hands[self.turn] = self.hands[self.turn] & others
        self.loose_bits &= others
        if self.setup.steals:
            self.captures = tuple([it.less(bits) if it.bits & bits else it for it in self.captures])

    def _mark(self, played: Card, builds_before: Sequence[Build]) -> None:
        kept = {(it.owner, it.value, card) for it in self.builds for card in it.cards}
        lost = [
            (it.owner, it.value)
            for it in builds_before
            if it.owner is not None and it.owner != self.turn
            if (it.owner, it.value, it.cards[0]) not in kept
        ]
        shown = [(self.turn, value) for value in self.setup.values.in_hand.get(played, ())]
        self.marks = self.marks.union(lost).difference(shown)

    def copy(self) -> "Position":
        new = Position.__new__(Position)
        new.setup, new.turn, new.moves = self.setup, self.turn, self.moves
        new.stock, new.hands, new.loose_bits = self.stock, self.hands.copy(), self.loose_bits
        new.builds, new.captures, new.marks = self.builds, self.captures, self.marks
        new.dealt, new.laid, new.given_deal = self.dealt.copy(), self.laid.copy(), self.given_deal
        return new
