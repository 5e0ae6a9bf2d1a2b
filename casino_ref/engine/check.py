"""The one check of a move. Rules are tried in the order of their codes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from casino_ref.engine.building import check_build
from casino_ref.engine.capturing import check_capture, must_capture
from casino_ref.engine.effects import TRAILED, Built, Captured, Effect, Foul, Stepped
from casino_ref.engine.owning import Debt, check_holders, check_standing
from casino_ref.engine.position import Position
from casino_ref.engine.steps import check_free_step, check_shape, piles_robbed
from casino_ref.engine.table_cards import pick
from casino_ref.vocabulary.cards import Bits, Card, cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move


class Within(NamedTuple):
    """Where a step stands in its turn."""

    ends: Move | None = None  # the turn, if the step is its last
    spent: Bits = 0  # as for `take_off`


def check(
    position: Position, move: Move, credit: Sequence[Debt] = (), within: Within | None = None
) -> Effect | Foul:
    """What the move would do for the player on turn. It changes nothing.

    A build needs no card to back it if the caller gives `credit` for it. With `within`, the move
    is just one step of a turn.
    """
    if not move.is_one_step and within is None:
        return _check_steps(position, move, credit)
    ends = move if within is None else within.ends
    if not move.played & position.hands[position.turn] and move.played:
        return Foul(Code.NOT_IN_HAND, [move.card])
    if move.action == "trail":
        if position.builds or position.setup.must_capture:
            foul = _check_trail(position, move.card) or check_standing(
                position, move.played, None, credit, ends
            )
            if foul is not None:
                return foul
        return TRAILED[move.card]
    picked = pick(position, move, 0 if within is None else within.spent)
    if isinstance(picked, Foul):
        return picked
    bits = move.played | picked.bits
    if move.action == "build":
        build = check_build(position, move, picked)
        if isinstance(build, Foul):
            return build
        if build.owner != position.turn and (
            foul := check_holders(position, move, picked, build, credit)
        ):
            return foul
        return check_standing(position, bits, build, credit, ends) or Built(move.card, build)
    foul = check_capture(position, move.card, picked)
    if foul is None and len(picked.builds) < len(position.builds):
        foul = check_standing(position, bits, None, credit, ends)
    if foul is not None:
        return foul
    sweep = position.is_swept_by(bits)
    if move.sweep and not sweep:
        left = [build for build in position.builds if build not in picked.builds]
        return Foul(Code.FALSE_SWEEP, cards_in(~bits, position.loose), left)
    return Captured(move.card, picked.cards, bits, sweep, position.turn, position.moves + 1)


def is_legal(position: Position, move: Move) -> bool:
    return not isinstance(check(position, move), Foul)


def _check_steps(position: Position, move: Move, credit: Sequence[Debt]) -> Effect | Foul:
    if foul := check_shape(position, move):
        return foul
    now, steps = position, move.steps
    done: list[Effect] = []
    false_sweep = None
    for step in steps:
        within = Within(move if len(done) == len(steps) - 1 else None, piles_robbed(position, now))
        outcome = None if step.card else check_free_step(now, step, done)
        found = outcome or check(now, step, credit, within)
        if isinstance(found, Foul) and found.code is Code.FALSE_SWEEP:  # the last rule of all
            false_sweep = replace(found, done=tuple(done))
            found = check(now, replace(step, sweep=False), credit, within)
        if isinstance(found, Foul):
            return replace(found, done=tuple(done))
        done.append(found)
        now = now.after_step(found)
    return false_sweep or Stepped(move.card, tuple(done))


def _check_trail(position: Position, card: Card) -> Foul | None:
    for build in position.builds:
        if build.owner == position.turn and not _owner_may_trail(position):
            return Foul(Code.TRAIL_WITH_BUILD, builds=[build])
    if position.setup.must_capture and must_capture(position, card):
        return Foul(Code.MUST_CAPTURE)
    return None


def _owner_may_trail(position: Position) -> bool:
    setting = position.setup.rules.trail_with_build
    if setting == "last-deal":
        return position.deal == position.setup.deals
    return position.deal > 1 if setting == "later-deals" else setting == "on"
