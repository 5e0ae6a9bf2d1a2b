"""The rules on the builds that a move leaves standing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from casino_ref.engine.effects import Foul
from casino_ref.engine.position import Position
from casino_ref.engine.setup import CardValues
from casino_ref.engine.table_cards import Picked
from casino_ref.vocabulary.cards import Bits
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build, Move


class Debt(NamedTuple):
    """A player who owns a build owes a card that takes its value."""

    seat: int
    value: int


def check_holders(
    position: Position, step: Move, picked: Picked, made: Build, credit: Sequence[Debt]
) -> Foul | None:
    """Who must hold a card when a build goes to the partner: they, if it is declared; a raiser."""
    assert made.owner is not None
    seat = made.owner if step.is_handed_over else position.turn
    if seat == position.turn and all(build.value == made.value for build in picked.builds):
        return None
    standing = [
        replace(made, owner=seat),
        *(it for it in position.builds if it not in picked.builds),
    ]
    lacking = _lacking(position, seat, standing, step.played, credit)
    if seat == position.turn:  # their other builds are judged when the turn ends
        standing = standing[:1]
    builds = _own(seat, standing, lacking)
    return Foul(Code.NO_CAPTURING_CARD, builds=builds) if builds else None


def check_standing(
    position: Position,
    used: Bits,
    made: Build | None,
    credit: Sequence[Debt],
    ends: Move | None,
    joins: bool = False,
) -> Foul | None:
    """`used` is the played card and all that it picks up, and `made` the build that they make.

    `ends` is the turn, if this step is its last. With `joins`, the next step builds the same
    value, so it may yet join this build to another.
    """
    seat = position.turn
    standing = [] if made is None else [made]  # the new build has first call on a card
    owns = made is not None
    for build in position.builds:
        if not build.bits & used:
            standing.append(build)
            owns = owns or build.owner == seat
    lacking = _lacking(position, seat, standing, used, credit) if owns else []
    if lacking and made is not None and made.owner == seat and made.value in lacking:
        return Foul(Code.NO_CAPTURING_CARD, builds=[made])
    if len(standing) > 1:
        must_join = position.setup.rules.join_builds == "must" and not joins
        if must_join and (foul := _check_joined(standing, made)):
            return foul
        if (
            ends
            and one_build_applies(position)
            and (foul := _check_count(position, standing, ends))
        ):
            return foul
    if lacking and ends:
        return Foul(Code.BUILD_ABANDONED, builds=_own(seat, standing, lacking))
    return None


def _check_joined(standing: list[Build], made: Build | None) -> Foul | None:
    left = [build for build in standing if build is not made]
    for build in left:
        # Two that were let stand side by side are not the next player's fault.
        others = [it.value for it in left if it is not build and not (it.stood or build.stood)]
        if build.value in others or (made and made.value == build.value):
            return Foul(Code.EQUAL_BUILDS, builds=[it for it in left if it.value == build.value])
    return None


def one_build_applies(position: Position) -> bool:
    setting = position.setup.rules.one_build
    return position.deal < position.setup.deals if setting == "until-last-deal" else setting == "on"


def _check_count(position: Position, standing: Sequence[Build], turn: Move) -> Foul | None:
    for seat in [position.turn, *[position.partner] * turn.names_owner]:
        own = [build for build in standing if build.owner == seat is not None]
        if len(own) > 1:
            return Foul(Code.TOO_MANY_BUILDS, builds=own)
    return None


def unbacked_builds(position: Position, seat: int, credit: Sequence[Debt] = ()) -> list[Build]:
    """Those of a player that their hand cannot back. The oldest have first call on a card."""
    builds = list(position.builds)
    return _own(seat, builds, _lacking(position, seat, builds, 0, credit))


def _own(seat: int, builds: list[Build], values: list[int]) -> list[Build]:
    return [build for build in builds if build.owner == seat and build.value in values]


def _lacking(
    position: Position, seat: int, builds: list[Build], used: Bits, credit: Sequence[Debt]
) -> list[int]:
    """The values of a player's builds that neither the rest of their hand nor credit backs."""
    owed = []
    for build in builds:
        # One card backs all of a player's builds of one value.
        if build.owner == seat and build.value not in owed and (seat, build.value) not in credit:
            owed.append(build.value)
    return unbacked(position.setup.values, owed, position.hands[seat] & ~used) if owed else owed


def unbacked(values: CardValues, owed: list[int], cards: Bits) -> list[int]:
    """The values that are left over when each is given one of the cards for itself."""
    lacking = []
    for value in owed:
        takers = values.takers.get(value, 0) & cards
        if not takers:
            lacking.append(value)
        elif len(owed) > 1:
            takers = takers & ~values.two_valued or takers  # keep what could back something else
            cards ^= takers & -takers  # the lowest of them is spent
    return lacking
