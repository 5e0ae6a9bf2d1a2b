"""Where the reading of a JSON record has got to, so that statements and faults get their places."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from casino_ref.faults.fault import Fault, FaultError
from casino_ref.notation.json import values as js
from casino_ref.notation.json.errors import KeyTwice
from casino_ref.notation.json.places import place_at, place_of
from casino_ref.notation.record import Comment, Path, Record
from casino_ref.vocabulary.statements import Statement

EXTRA = "extra: "  # how a program's own data is carried in a comment


class Cursor:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.path: Path = ()
        self.round: int | None = None
        self.move: int | None = None

    @contextmanager
    def within(self, *keys: str | int) -> Iterator[None]:
        """A fault leaves the path as it is, so that it leads to the fault."""
        outer = self.path
        self.path += keys
        yield
        self.path = outer

    def add(self, statement: Statement, *keys: str | int) -> None:
        outer = self.path
        self.path += keys
        self.record.add(statement)
        self.record.paths.append(self.path)
        self.path = outer

    def warn(self, warning: Fault) -> None:
        self.record.warnings.append(self.placed(FaultError(warning)))

    def placed(self, error: FaultError) -> Fault:
        record = self.record
        if isinstance(error, KeyTwice):
            at = place_at(record, error.offset_in(record.json))
        else:
            at = place_of(record, self.path + getattr(error, "path", ()))
        return error.fault._replace(line=record.line, round=self.round, move=self.move, at=at)

    def notes(self, data: dict[str, Any], beside: bool = False) -> None:
        """An object's `comments` and `extra`."""
        texts: list[str] = []
        if comments := js.field(data, "comments", js.a_list):
            texts += js.under("comments", js.entries, comments, js.a_text, "a comment")
        if "extra" in data:
            texts.append(EXTRA + js.dump(data["extra"]))
        for at, text in enumerate(texts):
            self.record.add_comment(Comment(text, "beside" if beside and not at else "below"))
