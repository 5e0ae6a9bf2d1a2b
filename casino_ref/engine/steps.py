"""The rules on the shape of a turn, and on what a free step may be."""

from casino_ref.engine.effects import Effect, Foul, Trailed
from casino_ref.engine.piles import pile_bits, piles_of
from casino_ref.engine.position import Position
from casino_ref.engine.table_cards import spell_out
from casino_ref.vocabulary.cards import BIT, Bits, bits_of
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move, is_shorthand


def check_shape(position: Position, move: Move) -> Foul | None:
    played = move.cards_played
    if len(played) != 1:
        return Foul(Code.BAD_TURN, played, why="cards")
    if len(move.steps) > 1 and position.setup.rules.free_builds == "off":
        return Foul(Code.BAD_TURN, why="no free steps")
    return None


def check_free_step(position: Position, step: Move, done: list[Effect]) -> Foul | None:
    """`done` has the turn's earlier steps. Whatever else is wrong is left to the later rules."""
    cards = spell_out(position, step.cards)
    bits = bits_of(card for card in cards if card in BIT)
    trailed = [it.card for it in done if isinstance(it, Trailed) and it.card in cards]
    if trailed:
        return Foul(Code.BAD_TURN, trailed, why="trailed")
    touched = [build for build in position.builds if build.bits & bits]
    whole = [build for build in touched if build.bits & bits == build.bits]
    if raised := [build for build in whole if build.value != step.value]:
        return Foul(Code.BAD_TURN, builds=raised, why="raise")
    if any(map(is_shorthand, cards)) or whole != touched:
        return None
    if not whole and position.setup.rules.free_builds == "add":
        return Foul(Code.BAD_TURN, why="new build")
    added = len(cards) - sum(len(build.cards) for build in whole)
    return Foul(Code.BAD_TURN, why="too little") if added < (1 if whole else 2) else None


def piles_robbed(start: Position, now: Position) -> Bits:
    """All the cards of the piles that have lost one since the turn began."""
    if start.setup.rules.steal != "free":
        return 0
    left = piles_of(now)
    piles = [
        (pile_bits(pile), pile_bits(left.get(seat, ()))) for seat, pile in piles_of(start).items()
    ]
    return sum(before for before, after in piles if before & ~after)
