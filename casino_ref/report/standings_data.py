"""The standings for programs and spreadsheets: JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

from casino_ref.errors import CasinoError
from casino_ref.report import ties
from casino_ref.report.crosstable import SELF, Crosstable, crosstable, in_order
from casino_ref.report.spreadsheet import Cell
from casino_ref.report.standings import RECORD, number, record_of
from casino_ref.tournament.ranking import Row
from casino_ref.tournament.standings import Standings

# CSV must write the empty cells too, and sides times rounds can far outgrow the games.
MOST_CELLS = 10_000_000


def as_json(table: Standings, with_crosstable: bool) -> dict[str, Any]:
    rows = [
        _row(row)
        | {"tiebreaks": {name: number(value) for name, value in row.tiebreaks.items()}}
        | {"separated_by": next(reversed(ties.deciding(table.rows, at)), None)}
        for at, row in enumerate(table.rows)
    ]
    data = {
        "standings": rows,
        "events": table.events,
        "system": "swiss" if table.season.swiss else "round-robin",
        "tiebreaks": table.tiebreaks,
        "ties": list(_ties(table)),
        "games": {"refereed": table.refereed, "on_trust": table.on_trust},
        "to_play": [{"round": each.round or None, "sides": each.sides} for each in table.to_play],
        "notes": table.notes,
    }
    if with_crosstable:
        data["crosstable"] = {row.side.name: list(_games(table, row)) for row in table.rows}
    return data


def _row(row: Row) -> dict[str, Any]:
    return {"rank": row.rank, "name": row.side.name, "points": number(row.points), **record_of(row)}


def _ties(table: Standings) -> Iterator[dict[str, Any]]:
    for upper, lower in pairwise(table.rows):
        if lower.separation:
            by, passed_over = lower.separation
            sides = [upper.side.name, lower.side.name]
            yield {
                "sides": sides,
                "separated_by": by.tiebreak if by else None,
                "values": [number(by.values[name]) for name in sides] if by else None,
                "passed_over": {each.tiebreak: ties.reason(each) for each in passed_over},
            }


def _games(table: Standings, row: Row) -> Iterator[dict[str, Any]]:
    for meeting in in_order(row.side):
        scored, conceded = meeting.totals or (None, None)
        yield {
            "round": meeting.result.round or None,
            "opponents": sorted(meeting.opponents),
            "how": meeting.result.how,
            "outcome": meeting.outcome or None,
            "points": number(Fraction(meeting.points, table.season.points.unit)),
            "scored": scored,
            "conceded": conceded,
        }


def as_rows(table: Standings, with_crosstable: bool) -> Iterator[list[Cell]]:
    """Raises CasinoError before the first row."""
    cross = crosstable(table) if with_crosstable else None
    if cross and len(cross.rows) * len(cross.headings) > MOST_CELLS:
        raise CasinoError(
            f"a crosstable in CSV has at most {MOST_CELLS:,} cells, but this has "
            f"{len(cross.rows):,} sides by {len(cross.headings):,} rounds; "
            "the other formats list each side's games"
        )
    extra = [name for name in table.tiebreaks if name not in RECORD]
    headings: list[Cell] = ["no.", *cross.headings] if cross else []
    yield ["rank", "name", "points", *RECORD, *extra, "why", *headings]
    for at, row in enumerate(table.rows):
        values = [number(row.tiebreaks[name]) for name in extra]
        why = ties.why(table.rows, at)
        yield [*_row(row).values(), *values, why, *(_met(cross, at) if cross else [])]


def _met(cross: Crosstable, at: int) -> list[Cell]:
    cells: list[Cell] = [None] * len(cross.headings)
    for column, entries in cross.rows[at].items():
        cells[column] = ", ".join(entry.text for entry in entries)
    if cross.columns == "sides":
        cells[at] = SELF
    return [at + 1, *cells]
