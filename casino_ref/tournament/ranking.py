"""The table: by points, then by each tie-break in turn, remembering which one decided."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from casino_ref.errors import CasinoError
from casino_ref.tournament import direct
from casino_ref.tournament.opposition import strengths
from casino_ref.tournament.results import UNCOUNTED, Refusal, in_natural_order
from casino_ref.tournament.season import Season, Side
from casino_ref.wording import quoted, with_nearest

TIEBREAKS = {
    "direct": "points in the games among the tied sides",
    "diff": "game totals for, minus against",
    "scored": "game totals for",
    "wins": "games won",
    "buchholz": "the sum of the opponents' points",
    "buchholz-cut1": "the sum of the opponents' points, less the lowest",
    "sonneborn": "each opponent's points times the points won against them",
}
DEFAULT_TIEBREAKS = ("direct", "diff", "scored")
_OWN: dict[str, Callable[[Side], int]] = {
    "diff": lambda side: side.scored - side.conceded,
    "scored": lambda side: side.scored,
    "wins": lambda side: side.count["won"],
}

Value = int | Fraction | None  # `direct` has a value only for sides that it was applied to


class Row(NamedTuple):
    rank: int
    side: Side
    points: Fraction
    tiebreaks: dict[str, Value]
    # What puts it below the row above: "points" or a tie-break; None at the top, or if they share.
    behind_on: str | None


def read_tiebreaks(text: str) -> tuple[str, ...]:
    names = [name for name in text.lower().replace(",", " ").split() if name != "none"]
    for name in names:
        if name not in TIEBREAKS:
            hint = with_nearest(name, TIEBREAKS, then=f"they are {', '.join(TIEBREAKS)}")
            raise CasinoError(f"there is no tie-break {quoted(name)}: {hint}")
    return tuple(dict.fromkeys(names))


def rank(season: Season, tiebreaks: Sequence[str]) -> list[Row]:
    """Raises Refusal if a tie-break cannot be applied to these games."""
    _check(season, tiebreaks)
    values = _values(season, tiebreaks)
    by_points = _grouped(list(season.sides), lambda name: season.sides[name].points)
    groups = _parted([(None, [])], "points", lambda _: by_points)
    for tiebreak in tiebreaks:

        def part(tied: list[str], tiebreak: str = tiebreak) -> list[list[str]]:
            if not tied[1:]:
                return [tied]
            if tiebreak != "direct":
                return _grouped(tied, lambda name: values[name][tiebreak] or 0)
            for name, (points, missing) in direct.encounters(season, tied).items():
                if missing < len(tied) - 1:
                    values[name][tiebreak] = Fraction(points, season.points.unit)
            return direct.separate(season, tied)

        groups = _parted(groups, tiebreak, part)
    rows: list[Row] = []
    for behind_on, group in groups:
        place = len(rows) + 1
        for at, name in enumerate(sorted(group, key=lambda name: (in_natural_order(name), name))):
            side = season.sides[name]
            points = Fraction(side.points, season.points.unit)
            rows.append(Row(place, side, points, values[name], None if at else behind_on))
    return rows


_Groups = list[tuple[str | None, list[str]]]  # each with what separates it from the one above


def _parted(groups: _Groups, by: str, part: Callable[[list[str]], list[list[str]]]) -> _Groups:
    return [
        (by if at else above, each)
        for above, group in groups
        for at, each in enumerate(part(group))
    ]


def _grouped(names: list[str], value: Callable[[str], int | Fraction]) -> list[list[str]]:
    return [list(group) for _, group in groupby(sorted(names, key=value, reverse=True), value)]


def _values(season: Season, tiebreaks: Sequence[str]) -> dict[str, dict[str, Value]]:
    opposition = strengths(season) if set(tiebreaks) - {"direct", *_OWN} else {}

    def value(side: Side, tiebreak: str) -> Value:
        if tiebreak in _OWN:
            return _OWN[tiebreak](side)
        return getattr(opposition.get(side.name), tiebreak.replace("-", "_"), None)

    return {
        name: {each: value(side, each) for each in tiebreaks} for name, side in season.sides.items()
    }


def _check(season: Season, tiebreaks: Sequence[str]) -> None:
    counted = [result for result in season.results if result.how not in UNCOUNTED]
    crowded = next((result for result in counted if len(result.sides) > 2), None)
    pairwise = [name for name in tiebreaks if name not in _OWN]
    if crowded and pairwise:
        reason = f"`{pairwise[0]}` needs games of two sides, but {crowded.place} has more"
        raise Refusal([f"{reason}; choose --tiebreaks from {', '.join(_OWN)}"])
    roundless = next((result for result in counted if not result.round), None)
    if season.swiss and roundless and set(pairwise) - {"direct"}:
        # With no unplayed game at all, the rounds change nothing.
        even = len({side.played for side in season.sides.values()}) == 1
        if season.rounds or not even or any(result.how != "played" for result in counted):
            reason = f"a Swiss counts the rounds that a side missed, but {roundless.place} has none"
            raise Refusal([f"{reason}; add its `EventRound`, or use --system round-robin"])
