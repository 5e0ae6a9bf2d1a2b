"""Judging the order of rounds, their scores, what was ruled at the table, and how a game ends."""

from collections.abc import Sequence
from operator import lt

from casino_ref.engine import final_totals
from casino_ref.engine.position import Position
from casino_ref.engine.scorecard import PenaltyPoints, Scorecard, leaders, losing_seats
from casino_ref.engine.scoring import Points
from casino_ref.faults import deals as order_faults
from casino_ref.faults import scores as faults
from casino_ref.faults import warnings
from casino_ref.faults.fault import FaultError, OtherRules
from casino_ref.referee import deals
from casino_ref.referee.game_so_far import Ending, GameSoFar
from casino_ref.referee.other_rules import giving_score
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code

_ANY_NUMBER = 10**9
_MAY_FOLLOW_GAP = (st.Score, st.Penalty, st.Misdeal, st.Forfeit, st.Unreadable)


def round_for(game: GameSoFar, statement: st.Statement) -> Position:
    """The round under way, which a deal or a move needs."""
    position = game.state.position
    if position is not None and not game.state.scorecard.over:
        return position
    check_not_over(game)
    raise FaultError(order_faults.no_round(statement, game.unclaimed))


def is_open(game: GameSoFar) -> bool:
    """Whether there is a round for a misdeal or a penalty to belong to, even the game's last."""
    return bool(game.under_way) or game.awaits_score


def leave_gap(game: GameSoFar, statement: st.Gap) -> None:
    round_for(game, statement)
    show_last_deal(game, game.index)
    game.keep_moment("gap", game.index)
    _close_debts(game)
    game.gap = True


def check_after_gap(statement: st.Statement) -> None:
    called = isinstance(statement, st.GameResult) and statement.time
    if not called and not isinstance(statement, _MAY_FOLLOW_GAP):
        raise FaultError(order_faults.AFTER_GAP)


def void(game: GameSoFar, passes: bool) -> None:
    """Take the open round, if there is one, off the table and the scorecard."""
    position, scorecard = game.state.position, game.state.scorecard
    if game.awaits_score and (entry := scorecard.entry):
        position, scorecard = entry.score.position, entry.before
    leader = (position.leader if position else scorecard.leader) + passes
    game.state.clear(scorecard._replace(leader=leader % len(game.players)))
    _close_debts(game)
    game.unclaimed = game.gap = game.open_carry = False


def _close_debts(game: GameSoFar) -> None:
    """Warn of the open debts, since no play will come that could pay them."""
    game.found.extend([each.warning for each in game.debts])
    game.debts = ()


def next_round(game: GameSoFar, statement: st.Statement) -> int:
    """Begin a round with this statement, and return the round's number."""
    check_not_over(game)
    _check_none_under_way(game, statement)
    game.unclaimed = False
    game.round = game.state.scorecard.rounds + 1
    return game.round


def label_round(game: GameSoFar, label: st.RoundLabel) -> None:
    """Numbers may count from 0, count on from the rounds in a `start`, and count misdeals."""
    true = next_round(game, label)
    game.check_number("round", label.number, true)
    ahead, (least, most) = label.number - true, game.ahead_by
    if not least <= ahead <= most and label.number + true > 1 and not game.odd_round:
        game.odd_round = game.placed(faults.round_in_doubt(label.number, true))
    game.ahead_by = ahead, ahead


def check_not_over(game: GameSoFar) -> None:
    stop_if_won(game, game.index - 1)
    _go_on_if_open(game)
    scorecard = game.state.scorecard
    if scorecard.over:
        game.round = None
        sides = game.seating.side_names
        raise FaultError(order_faults.game_over(scorecard, sides, game.ended_at))


def _go_on_if_open(game: GameSoFar) -> None:
    """Where a score does not show whether the game ended, a record that goes on does."""
    ending = game.state.scorecard.open_ending
    if ending and ending.goes_on and not game.closed:
        game.state.score(game.state.scorecard.reopened())


def stop_if_won(game: GameSoFar, last_statement: int) -> None:
    """Under some rules a record may leave a round in the middle, once it is won."""
    position = None if game.is_position else game.under_way
    if position and (stopped := game.state.scorecard.with_stopped(position)):
        _enter(game, stopped, last_statement)


def score_played(game: GameSoFar, position: Position, shown: bool = True) -> None:
    """The round's last move has been made."""
    _enter(game, game.state.scorecard.with_played(position), game.index, shown)
    game.open_carry, game.order_forgotten = game.state.scorecard.last_is_in_doubt(), False


