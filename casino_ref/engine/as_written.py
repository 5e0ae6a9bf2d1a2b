"""Carrying out an illegal move that the table let stand."""

from collections.abc import Sequence
from dataclasses import replace

from casino_ref.engine.building import owner_of
from casino_ref.engine.effects import Built, Captured, Effect, Foul, Stepped, Trailed
from casino_ref.engine.owning import Debt, unbacked_builds
from casino_ref.engine.position import Position
from casino_ref.engine.steps import check_free_step, check_shape, piles_robbed
from casino_ref.engine.table_cards import pick, spell_out
from casino_ref.vocabulary.cards import bits_of
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build, Move


def check_possible(position: Position, move: Move) -> Foul | None:
    """What keeps a move from being carried out at all, in any of its steps."""
    if foul := check_shape(position, move):
        return foul
    now = position
    done: list[Effect] = []
    for step in move.steps:
        found = None if step.card else check_free_step(now, step, done)
        if step.card and not step.played & now.hands[now.turn]:
            found = Foul(Code.NOT_IN_HAND, [step.card])
        picked = found or pick(now, step, piles_robbed(position, now))
        if isinstance(picked, Foul) and not picked.can_stand:
            return replace(picked, done=tuple(done))
        done.append(step_as_written(now, step))
        now = now.after_step(done[-1])
    return None


def as_written(position: Position, move: Move) -> Position:
    """The position after a move whose cards are where it says, whatever rule it breaks."""
    now, done = position, []
    for step in move.steps:
        done.append(step_as_written(now, step))
        now = now.after_step(done[-1])
    return position.after(Stepped(move.card, tuple(done)))


def orphans(before: Position, move: Move, after: Position, credit: Sequence[Debt]) -> list[Build]:
    """The builds that such a move leaves its player unable to back, even on `credit`.

    If it hands one to the partner, theirs count too.
    """
    found = unbacked_builds(after, before.turn, credit)
    if before.partner is not None and any(step.is_handed_over for step in move.steps):
        found += unbacked_builds(after, before.partner, credit)
    return found


def step_as_written(position: Position, step: Move) -> Effect:
    if step.action == "trail":
        return Trailed(step.card)
    cards = spell_out(position, step.cards)
    bits = step.played | bits_of(cards)
    if step.action == "take":
        sweep = position.is_swept_by(bits)
        return Captured(step.card, cards, bits, sweep, position.turn, position.moves + 1)
    value, cards = step.value or 0, (*cards, step.card) if step.card else cards
    multiple = sum(position.setup.values.on_table[card] for card in cards) > value
    owner = owner_of(position, step, [it for it in position.builds if it.bits & bits == it.bits])
    return Built(step.card, Build(value, owner, cards, multiple, bits, stood=True))
