"""The one check of a move. Rules are tried in the order of their codes."""

from collections.abc import Sequence
from dataclasses import replace

from casino_ref.engine.building import check_build
from casino_ref.engine.capturing import check_capture, must_capture
from casino_ref.engine.effects import TRAILED, Built, Captured, Effect, Foul, Stepped, Trailed
from casino_ref.engine.owning import Debt, check_holders, check_standing
from casino_ref.engine.piles import piles_robbed
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import pick, spell_out
from casino_ref.vocabulary.cards import BIT, Bits, Card, bits_of, cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move, is_shorthand


def check(position: Position, move: Move, credit: Sequence[Debt] = ()) -> Effect | Foul:
    """What the move would do for the player on turn. It changes nothing.

    A build needs no card to back it if the caller gives `credit` for it.
    """
    if move.is_one_step:
        return check_step(position, move, credit, move)
    return check_shape(position, move) or _check_steps(position, move, credit)


def is_legal(position: Position, move: Move) -> bool:
    found = check_step(position, move, (), move) if move.is_one_step else check(position, move)
    return type(found) is not Foul


def check_step(
    position: Position,
    move: Move,
    credit: Sequence[Debt],
    ends: Move | None,
    done: Sequence[Effect] = (),
    robbed: Bits = 0,
    later: Sequence[Move] = (),
) -> Effect | Foul:
    """One step of a turn. `ends` is the whole turn, if this step is its last.

    `done` has the turn's earlier steps, and `robbed` the cards of the piles that those robbed.
    `later` has the steps still to come.
    """
    if not move.played & position.hands[position.turn] and (
        foul := check_card(position, move, done)
    ):
        return foul
    if move.action == "trail":
        if position.builds or position.setup.must_capture:
            foul = _check_trail(position, move.card)
            if foul := foul or check_standing(position, move.played, None, credit, ends):
                return foul
        return TRAILED[move.card]
    picked = pick(position, move, robbed)
    if type(picked) is Foul:
        return picked
    bits = move.played | picked.bits
    if move.action == "build":
        build = check_build(position, move, picked, later)
        if type(build) is Foul:
            return build
        if build.owner != position.turn and (
            foul := check_holders(position, move, picked, build, credit)
        ):
            return foul
        joins = len(later) > 0 and not later[0].card and later[0].value == build.value
        foul = check_standing(position, bits, build, credit, ends, joins)
        return foul or Built(move.card, build)
    foul = check_capture(position, move.card, picked)
    if foul is None and position.builds and len(picked.builds) < len(position.builds):
        foul = check_standing(position, bits, None, credit, ends)
    if foul is not None:
        return foul
    sweep = len(picked.loose) == len(position.loose) and position.is_swept_by(bits)
    if move.sweep and not sweep:
        return _false_sweep(position, bits)
    return Captured(move.card, picked.cards, bits, sweep, position.turn, position.moves + 1)


def _false_sweep(position: Position, used: Bits) -> Foul:
    left = [build for build in position.builds if not build.bits & used]
    return Foul(Code.FALSE_SWEEP, cards_in(~used, position.loose), left)


def _check_steps(position: Position, move: Move, credit: Sequence[Debt]) -> Effect | Foul:
    now, steps = position, move.steps
    done: list[Effect] = []
    false_sweep = None
    for step in steps:
        if done:
            now = now.after_step(done[-1])
        later, robbed = steps[len(done) + 1 :], piles_robbed(position, now)
        ends = None if later else move
        found = check_step(now, step, credit, ends, done, robbed, later)
        if isinstance(found, Foul) and found.code is Code.FALSE_SWEEP:  # the last rule of all
            false_sweep = replace(found, done=tuple(done))
            found = check_step(now, replace(step, sweep=False), credit, ends, done, robbed)
        if isinstance(found, Foul):
            return replace(found, done=tuple(done))
        done.append(found)
    return false_sweep or Stepped(tuple(done))


def check_shape(position: Position, move: Move) -> Foul | None:
    played = move.cards_played
    if len(played) != 1:
        return Foul(Code.BAD_TURN, played, why="cards")
    if (move.before or move.after) and position.setup.rules.free_builds == "off":
        return Foul(Code.BAD_TURN, why="no free steps")
    return None


def check_card(position: Position, step: Move, done: Sequence[Effect]) -> Foul | None:
    """A step plays a card from the hand, or else must be one that may be made without a card."""
    if step.card:
        held = step.played & position.hands[position.turn]
        return None if held else Foul(Code.NOT_IN_HAND, [step.card])
    cards = spell_out(position, step.cards)
    bits = bits_of([card for card in cards if card in BIT])
    trailed = [it.card for it in done if isinstance(it, Trailed) and it.card in cards]
    if trailed:
        return Foul(Code.BAD_TURN, trailed, why="trailed")
    touched = [build for build in position.builds if build.bits & bits]
    whole = [build for build in touched if build.bits & bits == build.bits]
    if raised := [build for build in whole if build.value != step.value]:
        return Foul(Code.BAD_TURN, builds=raised, why="raise")
    if any(map(is_shorthand, cards)) or whole != touched:
        return None  # a later rule says what is wrong
    if not whole and position.setup.rules.free_builds == "add":
        return Foul(Code.BAD_TURN, why="new build")
    last = done[-1] if done else None
    if len(whole) > 1 and isinstance(last, Built) and last.build in whole:
        return None  # it joins what the last step built to another build
    added = len(cards) - sum(len(build.cards) for build in whole)
    return Foul(Code.BAD_TURN, why="too little") if added < (1 if whole else 2) else None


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
