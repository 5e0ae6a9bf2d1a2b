"""The text of one game to a Record."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from casino_ref.faults import files, syntax, warnings
from casino_ref.faults import header as header_faults
from casino_ref.faults.fault import BadTag, Fault, FaultError, Span
from casino_ref.files.lines import INDENT, bare_lines, first_character
from casino_ref.notation import header
from casino_ref.notation.record import MOST_FAULTS, Comment, Record
from casino_ref.notation.rule_tags import RULE_TAGS, handicap, read_rule_tags
from casino_ref.notation.text.line_cache import read_line, read_lines
from casino_ref.notation.text.line_parser import decode, span, tokens
from casino_ref.notation.text.splitting import first_statement
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.statements import Commented, Line, Tag

_NAMING = ("NAME", "PILE_NAME", "TO_NAME", "FOR_NAME", "QUOTED", "CURLY")
# A title that holds a tag such as `Rules "royal"]` cannot be skipped, or the verdict may be wrong.
_DECIDING_TAGS = "|".join((*header.SETUP_TAGS, *RULE_TAGS, "handicap", "winner"))
_BROKEN_TAG = re.compile(rf'(?i)\b(?:{_DECIDING_TAGS})\s*+["“”„][^\]"“”„]*+["“”]\s*+\]')
# Nor can one such as `Rules: goal=low`, unless the tag itself is there too.
_TAG_AS_TITLE = re.compile(
    rf'(?i){INDENT}({"|".join((*RULE_TAGS, "rules", "teams", "dealer", "handicap"))})\s*+[:="“„0-9]'
)


def read_text(record: Record, text: str) -> None:
    """Fill in the record, up to the first thing that cannot be read."""
    record.keep_text(text)
    has_for = ("f" in text or "F" in text) and "for" in text.lower()
    _TextReader(record, bare_lines(text), plain="?" not in text and not has_for).read()


class _TextReader:
    def __init__(self, record: Record, source: list[str], plain: bool) -> None:
        self.record, self.source = record, source
        # With no unknown and no `for`, a move or deal by a known player needs no `Record.add`.
        self.plain = plain
        self.line = record.line  # the line to blame
        self.seated = False
        self.blank = 0  # the last blank line

    def read(self) -> None:
        record = self.record
        try:
            start = self._title()
            if start is None:
                record.fault = files.NO_GAME
                return
            while start < len(self.source):
                start = self._on_from(start)
            if not self.seated:
                self._seat()
            self.line = record.tag_lines["Players"]
            record.close()
        except FaultError as error:
            record.fault = self._placed(error.fault)
            record.void_past_fault = _is_voided(self.source[self.line - record.source_line + 1 :])

    def _placed(self, fault: Fault) -> Fault:
        text = self.record.source_of(self.line)
        return _at_culprit(fault, text).on_line(self.line, text)

    def _on_from(self, start: int) -> int:
        """Read lines from this index. Returns that of the first line still to read."""
        record = self.record
        try:
            self._statements(start)
        except FaultError as error:
            in_tags = not self.seated or first_character(record.source_of(self.line)) == "["
            if record.unread is None or in_tags or len(record.unread) > MOST_FAULTS:
                raise
            record.add_unreadable(self._placed(error.fault))
            record.lines.append(self.line)
            return self.line - record.source_line + 1
        return len(self.source)

    def _title(self) -> int | None:
        """Read what stands above the first tag, and return that tag's index."""
        record, source = self.record, self.source
        if source and source[0].startswith("["):
            return 0
        start = next((at for at, text in enumerate(source) if first_character(text) == "["), None)
        if start is None:
            play = first_statement(source)
            if play is None:
                return None
            self.line = record.line = record.line + play
            raise FaultError(header_faults.PLAY_BEFORE_PLAYERS)
        ignored, title = [], source[:start]
        lacking = _tags_only_in(title, source) if title else []
        for line, text in enumerate(title, record.line):
            if first_character(text) == "#":
                record.add_comment(Comment(text.partition("#")[2].removeprefix(" ").rstrip()))
            elif broken := _BROKEN_TAG.search(text):
                self.line, record.line = line, line
                raise FaultError(syntax.tag_in_title(Span(*broken.span())))
            elif (meant := _TAG_AS_TITLE.match(text)) and meant[1].casefold() in lacking:
                self.line, record.line = line, line
                raise FaultError(syntax.tag_in_title(Span(*meant.span(1))))
            elif first_character(text):
                ignored.append(line)
                record.add_comment(Comment(text.strip()))
        if record.comments and not first_character(source[start - 1]):
            record.add_comment(record.comments[""].pop()._replace(place="apart"))
        if ignored:
            self._warn(ignored[0], warnings.ignored_text(len(ignored)))
        record.line += start
        return start

    def _statements(self, start: int) -> None:
        record = self.record
        read, others, error = read_lines(self.source[start:] if start else self.source)
        first, added = record.source_line + start, 0
        for at in others:
            if added < at:
                self._add_moves(read[added:at], first + added)
            self._other(first + at, read[at])
            added = at + 1
        if added < len(read):
            self._add_moves(read[added:], first + added)
        if error:
            if not self.seated and "Players" in record.all_tags:
                self._seat()
            self.line = first + len(read)
            raise error

    def _add_moves(self, lines: list[Any], first: int) -> None:
        """Moves and deals on the lines from `first`."""
        record = self.record
        if self.plain and record.statements and _are_seated(lines, record.seats):
            record.statements += lines
            record.lines += range(first, first + len(lines))
        else:
            for number, line in enumerate(lines, first):
                self._other(number, line)

    def _other(self, number: int, line: Line) -> None:
        record = self.record
        if isinstance(line, Commented):
            alone = line.statement is None
            if not alone:
                self._other(number, line.statement)
            apart = self.blank == number - 1
            record.add_comment(
                Comment(line.comment, ("apart" if apart else "below") if alone else "beside")
            )
        elif line is None:
            self.blank = number
        elif isinstance(line, Tag):
            self.line = number
            self._tag(header.tag_name(line.name), line.value)
        else:
            if not self.seated:
                self._seat(line)
            self.line = number
            record.add(line)
            record.lines.append(number)

    def _tag(self, name: str, value: str) -> None:
        self.record.all_tags[name] = value
        self.record.tag_lines[name] = self.line
        if name == "Notation" and value.strip() != str(header.VERSION):
            raise FaultError(header_faults.other_version(value, header.VERSION))
        if name not in header.USUAL_TAGS and (warning := warnings.ignored_tag(name, in_json=False)):
            self._warn(self.line, warning)

    def _seat(self, first: st.Statement | None = None) -> None:
        """Read what the tags mean, now that all are known."""
        record, tags = self.record, self.record.all_tags
        self.seated = True
        self.line = record.tag_lines.get("Players", record.line)
        if "Players" not in tags:
            raise FaultError(header_faults.NO_PLAYERS)
        record.sit(header.read_players(tags["Players"]))
        if "Teams" in tags:
            self.line = record.tag_lines["Teams"]
            record.sit(header.seat_teams(record.seating, header.read_names(tags["Teams"])))
        if "Dealer" in tags:
            self.line = record.tag_lines["Dealer"]
            record.dealer = header.read_dealer(record.seating, tags["Dealer"])
        try:
            read_rule_tags(record)
            if given := handicap(record, first):
                record.add(given[1])
                record.lines.append(record.tag_lines[given[0]])
        except BadTag as error:
            self.line = record.tag_lines[error.tag]
            raise

    def _warn(self, line: int, warning: Fault) -> None:
        self.record.warnings.append(warning.on_line(line, self.record.source_of(line)))