def settle_carry(game: GameSoFar, following: st.Statement) -> None:
    """Count the last round again, if its `score` or the `result` shows what was carried into it.

    Reported rounds can leave that open, and then the least possible carry was counted.
    """
    scorecard = game.state.scorecard
    if isinstance(following, st.RoundLabel | st.TableCards | st.Forfeit):
        raise FaultError(faults.unknown_carry(scorecard.rounds))
    if not isinstance(following, st.Score | st.GameResult):
        return
    game.open_carry = False
    entry = scorecard.entry
    assert entry
    assert entry.score.position
    claim = following.points if isinstance(following, st.Score) else entry.giving(following.totals)
    if settled := entry.before.with_claimed(entry.score.position, claim):
        _enter(game, settled, game.ended_at)
        if game.order_forgotten:
            forget_order(game)


def claim_score(game: GameSoFar, statement: st.Score) -> None:
    claim, sides = statement.points, game.seating.side_names
    if not game.gap:  # after one, the round may have been played out
        stop_if_won(game, game.index - 1)
    if not game.unclaimed and not (game.gap and game.under_way):
        next_round(game, statement)
    if len(claim) != len(sides):
        raise FaultError(faults.too_few_or_many(Code.WRONG_SCORE, claim, sides))
    is_reported = not game.unclaimed
    stands = not game.closed and (statement.stands or Code.WRONG_SCORE in game.allowed)
    try:
        if game.unclaimed:
            # A hint counts every round again, which is too much to do for each score that stands.
            _check_count(game, claim, hints=game.explains and not stands)
        else:
            _report(game, claim)
    except FaultError as error:
        if not stands:
            raise
        game.let_stand(error.fault)
        _miscount(game, claim)
    else:
        if statement.stands:
            game.warn(warnings.stands_needless(is_move=False))
    if is_reported:
        _forget_last_capture(game)
    game.unclaimed = game.gap = False


def forget_lead(game: GameSoFar) -> None:
    """Nobody knows how the round went. If that decides the lead, the next move's name does."""
    if game.state.setup.rules.next_lead in ("last-capture", "loser"):
        game.first_move_leads = True


def _forget_last_capture(game: GameSoFar) -> None:
    """Nobody knows who captured last. If that decides the lead, the next move's name does."""
    if game.state.setup.rules.next_lead == "last-capture":
        game.first_move_leads = True


def forget_order(game: GameSoFar) -> None:
    """Let only the last round's points decide, as if nothing else were known of it."""
    entry = game.state.scorecard.entry
    assert entry
    reported = entry.before.with_reported(entry.score.points, entry.score.position, is_sure=False)
    if reported:
        game.state.score(reported._replace(last=entry.score))
    game.order_forgotten = True
    _forget_last_capture(game)


def claim_result(game: GameSoFar, statement: st.GameResult) -> None:
    claim, sides = statement.totals, game.seating.side_names
    stop_if_won(game, game.index - 1)
    if game.closed or len(sides) == 1:
        check_not_over(game)
    if statement.time:
        _go_on_if_open(game)
    else:
        _check_none_under_way(game, statement)
    game.round = None
    if len(claim) != len(sides):
        raise FaultError(faults.too_few_or_many(Code.WRONG_RESULT, claim, sides))
    scorecard, rules = game.state.scorecard, game.state.setup.rules
    if not (scorecard.rounds or scorecard.over or game.under_way):
        _take_as_given(game, claim, statement.time)
    else:
        if statement.time:
            scorecard = scorecard._replace(totals=scorecard.totals_with())
        if claim != scorecard.totals or not (scorecard.over or statement.time):
            raise FaultError(faults.wrong_result(claim, scorecard, sides))
        if not scorecard.over:
            end(game, "time", leaders(rules, claim))
    game.closed = True


def _take_as_given(game: GameSoFar, claim: Points, on_time: bool) -> None:
    """A result with no round before it."""
    scorecard, rules = game.state.scorecard, game.state.setup.rules
    extra = sum(map(abs, scorecard.penalty_points)) + max(scorecard.totals) * bool(rules.rounds)
    if oddity := final_totals.oddity(rules, claim, on_time, extra=extra, played_on=True):
        raise FaultError(faults.odd_result(claim, rules, oddity))
    game.state.score(scorecard._replace(totals=claim, given=None))
    end(game, "result only", leaders(rules, claim))
    ending = None if on_time else final_totals.open_ending(rules, claim)
    if ending and not (ending.drawn and scorecard.named is None):
        game.state.score(game.state.scorecard.left_open(ending))


