"""From gathered results to a table, with all that must be said under it."""

from collections.abc import Sequence
from typing import NamedTuple

from casino_ref.tournament import checks, fixtures
from casino_ref.tournament.gathering import Gatherer
from casino_ref.tournament.ranking import DEFAULT_TIEBREAKS, Row, rank
from casino_ref.tournament.results import UNCOUNTED, Refusal, Result, in_natural_order
from casino_ref.tournament.season import MatchPoints, Season
from casino_ref.tournament.sides import unify
from casino_ref.wording import counted, nearest, one_of, quoted


class Regulations(NamedTuple):
    points: MatchPoints
    tiebreaks: tuple[str, ...] | None = None  # None for the default
    swiss: bool | None = None  # None to go by the tie-breaks
    all_events: bool = False


class Standings(NamedTuple):
    events: list[str]
    season: Season
    tiebreaks: tuple[str, ...]
    rows: list[Row]
    notes: list[str]  # all that was left out or decided on the way
    brief_notes: list[str]  # the same, with one note for many of a kind
    warnings: list[str]

    @property
    def refereed(self) -> int:
        return sum(result.refereed for result in self.season.results)

    @property
    def on_trust(self) -> int:
        return sum(result.how not in UNCOUNTED for result in self.season.results) - self.refereed

    @property
    def to_play(self) -> list[Result]:
        return _in_order([result for result in self.season.results if result.how == "to play"])


def standings_of(
    paths: list[str], gatherer: Gatherer, aliases: dict[str, str], regulations: Regulations
) -> Standings:
    """Raises Refusal."""
    results = gatherer.gather(paths)
    notes = gatherer.notes + _check_event(results, gatherer)
    results, events = checks.settle_events(results, regulations.all_events)
    results, unused = unify(results, aliases)
    results, dropped = fixtures.drop_played(results)
    checks.refuse_doubles(results)
    ruled = _in_order([result for result in results if result.ruling])
    notes += [f"Illegal: {each.title} at {each.place} {each.ruling}." for each in ruled]
    byes = fixtures.early_byes(results)

    tiebreaks, unused_direct = regulations.tiebreaks, []
    if tiebreaks is None:
        tiebreaks = DEFAULT_TIEBREAKS
        if any(len(result.sides) > 2 and result.how == "played" for result in results):
            tiebreaks = tuple(name for name in tiebreaks if name != "direct")
            unused_direct = ["The tie-break direct is not used: it needs games of two sides."]
    swiss = regulations.swiss
    if swiss is None:
        swiss = any(name.startswith("buchholz") for name in tiebreaks)
    season = Season(results, regulations.points, swiss)
    warnings = [f"--alias for {quoted(name)} matches no name" for name in unused]
    warnings += checks.doubts(results)
    return Standings(
        events,
        season,
        tiebreaks,
        rank(season, tiebreaks),
        notes + dropped.each + byes.each + unused_direct,
        notes + dropped.brief + byes.brief + unused_direct,
        warnings,
    )


def _check_event(results: Sequence[Result], gatherer: Gatherer) -> list[str]:
    """Refuse to rank nothing, and note the games that `--event` could not sort."""
    event, others = gatherer.event, sorted(gatherer.other_events)
    unnamed = sum(not result.event for result in results)
    if event is not None and others and unnamed == len(results):
        close = nearest(event, others)
        hint = f"did you mean {quoted(close)}? " if close else ""
        known = one_of([quoted(name) for name in others[:10]], "and")
        raise Refusal([f"no game has the event {quoted(event)}: {hint}there are games of {known}"])
    if not results:
        raise Refusal(["there is no game to rank"])
    if event is not None and unnamed:
        return [f"Counted with {event}: {counted(unnamed, 'game')} with no event of their own."]
    return []


def _in_order(results: list[Result]) -> list[Result]:
    return sorted(
        results, key=lambda each: (each.event, in_natural_order(each.round), sorted(each.sides))
    )
