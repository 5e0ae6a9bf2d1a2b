"""The help lines of a fault: what would have been legal, and under which rules this was."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from casino_ref.engine.grouping import sets_of
from casino_ref.engine.legal_moves import Allows, legal_moves, moves_with
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import ACTIONS, Move, write_move, write_sets
from casino_ref.wording import one_of

_SHOWN = 2  # moves of each kind


class OtherRules(NamedTuple):
    """Rules under which there would be no fault."""

    switches: Sequence[str] = ()  # each alone is enough: "sweep=1"
    preset: str | None = None


def with_other_rules(what: str, rules: OtherRules) -> list[str]:
    found = [f"`{switch}`" for switch in rules.switches]
    found += [f"the preset `{rules.preset}`"] if rules.preset else []
    return [f"{what} with {one_of(found)}"] if found else []


def could_play(position: Position, player: str, card: Card, allows: Allows) -> list[str]:
    """What the player on turn could have done with this card or, failing that, with another."""
    ways = []
    more = False
    for action in ACTIONS:
        moves = list(islice(moves_with(position, card, action, allows), _SHOWN + 1))
        more = more or len(moves) > _SHOWN
        ways += [_in_words(position, each) for each in moves[:_SHOWN]]
    if ways:
        others = " (among others)" if more else ""
        return [f"with {card}, {player} could {', or '.join(ways)}{others}"]
    moves = list(islice(legal_moves(position, allows), _SHOWN))
    plays = one_of([f"`{write_move(each, sets_of(position, each))}`" for each in moves])
    return [f"{player} cannot play {card} here, but could play {plays}"] if moves else []


def _in_words(position: Position, move: Move) -> str:
    if move.action == "trail":
        return "trail"
    verb = "take" if move.action == "take" else f"build {move.value} with"
    return f"{verb} {write_sets(sets_of(position, move))}"
