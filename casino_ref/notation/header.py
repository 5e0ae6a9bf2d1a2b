"""A game's tags, and who plays it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_ref.engine.cards import PLAYER_COUNTS
from casino_ref.errors import with_nearest
from casino_ref.notation.fault import Unreadable, one_of, quoted
from casino_ref.notation.names import is_printable, name_key, single_spaced, team_name, unquote
from casino_ref.notation.syntax import is_bare_name

VERSION = 1
# These say how to read the game. In JSON each has a key of its own.
SETUP_TAGS = ("Notation", "Players", "Teams", "Dealer", "Rules")
_KNOWN = (*SETUP_TAGS, "Event", "EventRound", "Date", "Site", "Id")
_SPELLINGS = {name.casefold(): name for name in _KNOWN} | {"round": "EventRound"}
_USE_RULES = 'write the rules as [Rules "royal, sweep=1"]'
# Tags that look meant to matter, and what to write in their place.
MISLEADING_TAGS = {
    "result": "end the game with a line such as `result 21-15`",
    "variant": _USE_RULES,
    "rule": _USE_RULES,
    "ruleset": _USE_RULES,
    "target": 'write the target as [Rules "target=11"]',
    "team": 'write the teams as [Teams "Ann & Cy, Bob & Di"]',
    "player": 'write the players as [Players "Ann, Bob"]',
}
_LISTED_NAME = re.compile(r'\s*+("(?:\\["\\]|[^"])*+"|[^,&"]*+)\s*+(,|&|\Z)')


def tag_name(written: str) -> str:
    return _SPELLINGS.get(written.casefold(), written)


def check_version(version: str) -> None:
    if version.strip() != str(VERSION):
        later = version.strip().replace(".", "", 1).isdecimal() and float(version) > VERSION
        help = "a later release of casino-ref may read it" if later else ""
        message = f"this is notation version {quoted(version)}; this release reads only {VERSION}"
        raise Unreadable("bad-header", message, help)


class Seating(NamedTuple):
    players: tuple[str, ...] = ()  # clockwise
    sides: tuple[tuple[str, ...], ...] = ()
    side_of: tuple[int, ...] = ()  # by seat

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(map(team_name, self.sides))

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < len(self.players)

    def seat(self, name: str, code: str = "unknown-player") -> int:
        """Raises Unreadable with `code` if there is no such player."""
        keys = [name_key(player) for player in self.players]
        if name_key(name) in keys:
            return keys.index(name_key(name))
        listed = f"the players are {one_of(list(self.players), 'and')}"
        help = with_nearest(name, self.players, then=listed)
        raise Unreadable(code, f"{quoted(name)} is not playing in this game", help)


@lru_cache(maxsize=256)
def seat_players(players: tuple[str, ...]) -> Seating:
    """Each player on a side of their own. One player alone can only have a bye."""
    for name in players:
        if not is_printable(name):
            raise Unreadable("bad-header", f"a name must be printable text, not {quoted(name)}")
    if not 1 <= len(players) <= max(PLAYER_COUNTS):
        raise Unreadable("bad-header", f"Casino is for two to four players, not {len(players)}")
    keys = [name_key(name) for name in players]
    for at, key in enumerate(keys):
        if key in keys[:at]:
            raise Unreadable("bad-header", f"two players are called {quoted(players[at])}")
    return Seating(players, tuple((name,) for name in players), tuple(range(len(players))))


def seat_teams(seating: Seating, teams: Sequence[Sequence[str]]) -> Seating:
    """Two teams of two, or the one team of a bye."""
    example = 'with [Players "Ann, Bob, Cy, Di"], write [Teams "Ann & Cy, Bob & Di"]'
    seats = [[seating.seat(name, "bad-header") for name in team] for team in teams]
    seated = sorted(seat for team in seats for seat in team)
    if seated != list(range(len(seating.players))) or any(len(team) != 2 for team in seats):
        raise Unreadable("bad-header", "teams need four players, each in one team of two", example)
    if len(seats) == 2 and abs(seats[0][0] - seats[0][1]) != 2:
        partners = one_of([seating.players[seat] for seat in seats[0]], "and")
        raise Unreadable("bad-header", f"partners sit opposite, but {partners} do not", example)
    sides = tuple(tuple(seating.players[seat] for seat in team) for team in seats)
    return Seating(seating.players, sides, tuple(int(seat not in seats[0]) for seat in seated))


def read_players(text: str) -> Seating:
    listed = read_names(text)
    seating = seat_players(tuple(name for side in listed for name in side))
    if len(listed) == len(seating.players):
        return seating
    if len(listed) == 1:
        return seat_teams(seating, listed)
    help = 'list all four clockwise, and add [Teams "Ann & Cy, Bob & Di"]'
    raise Unreadable("bad-header", "`Players` lists single players, not teams", help)


def read_dealer(seating: Seating, text: str) -> int:
    listed = read_names(text)
    return seating.seat(listed[0][0] if list(map(len, listed)) == [1] else text, "bad-header")


@lru_cache(maxsize=256)
def read_names(text: str) -> tuple[tuple[str, ...], ...]:
    """The value of a tag that lists names: `,` between sides, `&` between partners."""
    sides: list[tuple[str, ...]] = []
    at, joint = 0, ","
    while joint:
        match = _LISTED_NAME.match(text, at)
        if not match:
            raise Unreadable("bad-header", f"a quote is out of place in {quoted(text[at:])}")
        name = unquote(match[1]) if match[1].startswith('"') else _bare(single_spaced(match[1]))
        sides.append((*sides.pop(), name) if joint == "&" else (name,))
        at, joint = match.end(), match[2]
    return tuple(sides)


def _bare(name: str) -> str:
    if not name:
        raise Unreadable("bad-header", "a name is missing", 'write them as in "Ann, Bob"')
    if not is_bare_name(name):
        help = (
            "a bare name begins with a letter, holds letters, digits, spaces and . - _ ', and does "
            'not start with a keyword; inside a tag, write any other as \\"4711\\"'
        )
        raise Unreadable("bad-header", f"the name {quoted(name)} needs double quotes", help)
    return name