def _are_seated(lines: list[st.Turn | st.Deal], seats: dict[str, int]) -> bool:
    for line in lines:  # noqa: SIM110 (`all` would take twice as long)
        if line.player not in seats:
            return False
    return True


def _tags_only_in(title: Sequence[str], lines: Sequence[str]) -> list[str]:
    """Each name is looked for once, however often the title has it."""
    named = {found[1].casefold() for found in map(_TAG_AS_TITLE.match, title) if found}
    return [name for name in named if not _has_tag(lines, name)]


def _has_tag(lines: Sequence[str], name: str) -> bool:
    return any(map(re.compile(rf"(?i){INDENT}\[{INDENT}{name}\b").match, lines))


def _is_voided(rest: Sequence[str]) -> bool:
    """Whether a misdeal comes before anything else that ends a round."""
    if not any("misdeal" in text.lower() for text in rest):
        return False
    for text in rest:
        with suppress(FaultError):
            line = st.without_comment(read_line(text))
            if st.ends_round(line):
                return isinstance(line, st.Misdeal)
    return False


def _at_culprit(fault: Fault, text: str) -> Fault:
    """Point the fault at the name that it is about, or else at a tag's value."""
    if isinstance(fault.focus, Span) or (fault.name is None and first_character(text) != "["):
        return fault
    named = [token for token in tokens(text) if token.type in _NAMING]
    if len(named) > 1:
        named = [token for token in named if decode([token]).words[0][1] == fault.name] or named
    return fault._replace(focus=span(named[0])) if named else fault
