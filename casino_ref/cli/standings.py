"""`casino-ref standings`"""

import json
import shutil
import sys
from enum import StrEnum
from typing import Annotated

import typer

from casino_ref.cli import options, output
from casino_ref.errors import CasinoError
from casino_ref.referee.verdict import Verdict
from casino_ref.report import faults, standings_data, standings_text, to_play
from casino_ref.report import standings as report
from casino_ref.report.spreadsheet import as_csv
from casino_ref.report.terminal import clip
from casino_ref.tournament.gathering import Gatherer, OnIllegal
from casino_ref.tournament.ranking import DEFAULT_TIEBREAKS, TIEBREAKS, read_tiebreaks
from casino_ref.tournament.results import Refusal
from casino_ref.tournament.season import MatchPoints
from casino_ref.tournament.sides import read_aliases
from casino_ref.tournament.standings import Regulations, Standings, standings_of

_MOST_REASONS = 50


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"
    html = "html"


class System(StrEnum):
    swiss = "swiss"
    round_robin = "round-robin"


def standings(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Records, CSV results sheets, or folders of them."),
    ],
    points: Annotated[str, typer.Option(metavar="WIN,DRAW,LOSS", help="Match points.")] = "1,0.5,0",
    tiebreaks: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help=f"In order, from {', '.join(TIEBREAKS)}.  "
            f"[default: {','.join(DEFAULT_TIEBREAKS)}]",
        ),
    ] = None,
    system: Annotated[
        System | None,
        typer.Option(help="How unplayed games count.  [default: swiss with a Buchholz tie-break]"),
    ] = None,
    on_illegal: Annotated[
        OnIllegal, typer.Option(help="What to do with an illegal game.")
    ] = OnIllegal.refuse,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="WRONG=RIGHT", help="Join two names; repeatable.")
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Only this event.")] = None,
    all_events: Annotated[bool, typer.Option("--all-events", help="Add all events up.")] = False,
    format: Annotated[Format, typer.Option(help="html is one self-contained page.")] = Format.text,
    crosstable: Annotated[bool, typer.Option("--crosstable", help="Add who met whom.")] = False,
    rules: options.RulesText = None,
    allow: options.Allow = None,
    strict: options.Strict = False,
) -> None:
    """Rank a tournament from its records and results sheets."""
    if event is not None and all_events:
        raise CasinoError("--event and --all-events do not go together")
    regulations = Regulations(
        MatchPoints.read(points),
        None if tiebreaks is None else read_tiebreaks(tiebreaks),
        None if system is None else system is System.swiss,
        all_events,
    )
    warned = False

    def show(verdict: Verdict) -> None:
        nonlocal warned
        warned = warned or bool(verdict.warnings)
        output.note(faults.as_text(verdict, output.note_style(), unfinished=False))

    gatherer = Gatherer(options.finder(), options.override(rules, allow), on_illegal, event, show)
    try:
        table = standings_of(paths, gatherer, read_aliases(alias or []), regulations)
    except Refusal as refusal:
        for reason in refusal.reasons[:_MOST_REASONS]:
            output.error(reason)
        more = len(refusal.reasons) - _MOST_REASONS
        output.note(f"and {more:,} more\n" * (more > 0) + "no table was printed\n")
        raise typer.Exit(1 if refusal.illegal else 2) from None
    _print(table, format, crosstable)
    for warning in table.warnings:
        output.note(f"warning: {clip(warning, 400)}\n")
    raise typer.Exit(int(strict and bool(warned or table.warnings or table.to_play)))


def _print(table: Standings, format: Format, crosstable: bool) -> None:
    if format is Format.text:
        columns = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else 80
        output.write_lines(standings_text.as_text(table, crosstable, output.style(), columns))
    elif format is Format.json:
        output.write(json.dumps(standings_data.as_json(table, crosstable)) + "\n")
    elif format is Format.csv:
        output.write_data(as_csv(standings_data.as_rows(table, crosstable)))
        # The file stays one table, so what would stand under it goes to standard error.
        notes = report.notes(table) + to_play.summary(table)
        output.note("".join(f"{clip(note, 400)}\n" for note in notes))
    else:
        from casino_ref.report.pages.standings import standings_page

        output.write_data(standings_page(table, crosstable))
