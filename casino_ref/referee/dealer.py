"""Dealing a live game, and writing its record as it is played."""

from collections.abc import Iterator, Sequence
from random import Random

from casino_ref.engine.cards import HAND_SIZE, PACK, ROUND_MOVES, TABLE_SIZE, Card, bits_of
from casino_ref.engine.grouping import regrouped
from casino_ref.engine.legality import play
from casino_ref.engine.move import Move
from casino_ref.engine.scorecard import Scorecard, highest
from casino_ref.notation import statements as st
from casino_ref.notation.header import Seating
from casino_ref.notation.record import Record
from casino_ref.rulebook import Choice


def shuffled_packs(random: Random) -> Iterator[list[Card]]:
    while True:
        # Sorting on `random()` gives the same order in every Python; `shuffle` is not promised to.
        yield sorted(PACK, key=lambda _: random.random())


class Dealer:
    def __init__(self, seating: Seating, rules: Choice, packs: Iterator[Sequence[Card]]) -> None:
        self.record = Record()
        self.record.sit(seating)
        self.record.all_tags = {"Players": ""} | ({"Teams": ""} if seating.has_teams else {})
        self.record.all_tags["Rules"] = str(rules)
        self.card = Scorecard(rules.rules(), seating.side_of, leader=0)
        self.packs = packs
        self._new_round()

    def play(self, move: Move) -> Move:
        """Play for whoever is on turn, and deal or score what falls due. Raises Foul."""
        table, write = self.table, self.record.statements.append
        move, sets = regrouped(table, move)
        write(st.Turn(table.moves + 1, self.record.players[table.turn], move, sets))
        play(table, [move])
        if table.moves == ROUND_MOVES:
            self.card.enter(table, self.card.scores_for(table)[0])
            write(st.Score(self.card.rounds[-1].points))
            if self.card.over:
                write(st.Result(self.card.totals))
            else:
                self._new_round()
        elif not table.hand_bits[table.turn]:
            self._deal_hands()
        return move

    def call_time(self) -> None:
        self.card.end(highest(self.card.totals))
        self.record.statements.append(st.Result(self.card.totals, time=True))

    def _new_round(self) -> None:
        self.stock = list(next(self.packs))
        self.table = self.card.new_table()
        cards = self._draw(TABLE_SIZE)
        self.table.lay(cards, bits_of(cards))
        self.record.statements += [st.RoundLabel(len(self.card.rounds) + 1), st.TableCards(cards)]
        self._deal_hands()

    def _deal_hands(self) -> None:
        players = self.record.players
        for offset in range(len(players)):
            seat, cards = (self.table.turn + offset) % len(players), self._draw(HAND_SIZE)
            self.table.deal(seat, cards, bits_of(cards))
            self.record.statements.append(st.Deal(players[seat], cards))

    def _draw(self, count: int) -> tuple[Card, ...]:
        cards, self.stock = self.stock[:count], self.stock[count:]
        return tuple(cards)
