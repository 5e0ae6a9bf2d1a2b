"""Seeded random legal games, as test data for other programs."""

from itertools import islice
from random import Random

from casino_ref.engine.legal_moves import moves_with
from casino_ref.engine.position import Position
from casino_ref.engine.setup import set_up
from casino_ref.game.dealer import Dealer, setup_tags
from casino_ref.game.stock import Stock
from casino_ref.notation.header import seat_players, seat_teams
from casino_ref.notation.record import Record
from casino_ref.rulebook import Choice
from casino_ref.vocabulary.move import ACTIONS, Move
from casino_ref.vocabulary.statements import Result

_SEATS = {
    2: ("North", "South"),
    3: ("North", "East", "West"),
    4: ("North", "East", "South", "West"),
}
# Rules that score nothing never reach their target, and a record must stay within its limits.
_MOST_ROUNDS = 1000
_MOST_CONSIDERED = 12  # moves of one kind with one card


def generate(seed: int, number: int, players: int, teams: bool, rules: Choice) -> Record:
    """Game `number` of a seed. It does not depend on the games before it."""
    names = _SEATS[players]
    seating = seat_players(names)
    if teams:
        seating = seat_teams(seating, [names[::2], names[1::2]])
    random = Random(f"{seed}/{number}")
    stock = Stock(set_up(rules.rules(), seating.side_of).pack, random)
    dealer = Dealer(seating, rules.rules(), stock)
    dealer.carry_on()
    while position := dealer.position:
        scorecard = dealer.referee.state.scorecard
        if scorecard.rounds < _MOST_ROUNDS:
            dealer.play(_pick(position, random))
        else:
            dealer.feed([Result(scorecard.totals, time=True)])
    tags = {"Event": f"Generated, seed {seed}", "Id": f"{seed}-{number}"}
    return dealer.record(tags | setup_tags(seating, str(rules)))


def _pick(position: Position, random: Random) -> Move:
    moves = [
        move
        for card in position.hand(position.turn)
        for action in ACTIONS
        for move in islice(moves_with(position, card, action), _MOST_CONSIDERED)
    ]
    weights = [_weight(position, move) for move in moves]
    point = random.random() * sum(weights)
    for move, weight in zip(moves, weights, strict=True):
        point -= weight
        if point < 0:
            return move
    return moves[-1]


def _weight(position: Position, move: Move) -> int:
    """Favour what uniform play seldom does: sweeps, big captures, builds and raises."""
    if move.action == "trail":
        return 1
    if move.action == "take":
        return 60 if move.sweep else 2 * len(move.cards)
    return 20 if any(card not in position.loose for card in move.cards) else 4
