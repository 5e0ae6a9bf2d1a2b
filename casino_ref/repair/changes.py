"""The single changes to a round that would undo a scorer's slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Final, NamedTuple

from casino_ref.engine.as_written import as_written, step_as_written
from casino_ref.engine.legal_moves import Allows, moves_with
from casino_ref.engine.piles import within_reach
from casino_ref.engine.position import Position, before_deal
from casino_ref.engine.table_cards import spell_out
from casino_ref.notation.header import Seating
from casino_ref.referee.referee import Referee
from casino_ref.referee.turns import for_engine, with_names
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.repair.words import Slip
from casino_ref.verdicts.pack_count import Mismatch
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Card, cards_in, rank
from casino_ref.vocabulary.move import ACTIONS, NO_CARD, Action, Move, of_steps

_MOST_MOVES: Final = 40  # of one kind with one card, on a crowded table
_ELSEWHERE: Final = 0.1  # other things being equal, suspect the faulty line
_NO_SIGN: Final = 5  # a move is missed, though neither the names nor the count show it


def tables_of(before: Referee, round: Sequence[st.Statement]) -> list[Position]:
    """The table before each statement, and after the last, as far as a faulty round shows it."""
    setup, seating = before.state.setup, before.seating
    table, tables = before_deal(setup, before.state.scorecard.leader), []
    for statement in round:
        if isinstance(statement, st.Turn) and statement.player:
            table = table.with_turn(seating.seat(statement.player))
        tables.append(table)
        if isinstance(statement, st.TableCards):
            known = dict.fromkeys(it for it in statement.cards if it in BIT)
            table = table.with_loose(tuple(cards_in(~table.loose_bits, known)))
        elif isinstance(statement, st.Turn):
            steps = _possible_steps(table, for_engine(seating, table, statement.move))
            table = as_written(table, of_steps(steps)) if steps else table
    return [*tables, table]


def _possible_steps(table: Position, move: Move) -> list[Move]:
    """Less the cards that are not there to be picked up."""
    steps = []
    for step in move.steps:
        named = dict.fromkeys(it for it in spell_out(table, step.cards) if it in BIT)
        there = tuple(cards_in(within_reach(table) & ~step.played, named))
        is_new = step.card in BIT and (step.action != "trail" or not step.played & table.table_bits)
        if is_new or (there and not step.card):
            steps.append(replace(step, cards=there))
            table = table.after_step(step_as_written(table, steps[-1]))
    return steps


def fits(seating: Seating, table: Position, move: Move) -> bool:
    """Whether the move suits the table, whatever anybody holds."""
    if move.played & (within_reach(table) | NO_CARD) or not move.card:
        return False
    holding = table.with_dealt(table.turn, (move.card,))
    return any_hands(table)(holding, for_engine(seating, table, move))


def any_hands(table: Position) -> Allows:
    return UnwrittenHands(frozenset(range(table.setup.players)), any_size=True).allowing(table)


class Change(NamedTuple):
    slip: Slip
    at: int
    removed: int  # how many statements from there
    added: tuple[st.Statement, ...]
    doubt: float = 0  # what it costs beyond its kind of slip


class Changes:
    """For a round with these mismatches, whose first fault is at the statement `faulty`."""

    def __init__(
        self,
        before: Referee,
        round: Sequence[st.Statement],
        mismatches: Sequence[Mismatch],
        faulty: int,
    ) -> None:
        self.seating, self.round, self.faulty = before.seating, round, faulty
        self.setup = setup = before.state.setup
        self.tables = tables_of(before, round)
        self.suspects = {each.card for each in mismatches if each.card in BIT}
        self.counts_up = not mismatches
        self.is_short = any(each.kind == "length" for each in mismatches)
        # The look-ahead lets a slip later in a deal show as a fault earlier in it.
        self.horizon = faulty + setup.deal_moves if self.counts_up else len(round)
        self.turns = [(at, it) for at, it in enumerate(round) if isinstance(it, st.Turn)]
        tables = [it.cards for it in round if isinstance(it, st.TableCards)]
        self.played = [turn.move.card for _, turn in self.turns]
        seen = {*self.played, *(card for cards in tables for card in cards)}
        self.unseen = [card for card in setup.pack if card not in seen]

    def __iter__(self) -> Iterator[Change]:
        for at, statement in enumerate(self.round[: self.horizon]):
            if st.unknowns_in(statement) or getattr(statement, "stands", False):
                continue
            for slip, new in self._in_place(at, statement):
                if not isinstance(new, st.Turn) or fits(self.seating, self.tables[at], new.move):
                    yield Change(slip, at, 1, (new,), _ELSEWHERE * (at != self.faulty))
            yield from self._renamed(at, statement)
        yield from self._doubled()
        yield from self._swapped()
        yield from self._missed()

    def _in_place(self, at: int, old: st.Statement) -> Iterator[tuple[Slip, st.Statement]]:
        if isinstance(old, st.Turn):
            steps = old.move.steps
            for count, step in enumerate(steps):
                for slip, new in self._other_steps(at, step):
                    move = of_steps([*steps[:count], new, *steps[count + 1 :]])
                    yield slip, replace(old, move=move)
            yield from self._misread(old, old.move.card, self.unseen)
            yield from self._misread(old, old.draws or "", self.setup.pack)
            for card in dict.fromkeys(card for step in steps for card in step.cards):
                if len(steps) > 1:  # a later step names it again, and has the same slip
                    yield from self._misread(old, card, cards_in(within_reach(self.tables[at])))
        elif isinstance(old, st.Deal | st.TableCards):
            near = self.setup.pack if isinstance(old, st.Deal) else self.unseen
            too_many = self._size_error(old)
            for slip, cards in self._other_lists(old.cards, near, too_many > 0, too_many < 0):
                yield slip, st.with_cards(old, cards)

    def _misread(
        self, old: st.Turn, card: Card, near: Sequence[Card]
    ) -> Iterator[tuple[Slip, st.Statement]]:
        """With another card wherever the line has this one, or just where it first has it."""
        cards = st.cards_named(old)
        for slip in self._card_slips(card, near):
            places = [at for at, each in enumerate(cards) if each == card]
            for some in dict.fromkeys([tuple(places[:1]), tuple(places[-1:]), tuple(places)]):
                yield (
                    slip,
                    st.with_cards(
                        old, [slip.meant if at in some else it for at, it in enumerate(cards)]
                    ),
                )

    def _other_lists(
        self, cards: tuple[Card, ...], near: Sequence[Card], may_shrink: bool, may_grow: bool
    ) -> Iterator[tuple[Slip, tuple[Card, ...]]]:
        for place, card in enumerate(cards):
            before, after = cards[:place], cards[place + 1 :]
            for slip in self._card_slips(card, near):
                yield slip, (*before, slip.meant, *after)
            if may_shrink:
                yield Slip("extra card", card), before + after
        for card in near if may_grow else ():
            if card not in cards:
                yield Slip("card left out", card), (*cards, card)

    def _size_error(self, dealt: st.Statement) -> int:
        size = self.setup.hand_size if isinstance(dealt, st.Deal) else self.setup.table_size
        return len(st.cards_named(dealt)) - size

    def _card_slips(self, card: Card, near: Sequence[Card]) -> list[Slip]:
        """For those of the cards that this one could be a slip for."""
        if card not in BIT:
            return []
        if not self.counts_up and card not in self.suspects:
            near = [other for other in near if other in self.suspects]
        return [
            Slip("suit" if rank(it) == rank(card) else "rank", card, it)
            for it in near
            if (rank(it) == rank(card)) != (it[-1] == card[-1])
        ]

    def _other_steps(self, at: int, step: Move) -> Iterator[tuple[Slip, Move]]:
        table, turn = self.tables[at], self.round[at]
        if step.action == "trail":
            for each in self._moves(table, step.card, "take"):
                yield Slip("capture as trail"), each
            return
        played = BIT.get(turn.move.card, 0) if isinstance(turn, st.Turn) and not step.card else 0
        near = cards_in(within_reach(table) | played)
        for slip, cards in self._other_lists(step.cards, near, len(step.cards) > 1, True):
            yield slip, replace(step, cards=cards)
        if step.action == "take":
            yield Slip("trail as capture"), Move(step.card, "trail")
        else:
            for value in self.setup.values.takers.keys() - {step.value}:
                yield Slip("value"), replace(step, value=value)

    def _moves(self, table: Position, card: Card, action: Action) -> Iterator[Move]:
        if not BIT.get(card, 0) & self.setup.pack_bits & ~within_reach(table):
            return
        holding = table.with_dealt(table.turn, (card,))
        for move in islice(moves_with(holding, card, action, any_hands(table), True), _MOST_MOVES):
            yield with_names(self.seating, table, replace(move, sweep=False))

    def _renamed(self, at: int, old: st.Statement) -> Iterator[Change]:
        if isinstance(old, st.Deal) or (
            isinstance(old, st.Turn) and old.player and at in (self.faulty, self.turns[0][0])
        ):
            for name in self.seating.players:
                if self.seating.find(name) != self.seating.find(old.player or ""):
                    yield Change(Slip("name"), at, 1, (replace(old, player=name),))

    def _doubled(self) -> Iterator[Change]:
        for at, statement in reversed(list(enumerate(self.round))):
            if isinstance(statement, st.Turn):
                twice = self.played.count(statement.move.card) > 1
            else:
                twice = isinstance(statement, st.Deal) and statement == self.round[at - 1]
            if twice:
                yield Change(Slip("doubled"), at, 1, ())

    def _swapped(self) -> Iterator[Change]:
        for (at, first), (then, second) in pairwise(self.turns):
            plain = not any(it.stands or st.unknowns_in(it) for it in (first, second))
            if plain and at < min(self.horizon, self.faulty + self.setup.deal_moves):
                between = self.round[at + 1 : then]
                numbers = [first.number, second.number]
                if first.number and second.number and first.number > second.number:
                    numbers.reverse()
                # Whole lines may have changed places, or only what stands after the names.
                for names in ((second.player, first.player), (first.player, second.player)):
                    one = replace(second, number=numbers[0], player=names[0])
                    other = replace(first, number=numbers[1], player=names[1])
                    yield Change(Slip("swapped"), at, then + 1 - at, (one, *between, other))

    def _missed(self) -> Iterator[Change]:
        if not self.turns or len(self.turns) >= self.setup.round_moves:
            return
        first, last = self.turns[0], self.turns[-1]
        neighbours = [(None, first), *pairwise(self.turns), (last, None)]
        for count, (before, after) in enumerate(neighbours):
            turns = [each and each[1] for each in (before, after)]
            player, broken = self._between(*turns)
            if player and not broken and before and after:
                continue
            number = count + 1 if first[1].number or last[1].number else None
            # If it ended a deal, it comes before the next hands.
            ends_deal = before and (not after or (count + 1) % self.setup.deal_moves == 0)
            at = before[0] + 1 if before and ends_deal else (after or last)[0]
            table = (
                self.tables[at].with_turn(self.seating.seat(player)) if player else self.tables[at]
            )
            doubt = 0 if broken or self.is_short else _NO_SIGN
            for card in self.unseen:
                if card in self.suspects or (broken and not self.suspects):
                    for move in (
                        it for action in ACTIONS for it in self._moves(table, card, action)
                    ):
                        yield Change(
                            Slip("missed", card), at, 0, (st.Turn(number, player, move),), doubt
                        )

    def _between(self, before: st.Turn | None, after: st.Turn | None) -> tuple[str | None, bool]:
        """Who would move between two turns, and whether their names show that somebody did."""
        players = self.seating.players
        one, other = (
            it.player and self.seating.find(it.player) if it else None for it in (before, after)
        )
        if isinstance(one, int):
            due = (one + 1) % len(players)
            return players[due], isinstance(other, int) and other != due
        return (players[other - 1], False) if isinstance(other, int) else (None, False)
