"""Between the characters of a document and the editor's own units, mostly those of UTF-16."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from lsprotocol import types as lsp

from casino_ref.editor.document import Document, Place
from casino_ref.editor.findings import Stretch
from casino_ref.notation.text.editing import LineEdit


class Columns(NamedTuple):
    document: Document
    units: Callable[[str], int]

    def place(self, position: lsp.Position) -> Place:
        """A column past the end of its line is that end."""
        text = self.document.line(position.line)
        ends = accumulate(map(self.units, text[: position.character]))
        return Place(position.line, sum(end <= position.character for end in ends))

    def range(self, stretch: Stretch, start: int = 0) -> lsp.Range:
        """Of a stretch in the game that begins on line `start`."""
        line = start + stretch.line
        text = self.document.line(line)
        return lsp.Range(*(lsp.Position(line, self.units(text[:it])) for it in stretch[1:]))

    def lines(self, first: int, last: int) -> lsp.Range:
        end = self.units(self.document.line(last))
        return lsp.Range(lsp.Position(first, 0), lsp.Position(last, end))

    def start_of(self, line: int) -> lsp.Position:
        """After a last line that has no end, that is the end of the document."""
        if line >= self.document.starts[-1] > 0 and not self.document.ends_its_line:
            return self.lines(line - 1, line - 1).end
        return lsp.Position(line, 0)

    def text_edit(self, edit: LineEdit) -> lsp.TextEdit:
        first, line_end = edit.line - 1, self.document.line_end
        where = lsp.Range(self.start_of(first), self.start_of(first + edit.remove))
        opening = line_end * (where.start.line < first)
        return lsp.TextEdit(where, opening + "".join(line + line_end for line in edit.insert))
