"""The `Winner` tag: whom it names, and what is wrong if the game says otherwise."""

import re
import unicodedata

from casino_ref.engine.scorecard import Scorecard
from casino_ref.faults import scores as faults
from casino_ref.faults.fault import Fault
from casino_ref.notation.header import Seating
from casino_ref.notation.names import name_key
from casino_ref.notation.record import Record
from casino_ref.wording import nearest

_DRAWS = ("draw", "drawn", "a draw", "tie", "tied", "a tie", "none", "nobody", "no one", "neither")
_LONGEST_LOOSE = 300  # characters
_REMARK = re.compile(r"\([^()]*\)|\d+(?: ?[-–:] ?\d+)+|\b(?:wins?|won|on time|by forfeit)\b")
_BEATS = re.compile(r"\b(?:beats?|defeat(?:s|ed)|def|(lost|loses) to)\b")
_BETWEEN_NAMES = re.compile(r"[&,/+]|\band\b")


def winner_tag(record: Record) -> str | None:
    return tag_called(record, "winner")


def tag_called(record: Record, lower_case: str) -> str | None:
    """The tag's name as it was written, unless it is absent or says nothing."""
    names = record.tags_called(lower_case)
    return names[0] if names else None


def named_winners(record: Record) -> tuple[int, ...] | None:
    """The sides that the tag names, which for a draw may be none. None if it does not tell."""
    name = winner_tag(record)
    return None if name is None else sides_named(record.seating, record.all_tags[name])


def winner_finding(record: Record, scorecard: Scorecard) -> Fault | None:
    """A fault or a warning about the winner of a game that is over. It has no place yet."""
    name, sides, named = winner_tag(record), record.sides, scorecard.named
    value = "" if name is None else record.all_tags[name]
    if scorecard.open_ending and not scorecard.winners:
        if named is None:
            return faults.winner_unknown(scorecard, sides, value, in_json=bool(record.json))
        return faults.wrong_winner(value, scorecard, sides)
    if name is None:
        return None
    if named is None:
        meant = _nearest_side(record.seating, value)
        if meant is None or meant == scorecard.winner:
            return faults.winner_names_nobody(value, sides)
        return faults.winner_in_doubt(value, meant, scorecard, sides)
    agrees = named == scorecard.winners if named else scorecard.winner is None
    return None if agrees else faults.wrong_winner(value, scorecard, sides)


def sides_named(seating: Seating, text: str) -> tuple[int, ...] | None:
    if (side := seating.side_named(text)) is not None:
        return (side,)
    if len(text) > _LONGEST_LOOSE:
        return None
    whole = _side_of(seating, text)
    plain = _REMARK.sub(" ", name_key(text))
    if whole is None and " ".join(_words(plain)) in _DRAWS:
        return ()
    if whole is None and len(both := _BEATS.split(plain)) == 3:
        first, second = sides_named(seating, both[0]), sides_named(seating, both[2])
        if first and second and first != second:
            return second if both[1] else first
    parts = [part for part in _BETWEEN_NAMES.split(plain) if _words(part)]
    sides = [_side_of(seating, part) for part in parts] if whole is None else [whole]
    known = [side for side in sides if side is not None]
    return tuple(sorted(set(known))) if known and len(known) == len(sides) else None


def _side_of(seating: Seating, text: str) -> int | None:
    """By all the words of a player's name or, if they fit one side only, by some of them."""
    words = set(_words(text))
    names = [set(_words(player)) for player in seating.players]
    seats = [seat for seat, name in enumerate(names) if words == name]
    seats = seats or [seat for seat, name in enumerate(names) if words < name]
    sides = {seating.side_of[seat] for seat in seats}
    return sides.pop() if words and len(sides) == 1 else None


def _words(text: str) -> list[str]:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", name_key(text))
    return re.findall(r"\w+", "".join(it for it in letters if not unicodedata.combining(it)))


def _nearest_side(seating: Seating, text: str) -> int | None:
    """The side that a tag which names nobody may be a slip for."""
    names = [*seating.players, *seating.side_names]
    close = nearest(text, names)
    if close is not None:
        return seating.side_named(close)
    mentioned = {_side_of(seating, word) for word in _words(text[:_LONGEST_LOOSE])} - {None}
    return mentioned.pop() if len(mentioned) == 1 else None
