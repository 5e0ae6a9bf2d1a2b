"""Every result in the given files. A notated game is refereed before it counts."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from casino_ref.notation import sources
from casino_ref.notation.files.finding import RECORD_ENDINGS, Finder, has_ending
from casino_ref.notation.names import name_key, single_spaced
from casino_ref.notation.reader import read_game
from casino_ref.referee.judge import judge
from casino_ref.referee.repairs.proposals import not_one_pack
from casino_ref.referee.verdict import Verdict
from casino_ref.rulebook import Choice
from casino_ref.tournament.results import Refusal, Result, on_top, round_label
from casino_ref.tournament.sheets import SHEET_ENDINGS, looks_like_sheet, read_sheet
from casino_ref.vocabulary import statements as st
from casino_ref.wording import counted, dashed


class OnIllegal(StrEnum):
    refuse = "refuse"
    forfeit = "forfeit"
    stand = "stand"
    skip = "skip"


class Gatherer:
    """`show` is given each verdict that has a fault or a warning."""

    def __init__(
        self,
        finder: Finder,
        rules: Choice | None,
        on_illegal: OnIllegal,
        event: str | None,
        show: Callable[[Verdict], None],
    ) -> None:
        self.rules, self.on_illegal, self.event, self.show = rules, on_illegal, event, show
        self.finder = finder
        self.notes: list[str] = []  # for under the table
        self.other_events: dict[str, int] = {}
        self._problems: list[str] = []
        self._illegal: list[str] = []

    def gather(self, paths: list[str]) -> list[Result]:
        """Raises Refusal."""
        files = list(self.finder.find(paths, RECORD_ENDINGS + SHEET_ENDINGS))
        results = [result for path in files for result in self._in_file(path)]
        if self._problems or self._illegal:
            raise Refusal(self._problems + self._illegal, illegal=not self._problems)
        self.notes += [f"Files {note}." for note in self.finder.notes()]
        for event, count in sorted(self.other_events.items()):
            self.notes.append(f"Left out by --event: {counted(count, 'game')} of {event}.")
        return results

    def _in_file(self, path: str) -> Iterator[Result]:
        try:
            with sources.opened(path) as text:
                unknown = not has_ending(path, *RECORD_ENDINGS)
                if has_ending(path, *SHEET_ENDINGS) or (unknown and looks_like_sheet(text.head)):
                    rows = read_sheet(text.stream, path, self._problems)
                    yield from (row for row in rows if self._wanted(row.event))
                else:
                    for written in sources.games_in_text(text, path):
                        yield from self._refereed(judge(read_game(written), self.rules))
        except sources.FILE_ERRORS as error:
            fault = sources.file_fault(error)
            self._problems.append("; ".join([f"{path}: {fault.message}", *fault.help]))

    def _wanted(self, event: str) -> bool:
        if self.event is None or not event or name_key(event) == name_key(self.event):
            return True
        self.other_events[event] = self.other_events.get(event, 0) + 1
        return False

    def _refereed(self, verdict: Verdict) -> Iterator[Result]:
        record = verdict.record
        place, event = f"{record.file}:{record.line}", single_spaced(record.tag("Event"))
        if not self._wanted(event):
            return
        if verdict.fault or verdict.warnings:
            self.show(verdict)
        if verdict.verdict == "unreadable":
            self._problems.append(f"{place}: this game cannot be read")
            return
        if record.is_position:
            self.notes.append(f"Not counted: {place} is a position, not a game.")
            return
        played = tuple(each.move.card for each in record.statements if type(each) is st.Turn)
        result = Result(
            place,
            event,
            round_label(record.tag("EventRound")),
            record.sides,
            "to play",
            id=record.tag("Id"),
            date=record.tag("Date"),
            moves=hash((played, verdict.rounds)) if played or verdict.rounds else 0,
        )
        if verdict.fault:
            yield self._ruled(result, verdict, f"{verdict.fault.code}, line {verdict.fault.line}")
        else:
            yield result if verdict.verdict == "unfinished" else _finished(result, verdict)

    def _ruled(self, result: Result, verdict: Verdict, fault: str) -> Result:
        """An illegal game, as `--on-illegal` wants it."""
        sides, offender = result.sides, verdict.offender
        claims = [each for each in verdict.record.statements if isinstance(each, st.Result)]
        match self.on_illegal:
            case OnIllegal.skip:
                return result._replace(how="skipped", ruling=f"({fault}) is skipped")
            case OnIllegal.forfeit if offender is not None and (slip := not_one_pack(verdict)):
                why = f"{slip}, so the fault may be the scorer's and nobody forfeits; try `repair`"
            case OnIllegal.forfeit if offender is not None and len(sides) == 2:
                ruling = f"({fault}) is forfeited by {sides[offender]}"
                return result._replace(how="forfeit", winners=(1 - offender,), ruling=ruling)
            case OnIllegal.forfeit if offender is None:
                why = "no player's move is at fault, so nobody can forfeit"
            case OnIllegal.forfeit:
                why = "a forfeit needs a two-sided game"
            case OnIllegal.stand if claims and len(claims[0].totals) == len(sides):
                totals = claims[0].totals
                ruling = f"({fault}) stands at its recorded {dashed(totals)}"
                return result._replace(
                    how="played", totals=totals, winners=on_top(totals), ruling=ruling
                )
            case OnIllegal.stand:
                why = "it has no `result` for its sides that could stand"
            case OnIllegal.refuse:
                why = "correct the record, or choose --on-illegal forfeit, stand or skip"
        self._illegal.append(f"{result.place}: {result.title} is illegal ({fault}); {why}")
        return result


def _finished(result: Result, verdict: Verdict) -> Result:
    if verdict.ending == "bye" or verdict.ending == "half bye":
        return result._replace(how=verdict.ending)
    winner = verdict.winner
    winners = on_top(verdict.totals) if winner is None else (result.sides.index(winner),)
    if verdict.ending == "forfeit":
        return result._replace(how="forfeit", winners=winners)
    refereed = verdict.verdict == "legal"
    return result._replace(how="played", totals=verdict.totals, winners=winners, refereed=refereed)
