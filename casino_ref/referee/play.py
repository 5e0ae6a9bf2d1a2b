"""Refereeing the deals and moves of one round, or of a position."""

from collections.abc import Sequence

from casino_ref.engine.cards import (
    HAND_SIZE,
    ROUND_MOVES,
    TABLE_SIZE,
    Bits,
    Card,
    bits_of,
    deal_moves,
)
from casino_ref.engine.grouping import regrouped
from casino_ref.engine.legality import Foul, play, standing_build
from casino_ref.engine.move import Move
from casino_ref.engine.table import ANY_HAND
from casino_ref.notation import statements as st
from casino_ref.referee import breaches
from casino_ref.referee.hands import deal_inferred
from casino_ref.referee.notebook import Notebook
from casino_ref.referee.places import Breach, Round
from casino_ref.referee.words import a_number

_NEVER = -1


class Play:
    """Its methods raise Breach."""

    def __init__(self, notes: Notebook, first_move_leads: bool) -> None:
        self.notes, self.record = notes, notes.record
        self.table = notes.card.new_table()
        self.seats = frozenset(range(self.table.players))
        self.start = notes.index
        self.first_move_leads = first_move_leads
        self.deal_ends = 0  # after this many moves
        self.round_ends = _NEVER if self.record.is_position else ROUND_MOVES
        self.dealt: dict[int | None, int] = {}  # for the coming deal, where each hand is given
        self.inferred: frozenset[int] = frozenset()
        self.offender: int | None = None

    def run(self) -> None:
        """Referee deals and moves from the notebook's index, up to the round's end or any other
        statement. The index is left at the last one refereed.
        """
        notes, statements = self.notes, self.record.statements
        while notes.index < len(statements) and self.table.moves != self.round_ends:
            statement = statements[notes.index]
            if type(statement) is st.Deal:
                self.deal(self.record.seats[statement.player], statement.cards)
                notes.index += 1
            elif type(statement) is st.Turn:
                self.begin_deal(statement.player)
                self._play_deal()
            else:
                break
        notes.index -= 1

    def _play_deal(self) -> None:
        """Referee the moves of one deal, leaving the notebook's index just past them."""
        table, notes = self.table, self.notes
        offset = notes.index - table.moves
        end = None if self.deal_ends == _NEVER else offset + self.deal_ends
        turns = self.record.statements[notes.index : end]
        try:
            plain = self._plain_moves(turns) if notes.steps is None else []
            play(table, plain)
            for turn in turns[len(plain) :]:
                if type(turn) is not st.Turn:
                    break
                self._play_turn(offset, turn)
        except Foul as foul:
            self._warn_of_trust(offset)
            notes.index = offset + table.moves
            raise self._foul(foul) from None
        if table.trusted:
            self._warn_of_trust(offset)
        notes.index = offset + table.moves

    def _plain_moves(self, turns: Sequence[st.Statement]) -> list[Move]:
        """The first moves, as far as their numbers and names are right or left out."""
        players, next_seat = self.record.players, self.table.next_seat
        seat, number = self.table.turn, self.table.moves
        moves = []
        for turn in turns:
            number += 1
            if (
                type(turn) is not st.Turn
                or (turn.number != number and turn.number is not None)
                or (turn.player != players[seat] and turn.player is not None)
            ):
                break
            moves.append(turn.move)
            seat = next_seat[seat]
        return moves

    def _play_turn(self, offset: int, turn: st.Turn) -> None:
        """`offset` is the index that the round's first move would have, were there no deals."""
        table, notes, move = self.table, self.notes, turn.move
        notes.index = offset + table.moves
        if turn.number is not None:
            notes.numbered("move", turn.number, table.moves + 1, (table.moves + 1, table.turn))
        if turn.player is not None and self.record.seats[turn.player] != table.turn:
            raise Foul("out-of-turn")
        if notes.steps is None:
            play(table, [move])
            return
        turn = st.Turn(table.moves + 1, self.record.players[table.turn], *regrouped(table, move))
        play(table, [move])
        notes.step("move", table, self.inferred, turn)

    @property
    def in_mid_deal(self) -> bool:
        return self.table.moves != self.deal_ends

    def begin_deal(self, first_player: str | None = None) -> None:
        record, table, notes = self.record, self.table, self.notes
        if self.first_move_leads and first_player is not None:
            table.turn = record.seats[first_player]
            notes.card.leader = table.turn - len(notes.card.rounds)
        self.first_move_leads = False
        missing = self.seats.difference(self.dealt)
        if record.is_position:
            self.deal_ends = _NEVER
            for seat in missing:
                table.deal(seat, (), 0, ANY_HAND)
        else:
            length = deal_moves(table.players)
            self.deal_ends, self.inferred = table.moves + length, missing
            if missing:
                ahead = record.statements[notes.index : notes.index + length]
                deal_inferred(table, missing, ahead, record.seats)
        self.dealt.clear()
        if notes.steps is not None:
            notes.step("deal", table, self.inferred)

    def deal(self, seat: int | None, cards: tuple[Card, ...]) -> None:
        """A hand or, with no seat, the table."""
        table, size = self.table, TABLE_SIZE if seat is None else HAND_SIZE
        if table.moves != self.deal_ends or seat in self.dealt or len(cards) != size:
            self._check_odd_deal(seat, cards)
        bits = self._fresh(cards)
        self.dealt[seat] = self.notes.index
        if seat is None:
            table.lay(cards, bits)
        else:
            table.deal(seat, cards, bits)

    def _check_odd_deal(self, seat: int | None, cards: tuple[Card, ...]) -> None:
        in_position = self.record.is_position
        player = None if seat is None else self.record.players[seat]
        if self.in_mid_deal:
            raise breaches.late_setup() if in_position else breaches.mid_deal(self.table, player)
        if seat in self.dealt:
            first = self._round().point(self.dealt[seat], "all", "first dealt")
            raise breaches.dealt_twice(player, first)
        if not in_position:
            raise breaches.wrong_size(cards, player)

    def stand(self, build: st.StandingBuild) -> None:
        if self.in_mid_deal:
            raise breaches.late_setup()
        self._fresh(build.cards)
        owner = self.record.seats[build.player]
        try:
            self.table.stand(standing_build(self.table, build.value, owner, build.cards))
        except Foul as foul:
            raise breaches.bad_build(build, foul) from None

    def _fresh(self, cards: tuple[Card, ...]) -> Bits:
        bits = bits_of(cards)
        if bits & self.table.seen or bits.bit_count() < len(cards):
            raise breaches.card_repeated(self.table, cards, self._round())
        return bits

    def _foul(self, foul: Foul) -> Breach:
        from casino_ref.referee.fouls import Accusation, explain_foul

        turn = self.record.statements[self.notes.index]
        assert isinstance(turn, st.Turn)
        seat = self.table.turn if turn.player is None else self.record.seats[turn.player]
        self.offender = self.table.side_of[seat]
        accusation = Accusation(self.table, self.record.players, seat, turn.move, foul)
        return explain_foul(accusation, self._round(), self.inferred)

    def _warn_of_trust(self, offset: int) -> None:
        """Once a deal for each value that a player backs only with a card never seen."""
        warned = set()
        for move, seat, values in self.table.trusted:
            player, self.notes.index = self.record.players[seat], offset + move - 1
            for value in values:
                if (seat, value) not in warned:
                    warned.add((seat, value))
                    message = f"nothing shows that {player} holds a card to take {a_number(value)}"
                    help = f"a `deal` line for {player} would settle it"
                    self.notes.warn("unverified", message, help, "verb", (move, seat))
        self.table.trusted.clear()

    def _round(self) -> Round:
        leader = self.table.turn - self.table.moves
        return Round(self.record, self.start, self.notes.index, leader)
