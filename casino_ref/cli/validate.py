"""`casino-ref validate`"""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, NamedTuple

import typer

from casino_ref.cli import options, output
from casino_ref.cli.jobs import in_order
from casino_ref.cli.progress import Progress
from casino_ref.notation.reader import read_game
from casino_ref.notation.sources import GameText, games_in_files
from casino_ref.referee.judge import judge
from casino_ref.referee.verdict import Verdict
from casino_ref.report import faults
from casino_ref.report.terminal import Style
from casino_ref.report.verdicts import Tally, verdict_as_json, with_every_fault_as_json
from casino_ref.rulebook import Choice

_MOST_HINTS = 20  # faults that are given a repair


class Format(StrEnum):
    text = "text"
    concise = "concise"
    json = "json"


def validate(
    paths: options.Paths,
    format: Annotated[Format, typer.Option(help="json is one object a game.")] = Format.text,
    rules: options.RulesText = None,
    allow: options.Allow = None,
    strict: options.Strict = False,
    only_faults: Annotated[
        bool, typer.Option("--only-faults", help="Leave out the games that pass.")
    ] = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Report every fault of a game, up to 100.")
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
    override = options.override(rules, allow)
    reporter = _Reporter(override, format, output.style(), only_faults, strict, keep_going)
    tally, hints = Tally(), _MOST_HINTS
    with (
        Progress(files) as progress,
        in_order(reporter.report, games_in_files(files), jobs) as results,
    ):
        for (parts, counted), size in results:
            tally.add(counted)
            if parts:
                progress.clear()
            # Hints are added here, so that which faults get one does not depend on the batches.
            for text, faulty in parts:
                if faulty and hints > 0:
                    text, hints = reporter.with_hints(faulty, hints)
                output.write(text)
            progress.show(size, tally.verdicts.total())
    if format is Format.text:
        output.write(tally.summary(output.style()))
    else:
        output.note(tally.summary(output.note_style()))
    raise typer.Exit(tally.status(strict))


class _Reporter(NamedTuple):
    rules: Choice | None
    format: Format
    style: Style
    only_faults: bool
    strict: bool
    keep_going: bool

    def report(self, games: Sequence[GameText]) -> tuple[list[tuple[str, GameText | None]], Tally]:
        """The text for each game, and with it the game itself if its faults may get hints."""
        parts, tally = [], Tally()
        for written in games:
            verdict = self._judge(written)
            may_hint = self.format is Format.text and tally.faults.total() < _MOST_HINTS
            tally.count(verdict)
            if text := self._text(verdict):
                parts.append((text, written if verdict.fault and may_hint else None))
        return parts, tally

    def with_hints(self, written: GameText, hints: int) -> tuple[str, int]:
        """A game's text with the likeliest repairs, and how many more faults may have one."""
        from casino_ref.report.repairs import with_hints

        verdict = self._judge(written)
        record = read_game(written, past_faults=self.keep_going)
        return self._text(with_hints(verdict, record, self.rules, hints)), hints - len(
            verdict.faults
        )

    def _judge(self, written: GameText) -> Verdict:
        verdict = judge(read_game(written), self.rules)
        if not (self.keep_going and verdict.fault):
            return verdict
        from casino_ref.referee.going_on import with_every_fault

        return with_every_fault(verdict, read_game(written, past_faults=True), self.rules)

    def _text(self, verdict: Verdict) -> str:
        doubtful = verdict.warnings or verdict.verdict == "unfinished"
        if self.only_faults and not verdict.fault and not (self.strict and doubtful):
            return ""
        if self.format is Format.json:
            as_json = with_every_fault_as_json if self.keep_going else verdict_as_json
            return json.dumps(as_json(verdict)) + "\n"
        if not verdict.fault and not doubtful:
            return ""
        if self.format is Format.concise:
            return faults.as_concise(verdict)
        return faults.as_text(verdict, self.style)
