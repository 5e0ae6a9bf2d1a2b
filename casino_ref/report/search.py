"""Which games meet `find`'s conditions, and their text as one file."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from casino_ref.notation.files.decoding import recode
from casino_ref.notation.header import tag_name
from casino_ref.notation.reader import end_of_tags, read_game, read_tags
from casino_ref.notation.record import Record
from casino_ref.notation.sources import GameText
from casino_ref.notation.text.joining import kept_apart
from casino_ref.notation.text.writer import seating_tags
from casino_ref.referee.judge import judge
from casino_ref.report.duplicates import fingerprint
from casino_ref.report.faults import as_concise
from casino_ref.rulebook import Choice
from casino_ref.vocabulary.codes import Code

_LINE_BREAK = re.compile(r"[\r\n][ \t\r\n]*")


class Examined(NamedTuple):
    matches: bool = False
    game: GameText | None = None  # if it matches, and is to be printed
    fingerprint: bytes = b""
    lost: str = ""  # why there is no text to search
    unread: bool = False  # it was passed over, since its tags cannot be read


class Conditions(NamedTuple):
    players: tuple[str, ...]
    tags: tuple[tuple[str, str], ...]
    verdict: str | None
    fault: Code | None
    winner: str | None
    rules: Choice | None
    fingerprints: bool  # whether those are wanted
    texts: bool

    def examine(self, games: Sequence[GameText]) -> list[Examined]:
        return [self._examined(game) for game in games]

    def _examined(self, game: GameText) -> Examined:
        """No more of it is read than the conditions need."""
        record = read_game(game) if self.fingerprints else read_tags(game)
        if game.piece.fault or (record.fault and record.fault.code is Code.BAD_FILE):
            return Examined(lost=as_concise(judge(record)))
        mark = fingerprint(record, self.rules) if self.fingerprints else b""
        if not self._tags_match(record):
            return Examined(fingerprint=mark, unread=not record.players)
        if self.verdict or self.fault or self.winner is not None:
            whole = record if self.fingerprints else read_game(game)
            if not self._verdict_matches(whole):
                return Examined(fingerprint=mark)
        return Examined(True, game if self.texts else None, mark)

    def _tags_match(self, record: Record) -> bool:
        if any(record.seating.side_named(name) is None for name in self.players):
            return False
        tags = record.all_tags
        if self.tags and record.json and record.players:  # it has these as lists
            tags = tags | seating_tags(record.seating)
        has = {(name.casefold(), value.strip()) for name, value in tags.items()}
        return all((tag_name(name).casefold(), value.strip()) in has for name, value in self.tags)

    def _verdict_matches(self, record: Record) -> bool:
        verdict = judge(record, self.rules)
        codes = {verdict.verdict, *(it.code for it in (*verdict.faults, *verdict.warnings))}
        if self.verdict not in (None, verdict.verdict) or (self.fault and self.fault not in codes):
            return False
        if self.winner is None:
            return True
        side = record.seating.side_named(self.winner)
        return side is not None and record.sides[side] == verdict.winner


class Excerpts:
    """Games one after another, with as little changed as makes them read back the same."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self.note = note
        self.last = ""  # in notation
        self.forms: set[bool] = set()

    def add(self, game: GameText) -> str:
        """The text to write next."""
        if self.forms == {not game.is_json}:
            self.note("note: both notation and JSON match, and one file cannot hold both\n")
        self.forms.add(game.is_json)
        text = recode(game.piece.text)
        if game.is_json:
            text = text.rstrip("\r\n")
            return (_LINE_BREAK.sub(" ", text) if "\n" in text or "\r" in text else text) + "\n"
        gap, text = "", text + "\n" * (not text.endswith(("\n", "\r")))
        if self.last:
            blank = self.last.endswith(("\n\n", "\r\n\r\n", "\r\r"))
            # Without a blank line, comments above its tags would pass to the game before.
            gap = "\n" * (not blank and not text.startswith("["))
            # A file's later games begin with a tag, and that ends any game that has a statement.
            if game.number == 1 or not end_of_tags(self.last):
                gap, text = kept_apart(self.last, gap, text, game.number == 1)
        self.last = text
        return gap + text
