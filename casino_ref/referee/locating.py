"""From a fault at a statement to its line, column and excerpts in the record."""

from itertools import groupby

from casino_ref.faults import evidence
from casino_ref.faults.fault import Cause, Excerpt, Fault, Focus
from casino_ref.notation.record import Record
from casino_ref.notation.text.line_parser import decode, span, tokens
from casino_ref.notation.text.writer import write_statement
from casino_ref.vocabulary import statements as st

_TERMINALS: dict[Focus, tuple[str, ...]] = {
    "number": ("NUMBER",),
    "player": ("NAME", "PILE_NAME", "QUOTED"),
    "owner": ("FOR_NAME", "FOR", "SHIYA"),
    "played": ("CARD",),
    "verb": ("TRAILS", "TAKES", "BUILD", "BUILDS"),
    "sweep": ("SWEEP",),
    "stands": ("STANDS",),
}


def locate(fault: Fault, record: Record) -> Fault:
    assert fault.statement is not None
    shown = _excerpt(record, fault.statement, fault.focus, fault.step)
    line, column = (shown.line, shown.start + 1) if shown.line else (record.line, 1)
    causes = tuple(_cause(record, cause) for cause in fault.causes)
    return fault._replace(line=line, column=column, excerpt=shown, cause_excerpts=causes)


def _cause(record: Record, cause: Cause) -> Excerpt:
    shown, statement = (
        _excerpt(record, cause.statement, cause.focus),
        record.statements[cause.statement],
    )
    where = evidence.on_line(shown.line) if shown.line else evidence.at_move(statement)
    return shown._replace(label=cause.label + where)


def _excerpt(record: Record, index: int, focus: Focus, step: int | None = None) -> Excerpt:
    statement = record.statements[index]
    line = record.lines[index] if record.source else None
    text = record.source_of(line) if line else write_statement(statement, record.is_position)
    found = [token for token in tokens(text) if token.type != "COMMENT"]
    has_played = False
    if isinstance(statement, st.Turn):
        move = statement.move
        step = len(move.before) if step is None and focus in ("played", "verb") else step
        has_played = bool(move.steps[step or 0].card)
    if step is not None:
        steps = groupby(found, lambda token: token.type == "SEMICOLON")
        found = [list(own) for between, own in steps if not between][step]
    cards = [token for token in found if token.type in ("CARD", "STANDING")]
    listed = cards[has_played:]
    if isinstance(focus, frozenset):
        # From the end, so that a card named twice is marked where it is repeated.
        last = {decode([token]).cards[0]: token for token in cards}
        chosen = [token for card, token in last.items() if card in focus] or listed
    elif focus == "listed":
        chosen = listed
    elif focus == "drawn":
        chosen = cards[-1:]
    elif focus == "unknown":
        chosen = [token for token in found if "?" in token and token.type in ("CARD", "UNSEEN")][:1]
    elif focus == "points":
        chosen = [token for token in found if token.type == "NUMBER"]
    else:
        chosen = [token for token in found if token.type in _TERMINALS.get(focus, ())][:1]
        if focus == "verb" and chosen and chosen[0].type.startswith("BUILD"):
            chosen += [token for token in found if span(token) > span(chosen[0])][:1]
    spans = [span(token) for token in chosen or found]
    return Excerpt(line, text, min(spans).start, max(spans).end)
