"""A verdict's faults and warnings, in full for a player or in one line for a tool."""

from collections.abc import Iterator

from casino_ref.faults import warnings
from casino_ref.faults.fault import Excerpt, Fault
from casino_ref.notation.record import Record
from casino_ref.referee.verdict import Verdict
from casino_ref.report.outcome import outcome
from casino_ref.report.terminal import Style, clip, safe, short_names, width
from casino_ref.vocabulary.codes import UNREADABLE, Code

_LONGEST_MESSAGE = 400
_LONGEST_EXCERPT = 100
_LONGEST_NAME = 30
_COLOURS = {"illegal": "red", "unreadable": "red", "warning": "yellow", "unfinished": "yellow"}


def findings(verdict: Verdict) -> Iterator[tuple[str, Fault]]:
    """All that there is to say against a game, each with its heading."""
    for warning in verdict.warnings:
        yield "warning", warning
    if verdict.fault:
        yield verdict.verdict, verdict.fault
        for fault in verdict.later_faults:
            yield "unreadable" if fault.code in UNREADABLE else "illegal", fault
    elif verdict.verdict == "unfinished":
        record = verdict.record
        line = record.lines[-1] if record.lines else record.line
        yield "unfinished", warnings.unfinished(outcome(verdict))._replace(line=line)


def as_text(verdict: Verdict, style: Style, unfinished: bool = True) -> str:
    return "".join(
        "\n".join(fault_lines(verdict.record, heading, fault, style)) + "\n\n"
        for heading, fault in findings(verdict)
        if unfinished or heading != "unfinished"
    )


def as_concise(verdict: Verdict) -> str:
    return "".join(
        f"{place(verdict.record.file, fault)}: {fault.code}: {'warning: ' * (heading == 'warning')}"
        f"{clip(fault.message, _LONGEST_MESSAGE)}{_in_json(verdict.record, fault)}\n"
        for heading, fault in findings(verdict)
    )


def place(file: str, fault: Fault) -> str:
    return f"{safe(file)}:{fault.line}:{fault.column}"


def versus(record: Record) -> str:
    return " v ".join(short_names(record.sides, _LONGEST_NAME))


def fault_lines(record: Record, heading: str, fault: Fault, style: Style) -> list[str]:
    colour = _COLOURS[heading]
    title = heading if heading == fault.code else f"{heading}[{fault.code}]"
    message = clip(fault.message, _LONGEST_MESSAGE)
    excerpts = [*fault.cause_excerpts, *filter(None, [fault.excerpt])]
    excerpts.sort(key=lambda each: each.line or 0)
    margin = " " * max([2, *(len(str(each.line or "")) for each in excerpts)])
    bar = style.paint(f"{margin} |", "blue")
    context = _context(record, fault) if fault.code != Code.BAD_FILE or record.number > 1 else ""
    lines = [
        f"{style.paint(title, 'bold', colour)}: {style.paint(message, 'bold')}",
        f"{margin}{style.paint('-->', 'blue')} {place(record.file, fault)}{context}",
        *[bar] * bool(excerpts),
    ]
    for each in excerpts:
        text, indent, length = _shortened(each)
        mark, look = ("^", colour) if each is fault.excerpt else ("-", "blue")
        number = style.paint(f"{each.line or '':>{len(margin)}} |", "blue")
        under = f"{mark * length} {clip(each.label, _LONGEST_EXCERPT)}".rstrip()
        lines += [f"{number} {text}", f"{bar} {' ' * indent}{style.paint(under, 'bold', look)}"]
    facts = [clip(fact, _LONGEST_MESSAGE) for fact in fault.facts]
    if facts and sum(map(width, facts)) < 64:
        facts = ["      ".join(facts)]
    helps = [
        f"{style.paint('help', 'bold')}: {clip(each, _LONGEST_MESSAGE)}" for each in fault.help
    ]
    return lines + [f"{margin} {style.paint('=', 'blue')} {note}" for note in facts + helps]


def _context(record: Record, fault: Fault) -> str:
    parts = [
        f"game {record.number}",
        versus(record),
        fault.round and f"round {fault.round}",
        fault.move and f"move {fault.move}",
    ]
    return f"  ({', '.join(str(part) for part in parts if part)})"


def _in_json(record: Record, fault: Fault) -> str:
    """A JSON record's line says little, so the one-line form adds the round and the move."""
    if record.source or not (fault.round or fault.move):
        return ""
    shown = f" `{clip(fault.excerpt.text, _LONGEST_EXCERPT)}`" if fault.excerpt else ""
    return _context(record, fault)[1:] + shown


def _shortened(excerpt: Excerpt) -> tuple[str, int, int]:
    """The text to show, and the column and length of its mark."""
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    before = safe(text[max(0, start - _LONGEST_EXCERPT) : start])
    too_long = width(safe(text[: _LONGEST_EXCERPT * 2])) > _LONGEST_EXCERPT
    if too_long and width(before) > _LONGEST_EXCERPT // 2:
        before = "..." + before[-_LONGEST_EXCERPT // 3 :]
    rest = clip(text[start:], _LONGEST_EXCERPT - min(width(before), _LONGEST_EXCERPT - 20))
    length = min(width(clip(text[start:end], _LONGEST_EXCERPT)), width(rest))
    return (before + rest).rstrip(), width(before), max(length, 1)
