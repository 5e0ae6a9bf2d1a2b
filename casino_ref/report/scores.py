"""Each round's points item by item, with the running totals."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from casino_ref.engine.scoring import Points, RoundScore, add
from casino_ref.faults.descriptions import ITEM_NAMES
from casino_ref.referee.verdict import Verdict
from casino_ref.report.faults import versus
from casino_ref.report.outcome import outcome
from casino_ref.report.score_sheet import MAJORITIES, Row, score_sheet
from casino_ref.report.spreadsheet import Cell
from casino_ref.report.terminal import Style, clip, grid, safe, short_names
from casino_ref.report.verdicts import verdict_as_json

CSV_HEADER = [
    *("file", "game", "verdict", "round", "side", "cards-held", "spades-held"),
    *(*ITEM_NAMES, "points", "total", "winner"),
]


def rounds_of(verdict: Verdict) -> Iterator[tuple[int, RoundScore, Points]]:
    totals = accumulate(verdict.rounds, add)
    for number, (score, total) in enumerate(zip(verdict.scores, totals, strict=True), 1):
        yield number, score, total


def score_lines(
    title: str, sides: Sequence[str], score: RoundScore, totals: Points, style: Style
) -> list[str]:
    def indented(rows: list[Row], indent: str = "  ") -> list[list[str]]:
        return [[f"{indent + label:<22}", *cells] for label, cells in rows]

    sheet = score_sheet(score, totals)
    rows = [[title, *short_names(sides, 48 // len(sides))], *indented(sheet.counts)]
    if sheet.points:
        rows += [["  points for"], *indented(sheet.points, "    ")]
    head, *lines, total = grid([*rows, *indented(sheet.sums)], "<>")
    notes = [style.paint(f"  {note}", "dim") for note in sheet.notes]
    return [style.paint(head, "bold"), *map(style.cards, lines), style.paint(total, "bold"), *notes]


def heading(verdict: Verdict, style: Style) -> str:
    record = verdict.record
    place = f"{safe(record.file)}:{record.line}, game {record.number}, rules: {verdict.rules}"
    return f"{style.paint(versus(record), 'bold')}  ({place})"


def closing(verdict: Verdict, style: Style) -> str:
    said = "unfinished: " * (verdict.verdict == "unfinished") + clip(outcome(verdict), 400)
    return style.paint(said, "bold")


def as_text(verdict: Verdict, style: Style) -> str:
    """The completed rounds; a fault is for the caller to add."""
    if verdict.fault and not verdict.scores:
        return ""
    lines = [heading(verdict, style), ""]
    for number, score, totals in rounds_of(verdict):
        lines += [*score_lines(f"round {number}", verdict.record.sides, score, totals, style), ""]
    if not verdict.fault:
        lines += [closing(verdict, style), ""]
    return "\n".join(lines) + "\n"


def as_json(verdict: Verdict) -> dict[str, Any]:
    rounds = [
        {
            "round": number,
            "points": score.points,
            "totals": totals,
            "reported": score.reported,
            "items": {item.name: item.points for item in score.items},
            "counts": {item.name: item.counts for item in score.items},
        }
        for number, score, totals in rounds_of(verdict)
    ]
    return verdict_as_json(verdict) | {"scores": rounds}


def as_rows(verdict: Verdict) -> Iterator[list[Cell]]:
    """A row for each side in each round. A game with no round still has its rows."""
    record = verdict.record
    game: list[Cell] = [record.file, record.number, verdict.verdict]
    for number, score, totals in rounds_of(verdict):
        items = {item.name: item for item in score.items}
        unscored = None if score.reported else 0
        for at, side in enumerate(record.sides):
            held = [items[name].counts[at] if name in items else None for name in MAJORITIES]
            points = [items[name].points[at] if name in items else unscored for name in ITEM_NAMES]
            yield [
                *game,
                number,
                side,
                *held,
                *points,
                score.points[at],
                totals[at],
                verdict.winner,
            ]
    if not verdict.scores:
        blank = [None] * (len(MAJORITIES) + len(ITEM_NAMES) + 1)
        sides: list[tuple[Cell, Cell]] = list(zip(record.sides, verdict.totals, strict=True))
        for name, total in sides or [(None, None)]:
            yield [*game, None, name, *blank, total, verdict.winner]
