"""The `Result` tag, which decides nothing, but may not say other than the record does."""

import re
from typing import NamedTuple

from casino_ref.engine.scorecard import Scorecard, highest
from casino_ref.engine.scoring import Points
from casino_ref.faults import scores as faults
from casino_ref.faults.fault import Fault
from casino_ref.notation.header import Seating
from casino_ref.notation.record import Record
from casino_ref.verdicts.winner_tag import sides_named, tag_called

_LONGEST = 300  # characters
_AS_IN_CHESS = {"1-0": (0,), "0-1": (1,), "1/2-1/2": (), "½-½": (), "0.5-0.5": ()}
_DASH = re.compile(r"\s*(?:[-–—−:]|\bto\b)\s*")
_TOTALS = re.compile(r"\d+(?:-\d+)+")
_NAME_AND_TOTAL = re.compile(r"(.*\D)\b(\d+)\s*")


class _Claim(NamedTuple):
    totals: Points = ()
    winners: tuple[int, ...] | None = None  # none for a draw; None if it does not say
    in_order: bool = True  # among other words, the winner's total often comes first


_NO_CLAIM = _Claim()


def result_tag(record: Record) -> str | None:
    return tag_called(record, "result")


def gives_totals(record: Record, totals: Points) -> bool:
    return _claim(record).totals == totals


def against_result(record: Record, scorecard: Scorecard, forfeited: bool) -> Fault | None:
    """In a game that is over. The fault has no place yet."""
    totals, winners, in_order = _claim(record)
    if not totals or totals == scorecard.totals:
        agrees = True
    elif forfeited:  # a forfeit is often given totals that nobody scored
        agrees = not in_order or highest(totals) in (None, scorecard.winner)
    else:
        agrees = not in_order and sorted(totals) == sorted(scorecard.totals)
    if winners is not None:
        agrees &= winners == scorecard.winners if winners else scorecard.winner is None
    return None if agrees else faults.wrong_result_tag(_value(record), scorecard, record.sides)


def result_without_game(record: Record) -> Fault | None:
    """In a record of tags alone. The fault has no place yet."""
    totals, winners, _ = _claim(record)
    if not any(totals) and winners is None:
        return None
    return faults.result_only_in_tag(_value(record), totals, record.sides, bool(record.json))


def _value(record: Record) -> str:
    name = result_tag(record)
    return "" if name is None else record.all_tags[name]


def _claim(record: Record) -> _Claim:
    value, sides = _value(record), len(record.sides)
    if not value or len(value) > _LONGEST or sides == 1:
        return _NO_CLAIM
    plain = _DASH.sub("-", value.strip())
    if plain in _AS_IN_CHESS:
        return _Claim(winners=_AS_IN_CHESS[plain] if sides == 2 else None)
    if totals := _totals_by_name(record.seating, value):
        return _Claim(totals)
    winners = sides_named(record.seating, value)
    found = None if record.seating.side_named(value) is not None else _TOTALS.search(plain)
    totals = tuple(map(int, found[0].split("-"))) if found else ()
    if not found or len(totals) != sides:
        return _Claim(winners=winners)
    around = [sides_named(record.seating, it) for it in plain.split(found[0], 1)]
    if around in ([(0,), (1,)], [(1,), (0,)]):  # as in `Bob 14-21 Ann`
        return _Claim(totals if around[0] == (0,) else totals[::-1])
    return _Claim(totals, winners, in_order=found[0] == plain)


def _totals_by_name(seating: Seating, value: str) -> Points:
    """As in `Bob 14, Ann 21`."""
    totals = {}
    for part in value.split(","):
        if found := _NAME_AND_TOTAL.fullmatch(part):
            totals[sides_named(seating, found[1].strip(" :"))] = int(found[2])
    sides = [(side,) for side in range(len(seating.side_names))]
    return tuple([totals[it] for it in sides]) if set(totals) == set(sides) else ()
