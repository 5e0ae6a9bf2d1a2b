"""What the player on turn has in front of them: the position, and the moves that it allows."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from casino_ref.engine.grouping import regrouped
from casino_ref.engine.legal_moves import legal_moves, moves_with
from casino_ref.engine.position import Position
from casino_ref.live.game import LiveGame
from casino_ref.notation.header import Seating
from casino_ref.referee.turns import with_names
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Card, cards_in
from casino_ref.vocabulary.move import ACTIONS, UNSEEN, Move

MOST_MOVES = 1000  # that are listed; a crowded table allows millions


class Prospect(NamedTuple):
    seating: Seating
    position: Position
    unwritten: UnwrittenHands
    # Where the round has several readings, the cards that only this one gives, as they are written.
    guessed: dict[Card, Card]

    @property
    def player(self) -> str:
        return self.seating.players[self.position.turn]

    @property
    def knows_hand(self) -> bool:
        return not self.unwritten.has_unknown(self.position.turn)

    def playable(self) -> list[Card]:
        """The cards that the player holds, or may hold."""
        position = self.position
        return position.hand(position.turn) + cards_in(0 if self.knows_hand else position.stock)

    def moves(self, card: Card | None = None) -> Iterator[st.Turn]:
        """The legal turns of one step: with this card, or else with those known to be held."""
        position, unwritten = self.position, self.unwritten
        if card:
            position, unwritten = unwritten.revealing(position, Move(card, "trail"))
        allows, any_value = unwritten.allowing(position), unwritten.has_unknown(position.turn)
        moves: Iterator[Move] = legal_moves(position, allows)
        if card:
            actions = ACTIONS if BIT.get(card, 0) & position.hands[position.turn] else ()
            moves = chain(*(moves_with(position, card, it, allows, any_value) for it in actions))
        for each in moves:
            move, sets = regrouped(position, with_names(self.seating, position, each))
            yield st.Turn(None, None, move, sets)


def prospect_of(game: LiveGame) -> Prospect | None:
    """None if no move can be made."""
    if not game.position:
        return None
    position, unwritten = game.referee.facing(st.Turn(None, None, UNSEEN))
    return Prospect(game.record.seating, position, unwritten, _guessed(game))


def is_one_reading(game: LiveGame) -> bool:
    """Whether the round under way has unknowns that could be read another way."""
    return bool(game.doubt and (game.doubt.statement or 0) >= game.referee.progress.round_start)


def _guessed(game: LiveGame) -> dict[Card, Card]:
    if not is_one_reading(game):
        return {}
    start = game.referee.progress.round_start
    round = game.record.statements[start:]
    named = {card for statement in round for card in st.cards_named(statement)}
    guessed: dict[Card, Card] = {}
    for written, read in zip(round, game.referee.statements[start:], strict=True):
        marks = st.cards_named(written) or ("??",)  # of an unseen move, only the card is new
        for mark, card in zip(marks, st.cards_named(read), strict=False):
            if card not in named:
                guessed.setdefault(card, mark)
    return guessed
