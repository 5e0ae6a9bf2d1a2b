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
from casino_ref.engine.grouping import sets_of
from casino_ref.engine.legality import Foul, check, standing_build
from casino_ref.engine.move import Move, cards_of
from casino_ref.engine.table import ANY_HAND, Named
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
        self.trusted: set[tuple[int, int]] = set()  # seats and values already warned about
        self.offender: int | None = None
        notes.slips["move"] = 0

    def run(self) -> None:
        """Referee deals and moves from the notebook's index, to the round's end or another kind
        of statement. The index is left at the last one refereed.
        """
        table, notes, statements = self.table, self.notes, self.record.statements
        seats, steps = self.record.seats, notes.steps
        for index in range(notes.index, len(statements)):
            notes.index, turn = index, statements[index]
            if type(turn) is not st.Turn:
                if type(turn) is st.Deal:
                    self.deal(seats[turn.player], turn.cards)
                    continue
                notes.index -= 1
                return
            if table.moves == self.deal_ends:
                self.begin_deal(turn.player)
            seat = table.turn if turn.player is None else seats[turn.player]
            if turn.number != table.moves + 1 and turn.number is not None:
                notes.numbered("move", turn.number, table.moves + 1, table)
            try:
                named = check(table, seat, turn.move)
            except Foul as foul:
                raise self._foul(seat, turn, foul) from None
            if named[3]:
                self._unverified(seat, named[3])
            if steps is None:
                table.apply(turn.move, named)
            else:
                self._apply_and_note(turn.move, named)
            if table.moves == self.round_ends:
                return

    @property
    def in_mid_deal(self) -> bool:
        return self.table.moves != self.deal_ends

    def _apply_and_note(self, move: Move, named: Named) -> None:
        table = self.table
        player, sets = self.record.players[table.turn], sets_of(table, move)
        table.apply(move, named)
        turn = st.Turn(table.moves, player, move._replace(cards=cards_of(sets)), sets)
        self.notes.step("move", table, self.inferred, turn)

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
        self.trusted.clear()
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

    def _foul(self, seat: int, turn: st.Turn, foul: Foul) -> Breach:
        from casino_ref.referee.fouls import Accusation, explain_foul

        self.offender = self.table.side_of[seat]
        accusation = Accusation(self.table, self.record.players, seat, turn.move, foul)
        return explain_foul(accusation, self._round(), self.inferred)

    def _unverified(self, seat: int, values: Sequence[int]) -> None:
        player = self.record.players[seat]
        for value in values:
            if (seat, value) not in self.trusted:
                self.trusted.add((seat, value))
                message = f"nothing shows that {player} holds a card to take {a_number(value)}"
                help = f"a `deal` line for {player} would settle it"
                self.notes.warn("unverified", message, help, "verb", self.table)

    def _round(self) -> Round:
        leader = self.table.turn - self.table.moves
        return Round(self.record, self.start, self.notes.index, leader)
