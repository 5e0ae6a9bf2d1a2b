"""A record with what the referee found filled in: numbers, names, sets and inferred hands."""

from copy import copy
from dataclasses import replace

from casino_ref.engine.grouping import stack
from casino_ref.notation.record import Record
from casino_ref.referee.moments import Moment
from casino_ref.referee.verdict import Verdict
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.move import Move, Sets, cards_of, is_shorthand

_Entry = tuple[int | None, st.Statement]  # a statement, and its index in the written record


def canonical(verdict: Verdict, hands: bool = True) -> Record:
    """From a verdict with its moments. Moves after a fault stay as written."""
    record = verdict.record
    moves = {moment.statement: moment.turn for moment in verdict.moments if moment.turn}
    deals = {moment.statement: moment for moment in verdict.moments if moment.kind == "deal"}
    entries: list[_Entry] = []
    rounds = 0
    open_round = False  # whether a `score` here would belong to a round already played
    guessed_until = 0  # the end of the last round with unknowns
    for index, statement in enumerate(record.statements):
        if record.has_unknowns and isinstance(statement, st.TableCards):
            end = st.end_of_round(record.statements, index)
            guessed_until = end if any(map(st.unknowns_in, record.statements[index:end])) else 0
        if index < guessed_until and index in moves and isinstance(statement, st.Turn):
            moves[index] = _with_its_marks(moves[index], statement, verdict.as_read[index])
        if hands and index in deals and index >= guessed_until:
            _add_inferred(entries, deals[index], record)
        if isinstance(statement, st.RoundLabel):
            statement = st.RoundLabel(rounds + 1)
        elif isinstance(statement, st.Score) and open_round:
            open_round = False
        elif isinstance(statement, st.Misdeal) and open_round:
            rounds, open_round = rounds - 1, False
        elif isinstance(statement, st.TableCards | st.Score) and not record.is_position:
            rounds += 1
            earlier = (it for _, it in reversed(entries) if not isinstance(it, st.Penalty))
            if not isinstance(next(earlier, None), st.RoundLabel):
                entries.append((None, st.RoundLabel(rounds)))
        if isinstance(statement, st.RoundLabel | st.TableCards):
            open_round = isinstance(statement, st.TableCards)
        entries.append((index, moves.get(index) or _spelled(statement, verdict)))
    result = copy(record)
    result.statements = [statement for _, statement in entries]
    moved: dict[int | str, int] = {
        old: new for new, (old, _) in enumerate(entries) if old is not None
    }
    result.comments = {moved.get(key, key): each for key, each in record.comments.items()}
    return result


def _with_its_marks(in_full: st.Turn, written: st.Turn, read: st.Statement) -> st.Turn:
    """A move of a round with unknowns says no more than was written."""
    move = written.move
    if move.action == "unseen" or in_full.sets is None or any(map(is_shorthand, move.cards)):
        return replace(in_full, move=move, sets=None)
    marks = dict(zip(st.cards_named(read), st.cards_named(written), strict=True))
    sets: Sets = tuple(
        tuple(
            marks[item]
            if isinstance(item, str)
            else tuple(tuple(map(marks.__getitem__, each)) for each in item)
            for item in items
        )
        for items in in_full.sets
    )
    move = Move(move.card, move.action, cards_of(sets), move.value, move.sweep)
    return replace(in_full, move=move, sets=sets)


def _spelled(statement: st.Statement, verdict: Verdict) -> st.Statement:
    """With its player's name as `Players` spells it, and a standing build with its sets."""
    record = verdict.record
    if isinstance(statement, st.StandingBuild) and verdict.position and not verdict.fault:
        values = verdict.position.setup.values
        statement = statement._replace(sets=stack(values, statement.cards, statement.value))
    if isinstance(statement, st.Penalty) and statement.to is not None:
        statement = statement._replace(to=record.players[record.seats[statement.to]])
    if isinstance(statement, st.StandingBuild | st.Forfeit | st.Penalty):
        return statement._replace(player=record.players[record.seats[statement.player]])
    if isinstance(statement, st.Turn | st.Deal) and statement.player:
        return replace(statement, player=record.players[record.seats[statement.player]])
    return statement


def _add_inferred(entries: list[_Entry], deal: Moment, record: Record) -> None:
    """Add the hands that the plays show whole, and put the deal in order from its leader."""
    position = deal.position
    assert position
    found: list[_Entry] = [
        (None, st.Deal(record.players[seat], tuple(position.hand(seat))))
        for seat in deal.unwritten.seats
        if len(position.hand(seat)) == position.setup.hand_size
    ]
    while found and isinstance(entries[-1][1], st.Deal):
        found.append(entries.pop())

    def place(entry: _Entry) -> int:
        assert isinstance(entry[1], st.Deal)
        return (record.seats[entry[1].player] - position.turn) % len(record.players)

    entries += sorted(found, key=place)
