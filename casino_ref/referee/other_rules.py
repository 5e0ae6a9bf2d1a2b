"""The switches and presets under which a faulty move or score would have been right."""

from collections.abc import Callable

from casino_ref.engine.carries import Carry
from casino_ref.engine.legal_moves import Allows
from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.engine.scorecard import Scorecard
from casino_ref.engine.scoring import Points, score_round
from casino_ref.engine.setup import Setup
from casino_ref.faults.hints import OtherRules
from casino_ref.rulebook import Choice, preset, preset_names
from casino_ref.rulebook.playable import is_playable
from casino_ref.rulebook.switches import PLAY_SWITCHES, SCORE_SWITCHES, Switch, switched
from casino_ref.vocabulary.move import Move

_OF_THE_DEAL = ("pack", "table", "hand", "draw")
_MOST_SWITCHES = 3
_MOST_SETTINGS = 4  # house rules give few points


def allowing_move(position: Position, move: Move, allows: Allows) -> OtherRules:
    built = [card for build in position.builds for card in build.cards]

    def fits(rules: Rules) -> bool:
        other = position.with_rules(rules)
        could_arise = all(rules.building and other.setup.values.on_table[card] for card in built)
        return could_arise and allows(other, move)

    return _search(position.setup, PLAY_SWITCHES, fits)


def giving_score(scorecard: Scorecard, claim: Points) -> OtherRules:
    """For the last round on the scorecard."""
    score, before = scorecard.last, scorecard.before
    if not (score and score.position and before) or score.stopped:
        return OtherRules()
    position, totals = score.position, before.totals

    def fits(rules: Rules) -> bool:
        return score_round(position.with_rules(rules), totals, Carry()).points == claim

    return _search(position.setup, SCORE_SWITCHES, fits)


def _search(
    setup: Setup, switches: tuple[Switch, ...], would_do: Callable[[Rules], bool]
) -> OtherRules:
    """Each single switch that fits, and the nearest preset that does and is dealt the same way."""
    rules, found = setup.rules, []

    def fits(other: Rules) -> bool:
        dealt_alike = all(getattr(other, it) == getattr(rules, it) for it in _OF_THE_DEAL)
        return dealt_alike and is_playable(other, setup.side_of) and would_do(other)

    for switch in switches:
        for setting in switch.choices[:_MOST_SETTINGS]:
            if fits(switched(rules, {switch.name: setting})):
                found.append(f"{switch.name}={setting}")
                break
    nearest_first = sorted(preset_names(), key=lambda name: len(preset(name).settings))
    fitting = (name for name in nearest_first if fits(Choice(name).rules()))
    return OtherRules(found[:_MOST_SWITCHES], next(fitting, None))
