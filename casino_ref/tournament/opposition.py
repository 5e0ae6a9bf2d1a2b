"""Buchholz and Sonneborn-Berger, with unplayed games as FIDE's C.07 (2026) treats them."""

from fractions import Fraction
from typing import NamedTuple

from casino_ref.tournament.season import Meeting, Season, Side


class Strength(NamedTuple):
    buchholz: Fraction
    buchholz_cut1: Fraction
    sonneborn: Fraction


def strengths(season: Season) -> dict[str, Strength]:
    """How strong each side's opposition was. Only for games of two sides."""
    faced = {
        name: _adjusted(season, side) if season.swiss else side.points
        for name, side in season.sides.items()
    }
    return {name: _strength(season, side, faced) for name, side in season.sides.items()}


def _voluntary(meeting: Meeting) -> bool:
    how = meeting.result.how
    return how == "half bye" or (how == "forfeit" and meeting.outcome == "lost")


def _adjusted(season: Season, side: Side) -> int:
    """A side's points as its opponents count them: missing the last rounds is drawing them."""
    last = max((each.round or 0 for each in side.meetings if not _voluntary(each)), default=-1)
    present = {each.round for each in side.meetings}
    missed = sum(round > last and round not in present for round in season.begun)
    return side.points + missed * season.points.draw


def _strength(season: Season, side: Side, faced: dict[str, int]) -> Strength:
    unit = season.points.unit
    bye = min(side.points, season.points.draw * len(season.begun))
    contributions, voluntary = [], []
    sonneborn = 0
    for meeting in side.meetings:
        result = meeting.result
        if not meeting.outcome or (len(result.sides) == 1 and not season.swiss):
            continue
        value = bye if len(result.sides) == 1 else faced[result.sides[1 - meeting.seat]]
        if season.swiss and result.how == "forfeit":
            value = min(value, side.points)
        if season.swiss and _voluntary(meeting):
            voluntary.append(value)
        contributions.append(value)
        sonneborn += value * meeting.points
    present = {each.round for each in side.meetings}
    absences = [bye] * sum(round not in present for round in season.begun) if season.swiss else []
    total = sum(contributions + absences)
    cut = min(voluntary + absences or contributions, default=0)
    return Strength(
        Fraction(total, unit), Fraction(total - cut, unit), Fraction(sonneborn, unit**2)
    )
