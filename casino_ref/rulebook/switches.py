"""The switches as people write them: their names, their values, and what each one means."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from casino_ref.engine.rules import Rules
from casino_ref.errors import CasinoError
from casino_ref.wording import quoted, with_nearest

Setting: TypeAlias = str | int  # as written: "on", "all", 21


class BadRules(CasinoError):
    """A preset, switch or value that does not exist."""


def as_written(value: object) -> str:
    """A value from a TOML file, which may be too long or too deep for `str`."""
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    return hex(value) if isinstance(value, int) and value.bit_length() > 64 else str(value)


class Switch(NamedTuple):
    name: str
    meaning: str
    choices: tuple[str, ...] | range

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def allowed(self) -> str:
        if isinstance(self.choices, range):
            return f"{self.choices[0]} to {self.choices[-1]}"
        return ", ".join(self.choices)

    def setting(self, rules: Rules) -> Setting:
        value: Setting = getattr(rules, self.field)
        return _ON_OFF[not value] if isinstance(value, bool) else value

    def read(self, value: object) -> Setting:
        """The value as a setting of this switch. Raises BadRules."""
        word = as_written(value).strip().lower()
        if isinstance(value, bool) and self.choices == _ON_OFF:
            word = _ON_OFF[not value]
        if isinstance(self.choices, range):
            if word.isascii() and word.isdigit() and len(word) < 9 and int(word) in self.choices:
                return int(word)
            raise BadRules(
                f"`{self.name}` is a whole number from {self.allowed}, not {quoted(word)}"
            )
        if word not in self.choices:
            hint = with_nearest(word, self.choices, then=f"its values are {self.allowed}")
            raise BadRules(f"`{self.name}` cannot be {quoted(word)}: {hint}")
        return word


_ON_OFF = ("on", "off")
_POINTS = range(100)

PLAY_SWITCHES = (
    Switch(
        "face-capture", "How many of its rank a face card takes", ("one", "all", "one-or-three")
    ),
    Switch("must-capture", "A card that could capture may not be trailed", _ON_OFF),
    Switch("building", "Players may build", _ON_OFF),
    Switch("trail-with-build", "The owner of a build may trail", _ON_OFF),
    Switch("raise-own", "A player may raise their own build", _ON_OFF),
    Switch("raise-with-table", "Loose cards may help to raise a build", _ON_OFF),
    Switch("build-in-sum", "A single build counts as a card in a sum", _ON_OFF),
    Switch("join-builds", "Whether builds of one value must be joined", ("may", "must")),
    Switch("values", "What the cards are worth", ("pips", "royal", "royal-ace-low", "finnish")),
)
SCORE_SWITCHES = (
    Switch("cards", "Points for most cards", _POINTS),
    Switch("spades", "Points for most spades", _POINTS),
    Switch("big-casino", "Points for 10D", _POINTS),
    Switch("little-casino", "Points for 2S", _POINTS),
    Switch("ace", "Points for each ace", _POINTS),
    Switch("each-spade", "Points for each spade", _POINTS),
    Switch("jack-of-spades", "Points for JS", _POINTS),
    Switch("last-capture", "Points for the last capture", _POINTS),
    Switch("sweep", "Points for each sweep", _POINTS),
    Switch("sweeps-cancel", "When every side has a sweep, each gives one up", _ON_OFF),
    Switch("last-deal-sweeps", "Sweeps score in a round's last deal", _ON_OFF),
    Switch("sweep-limit", "No sweeps score once a side has this total (0: never)", range(10**6)),
    Switch("ties", "What a tie for most cards or spades scores", ("void", "share", "carry")),
)
END_SWITCHES = (
    Switch("target", "The total that ends the game", range(1, 10**6)),
    Switch("rounds", "Play exactly this many rounds (0: play to the target)", range(10**6)),
    Switch("finish", "Who wins when the target is reached", ("highest", "count-out", "as-taken")),
)
SWITCHES = {switch.name: switch for switch in PLAY_SWITCHES + SCORE_SWITCHES + END_SWITCHES}


def read_switch(name: str, value: object) -> tuple[str, Setting]:
    """A switch and its value, checked and spelled canonically. Raises BadRules."""
    switch = SWITCHES.get(name.strip().lower())
    if not switch:
        hint = with_nearest(name.strip(), SWITCHES, otherwise="`casino-ref rules` lists them")
        raise BadRules(f"there is no switch {quoted(name.strip())}: {hint}")
    return switch.name, switch.read(value)


def switched(rules: Rules, settings: Mapping[str, Setting]) -> Rules:
    changes: dict[str, Any] = {
        SWITCHES[name].field: value == "on" if value in _ON_OFF else value
        for name, value in settings.items()
    }
    return rules._replace(**changes)
