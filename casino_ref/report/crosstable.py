"""Who met whom: a grid of sides for a round-robin, else each side's games round by round."""

from collections import defaultdict
from typing import NamedTuple

from casino_ref.tournament.season import Meeting, Side
from casino_ref.tournament.standings import Standings

_WIDEST_GRID = 30
_LETTERS = {"won": "W", "drawn": "D", "lost": "L", "": ""}
SELF = "x"


class Crosstable(NamedTuple):
    key: str  # how to read it
    headings: list[str]
    cells: list[list[str]]  # a list for each row of the standings


def crosstable(table: Standings) -> Crosstable:
    season, sides = table.season, [row.side for row in table.rows]
    numbers = {side.name: number for number, side in enumerate(sides, 1)}
    if not season.swiss and len(sides) <= _WIDEST_GRID:
        names = [*numbers, *[""] * any(len(each.sides) == 1 for each in season.results)]
        headings = [str(numbers[name]) if name else "byes" for name in names]
        key = "Each cell is the row's result against the side with that column's number."
        return Crosstable(key, headings, [_against(side, names) for side in sides])
    key = "Each cell is the row's result, and after the v the number of its opponent."
    rounds: list[int | None] = list(range(len(season.rounds)))
    rounds += [None] * any(not each.round for each in season.results)
    headings = ["other" if each is None else round_heading(table, each) for each in rounds]
    return Crosstable(key, headings, [_by_round(side, rounds, numbers) for side in sides])


def round_heading(table: Standings, number: int) -> str:
    event, round = table.season.rounds[number]
    return f"{event} " * bool(event and table.events[1:]) + "R" * round.isdigit() + round


def in_order(side: Side) -> list[Meeting]:
    return sorted(
        side.meetings, key=lambda each: (each.round or 0, sorted(each.opponents), _said(each))
    )


def _said(meeting: Meeting) -> str:
    letter, how = _LETTERS[meeting.outcome], meeting.result.how
    if meeting.totals:
        return f"{letter} {meeting.totals[0]}-{meeting.totals[1]}"
    return f"{letter} forfeit" if how == "forfeit" else how


def _against(side: Side, names: list[str]) -> list[str]:
    met = defaultdict(list, {side.name: [SELF]})
    for meeting in in_order(side):
        for opponent in meeting.opponents or [""]:
            met[opponent].append(_said(meeting))
    return [", ".join(met[name]) for name in names]


def _by_round(side: Side, rounds: list[int | None], numbers: dict[str, int]) -> list[str]:
    met = defaultdict(list)
    for meeting in in_order(side):
        opponents = sorted(numbers[name] for name in meeting.opponents)
        against = f" v {' '.join(map(str, opponents))}" if opponents else ""
        met[meeting.round].append(_said(meeting) + against)
    return [", ".join(met[round]) for round in rounds]
