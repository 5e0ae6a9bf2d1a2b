"""A record with what the referee found filled in: numbers, names, sets and inferred hands."""

from copy import copy
from dataclasses import replace

from casino_ref.engine.grouping import stack
from casino_ref.notation.record import Record
from casino_ref.referee.moments import Moment
from casino_ref.referee.verdict import Verdict
from casino_ref.vocabulary import statements as st

_Entry = tuple[int | None, st.Statement]  # a statement, and its index in the written record


def canonical(verdict: Verdict, hands: bool = True) -> Record:
    """From a verdict with its moments. Moves after a fault stay as written."""
    record = verdict.record
    moves = {moment.statement: moment.turn for moment in verdict.moments if moment.turn}
    deals = {moment.statement: moment for moment in verdict.moments if moment.kind == "deal"}
    entries: list[_Entry] = []
    rounds = 0
    open_round = False  # whether a `score` here would belong to a round already played
    for index, statement in enumerate(record.statements):
        if hands and index in deals:
            _add_inferred(entries, deals[index], record)
        if isinstance(statement, st.RoundLabel):
            statement = st.RoundLabel(rounds + 1)
        elif isinstance(statement, st.Score) and open_round:
            open_round = False
        elif isinstance(statement, st.TableCards | st.Score) and not record.is_position:
            rounds += 1
            if not entries or not isinstance(entries[-1][1], st.RoundLabel):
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


def _spelled(statement: st.Statement, verdict: Verdict) -> st.Statement:
    """With its player's name as `Players` spells it, and a standing build with its sets."""
    record = verdict.record
    if isinstance(statement, st.StandingBuild) and verdict.position and not verdict.fault:
        values = verdict.position.setup.values
        statement = statement._replace(sets=stack(values, statement.cards, statement.value))
    if isinstance(statement, st.StandingBuild | st.Forfeit):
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
