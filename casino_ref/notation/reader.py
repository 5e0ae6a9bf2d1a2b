"""The text of one game to a Record."""

from casino_ref.notation import header
from casino_ref.notation.decoding import repair
from casino_ref.notation.fault import Fault, Unreadable, quoted
from casino_ref.notation.lines import first_mark, split_lines
from casino_ref.notation.record import Comment, Record
from casino_ref.notation.shapes import read_lines
from casino_ref.notation.sources import NO_GAME, Written
from casino_ref.notation.statements import Deal, Line, Remarked, Tag, Turn
from casino_ref.notation.syntax import span, tokens
from casino_ref.notation.title import first_play

_ADD_PLAYERS = 'begin the game with a tag such as [Players "Ann, Bob"]'


def read_game(written: Written) -> Record:
    """Never raises: what cannot be read becomes the record's `fault`."""
    first, text, fault = written.piece
    record = Record(written.file, written.number, first)
    if fault:
        record.fault = fault
        return record
    if not text.isascii():
        text = _repaired(record, text)
    if written.is_json:
        from casino_ref.notation.json_reader import read_json

        read_json(record, text)
    else:
        record.source = split_lines(text)
        _TextReader(record).read()
    return record


def _repaired(record: Record, text: str) -> str:
    repaired = repair(text)
    if repaired != text:
        pairs = zip(split_lines(text), split_lines(repaired), strict=True)
        line = next(line for line, (old, new) in enumerate(pairs, record.line) if old != new)
        message = "this text is not UTF-8, and was read as Windows-1252"
        help = ("if names look wrong, save the file as UTF-8",)
        record.warnings.append(Fault("encoding", message, line, help=help))
    return repaired


class _TextReader:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.line = record.line  # the line to blame
        self.seated = False
        self.blank = 0  # the last blank line

    def read(self) -> None:
        record = self.record
        try:
            start = self._title()
            if start is None:
                record.fault = NO_GAME
                return
            self._statements(start)
            if not self.seated:
                self._seat()
            self.line = record.tag_lines["Players"]
            record.close()
        except Unreadable as error:
            text = record.source_of(self.line)
            error.span = error.span or _culprit(error.code, text)
            record.fault = error.on_line(self.line, text)

    def _title(self) -> int | None:
        """Read what stands above the first tag, and return that tag's index."""
        record = self.record
        start = next((at for at, text in enumerate(record.source) if first_mark(text) == "["), None)
        if start is None:
            play = first_play(record.source)
            if play is None:
                return None
            self.line = record.line = record.line + play
            raise Unreadable("bad-header", "play begins with no `Players` tag", _ADD_PLAYERS)
        ignored = []
        for line, text in enumerate(record.source[:start], record.line):
            if first_mark(text) == "#":
                record.remark(Comment(text.partition("#")[2].removeprefix(" ").rstrip()))
            elif first_mark(text):
                ignored.append(line)
                record.remark(Comment(text.strip()))
        if record.comments and not first_mark(record.source[start - 1]):
            record.remark(record.comments[""].pop()._replace(place="apart"))
        if ignored:
            more = f" ({len(ignored)} lines)" if ignored[1:] else ""
            message = f"the text above the first tag is skipped{more}"
            self._warn(
                ignored[0], "ignored-text", message, "put `#` before it to make it a comment"
            )
        record.line += start
        return start

    def _statements(self, start: int) -> None:
        record = self.record
        read, slip = read_lines(record.source[start:])
        statements, lines = record.statements, record.lines
        seats: dict[str, int] = {}
        for number, line in enumerate(read, record.line):
            if (type(line) is Turn or type(line) is Deal) and line.player in seats:
                statements.append(line)
                lines.append(number)
            else:
                self._other(number, line)
                seats = record.seats if statements else seats
        if slip:
            if not self.seated and "Players" in record.all_tags:
                self._seat()
            self.line = record.line + len(read)
            raise slip

    def _other(self, number: int, line: Line) -> None:
        record = self.record
        if isinstance(line, Remarked):
            alone = line.statement is None
            if not alone:
                self._other(number, line.statement)
            apart = self.blank == number - 1
            record.remark(
                Comment(line.comment, ("apart" if apart else "below") if alone else "beside")
            )
        elif line is None:
            self.blank = number
        elif isinstance(line, Tag):
            self.line = number
            self._tag(header.tag_name(line.name), line.value)
        else:
            if not self.seated:
                self._seat()
            self.line = number
            record.add(line)
            record.lines.append(number)

    def _tag(self, name: str, value: str) -> None:
        self.record.all_tags[name] = value
        self.record.tag_lines[name] = self.line
        if name == "Notation":
            header.check_version(value)
        elif instead := header.MISLEADING_TAGS.get(name.casefold()):
            self._warn(self.line, "ignored-tag", f"the tag {quoted(name)} has no effect", instead)

    def _seat(self) -> None:
        record, tags = self.record, self.record.all_tags
        self.seated = True
        self.line = record.tag_lines.get("Players", record.line)
        if "Players" not in tags:
            raise Unreadable("bad-header", "this game has no `Players` tag", _ADD_PLAYERS)
        record.sit(header.read_players(tags["Players"]))
        if "Teams" in tags:
            self.line = record.tag_lines["Teams"]
            record.sit(header.seat_teams(record.seating, header.read_names(tags["Teams"])))
        if "Dealer" in tags:
            self.line = record.tag_lines["Dealer"]
            record.dealer = header.read_dealer(record.seating, tags["Dealer"])

    def _warn(self, line: int, code: str, message: str, help: str) -> None:
        warning = Unreadable(code, message, help).on_line(line, self.record.source_of(line))
        self.record.warnings.append(warning)


def _culprit(code: str, text: str) -> tuple[int, int] | None:
    """The name, or the tag's value, that a fault is about."""
    named = [token for token in tokens(text) if token.type in ("NAME", "QUOTED", "CURLY")]
    about_name = code == "unknown-player" or first_mark(text) == "["
    return span(named[0]) if named and about_name else None
