"""Judging moves: whose turn it is, then the engine's check, then carrying each out."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from casino_ref.engine.as_written import as_written, check_possible, orphans
from casino_ref.engine.check import check, check_step
from casino_ref.engine.effects import Effect, Foul
from casino_ref.engine.grouping import regrouped, spelled
from casino_ref.engine.owning import Debt
from casino_ref.engine.position import Position
from casino_ref.faults import deals as deal_faults
from casino_ref.faults import scores, warnings
from casino_ref.faults.fault import FaultError
from casino_ref.faults.fouls import FoulWords
from casino_ref.faults.hints import explained
from casino_ref.notation.header import Seating
from casino_ref.referee import deals, rounds
from casino_ref.referee.game_so_far import GameSoFar, OpenDebt
from casino_ref.referee.other_rules import allowing_move
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Card
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import PARTNER, Move, with_owners
from casino_ref.vocabulary.statements import Deal, Turn

_LONGEST_RUN: Final = 80  # statements; enough for the usual round


def feed_run(game: GameSoFar, statements: list[st.Statement], first: int) -> None:
    """Judge the move or hand at `first`, which was fed last, and feed on while the *run* lasts.

    A run changes one copy of the position, and is undone by feeding a part of it again. So it
    ends at any statement that has a finding, that hands the position on, or whose outcome may
    depend on what is foreseen. Raises FaultError.
    """
    players, fed, keeps_positions = game.players, game.statements, game.keeps_positions
    rounds.round_for(game, fed[-1])
    position = game.state.begin_change()
    does_more = position.setup.draws > 0 or game.moments is not None
    is_last = does_more or game.is_position or len(game.debts) > 0
    fed.pop()
    for turn in statements[first : first + _LONGEST_RUN]:
        if type(turn) is not Turn:
            if type(turn) is not Deal:
                break
            fed.append(turn)
            deals.deal_hand(game, position, turn)
            if is_last or len(turn.cards) != position.setup.hand_size:
                break
            continue
        fed.append(turn)
        if position.moves == game.deal_ends:
            is_last = is_last or 0 in position.hands
            position = _begin_deal(game, position, turn)
            if keeps_positions:  # only now is it known who leads
                position = game.state.begin_change()
        move, number = turn.move, position.moves + 1
        if turn.number is not None and turn.number != number:
            _note_number(game, turn.number, number)
            is_last = True
        if turn.player != players[position.turn] or turn.draws is not None:
            _check_player_and_pack(game, position, turn)
        if move.is_one_step and move.for_player is None:
            effect = check_step(position, move, (), move)
        else:
            move = for_engine(game.seating, position, move)
            effect = check(position, move)
        if does_more or turn.stands or type(effect) is Foul:
            _carry_out(game, position, turn, move, effect)
            is_last = True
        else:
            position.carry_out(effect)
        if (number == game.deal_ends and _end_deal(game)) or is_last:
            break
        if keeps_positions:
            position = game.state.begin_change()


def _begin_deal(game: GameSoFar, position: Position, turn: Turn) -> Position:
    first = turn.player or deals.holder(game, position, turn)
    if first is None and game.lead_is_lost:
        raise FaultError(deal_faults.leader_unknown(game.state.scorecard.rounds))
    return deals.begin_deal(game, position, game.index, first)


def _note_number(game: GameSoFar, written: int, true: int) -> None:
    game.check_number("move", written, true)
    if written > true and not game.odd_move:
        game.odd_move = game.placed(scores.move_in_doubt(written, true))


def _carry_out(
    game: GameSoFar, position: Position, turn: Turn, move: Move, effect: Effect | Foul
) -> None:
    """A move that has more to it than its effect. Raises FaultError."""
    legal = True
    if type(effect) is Foul or turn.stands:
        position, legal = _hear_again(game, position, turn, move)
    else:
        if turn.draws:
            deals.check_drawn(game, position, game.unwritten, turn.draws)
        game.state.apply(effect)
    if position.has_stock:
        _draw(game, position.turn, turn.draws)
    if game.moments is not None:
        _keep(game, position, turn, move, legal)


def _draw(game: GameSoFar, seat: int, card: Card | None) -> None:
    if card:
        game.state.begin_change().add_to_hand(seat, (card,), BIT[card])
    elif not game.is_position:
        game.unwritten = game.unwritten.with_unknown(seat, 1)


def _check_player_and_pack(game: GameSoFar, position: Position, turn: Turn) -> None:
    named = position.turn if turn.player is None else game.seat_of(turn.player)
    if turn.draws and not position.has_stock:
        raise FaultError(deal_faults.no_stock(position, game.players[named]))
    if position.setup.left_out:
        for card in st.cards_named(turn):
            if BIT.get(card, 0) & position.setup.left_out:
                raise _refusal(game, position, named, turn.move, Foul(Code.NOT_IN_PACK, [card]))
    if named != position.turn:
        raise _refusal(game, position, named, turn.move, Foul(Code.OUT_OF_TURN))


def _hear_again(
    game: GameSoFar, position: Position, turn: Turn, move: Move
) -> tuple[Position, bool]:
    """Carry out a move that the known cards do not allow, if unknown ones do or it stands.

    Returns the position that it was made in, and whether it was legal. Raises FaultError.
    """
    if position.setup.left_out:  # such a card is nowhere, so the known cards never allow it
        _check_player_and_pack(game, position, turn)
    revealed, unwritten = game.unwritten.revealing(position, move)
    effect, credit = unwritten.check(revealed, move)
    stands = turn.stands or (isinstance(effect, Foul) and effect.code in game.allowed)
    if stands:  # nothing is taken on trust from a player who is known to have erred
        effect, credit = unwritten.check(revealed, move, trusting=False)
    if isinstance(effect, Foul):
        blocking = check_possible(revealed, move) if stands and effect.can_stand else effect
        refusal = _refusal(game, position, position.turn, move, blocking or effect)
        if blocking:
            raise refusal
    if turn.draws:
        deals.check_drawn(game, revealed, unwritten.promising(revealed, credit), turn.draws)

    if isinstance(effect, Foul):
        game.let_stand(refusal.fault)
        after = as_written(revealed, move)
        credit = unwritten.sure_credit(after)
        game.state.set(after.with_orphans(orphans(revealed, move, after, credit)))
    else:
        if stands:
            game.warn(warnings.stands_needless(is_move=True))
        elif credit:
            _note_debts(game, unwritten.unproven(revealed, credit))
        if revealed is not position:
            game.state.set(revealed)
        game.state.apply(effect)
    assert game.state.position
    game.unwritten = unwritten.promising(game.state.position, credit)
    return revealed, not isinstance(effect, Foul)


def for_engine(seating: Seating, position: Position, move: Move) -> Move:
    """The engine is told only whether a name after `for` is the partner's. Raises FaultError."""
    if not move.names_owner:
        return move
    return with_owners(move, partial(_partner_or_not, seating, position))


