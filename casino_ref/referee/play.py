"""Refereeing the deals and moves of one round, or of a position."""

from collections.abc import Sequence

from casino_ref.engine.cards import HAND_SIZE, ROUND_MOVES, TABLE_SIZE, Card, deal_moves
from casino_ref.engine.grouping import sets_of
from casino_ref.engine.legality import Foul, check, standing_build
from casino_ref.engine.move import cards_of
from casino_ref.engine.table import ANY_HAND
from casino_ref.notation import statements as st
from casino_ref.referee import breaches
from casino_ref.referee.hands import deal_inferred
from casino_ref.referee.notebook import Notebook
from casino_ref.referee.places import Breach, Round
from casino_ref.referee.words import a_number


class Play:
    """Its methods raise Breach."""

    def __init__(self, notes: Notebook, first_move_leads: bool) -> None:
        self.notes, self.record = notes, notes.record
        self.table = notes.card.new_table()
        self.seats = frozenset(range(len(self.table.hands)))
        self.start = notes.index
        self.first_move_leads = first_move_leads
        self.to_play = 0  # moves left in this deal
        self.dealt: dict[int | None, int] = {}  # for the coming deal, where each hand is given
        self.inferred: frozenset[int] = frozenset()
        self.trusted: set[tuple[int, int]] = set()  # seats and values already warned about
        self.offender: int | None = None
        notes.slips["move"] = 0

    def turn(self, turn: st.Turn) -> bool:
        """Play a move, and say whether it was the round's last."""
        number, player, move = turn.number, turn.player, turn.move
        table, notes = self.table, self.notes
        if not self.to_play:
            self.begin_deal(player)
        seat = table.turn if player is None else self.record.seats[player]
        if number != table.moves + 1 and number is not None:
            notes.numbered("move", number, table.moves + 1, table)
        try:
            named = check(table, seat, move)
        except Foul as foul:
            raise self._foul(seat, turn, foul) from None
        if trusted := named[-1]:
            self._unverified(seat, trusted)
        if notes.steps is None:
            table.apply(move, named)
        else:
            sets = sets_of(table, move)
            table.apply(move, named)
            move = move._replace(cards=cards_of(sets))
            turn = st.Turn(table.moves, self.record.players[seat], move, sets)
            notes.step("move", table, self.inferred, turn)
        self.to_play -= 1
        return not self.to_play and table.moves == ROUND_MOVES

    def begin_deal(self, first_player: str | None = None) -> None:
        record, table, notes = self.record, self.table, self.notes
        if self.first_move_leads and first_player is not None:
            table.turn = record.seats[first_player]
            notes.card.leader = table.turn - len(notes.card.rounds)
        self.first_move_leads = False
        missing = self.seats.difference(self.dealt)
        if record.is_position:
            self.to_play = -1  # it never runs out
            for seat in missing:
                table.deal(seat, (), ANY_HAND)
        else:
            self.to_play, self.inferred = deal_moves(len(table.hands)), missing
            if missing:
                ahead = record.statements[notes.index : notes.index + self.to_play]
                deal_inferred(table, missing, ahead, record.seats)
        self.dealt.clear()
        self.trusted.clear()
        notes.step("deal", table, self.inferred)

    def deal(self, seat: int | None, cards: tuple[Card, ...]) -> None:
        """A hand or, with no seat, the table."""
        table, size = self.table, TABLE_SIZE if seat is None else HAND_SIZE
        if self.to_play or seat in self.dealt or len(cards) != size:
            self._check_odd_deal(seat, cards)
        self._check_fresh(cards)
        self.dealt[seat] = self.notes.index
        if seat is None:
            table.lay(cards)
        else:
            table.deal(seat, cards)

    def _check_odd_deal(self, seat: int | None, cards: tuple[Card, ...]) -> None:
        in_position = self.record.is_position
        player = None if seat is None else self.record.players[seat]
        if self.to_play:
            raise breaches.late_setup() if in_position else breaches.mid_deal(self.table, player)
        if seat in self.dealt:
            first = self._round().point(self.dealt[seat], "all", "first dealt")
            raise breaches.dealt_twice(player, first)
        if not in_position:
            raise breaches.wrong_size(cards, player)

    def stand(self, build: st.StandingBuild) -> None:
        if self.to_play:
            raise breaches.late_setup()
        self._check_fresh(build.cards)
        owner = self.record.seats[build.player]
        try:
            self.table.stand(standing_build(self.table, build.value, owner, build.cards))
        except Foul as foul:
            raise breaches.bad_build(build, foul) from None

    def _check_fresh(self, cards: tuple[Card, ...]) -> None:
        if len(set(cards)) < len(cards) or not self.table.seen.isdisjoint(cards):
            raise breaches.card_repeated(self.table, cards, self._round())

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
