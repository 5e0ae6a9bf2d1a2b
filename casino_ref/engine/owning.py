"""The rules on the builds that a move leaves standing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casino_ref.engine.card_values import CardValues
from casino_ref.engine.effects import Foul
from casino_ref.engine.position import Position
from casino_ref.vocabulary.cards import Bits
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build


class Debt(NamedTuple):
    """A player who owns a build owes a card that takes its value."""

    seat: int
    value: int


def check_standing(
    position: Position, used: Bits, made: Build | None, credit: Sequence[Debt]
) -> Foul | None:
    """`used` is the played card and all that it picks up, and `made` the build that they make."""
    if not made and not position.builds:
        return None
    seat, setup = position.turn, position.setup
    left = [build for build in position.builds if not build.bits & used]
    standing = [made, *left] if made else left  # the new build has first call on a card
    owed = [value for value in owed_by(seat, standing) if (seat, value) not in credit]
    lacking = unbacked(setup.values, owed, position.hands[seat] & ~used)
    if made and made.value in lacking:
        return Foul(Code.NO_CAPTURING_CARD, builds=[made])
    if setup.rules.join_builds == "must":
        for build in left:
            # Two that were let stand side by side are not the next player's fault.
            others = [it.value for it in left if it is not build and not (it.stood or build.stood)]
            if build.value in others or (made and made.value == build.value):
                equal = [other for other in left if other.value == build.value]
                return Foul(Code.EQUAL_BUILDS, builds=equal)
    if lacking:
        own = [build for build in left if build.owner == seat and build.value in lacking]
        return Foul(Code.BUILD_ABANDONED, builds=own)
    return None


def unbacked_builds(position: Position, seat: int, credit: Sequence[Debt] = ()) -> list[Build]:
    """Those of a player that their hand cannot back. The oldest have first call on a card."""
    owed = [value for value in owed_by(seat, position.builds) if (seat, value) not in credit]
    lacking = unbacked(position.setup.values, owed, position.hands[seat])
    return [build for build in position.builds if build.owner == seat and build.value in lacking]


def owed_by(seat: int, builds: Iterable[Build]) -> list[int]:
    """One card backs all of a player's builds of one value, so each value comes once."""
    owed = []
    for build in builds:
        if build.owner == seat and build.value not in owed:
            owed.append(build.value)
    return owed


def unbacked(values: CardValues, owed: Iterable[int], cards: Bits) -> list[int]:
    """The values that are left over when each is given one of the cards for itself."""
    lacking = []
    for value in owed:
        takers = values.takers.get(value, 0) & cards
        if not takers:
            lacking.append(value)
        cards ^= takers & -takers  # the lowest of them is spent
    return lacking
