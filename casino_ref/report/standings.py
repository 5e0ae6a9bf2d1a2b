"""The standings as a terminal table, JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from casino_ref.report.crosstable import crosstable, in_order
from casino_ref.report.spreadsheet import Cell
from casino_ref.report.terminal import Style, clip, flow, grid
from casino_ref.tournament.ranking import Row, Value
from casino_ref.tournament.standings import Standings
from casino_ref.wording import counted

_LONGEST_NAME = 32
# The columns after the points: key, and heading.
RECORD = {"played": "P", "won": "W", "drawn": "D", "lost": "L", "scored": "For", "conceded": "Agst"}


def number(value: Value) -> int | float | None:
    """Only for showing: every comparison was made on the exact value."""
    return None if value is None else int(value) if value == int(value) else float(value)


def shown(value: Value) -> str:
    return "" if value is None else f"{float(value):.4f}".rstrip("0").rstrip(".")


def title(table: Standings) -> str:
    return " + ".join(table.events) or "Standings"


def regulations(table: Standings) -> str:
    win, draw, loss, unit = table.season.points
    worth = "win {}, draw {}, loss {}".format(
        *(shown(Fraction(each, unit)) for each in (win, draw, loss))
    )
    system = "Swiss" if table.season.swiss else "Round-robin"
    return f"{system}; {worth}. Tie-breaks: {', '.join(table.tiebreaks) or 'none'}."


def record_of(row: Row) -> dict[str, int]:
    side = row.side
    counts = [side.played, side.count["won"], side.count["drawn"], side.count["lost"]]
    return dict(zip(RECORD, [*counts, side.scored, side.conceded], strict=True))


def separations(table: Standings) -> Iterator[tuple[str | None, str]]:
    """For each row level on points with a neighbour: the deciding tie-break, and that in words."""
    rows = table.rows
    for at, row in enumerate(rows):
        level = [each for each in (at + 1, at - 1) if 0 <= each < len(rows)]
        level = [each for each in level if rows[each].points == row.points]
        deciding, words = None, []
        for other in level:
            by, name = rows[max(at, other)].behind_on, clip(rows[other].side.name, _LONGEST_NAME)
            if by and not deciding:
                deciding = by
                words.append(f"{'above' if other > at else 'below'} {name} on {by}")
        if any(rows[other].rank == row.rank for other in level):
            words.insert(0, "shared")
        yield deciding, "; ".join(words)


def notes(table: Standings, places: bool = True) -> list[str]:
    games = counted(table.refereed + table.on_trust, "game")
    trust = f"{games}: {table.refereed:,} refereed move by move, {table.on_trust:,} taken on trust."
    to_play = [
        f"Still to play: {each.title}{f' ({each.place})' * places}." for each in table.to_play
    ]
    return [trust, *table.notes, *to_play]


def extra_tiebreaks(table: Standings) -> list[str]:
    """Those that do not repeat a column of the table."""
    return [name for name in table.tiebreaks if name not in ("scored", "wins")]


def as_text(table: Standings, with_crosstable: bool, style: Style) -> Iterator[str]:
    yield style.paint(clip(title(table), 200), "bold")
    yield regulations(table)
    extra = extra_tiebreaks(table)
    whys = [why for _, why in separations(table)]
    rows = [["#", "Side", "Pts", *RECORD.values(), *extra, "Why" * any(whys)]]
    for row, why in zip(table.rows, whys, strict=True):
        rows.append(
            [
                str(row.rank),
                clip(row.side.name, _LONGEST_NAME),
                style.paint(shown(row.points), "bold"),
                *map(str, record_of(row).values()),
                *(shown(row.tiebreaks[name]) for name in extra),
                why,
            ]
        )
    yield from _headed(grid(rows, "><" + ">" * (len(rows[0]) - 3) + "<"), style)
    if with_crosstable:
        cross = crosstable(table)
        rows = [["No.", "Side", *(clip(each, _LONGEST_NAME) for each in cross.headings)]]
        for at, (row, cells) in enumerate(zip(table.rows, cross.cells, strict=True), 1):
            rows.append([str(at), clip(row.side.name, _LONGEST_NAME), *cells])
        yield from [*_headed(grid(rows, "><"), style), cross.key]
    yield ""
    for note in notes(table):
        yield "\n  ".join(flow(clip(note, 1000).split(), 77))


def _headed(lines: list[str], style: Style) -> list[str]:
    return ["", style.paint(lines[0], "bold"), *lines[1:]]


def _row_as_json(row: Row) -> dict[str, Any]:
    return {"rank": row.rank, "name": row.side.name, "points": number(row.points), **record_of(row)}


def as_json(table: Standings, with_crosstable: bool) -> dict[str, Any]:
    rows = [
        _row_as_json(row)
        | {"tiebreaks": {name: number(value) for name, value in row.tiebreaks.items()}}
        | {"separated_by": deciding}
        for row, (deciding, _) in zip(table.rows, separations(table), strict=True)
    ]
    data = {
        "standings": rows,
        "events": table.events,
        "system": "swiss" if table.season.swiss else "round-robin",
        "tiebreaks": table.tiebreaks,
        "games": {"refereed": table.refereed, "on_trust": table.on_trust},
        "to_play": [{"round": each.round or None, "sides": each.sides} for each in table.to_play],
        "notes": table.notes,
    }
    if with_crosstable:
        data["crosstable"] = {row.side.name: list(_games(table, row)) for row in table.rows}
    return data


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
    cross = crosstable(table) if with_crosstable else None
    extra = [name for name in table.tiebreaks if name not in RECORD]
    yield [
        "rank",
        "name",
        "points",
        *RECORD,
        *extra,
        "why",
        *(["no.", *cross.headings] if cross else []),
    ]
    for at, (row, (_, why)) in enumerate(zip(table.rows, separations(table), strict=True)):
        values = [number(row.tiebreaks[name]) for name in extra]
        met: list[Cell] = [at + 1, *cross.cells[at]] if cross else []
        yield [*_row_as_json(row).values(), *values, why, *met]
