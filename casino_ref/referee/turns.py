"""Judging a move: whose turn it is, then the engine's check, then carrying it out."""

from collections.abc import Sequence

from casino_ref.engine.as_written import as_written
from casino_ref.engine.check import check
from casino_ref.engine.effects import Foul
from casino_ref.engine.grouping import regrouped, spelled
from casino_ref.engine.owning import Debt
from casino_ref.engine.position import Position
from casino_ref.faults import warnings
from casino_ref.faults.fault import FaultError
from casino_ref.referee import deals, rounds
from casino_ref.referee.proceedings import OpenDebt, Proceedings
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import CAN_STAND, Code
from casino_ref.vocabulary.move import Move


def play(game: Proceedings, position: Position, turn: st.Turn) -> None:
    progress, move = game.progress, turn.move
    if deals.deal_is_due(game, position):
        position = deals.begin_deal(game, position, game.index, turn.player)
    seat, number = position.turn, position.moves + 1
    if turn.number is not None and turn.number != number:
        game.check_number("move", turn.number, number)
    if turn.player is not None and (named := game.seat_of(turn.player)) != seat:
        raise _refusal(game, position, named, move, Foul(Code.OUT_OF_TURN))

    revealed, unwritten = progress.unwritten.revealing(position, move)
    effect, credit = unwritten.check(revealed, move)
    stands = turn.stands or (isinstance(effect, Foul) and effect.code in game.allowed)
    if stands:
        # Nothing is taken on trust from a player who is known to have erred.
        credit = unwritten.free_credit(revealed)
        effect = check(revealed, move, credit)
    if isinstance(effect, Foul):
        refusal = _refusal(game, position, seat, move, effect)
        if not stands or effect.code not in CAN_STAND:
            raise refusal
        game.let_stand(refusal.fault)
    elif stands:
        game.warn(warnings.stands_needless(is_move=True))
    elif credit and not progress.is_position:
        _note_debts(game, credit)
    if revealed is not position:
        game.state.set(revealed)
        progress.unwritten = unwritten
    if isinstance(effect, Foul):
        after = game.state.set(as_written(revealed, move, credit))
    else:
        after = game.state.apply(effect)

    if game.moments is not None:
        in_full = st.Turn(number, game.players[seat], spelled(revealed, move), None, turn.stands)
        if not isinstance(effect, Foul):
            in_full.move, in_full.sets = regrouped(revealed, move)
        game.keep_moment("move", game.index, in_full)
    if number == progress.deal_ends:
        _end_deal(game, after)


def _end_deal(game: Proceedings, position: Position) -> None:
    if any(position.hands):  # a misdeal gave someone too many
        position = game.state.set(position.with_hands_set_aside())
    if position.moves == position.setup.round_moves:
        rounds.score_played(game, position)


def _note_debts(game: Proceedings, credit: Sequence[Debt]) -> None:
    for debt in credit:
        if all(each.debt != debt for each in game.progress.debts):
            warning = game.placed(warnings.unseen_backing(game.players[debt.seat], debt.value))
            game.progress.debts += (OpenDebt(debt, warning),)


def _refusal(
    game: Proceedings, position: Position, seat: int, move: Move, foul: Foul
) -> FaultError:
    # Most runs meet no foul, and start faster without these.
    from casino_ref.faults.fouls import FoulWords
    from casino_ref.referee.other_rules import allowing_move

    unwritten = game.progress.unwritten
    words = FoulWords(position, game.players, seat, unwritten.hand(position, seat), move, foul)
    if not game.explains:
        return FaultError(words.brief())
    allows = unwritten.allowing(position.turn)
    other_rules = allowing_move(position, move, allows)
    return FaultError(words.in_full(game.evidence(position), allows, other_rules))
