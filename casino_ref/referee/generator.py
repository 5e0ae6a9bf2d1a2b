"""Seeded random legal games, as test data for other programs."""

from itertools import islice
from random import Random

from casino_ref.engine.listing import moves_with
from casino_ref.engine.move import ACTIONS, Move
from casino_ref.engine.table import Table
from casino_ref.notation.header import seat_players, seat_teams
from casino_ref.notation.record import Record
from casino_ref.referee.dealer import Dealer, shuffled_packs
from casino_ref.rulebook import Choice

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
    dealer = Dealer(seating, rules, shuffled_packs(random))
    while not dealer.card.over:
        dealer.play(_pick(dealer.table, random))
        if len(dealer.card.rounds) == _MOST_ROUNDS and not dealer.card.over:
            dealer.call_time()
    record = dealer.record
    record.all_tags = {
        "Event": f"Generated, seed {seed}",
        "Id": f"{seed}-{number}",
    } | record.all_tags
    return record


def _pick(table: Table, random: Random) -> Move:
    moves = [
        move
        for card in table.hand(table.turn)
        for action in ACTIONS
        for move in islice(moves_with(table, card, action), _MOST_CONSIDERED)
    ]
    weights = [_weight(table, move) for move in moves]
    point = random.random() * sum(weights)
    for move, weight in zip(moves, weights, strict=True):
        point -= weight
        if point < 0:
            return move
    return moves[-1]


def _weight(table: Table, move: Move) -> int:
    """Favour what uniform play seldom does: sweeps, big captures, builds and raises."""
    if move.action == "trail":
        return 1
    if move.action == "take":
        return 60 if move.sweep else 2 * len(move.cards)
    return 20 if any(card not in table.loose for card in move.cards) else 4
