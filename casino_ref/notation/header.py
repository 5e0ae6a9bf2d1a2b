"""A game's tags, and who plays it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from casino_ref.faults import header as faults
from casino_ref.faults.fault import FaultError
from casino_ref.notation.names import (
    is_printable,
    name_key,
    side_key,
    single_spaced,
    team_name,
    unquote,
)
from casino_ref.notation.text.line_parser import is_bare_name
from casino_ref.vocabulary.codes import Code

VERSION = 1
PLAYER_COUNTS = (2, 3, 4)
# These say how to read the game. In JSON each has a key of its own.
SETUP_TAGS = ("Notation", "Players", "Teams", "Dealer", "Rules")
USUAL_TAGS: Final = frozenset([*SETUP_TAGS, "Event", "EventRound", "Date", "Site", "Id"])
_SPELLINGS: Final = {name.casefold(): name for name in USUAL_TAGS} | {"round": "EventRound"}
_LISTED_NAME = re.compile(r'\s*+("(?:\\["\\]|[^"])*+"|[^,&"]*+)\s*+(,|&|\Z)')


def tag_name(written: str) -> str:
    return written if written in USUAL_TAGS else _SPELLINGS.get(written.casefold(), written)


def says_nothing(value: str) -> bool:
    """Whether a tag with this value counts as absent, as in PGN."""
    return single_spaced(value) in ("", "?", "-")


class Seating(NamedTuple):
    players: tuple[str, ...] = ()  # clockwise
    sides: tuple[tuple[str, ...], ...] = ()
    side_of: tuple[int, ...] = ()  # by seat

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(map(team_name, self.sides)) if self.has_teams else self.players

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < len(self.players)

    def find(self, name: str) -> int | None:
        keys = [name_key(player) for player in self.players]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def side_named(self, name: str) -> int | None:
        """By its own name, or by that of one of its players."""
        if (seat := self.find(name)) is not None:
            return self.side_of[seat]
        keys = [side_key(side) for side in self.side_names]
        return keys.index(side_key(name)) if side_key(name) in keys else None

    def seat(self, name: str, code: Code = Code.UNKNOWN_PLAYER) -> int:
        """Raises FaultError with `code` if there is no such player."""
        seat = self.find(name)
        if seat is None:
            raise FaultError(faults.not_playing(code, name, self.players))
        return seat


@lru_cache(maxsize=256)
def seats_of(players: tuple[str, ...]) -> dict[str, int]:
    """By name. The answer is shared, so a caller must not change it."""
    return {name: seat for seat, name in enumerate(players)}


@lru_cache(maxsize=256)
def seat_players(players: tuple[str, ...]) -> Seating:
    """Each player on a side of their own. One player alone can only have a bye."""
    for name in players:
        if not is_printable(name):
            raise FaultError(faults.unprintable_name(name))
    if not 1 <= len(players) <= max(PLAYER_COUNTS):
        raise FaultError(faults.player_count(len(players)))
    keys = [name_key(name) for name in players]
    for at, key in enumerate(keys):
        if key in keys[:at]:
            raise FaultError(faults.same_name(players[at]))
    return Seating(players, tuple((name,) for name in players), tuple(range(len(players))))


def seat_teams(seating: Seating, teams: Sequence[Sequence[str]]) -> Seating:
    """Two teams of two, or the one team of a bye."""
    seats = [[seating.seat(name, Code.BAD_HEADER) for name in team] for team in teams]
    seated = sorted(seat for team in seats for seat in team)
    if seated != list(range(len(seating.players))) or any(len(team) != 2 for team in seats):
        raise FaultError(faults.BAD_TEAMS)
    if len(seats) == 2 and abs(seats[0][0] - seats[0][1]) != 2:
        raise FaultError(faults.partners_side_by_side([seating.players[seat] for seat in seats[0]]))
    sides = tuple(tuple(seating.players[seat] for seat in team) for team in seats)
    return Seating(seating.players, sides, tuple(int(seat not in seats[0]) for seat in seated))


@lru_cache(maxsize=256)
def read_players(text: str) -> Seating:
    listed = read_names(text)
    seating = seat_players(tuple(name for side in listed for name in side))
    if len(listed) == len(seating.players):
        return seating
    if len(listed) == 1:
        return seat_teams(seating, listed)
    raise FaultError(faults.TEAMS_AS_PLAYERS)


def read_dealer(seating: Seating, text: str) -> int | None:
    if says_nothing(text):
        return None
    listed = read_names(text)
    return seating.seat(listed[0][0] if list(map(len, listed)) == [1] else text, Code.BAD_HEADER)


@lru_cache(maxsize=256)
def read_names(text: str) -> tuple[tuple[str, ...], ...]:
    """The value of a tag that lists names: `,` between sides, `&` between partners."""
    sides: list[tuple[str, ...]] = []
    at, joint = 0, ","
    while joint:
        match = _LISTED_NAME.match(text, at)
        if not match:
            raise FaultError(faults.stray_quote(text[at:]))
        name = unquote(match[1]) if match[1].startswith('"') else _bare(single_spaced(match[1]))
        sides.append((*sides.pop(), name) if joint == "&" else (name,))
        at, joint = match.end(), match[2]
    return tuple(sides)


def _bare(name: str) -> str:
    if not name:
        raise FaultError(faults.NAME_MISSING)
    if not is_bare_name(name):
        raise FaultError(faults.needs_quotes(name))
    return name
