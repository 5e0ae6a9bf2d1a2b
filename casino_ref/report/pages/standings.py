"""The standings as a page."""

from itertools import accumulate
from math import ceil

from casino_ref.report import standings as report
from casino_ref.report import ties, to_play
from casino_ref.report.crosstable import Crosstable, crosstable, game_lists
from casino_ref.report.fitting import shared_out
from casino_ref.report.pages import render
from casino_ref.report.pages.chart import Chart, chart
from casino_ref.tournament.ranking import TIEBREAKS
from casino_ref.tournament.results import UNCOUNTED
from casino_ref.tournament.standings import Standings

_MOST_CHARTED_SIDES, _MOST_CHARTED_ROUNDS = 24, 200
_MOST_PRINTED_COLUMNS = 13  # of a crosstable, across a sheet of paper
_MEANINGS = {
    "Pts": "match points",
    "P, W, D, L": "games played, wins, draws and losses, with forfeits and byes",
    "scored": TIEBREAKS["scored"],
    "conceded": "the sum of the totals against it",
}


def standings_page(table: Standings, with_crosstable: bool) -> str:
    extra = report.extra_tiebreaks(table)
    rows = [
        {
            "rank": row.rank,
            "name": row.side.name,
            "points": report.shown(row.points),
            "cells": report.record_of(row)
            | {name: report.shown(row.tiebreaks[name]) for name in extra},
            "deciding": [
                report.IN_RECORD.get(name, name) for name in ties.deciding(table.rows, at)
            ],
        }
        for at, row in enumerate(table.rows)
    ]
    cross = crosstable(table) if with_crosstable else None
    # Tie-breaks first and in their order, so that a phone shows what decides without scrolling.
    first = [name for name in table.tiebreaks if name != "wins"]
    return render(
        "standings",
        title=report.title(table),
        regulations=report.regulations(table),
        headings=_headings(first),
        rows=rows,
        ties=list(ties.explained(table.rows, {name: name for name in table.season.sides})),
        notes=report.notes(table),
        meanings=_MEANINGS | {name: TIEBREAKS[name] for name in extra},
        cross=cross,
        game_lists=game_lists(table) if cross and not cross.is_readable_as_grid else None,
        printed_blocks=_printed_blocks(cross) if cross and cross.is_readable_as_grid else [],
        open_rounds=to_play.by_round(table),
        open_games=len(table.to_play),
        chart=_points_by_round(table),
    )


def _headings(tiebreaks: list[str]) -> dict[str, str]:
    first = {name: name for name in tiebreaks}
    if "scored" in first:
        first["conceded"] = "conceded"
    return first | report.RECORD


def _printed_blocks(cross: Crosstable) -> list[range]:
    """Paper does not scroll. Empty if the crosstable fits as it is."""
    # The name of a round does not break, so it can be wider than the cells under it.
    least = 1 if cross.columns == "sides" else 1.2
    widths = [max(least, len(heading) / 6) for heading in cross.headings]
    blocks = shared_out(widths, _MOST_PRINTED_COLUMNS)
    return blocks if len(blocks) > 1 else []


def _points_by_round(table: Standings) -> Chart | None:
    season = table.season
    if not season.begun or any(
        not each.round and each.how not in UNCOUNTED for each in season.results
    ):
        return None
    # Evenly spaced, and ending with the last.
    step = ceil(len(season.begun) / _MOST_CHARTED_ROUNDS)
    charted = slice((len(season.begun) - 1) % step, None, step)
    series = []
    for row in table.rows[:_MOST_CHARTED_SIDES]:
        won = {meeting.round: meeting.points for meeting in row.side.meetings}
        running = list(accumulate(won.get(round, 0) for round in season.begun))
        series.append((row.side.name, [points / season.points.unit for points in running[charted]]))
    labels = [report.round_heading(table, *season.rounds[each]) for each in season.begun[charted]]
    return chart(labels, series)
