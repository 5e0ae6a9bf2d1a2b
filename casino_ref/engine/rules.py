"""A ruleset as data. The defaults are standard Casino; docs/variants.md explains each switch."""

import sys
from typing import NamedTuple


class Rules(NamedTuple):
    pack: int = 52  # cards: so many of each suit, from the ace up
    table: int = 4  # cards dealt face up
    hand: int = 4  # cards to each player in a deal

    values: str = "pips"
    face_capture: str = "one"
    must_capture: bool = False
    building: bool = True
    trail_with_build: bool = False
    raise_own: bool = True
    raise_with_table: bool = False
    build_in_sum: bool = False
    join_builds: str = "may"

    cards: int = 3
    spades: int = 1
    big_casino: int = 2
    little_casino: int = 1
    ace: int = 1
    each_spade: int = 0
    jack_of_spades: int = 0
    last_capture: int = 0
    sweep: int = 0
    sweeps_cancel: bool = False
    last_deal_sweeps: bool = True
    sweep_limit: int = 0
    ties: str = "void"

    target: int = 21
    rounds: int = 0
    finish: str = "highest"

    @property
    def points_decide_all(self) -> bool:
        """Whether a round's points are all that the rest of the game needs to know of it."""
        return self.finish == "highest" and self.ties != "carry"

    @property
    def points_depend_on_totals(self) -> bool:
        """Or on anything else that came before the round."""
        return bool(self.sweep_limit) or self.ties == "carry" or self.finish == "as-taken"

    def endless(self) -> "Rules":
        return self._replace(target=sys.maxsize, rounds=0)
