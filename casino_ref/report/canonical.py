"""Games written out again: in the canonical form, or converted between notation and JSON."""

import json
from collections.abc import Callable, Iterable, Iterator

from casino_ref.notation.decoding import repair
from casino_ref.notation.fault import Fault, Unreadable
from casino_ref.notation.json_writer import record_as_json
from casino_ref.notation.reader import read_game
from casino_ref.notation.record import Record
from casino_ref.notation.sources import Written
from casino_ref.notation.writer import write_record
from casino_ref.referee.replay import judge
from casino_ref.referee.tidy import tidy
from casino_ref.referee.verdict import Verdict
from casino_ref.report.faults import as_concise
from casino_ref.report.verdicts import Tally
from casino_ref.rulebook import Choice


class Formatter:
    """Faults and warnings go to `note`, and are counted in `tally`."""

    def __init__(self, rules: Choice | None, note: Callable[[str], None]) -> None:
        self.rules, self.note = rules, note
        self.tally = Tally()
        # About the last call of `format`:
        self.changed = False
        self.lost = False  # some text could not be kept

    def format(self, games: Iterable[Written]) -> Iterator[str]:
        """The canonical form. A faulty game in notation stays as it is."""
        self.changed = self.lost = False
        before: Record | None = None
        gap = ""  # what to write if another game follows
        old_gap = ""  # what stood there
        for written in games:
            verdict = judge(read_game(written), self.rules, steps=True)
            old = written.piece.text
            if verdict.fault and not written.is_json:
                self._count(verdict)
                text, new_gap = repair(old), ""
                if not text.endswith(("\n", "\r")):
                    new_gap = "\n\n" if text else gap
                    gap *= bool(text)
                self.lost |= not text
                self.changed |= gap != old_gap
                old_gap = ""
            else:
                text, new_gap = self._notation(verdict, before, hands=not verdict.fault), "\n"
                if not text:
                    continue
                same = old.startswith(text) and not written.packing.marked
                self.changed |= not same or gap != old_gap
                old_gap = old[len(text) :]
            yield gap + text
            before, gap = verdict.record, new_gap
        self.changed |= bool(old_gap)

    def to_notation(self, games: Iterable[Written]) -> Iterator[str]:
        before = None
        for written in games:
            verdict = judge(read_game(written), self.rules, steps=True)
            if text := self._notation(verdict, before, hands=False):
                yield "\n" * bool(before) + text
                before = verdict.record

    def to_json(self, games: Iterable[Written]) -> Iterator[str]:
        for written in games:
            verdict = judge(read_game(written), self.rules, steps=True)
            verdict = _with_unread(verdict)
            self._count(verdict)
            if _is_whole(verdict):
                yield json.dumps(record_as_json(tidy(verdict, hands=False))) + "\n"

    def _notation(self, verdict: Verdict, before: Record | None, hands: bool) -> str:
        """Empty if the game cannot be written whole."""
        verdict, text = _with_unread(verdict), ""
        try:
            if _is_whole(verdict):
                text = write_record(tidy(verdict, hands), before)
        except Unreadable as error:
            fault = Fault(error.code, str(error), verdict.record.line)
            verdict = verdict._replace(verdict="unreadable", fault=fault)
        self.lost |= not text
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
