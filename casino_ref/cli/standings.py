"""`casino-ref standings`"""

import json
import os
import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from casino_ref.cli import options, output, writing
from casino_ref.errors import CasinoError
from casino_ref.notation.files.finding import Finder
from casino_ref.referee.verdict import Verdict
from casino_ref.report import faults, standings_data, standings_text, to_play
from casino_ref.report import standings as report
from casino_ref.report.spreadsheet import as_csv
from casino_ref.report.standings_files import is_standings
from casino_ref.report.terminal import Style, clip
from casino_ref.tournament.gathering import Gatherer, OnIllegal
from casino_ref.tournament.ranking import DEFAULT_TIEBREAKS, TIEBREAKS, read_tiebreaks
from casino_ref.tournament.results import Refusal
from casino_ref.tournament.season import MatchPoints
from casino_ref.tournament.sheets.encodings import check_encoding
from casino_ref.tournament.sheets.headings import read_columns
from casino_ref.tournament.sheets.reader import WORKBOOK_ENDINGS, SheetOptions
from casino_ref.tournament.sides import read_aliases
from casino_ref.tournament.standings import Regulations, Standings, standings_of

_MOST_REASONS = 50


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"
    html = "html"
    xlsx = "xlsx"


class System(StrEnum):
    swiss = "swiss"
    round_robin = "round-robin"


def standings(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Records, sheets (CSV, .xlsx, .ods), or folders."),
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
    best_of: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Join games into matches of N.")
    ] = None,
    on_illegal: Annotated[
        OnIllegal, typer.Option(help="What to do with an illegal game.")
    ] = OnIllegal.refuse,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="WRONG=RIGHT", help="Join two names; repeatable.")
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Only this event.")] = None,
    all_events: Annotated[bool, typer.Option("--all-events", help="Add all events up.")] = False,
    columns: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help='Your own headings: "Player 1=Host, Result=Final".'),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of sheets that are not UTF-8.  [default: cp1252]"),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(help="html is one self-contained page.  [default: text, or as --output ends]"),
    ] = None,
    file: Annotated[
        str | None, typer.Option("--output", metavar="FILE", help="Write here; xlsx needs it.")
    ] = None,
    bom: Annotated[bool, typer.Option("--bom", help="Mark CSV as UTF-8, for Excel.")] = False,
    crosstable: Annotated[bool, typer.Option("--crosstable", help="Add who met whom.")] = False,
    rules: options.RulesText = None,
    allow: options.Allow = None,
    exclude: options.Exclude = None,
    strict: options.Strict = False,
) -> None:
    """Rank a tournament from its records and results sheets."""
    if event is not None and all_events:
        raise CasinoError("--event and --all-events do not go together")
    file = None if file == "-" else file
    format = format or Format.__members__.get(Path(file or "").suffix[1:].lower(), Format.text)
    if format is Format.xlsx and not file:
        raise CasinoError("--format xlsx needs --output FILE, as in --output table.xlsx")
    if file and file.lower().endswith(WORKBOOK_ENDINGS) and format is not Format.xlsx:
        raise CasinoError(f"--output {file} is named as a workbook, which only --format xlsx gives")
    if bom and format is not Format.csv:
        raise CasinoError("--bom goes only with --format csv")
    sheets = SheetOptions(read_columns(columns or []), encoding and check_encoding(encoding))
    regulations = Regulations(
        MatchPoints.read(points),
        None if tiebreaks is None else read_tiebreaks(tiebreaks),
        None if system is None else system is System.swiss,
        all_events,
        best_of,
    )
    warned = False

    def show(verdict: Verdict) -> None:
        nonlocal warned
        warned = warned or bool(verdict.warnings)
        output.note(faults.as_text(verdict, output.note_style(), unfinished=False))

    def is_output(path: str, named: bool) -> bool:
        """In a folder, the table of an earlier run is no sheet."""
        is_old = file and not named and os.path.realpath(path) == os.path.realpath(file)
        return bool(is_old and is_standings(path)) or writing.is_output(path, named)

    gatherer = Gatherer(
        Finder(is_output, exclude or ()),
        options.override(rules, allow),
        on_illegal,
        event,
        show,
        sheets,
    )
    try:
        table = standings_of(paths, gatherer, read_aliases(alias or []), regulations)
    except Refusal as refusal:
        for reason in refusal.reasons[:_MOST_REASONS]:
            output.error(reason)
        more = len(refusal.reasons) - _MOST_REASONS
        output.note(f"and {more:,} more\n" * (more > 0) + "no table was printed\n")
        raise typer.Exit(1 if refusal.illegal else 2) from None
    if file:
        data = _contents(table, format, crosstable, bom)
        writing.write_table(file, data, [*gatherer.files, rules or ""], is_standings)
    else:
        _print(table, format, crosstable, bom)
    if file or format is Format.csv:
        # A CSV stays one table, and a file may not be opened, so the notes go to standard error.
        notes = report.notes(table) + to_play.summary(table)
        output.note("".join(f"{clip(note, 400)}\n" for note in notes))
    warnings = table.remarks.warnings
    for warning in warnings:
        output.note(f"warning: {clip(warning, 1000)}\n")
    raise typer.Exit(int(strict and bool(warned or warnings or table.to_play)))


def _print(table: Standings, format: Format, crosstable: bool, bom: bool) -> None:
    if format is Format.text:
        columns = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else 80
        output.write_lines(standings_text.as_text(table, crosstable, output.style(), columns))
    elif format is Format.json:
        output.write(_text(table, format, crosstable, bom))
    else:
        output.write_data(_text(table, format, crosstable, bom))


def _contents(table: Standings, format: Format, crosstable: bool, bom: bool) -> bytes:
    if format is Format.xlsx:
        from casino_ref.report.standings_workbook import as_workbook

        return as_workbook(table, crosstable)
    return _text(table, format, crosstable, bom).encode("utf-8", "backslashreplace")


def _text(table: Standings, format: Format, crosstable: bool, bom: bool) -> str:
    if format is Format.text:
        lines = standings_text.as_text(table, crosstable, Style(), 80)
        return "".join(f"{line}\n" for line in lines)
    if format is Format.json:
        return json.dumps(standings_data.as_json(table, crosstable)) + "\n"
    if format is Format.csv:
        return "\ufeff" * bom + as_csv(standings_data.as_rows(table, crosstable))
    from casino_ref.report.pages.standings import standings_page

    return standings_page(table, crosstable)
