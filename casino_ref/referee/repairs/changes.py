"""The single changes to a round that would undo a scorer's slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Final, NamedTuple

from casino_ref.engine.as_written import as_written
from casino_ref.engine.legal_moves import moves_with
from casino_ref.engine.position import Position, before_the_deal
from casino_ref.engine.setup import Setup
from casino_ref.engine.table_cards import spell_out
from casino_ref.faults.slips import Mismatch, Slip
from casino_ref.notation.header import Seating
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Card, cards_in, rank
from casino_ref.vocabulary.move import ACTIONS, Action, Move

_MOST_MOVES: Final = 40  # of one kind with one card, on a crowded table


class Change(NamedTuple):
    slip: Slip
    at: int
    removed: int  # how many statements from there
    added: tuple[st.Statement, ...]


def tables_of(setup: Setup, round: Sequence[st.Statement]) -> list[Position]:
    """The table before each statement, and after the last, as far as a faulty round shows it."""
    tables = [before_the_deal(setup, 0)]
    for statement in round:
        table = tables[-1]
        if isinstance(statement, st.TableCards):
            table = table.with_loose(
                tuple(dict.fromkeys(it for it in statement.cards if it in BIT))
            )
        elif isinstance(statement, st.Turn) and (move := statement.move).card in BIT:
            named = dict.fromkeys(it for it in spell_out(table, move.cards) if it in BIT)
            there = tuple(cards_in(table.table_bits & ~move.played, named))
            if move.action != "trail" or not move.played & table.table_bits:
                table = as_written(table, Move(move.card, move.action, there, move.value))
        tables.append(table)
    return tables


def fits(table: Position, move: Move) -> bool:
    """Whether the move suits the table, whoever makes it and whatever they hold."""
    if move.played & table.table_bits:
        return False
    return _any_hand(table).allowing(table.turn)(table.with_dealt(table.turn, (move.card,)), move)


def _any_hand(table: Position) -> UnwrittenHands:
    return UnwrittenHands(frozenset([table.turn]), any_size=True)


class Changes:
    """For a round with these mismatches, whose first fault is at the statement `faulty`."""

    def __init__(
        self,
        seating: Seating,
        setup: Setup,
        round: Sequence[st.Statement],
        mismatches: Sequence[Mismatch],
        faulty: int,
    ) -> None:
        self.seating, self.setup, self.round, self.faulty = seating, setup, round, faulty
        self.tables = tables_of(setup, round)
        self.suspects = {each.card for each in mismatches if each.card in BIT}
        self.counts_up = not mismatches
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
                if not isinstance(new, st.Turn) or fits(self.tables[at], new.move):
                    yield Change(slip, at, 1, (new,))
            yield from self._renamed(at, statement)
        yield from self._doubled()
        yield from self._swapped()
        yield from self._missed()

    def _in_place(self, at: int, old: st.Statement) -> Iterator[tuple[Slip, st.Statement]]:
        if not isinstance(old, st.Turn | st.Deal | st.TableCards):
            return
        cards, is_move = st.cards_named(old), isinstance(old, st.Turn)
        for place, card in enumerate(cards):
            before, after = cards[:place], cards[place + 1 :]
            for other in self._meant(at, card, listed=is_move and place > 0):
                slip = Slip("suit" if rank(other) == rank(card) else "rank", card, other)
                yield slip, st.with_cards(old, (*before, other, *after))
            if (place > 0 and len(cards) > 2) if is_move else self._size_error(old) > 0:
                yield Slip("extra card", card), st.with_cards(old, before + after)
        if isinstance(old, st.Turn):
            missing = cards_in(self.tables[at].table_bits) if old.move.cards else []
            for slip, move in self._other_moves(at, old.move):
                yield slip, replace(old, move=move)
        else:
            missing = list(self.setup.pack) if self._size_error(old) < 0 else []
        for card in missing:
            if card not in cards:
                yield Slip("card left out", card), st.with_cards(old, (*cards, card))

    def _size_error(self, dealt: st.Statement) -> int:
        size = self.setup.hand_size if isinstance(dealt, st.Deal) else self.setup.table_size
        return len(st.cards_named(dealt)) - size

    def _meant(self, at: int, card: Card, listed: bool) -> list[Card]:
        """The cards that this one could be a slip for."""
        if card not in BIT:
            return []
        if listed:
            near = cards_in(self.tables[at].table_bits)
        elif isinstance(self.round[at], st.Deal):
            near = list(self.setup.pack)
        else:
            near = self.unseen
        if not self.counts_up and card not in self.suspects:
            near = [other for other in near if other in self.suspects]
        return [it for it in near if (rank(it) == rank(card)) != (it[-1] == card[-1])]

    def _other_moves(self, at: int, move: Move) -> Iterator[tuple[Slip, Move]]:
        if move.action == "take":
            yield Slip("trail as capture"), Move(move.card, "trail")
        elif move.action == "trail":
            for each in self._moves(at, move.card, "take"):
                yield Slip("capture as trail"), each
        else:
            for value in self.setup.values.takers.keys() - {move.value}:
                yield Slip("value"), Move(move.card, "build", move.cards, value)

    def _moves(self, at: int, card: Card, action: Action) -> Iterator[Move]:
        table = self.tables[at]
        if BIT[card] & table.table_bits:
            return iter(())
        allows = _any_hand(table).allowing(table.turn)
        moves = moves_with(table.with_dealt(table.turn, (card,)), card, action, allows, True)
        return (Move(card, action, it.cards, it.value) for it in islice(moves, _MOST_MOVES))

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
                    one = st.Turn(numbers[0], names[0], second.move)
                    other = st.Turn(numbers[1], names[1], first.move)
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
            for card in self.unseen:
                if card in self.suspects or (broken and not self.suspects):
                    for move in (it for action in ACTIONS for it in self._moves(at, card, action)):
                        yield Change(Slip("missed", card), at, 0, (st.Turn(number, player, move),))

    def _between(self, before: st.Turn | None, after: st.Turn | None) -> tuple[str | None, bool]:
        """Who would move between two turns, and whether their names show that somebody did."""
        players = self.seating.players
        one, other = (
            it.player and self.seating.find(it.player) if it else None for it in (before, after)
        )
        if isinstance(one, int):
            due = (one + 1) % len(players)
            return players[due], isinstance(other, int) and other != due
        return (players[other - 1], not before) if isinstance(other, int) else (None, False)
