"""The text of one game, in either form, to a Record."""

from casino_ref.faults import warnings
from casino_ref.notation.files.decoding import recode
from casino_ref.notation.files.lines import split_lines
from casino_ref.notation.record import Record
from casino_ref.notation.sources import GameText
from casino_ref.notation.text.reader import read_text


def read_game(game: GameText, past_faults: bool = False) -> Record:
    """Never raises: what cannot be read becomes the record's `fault`.

    With `past_faults`, a statement that cannot be read goes to its `unread`, and reading goes on.
    """
    first, text, fault = game.piece
    record = Record(game.file, game.number, first)
    record.unread = {} if past_faults else None
    if fault:
        record.fault = fault
        return record
    if not text.isascii():
        text = _recoded(record, text)
    if game.is_json:
        from casino_ref.notation.json.reader import read_json

        read_json(record, text)
    else:
        read_text(record, text)
    return record


def _recoded(record: Record, text: str) -> str:
    recoded = recode(text)
    if recoded != text:
        pairs = zip(split_lines(text), split_lines(recoded), strict=True)
        line = next(line for line, (old, new) in enumerate(pairs, record.line) if old != new)
        record.warnings.append(warnings.NOT_UTF_8._replace(line=line))
    return recoded
