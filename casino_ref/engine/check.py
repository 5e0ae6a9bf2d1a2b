"""The one check of a move. Rules are tried in the order of their codes."""

from collections.abc import Sequence

from casino_ref.engine.building import check_build
from casino_ref.engine.capturing import check_capture, could_capture
from casino_ref.engine.effects import Built, Captured, Effect, Foul, Trailed
from casino_ref.engine.owning import Debt, check_standing
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import pick
from casino_ref.vocabulary.cards import cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move


def check(position: Position, move: Move, credit: Sequence[Debt] = ()) -> Effect | Foul:
    """What the move would do for the player on turn. It changes nothing.

    A build needs no card to back it if the caller gives `credit` for it.
    """
    if not move.played & position.hands[position.turn]:
        return Foul(Code.NOT_IN_HAND, [move.card])
    if move.action == "trail":
        return (
            _check_trail(position, move)
            or check_standing(position, move.played, None, credit)
            or Trailed(move.card)
        )
    picked = pick(position, move)
    if isinstance(picked, Foul):
        return picked
    bits = move.played | picked.bits
    if move.action == "build":
        build = check_build(position, move, picked)
        if isinstance(build, Foul):
            return build
        return check_standing(position, bits, build, credit) or Built(move.card, build)
    foul = check_capture(position, move.card, picked) or check_standing(
        position, bits, None, credit
    )
    if foul:
        return foul
    sweep = not position.loose_bits & ~bits and len(picked.builds) == len(position.builds)
    if move.sweep and not sweep:
        left = [build for build in position.builds if build not in picked.builds]
        return Foul(Code.FALSE_SWEEP, cards_in(~bits, position.loose), left)
    return Captured(move.card, picked.cards, bits, sweep, position.turn, position.moves + 1)


def is_legal(position: Position, move: Move) -> bool:
    return not isinstance(check(position, move), Foul)


def _check_trail(position: Position, move: Move) -> Foul | None:
    rules = position.setup.rules
    for build in position.builds:
        if build.owner == position.turn and not rules.trail_with_build:
            return Foul(Code.TRAIL_WITH_BUILD, builds=[build])
    if rules.must_capture and could_capture(position, move.card):
        return Foul(Code.MUST_CAPTURE)
    return None
