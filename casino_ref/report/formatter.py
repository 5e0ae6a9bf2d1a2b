"""Games written out again: in the canonical form, or converted between notation and JSON."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from casino_ref.faults.fault import FaultError
from casino_ref.notation.files.decoding import recode
from casino_ref.notation.json.writer import record_as_json
from casino_ref.notation.reader import read_game
from casino_ref.notation.record import Record
from casino_ref.notation.sources import GameText
from casino_ref.notation.text.writer import write_record
from casino_ref.referee.canonical import canonical
from casino_ref.referee.judge import judge
from casino_ref.referee.verdict import Verdict
from casino_ref.report.faults import as_concise
from casino_ref.report.verdicts import Tally
from casino_ref.rulebook import Choice


class _Rewritten(NamedTuple):
    """One game in notation."""

    record: Record
    text: str
    gap: str  # to write after it, if another game follows
    old: str | None  # what stood in its place, gap and all; None if that has to be written anew


class Formatter:
    """Faults and warnings go to `note`, and are counted in `tally`."""

    def __init__(self, rules: Choice | None, note: Callable[[str], None]) -> None:
        self.rules, self.note = rules, note
        self.tally = Tally()
        # About the last call of `format`:
        self.changed = False
        self.lost = False  # some text could not be kept

    def format(self, games: Iterable[GameText]) -> Iterator[str]:
        """The canonical form. A faulty game in notation stays as it is."""
        self.changed = self.lost = False
        return self._joined(self._rewritten(games, formatting=True))

    def to_notation(self, games: Iterable[GameText]) -> Iterator[str]:
        return self._joined(self._rewritten(games, formatting=False))

    def to_json(self, games: Iterable[GameText]) -> Iterator[str]:
        for written in games:
            verdict = judge(read_game(written), self.rules, moments=True)
            verdict = _with_unread(verdict)
            self._count(verdict)
            if _is_whole(verdict):
                yield json.dumps(record_as_json(canonical(verdict, hands=False))) + "\n"

    def _joined(self, games: Iterable[_Rewritten]) -> Iterator[str]:
        last = None
        for game in games:
            if last:
                self.changed |= last.text + last.gap != last.old
                yield last.gap
            yield game.text
            last = game
        if last:
            self.changed |= last.text != last.old

    def _rewritten(self, games: Iterable[GameText], formatting: bool) -> Iterator[_Rewritten]:
        """Each game that can be written whole."""
        before = None
        for game in games:
            verdict = judge(read_game(game), self.rules, moments=True)
            if formatting and verdict.fault and not game.is_json:
                self._count(verdict)
                text = recode(game.piece.text)  # with the blank lines after it
                gap = "" if text.endswith(("\n", "\r")) else "\n\n"
                rewritten = _Rewritten(verdict.record, text, gap, text)
            else:
                text = self._notation(verdict, before, hands=formatting and not verdict.fault)
                old = None if game.packing.marked else game.piece.text
                rewritten = _Rewritten(verdict.record, text, "\n", old)
            if text:
                before = verdict.record
                yield rewritten
            else:
                self.lost = True

    def _notation(self, verdict: Verdict, before: Record | None, hands: bool) -> str:
        """Empty if the game cannot be written whole."""
        verdict, text = _with_unread(verdict), ""
        try:
            if _is_whole(verdict):
                text = write_record(canonical(verdict, hands), before)
        except FaultError as error:
            fault = error.fault._replace(message=str(error), help=(), line=verdict.record.line)
            verdict = verdict._replace(verdict="unreadable", fault=fault)
        self._count(verdict)
        return text

    def _count(self, verdict: Verdict) -> None:
        self.tally.count(verdict)
        if verdict.fault or verdict.warnings:
            self.note(as_concise(verdict))


def _with_unread(verdict: Verdict) -> Verdict:
    """An illegal move hides what is unreadable after it, but that is what stops a conversion."""
    fault = verdict.record.fault
    return verdict._replace(verdict="unreadable", fault=fault) if fault else verdict


def _is_whole(verdict: Verdict) -> bool:
    return verdict.verdict != "unreadable"
