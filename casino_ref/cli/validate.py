"""`casino-ref validate`"""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from casino_ref.cli import options, output
from casino_ref.cli.jobs import in_order
from casino_ref.cli.progress import Progress
from casino_ref.notation.reader import read_game
from casino_ref.notation.sources import GameText, games_in_files
from casino_ref.referee.judge import judge
from casino_ref.report import faults
from casino_ref.report.terminal import Style
from casino_ref.report.verdicts import Tally, verdict_as_json
from casino_ref.rulebook import Choice


class Format(StrEnum):
    text = "text"
    concise = "concise"
    json = "json"


def validate(
    paths: options.Paths,
    format: Annotated[Format, typer.Option(help="json is one object a game.")] = Format.text,
    rules: options.RulesText = None,
    strict: options.Strict = False,
    only_faults: Annotated[
        bool, typer.Option("--only-faults", help="Leave out the games that pass.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs",
            "-j",
            metavar="N",
            min=1,
            help="Processes.  [default: all cores on large input]",
        ),
    ] = None,
) -> None:
    """Report the first fault of every game."""
    files = options.files(paths)
    work = partial(_report, options.override(rules), format, output.style(), only_faults, strict)
    tally = Tally()
    with Progress(files) as progress, in_order(work, games_in_files(files), jobs) as results:
        for (text, counted), size in results:
            tally.add(counted)
            if text:
                progress.clear()
                output.write(text)
            progress.show(size, tally.verdicts.total())
    if format is Format.text:
        output.write(tally.summary(output.style()))
    else:
        output.note(tally.summary(output.note_style()))
    raise typer.Exit(tally.status(strict))


def _report(
    rules: Choice | None,
    format: Format,
    style: Style,
    only_faults: bool,
    strict: bool,
    games: Sequence[GameText],
) -> tuple[str, Tally]:
    texts, tally = [], Tally()
    for written in games:
        verdict = judge(read_game(written), rules)
        tally.count(verdict)
        doubtful = verdict.warnings or verdict.verdict == "unfinished"
        if only_faults and not verdict.fault and not (strict and doubtful):
            continue
        if format is Format.json:
            texts.append(json.dumps(verdict_as_json(verdict)) + "\n")
        elif verdict.fault or doubtful:
            concise = format is Format.concise
            texts.append(faults.as_concise(verdict) if concise else faults.as_text(verdict, style))
    return "".join(texts), tally
