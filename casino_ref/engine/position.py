"""Where every card of a round lies at one moment."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any

from mypy_extensions import mypyc_attr

from casino_ref.engine.effects import Captured, Effect, Stepped, Trailed
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import Setup, set_up
from casino_ref.vocabulary.cards import BIT, CARDS, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.move import Build

Marks = frozenset[tuple[int, int]]


@mypyc_attr(acyclic=True)
@dataclass(slots=True, init=False)
class Position:
    """Its methods check no rule.

    Only `carry_out` and `add_to_hand` change it, and only on a `copy` that the caller has made.
    Once it has been handed on it stays as it is, so it can be kept, shared or gone back to.
    """

    setup: Setup
    turn: int  # a seat
    moves: int  # played so far in the round
    stock: Bits  # the cards that are nowhere else yet; their order is the dealer's business
    hands: list[Bits]  # by seat
    loose_bits: Bits
    builds: tuple[Build, ...]
    captures: tuple[Captured, ...]  # in order, and so the piles
    dealt: list[tuple[Card, ...]]  # the order in which cards came to each hand; some have left
    loose: list[Card]  # those of `loose_bits` in the order laid; a caller must not change it
    # Seats and values: each lost such a build to another player, and must still hold its card.
    marks: Marks
    given_deal: int  # where a position is set up by hand, and has no count of moves

    def __init__(
        self,
        setup: Setup,
        turn: int,
        moves: int,
        stock: Bits,
        hands: list[Bits],
        loose_bits: Bits,
        builds: tuple[Build, ...],
        captures: tuple[Captured, ...],
        dealt: list[tuple[Card, ...]],
        loose: list[Card],
        marks: Marks,
        given_deal: int,
    ) -> None:
        self.setup = setup
        self.turn = turn
        self.moves = moves
        self.stock = stock
        self.hands = hands
        self.loose_bits = loose_bits
        self.builds = builds
        self.captures = captures
        self.dealt = dealt
        self.loose = loose
        self.marks = marks
        self.given_deal = given_deal

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, tuple([getattr(self, field.name) for field in fields(self)])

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
        for hand in self.hands:  # noqa: SIM110 (`any` is slow when compiled)
            if hand:
                return True
        return False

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
        table = self.table_bits
        return table != 0 and not table & ~bits

    def copy(self) -> "Position":
        return Position(
            self.setup,
            self.turn,
            self.moves,
            self.stock,
            self.hands.copy(),
            self.loose_bits,
            self.builds,
            self.captures,
            self.dealt,
            self.loose.copy(),
            self.marks,
            self.given_deal,
        )

    def carry_out(self, effect: Effect, ends_turn: bool = True) -> None:
        """A move of the player on turn."""
        # Cards are taken away with `a -= a & b`, which Python does quicker than `a &= ~b`.
        setup, seat, builds = self.setup, self.turn, self.builds
        if type(effect) is Trailed:
            used = effect.bits
            self.loose_bits |= used
            self.loose.append(effect.card)
        elif type(effect) is Stepped:
            for step in effect.steps[:-1]:
                self.carry_out(step, ends_turn=False)
            self.carry_out(effect.steps[-1], ends_turn)
            return
        else:
            used = effect.bits if type(effect) is Captured else effect.build.bits
            if builds or setup.steals:
                self._take_from_builds_and_piles(used)
            gone = self.loose_bits & used
            self.loose_bits -= gone
            while gone:
                at = gone.bit_length() - 1
                self.loose.remove(CARDS[at])
                gone -= 1 << at
            if type(effect) is Captured:
                self.captures += (effect,)
            else:
                self.builds += (effect.build,)
        hands = self.hands
        hands[seat] -= hands[seat] & used
        if setup.has_teams and (builds or self.marks):
            self._mark(effect.card, builds)
        if ends_turn:
            self.turn = setup.next_seat[seat]
            self.moves += 1

    def add_to_hand(self, seat: int, cards: tuple[Card, ...], bits: Bits) -> None:
        """From the stock. `bits` are the same cards."""
        hand, dealt = self.hands[seat], self.dealt.copy()  # copies of the position share it
        dealt[seat] = dealt[seat] + cards if hand else cards
        self.dealt = dealt
        self.hands[seat] = hand | bits
        self.stock -= self.stock & bits

    def after(self, effect: Effect, ends_turn: bool = True) -> "Position":
        """With a move carried out, for the player on turn."""
        new = self.copy()
        new.carry_out(effect, ends_turn)
        return new

    def after_step(self, effect: Effect) -> "Position":
        """The same, but the turn goes on."""
        return self.after(effect, ends_turn=False)

    def with_dealt(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock added to a hand."""
        new = self.copy()
        new.add_to_hand(seat, cards, bits_of(cards))
        return new

    def with_hands(self, hands: list[Bits]) -> "Position":
        """With cards from the stock in the hands, for a search. `dealt` must list them."""
        new = self.copy()
        new.hands = hands.copy()
        for hand in hands:
            new.stock &= ~hand
        return new

    def with_loose(self, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock laid on the table."""
        new, bits = self.copy(), bits_of(cards)
        new.stock &= ~bits
        new.loose_bits |= bits
        new.loose += cards
        return new

    def without_loose(self, bits: Bits) -> "Position":
        left = self.loose_bits & ~bits
        return replace(self, loose_bits=left, loose=cards_in(left, self.loose))

    def with_pile(self, seat: int, cards: tuple[Card, ...]) -> "Position":
        """With cards from the stock put on a pile one by one."""
        given = tuple([Captured(card, (), BIT[card], False, seat, 0) for card in cards])
        return replace(self, stock=self.stock & ~bits_of(cards), captures=self.captures + given)

    def with_build(self, build: Build) -> "Position":
        """With a build made of cards from the stock."""
        return replace(self, stock=self.stock & ~build.bits, builds=(*self.builds, build))

    def with_orphans(self, orphans: Collection[Build]) -> "Position":
        builds = [replace(it, owner=None) if it in orphans else it for it in self.builds]
        return replace(self, builds=tuple(builds))

    def with_deal_given(self, deal: int) -> "Position":
        return replace(self, given_deal=deal)

    def with_hands_set_aside(self) -> "Position":
        return replace(self, hands=[0] * self.setup.players)

    def with_turn(self, seat: int) -> "Position":
        return self if seat == self.turn else replace(self.copy(), turn=seat)

    def with_rules(self, rules: Rules) -> "Position":
        return replace(self, setup=set_up(rules, self.setup.side_of))

    def _take_from_builds_and_piles(self, used: Bits) -> None:
        if self.setup.steals and (stolen := used & ~(self.table_bits | self.hands[self.turn])):
            self.captures = _robbed(self.captures, stolen)
        left: tuple[Build, ...] = ()
        for build in self.builds:
            if not build.bits & used:
                left += (build,)
            elif build.bits & used != build.bits:  # what is left of a split build lies loose
                self.loose += cards_in(~self.loose_bits, build.cards)
                self.loose_bits |= build.bits
        self.builds = left

    def _mark(self, played: Card, earlier: tuple[Build, ...]) -> None:
        """A player whose build another takes is known to hold its card, until they play one."""
        kept = {(it.owner, it.value, card) for it in self.builds for card in it.cards}
        lost = [
            (it.owner, it.value)
            for it in earlier
            if it.owner is not None and it.owner != self.turn
            if (it.owner, it.value, it.cards[0]) not in kept
        ]
        shown = [(self.turn, value) for value in self.setup.values.in_hand.get(played, ())]
        self.marks = self.marks.union(lost).difference(shown)


def before_deal(setup: Setup, leader: int = 0) -> Position:
    hands = [0] * setup.players
    dealt: list[tuple[Card, ...]] = [()] * setup.players
    return Position(setup, leader, 0, setup.pack_bits, hands, 0, (), (), dealt, [], frozenset(), 0)


def _robbed(captures: tuple[Captured, ...], stolen: Bits) -> tuple[Captured, ...]:
    left = [*captures]
    at = len(left)
    while stolen and at:  # from the top down, where the cards are
        at -= 1
        it = left[at]
        if gone := it.bits & stolen:
            left[at] = Captured(it.card, it.taken, it.bits ^ gone, it.sweep, it.seat, it.move)
            stolen ^= gone
    return tuple(left)
