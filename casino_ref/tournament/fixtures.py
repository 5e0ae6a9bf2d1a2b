"""What follows from entering a season's fixtures before they are played."""

from collections.abc import Sequence
from typing import NamedTuple

from casino_ref.tournament.results import Result, in_natural_order

_MOST_NOTES = 3


class Notes(NamedTuple):
    """Notes of one kind. A fixture list can give one for each of its rows."""

    each: list[str]
    summary: str

    @property
    def brief(self) -> list[str]:
        return self.each if len(self.each) <= _MOST_NOTES else [self.summary]


def drop_played(results: Sequence[Result]) -> tuple[list[Result], Notes]:
    """A fixture list's empty row gives way to the result of that game."""
    fixtures = {each.pairing: each for each in results if each.how == "to play" and not each.moves}
    played = {
        each.pairing: each
        for each in (results if fixtures else ())
        if each.round and each.how != "to play" and each.pairing in fixtures
    }
    notes = sorted(
        f"{result.title} has no score at {fixtures[key].place}; its result is at {result.place}."
        for key, result in played.items()
    )
    summary = f"{len(notes):,} games have no score in one place, and their result in another."
    dropped = {id(fixtures[key]) for key in played}
    return [each for each in results if id(each) not in dropped], Notes(notes, summary)


def early_byes(results: Sequence[Result]) -> Notes:
    """The byes that count in a round whose games are all still to play."""
    waiting = {(each.event, each.round) for each in results if each.how == "to play" and each.round}
    waiting -= {(each.event, each.round) for each in results if each.how in ("played", "forfeit")}
    byes = [
        each
        for each in results
        if each.how in ("bye", "half bye") and (each.event, each.round) in waiting
    ]
    byes.sort(key=lambda each: (each.event, in_natural_order(each.round), each.sides))
    notes = sorted(
        f"The {each.how} of {each.title} is counted, though no game of that round is finished."
        for each in byes
    )
    listed = "; ".join(each.title for each in byes)
    return Notes(
        notes, f"{len(byes):,} byes are counted in rounds with no game finished: {listed}."
    )
