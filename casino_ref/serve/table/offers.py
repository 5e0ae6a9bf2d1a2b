"""The moves that are offered for a played card, the likeliest first. See `chooser.js`.

The engine lists them, and the referee still judges the one that is tapped.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import msgspec

from casino_ref.analysis.worth import worth_under
from casino_ref.engine.as_written import check_possible, step_as_written, steps_in
from casino_ref.engine.grouping import regrouped
from casino_ref.engine.legal_moves import moves_with
from casino_ref.engine.legal_turns import TurnListing
from casino_ref.engine.position import Position
from casino_ref.faults.fault import FaultError
from casino_ref.live.lines import read_statement
from casino_ref.live.next_turn import Prospect
from casino_ref.notation.text.writer import write_statement
from casino_ref.referee.turns import with_names
from casino_ref.serve.table.board import Json, board_of
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Card, bits_of, cards_in, could_be, is_unknown, rank
from casino_ref.vocabulary.move import ACTIONS, PARTNER, Move, cards_of, of_steps

MOST_OFFERS = 30
_OF_AN_ACTION = 60  # moves that are looked at; a crowded table allows millions
_WITH_STEPS = 12  # turns of several steps that are looked at
_EFFORT = 100  # as for `TurnListing`. Every table waits while one is being listed
_FIRST_CAPTURES = 2  # that come before the trail


class Choosing(msgspec.Struct, kw_only=True):
    """How far the scorer has got with a move."""

    card: str
    picked: list[str] = []  # cards that have been tapped on the table
    steps: list[str] = []  # of the turn so far, in notation


def offers_for(prospect: Prospect, choosing: Choosing) -> Json:
    """`offers`, whether there may be `more`, and the `board` after any steps."""
    card = _stand_in(prospect, choosing.card)
    position, unwritten = prospect.unwritten.revealing(prospect.position, Move(card, "trail"))
    if choosing.steps:
        return {"offers": [], "more": False, "board": _after(prospect, position, choosing.steps)}
    moves: list[Move] = []
    more = False
    if BIT.get(card, 0) & position.hands[position.turn]:
        held = prospect._replace(position=position, unwritten=unwritten)
        moves, more = _listed(held, card, _as_read(prospect, choosing.picked))
    spelling = prospect.guessed | {card: choosing.card}
    offers = [_offer(prospect, position, move, spelling) for move in moves[:MOST_OFFERS]]
    # The engine cannot list what an unknown card may do, nor one that this reading has elsewhere.
    if not offers and not choosing.picked and (is_unknown(card) or card in prospect.guessed):
        trail = {"card": choosing.card, "action": "trail", "sets": []}
        offers = [{"line": f"{choosing.card} trails", "steps": [trail]}]
    offers = list({offer["line"]: offer for offer in offers}.values())
    more = more or len(moves) > MOST_OFFERS
    return {"offers": offers, "more": more, "board": board_of(prospect)}


def _stand_in(prospect: Prospect, card: Card) -> Card:
    """A card of which only the rank was seen makes the moves of any that it may be."""
    if is_unknown(card) and rank(card) != "?":
        return next((it for it in reversed(prospect.playable()) if could_be(card, it)), card)
    return card


def _as_read(prospect: Prospect, picked: Sequence[Card]) -> tuple[Card, ...]:
    """With the cards of the reading in place of their unknowns."""
    wanted, cards = Counter(picked), [card for card in picked if card in BIT]
    for card, spelling in prospect.guessed.items():
        if wanted[spelling] > 0:
            wanted[spelling] -= 1
            cards.append(card)
    return tuple(dict.fromkeys(cards))


def _listed(prospect: Prospect, card: Card, picked: tuple[Card, ...]) -> tuple[list[Move], bool]:
    """The legal turns that use all the picked cards, and whether there may be others."""
    position, unwritten = prospect.position, prospect.unwritten
    allows, any_value = unwritten.allowing(position), unwritten.has_unknown(position.turn)
    moves: list[Move] = []
    more = False
    for action in ACTIONS:
        found = list(islice(moves_with(position, card, action, allows, any_value), _OF_AN_ACTION))
        moves += found
        more |= len(found) == _OF_AN_ACTION
    if position.setup.rules.free_builds != "off" and not more:
        listing = TurnListing(position, allows, card, any_value, _EFFORT)
        found = list(islice((it for it in listing if not it.is_one_step), _WITH_STEPS))
        moves += found
        more = listing.gave_up or len(found) == _WITH_STEPS
    moves = _likeliest_first(position, moves)
    if not picked:
        return moves, more
    exact = [it for it in _with_just(position, card, picked) if allows(position, it)]
    bits = bits_of(picked)
    wider = [it for it in moves if not bits & ~_named(it)]
    return list(dict.fromkeys([*exact, *wider])), more


def _with_just(position: Position, card: Card, cards: tuple[Card, ...]) -> Iterator[Move]:
    """Whatever a card might do with just these, which a cut list may lack."""
    yield Move(card, "take", cards, sweep=position.is_swept_by(bits_of(cards)))
    for value in sorted(position.setup.values.takers):
        yield Move(card, "build", cards, value)
        if position.setup.rules.for_partner:
            yield Move(card, "build", cards, value, for_player=PARTNER)


def _named(move: Move) -> int:
    return bits_of(card for step in move.steps for card in step.cards)


def _likeliest_first(position: Position, moves: Sequence[Move]) -> list[Move]:
    """A player takes the most that the card can, or else trails it or builds with it."""
    worth = worth_under(position.setup.rules).of_card
    built = position.table_bits & ~position.loose_bits

    def gain(move: Move) -> tuple[bool, float, int]:
        taken = next(step for step in move.steps if step.action == "take")
        return taken.sweep, sum(worth[card] for card in taken.cards), -len(move.steps)

    def size(move: Move) -> tuple[bool, bool, int, int]:
        return move.is_one_step, bool(move.picked & built), len(move.cards), move.value or 0

    takes = [it for it in moves if any(step.action == "take" for step in it.steps)]
    trails = [it for it in moves if it.action == "trail" and it.is_one_step]
    others = [it for it in moves if it.action != "take" and it not in trails]
    takes.sort(key=gain, reverse=True)
    others.sort(key=size, reverse=True)
    return [*takes[:_FIRST_CAPTURES], *trails, *others[:1], *takes[_FIRST_CAPTURES:], *others[1:]]


def _offer(prospect: Prospect, position: Position, move: Move, spelling: dict[Card, Card]) -> Json:
    def written(cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(spelling.get(card, card) for card in cards)

    if move.is_one_step:  # its cards are looked for as they lie: the loose ones, then the rest
        move = replace(
            move, cards=tuple(cards_in(move.picked, dict.fromkeys([*position.loose, *move.cards])))
        )
    move, sets = regrouped(position, with_names(prospect.seating, position, move))
    steps = [
        replace(step, card=spelling.get(step.card, step.card), cards=written(step.cards))
        for step in move.steps
    ]
    if prospect.is_one_reading:  # in another, the table may not be empty
        steps = [replace(step, sweep=False) for step in steps]
    shown = [
        {
            **{"card": step.card, "action": step.action, "value": step.value},
            **{"sweep": step.sweep, "owner": step.for_player, "shiya": step.shiya},
            "sets": [written(cards_of((each,))) for each in own],
        }
        for step, own in zip(steps, sets, strict=True)
    ]
    return {"line": write_statement(st.Turn(None, None, of_steps(steps))), "steps": shown}


def _after(prospect: Prospect, position: Position, steps: Sequence[str]) -> Json:
    """Steps that cannot be carried out leave the table as it is, for the referee to explain."""
    try:
        turn = read_statement("; ".join(steps)).statement
    except FaultError:
        return board_of(prospect)
    if not isinstance(turn, st.Turn) or st.unknowns_in(turn):
        return board_of(prospect)
    whole, hand = turn.move, position.hand(position.turn)
    if not whole.cards_played and hand:
        whole = of_steps([*whole.steps, Move(hand[0], "trail")])
    if check_possible(position, whole):
        return board_of(prospect)
    *_, (now, last) = steps_in(position, turn.move)
    return board_of(prospect, now.after_step(step_as_written(now, last)))