def _partner_or_not(seating: Seating, position: Position, name: str) -> str:
    return PARTNER if seating.seat(name) == position.partner else name


def with_names(seating: Seating, position: Position, move: Move) -> Move:
    """A move of the engine's, as it is written."""
    if not move.names_owner:
        return move
    return with_owners(move, partial(_player_named, seating, position))


def _player_named(seating: Seating, position: Position, name: str) -> str:
    return seating.players[(position.partner or 0) if name == PARTNER else seating.seat(name)]


def _keep(game: GameSoFar, before: Position, turn: Turn, move: Move, legal: bool) -> None:
    move, sets = regrouped(before, move) if legal else (spelled(before, move), None)
    player, move = game.players[before.turn], with_names(game.seating, before, move)
    in_full = Turn(before.moves + 1, player, move, sets, turn.stands, turn.draws)
    game.keep_moment("move", game.index, in_full)


def _end_deal(game: GameSoFar) -> bool:
    """Returns whether there was anything to do."""
    position = game.state.position
    assert position
    if too_many := position.holds_cards:  # after a misdeal
        position = game.state.set(position.with_hands_set_aside())
    if ends_round := position.moves == position.setup.round_moves:
        rounds.score_played(game, position)
    return too_many or ends_round


def _note_debts(game: GameSoFar, credit: Sequence[Debt]) -> None:
    for debt in credit:
        if all(each.debt != debt for each in game.debts):
            warning = game.placed(warnings.unseen_backing(game.players[debt.seat], debt.value))
            game.debts += (OpenDebt(debt, warning),)


def _refusal(game: GameSoFar, position: Position, seat: int, move: Move, foul: Foul) -> FaultError:
    unwritten = game.unwritten
    words = FoulWords(position, game.players, seat, unwritten.hand(position, seat), move, foul)
    if not game.explains:
        return FaultError(words.fault())
    allows = unwritten.allowing(position)
    other_rules = allowing_move(position, move, allows)
    return FaultError(explained(words, game.evidence(position), allows, other_rules))