def end(game: GameSoFar, ending: Ending, winners: Sequence[int]) -> None:
    """End the game otherwise than by a round's score."""
    show_last_deal(game, game.index)
    scorecard = game.state.scorecard
    game.state.score(scorecard._replace(totals=scorecard.totals_with()).ended(*winners))
    game.cut_at_gap, game.gap = game.gap, False
    game.ending, game.ended_at = ending, game.index


def show_last_deal(game: GameSoFar, index: int) -> None:
    """Keep the moment of a deal that has had no move, since it is still a position to show."""
    position = game.under_way
    if position and deals.deal_is_due(game, position):
        undecided = game.first_move_leads
        deals.begin_deal(game, position, index, None)
        game.first_move_leads = undecided


def _check_none_under_way(game: GameSoFar, statement: st.Statement) -> None:
    if position := game.under_way:
        number = game.state.scorecard.rounds + 1
        raise FaultError(order_faults.round_incomplete(position, number, statement))


def _check_count(game: GameSoFar, claim: Points, hints: bool) -> None:
    scorecard, sides = game.state.scorecard, game.seating.side_names
    if scorecard.last and claim != scorecard.last.points:
        other_rules = giving_score(scorecard, claim) if hints else OtherRules()
        raise FaultError(faults.wrong_score(claim, scorecard, sides, other_rules))


def _report(game: GameSoFar, claim: Points) -> None:
    """A round of which only the score is known, or only that and the first moves."""
    before, written = game.state.scorecard, game.state.position
    scorecard = before.with_reported(claim, written)
    if not scorecard:
        raise FaultError(faults.impossible_score(claim, before, game.seating.side_names))
    if written and any(map(lt, claim, sure := before.sure_points(written, claim))):
        raise FaultError(faults.below_sure(claim, sure, game.seating.side_names))
    _enter(game, scorecard, game.index)


def _miscount(game: GameSoFar, claim: Points) -> None:
    before, written = game.state.scorecard, game.state.position
    if game.unclaimed and (entry := before.entry):
        before, written = entry.before, entry.score.position
    _enter(game, before.with_miscounted(claim, written), game.index)


def _enter(game: GameSoFar, scorecard: Scorecard, last_statement: int, shown: bool = True) -> None:
    """Take the scorecard on which a round has just been counted."""
    game.state.score(scorecard)
    game.unclaimed, game.ended_at = True, last_statement
    setup, last = scorecard.setup, scorecard.last
    if setup.rules.next_lead == "loser" and last and len(losing_seats(setup, last.points)) == 1:
        game.first_move_leads = False  # it does not matter who led before
    if shown:
        game.keep_moment("score", last_statement)


def start(game: GameSoFar, statement: st.Start) -> None:
    totals, sides, rules = statement.totals, game.seating.side_names, game.state.setup.rules
    if len(totals) != len(sides):
        raise FaultError(faults.too_few_or_many(Code.WRONG_SCORE, totals, sides))
    if not rules.rounds and max(totals) >= rules.target:
        raise FaultError(faults.start_at_target(totals, rules.target))
    game.state.score(game.state.scorecard._replace(totals=totals))
    game.ahead_by = 0, 0 if statement.is_handicap else _ANY_NUMBER
    game.keep_moment("ruling", game.index)


def misdeal(game: GameSoFar, statement: st.Misdeal) -> None:
    if not is_open(game):
        check_not_over(game)
    show_last_deal(game, game.index)
    game.keep_moment("void" if is_open(game) else "ruling", game.index)
    void(game, statement.passes)
    game.ahead_by = game.ahead_by[0], game.ahead_by[1] + 1


def penalty(game: GameSoFar, statement: st.Penalty) -> None:
    if not is_open(game):
        check_not_over(game)
    side_of, scorecard = game.seating.side_of, game.state.scorecard
    to = None if statement.to is None else side_of[game.seat_of(statement.to)]
    given = PenaltyPoints(side_of[game.seat_of(statement.player)], statement.points, to)
    game.keep_moment("ruling", game.index)
    if game.awaits_score and (entry := scorecard.entry) and entry.score.position:
        # The round was counted at its last move, too soon.
        game.state.score(entry.before.with_penalty(given))
        # Of a run of penalties, only the count after the last is a moment to show.
        following = game.known[game.index + 1 : game.index + 2]
        is_last = not any(isinstance(each, st.Penalty) for each in following)
        score_played(game, entry.score.position, shown=is_last)
    else:
        game.state.score(scorecard.with_penalty(given))
