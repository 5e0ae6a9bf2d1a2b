"""The standings as a page."""

from collections import Counter
from itertools import accumulate

from casino_ref.report import standings as report
from casino_ref.report.crosstable import SELF, crosstable, round_heading
from casino_ref.report.pages import render
from casino_ref.report.pages.chart import Chart, chart
from casino_ref.tournament.ranking import TIEBREAKS
from casino_ref.tournament.results import UNCOUNTED
from casino_ref.tournament.standings import Standings

_MOST_CHARTED = 24


def standings_page(table: Standings, with_crosstable: bool) -> str:
    extra = report.extra_tiebreaks(table)
    rows = [
        {
            "rank": row.rank,
            "name": row.side.name,
            "points": report.shown(row.points),
            "cells": report.record_of(row)
            | {name: report.shown(row.tiebreaks[name]) for name in extra},
            "deciding": "won" if deciding == "wins" else deciding,
            "why": why,
        }
        for row, (deciding, why) in zip(table.rows, report.separations(table), strict=True)
    ]
    return render(
        "standings",
        title=report.title(table),
        regulations=report.regulations(table),
        # Tie-breaks first, so that a phone shows what decides without scrolling.
        headings={name: name for name in extra} | report.RECORD,
        rows=rows,
        notes=report.notes(table, places=False),
        tiebreaks={name: TIEBREAKS[name] for name in table.tiebreaks},
        cross=crosstable(table) if with_crosstable else None,
        own_cell=SELF,
        chart=_points_by_round(table),
    )


def _points_by_round(table: Standings) -> Chart | None:
    season = table.season
    if not season.begun or any(
        not each.round and each.how not in UNCOUNTED for each in season.results
    ):
        return None
    series = []
    for row in table.rows[:_MOST_CHARTED]:
        won = Counter({meeting.round: meeting.points for meeting in row.side.meetings})
        running = accumulate(won[round] for round in season.begun)
        series.append((row.side.name, [points / season.points.unit for points in running]))
    return chart([round_heading(table, round) for round in season.begun], series)
