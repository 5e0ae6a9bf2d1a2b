"""The help lines of a fault: what would have been legal, and under which rules this was."""

from collections.abc import Callable, Iterator
from itertools import islice

from casino_ref.engine.grouping import sets_of
from casino_ref.engine.legality import is_legal
from casino_ref.engine.listing import legal_moves, moves_with
from casino_ref.engine.move import ACTIONS, Move
from casino_ref.engine.rules import Rules
from casino_ref.engine.scoring import Carry, Points, score_round
from casino_ref.engine.table import Table
from casino_ref.notation.fault import one_of
from casino_ref.notation.writer import write_move, write_sets
from casino_ref.rulebook import Choice, preset, preset_names
from casino_ref.rulebook.switches import PLAY_SWITCHES, SCORE_SWITCHES, Switch, switched

_SHOWN = 2  # moves of each kind


def could_play(table: Table, player: str, move: Move) -> list[str]:
    """What the player on turn could have done with this card or, failing that, with another."""
    ways = []
    more = False
    for action in ACTIONS:
        moves = list(islice(moves_with(table, move.card, action), _SHOWN + 1))
        more = more or len(moves) > _SHOWN
        ways += [_in_words(table, each) for each in moves[:_SHOWN]]
    if ways:
        others = " (among others)" if more else ""
        return [f"with {move.card}, {player} could {', or '.join(ways)}{others}"]
    moves = list(islice(legal_moves(table), _SHOWN))
    plays = one_of([f"`{write_move(each, sets_of(table, each))}`" for each in moves])
    return [f"{player} cannot play {move.card} here, but could play {plays}"] if moves else []


def _in_words(table: Table, move: Move) -> str:
    if move.action == "trail":
        return "trail"
    verb = "take" if move.action == "take" else f"build {move.value} with"
    return f"{verb} {write_sets(sets_of(table, move))}"


def rules_for_move(table: Table, move: Move) -> list[str]:
    def allows(rules: Rules) -> bool:
        other = table.copy(rules)
        built = [card for build in table.builds for card in build.cards]
        could_stand = all(rules.building and other.values.on_table[card] for card in built)
        return could_stand and is_legal(other, move)

    found = _other_rules(table.rules, PLAY_SWITCHES, allows)
    return [f"legal with {one_of(found)}"] if found else []


def rules_for_score(table: Table, totals: Points, claim: Points) -> list[str]:
    def gives_claim(rules: Rules) -> bool:
        return score_round(table.copy(rules), totals, Carry()).points == claim

    found = _other_rules(table.rules, SCORE_SWITCHES, gives_claim)
    return [f"this would be the score with {one_of(found)}"] if found else []


def _other_rules(
    rules: Rules, switches: tuple[Switch, ...], fits: Callable[[Rules], bool]
) -> list[str]:
    """Each single switch that fits, then the first preset that does."""
    found = []
    for switch in switches:
        settings = switch.choices[:4]  # house rules give few points
        fitting = (each for each in settings if fits(switched(rules, {switch.name: each})))
        found += [f"`{switch.name}={each}`" for each in islice(fitting, 1)]
    return found[:3] + [f"the preset `{name}`" for name in islice(_presets(fits), 1)]


def _presets(fits: Callable[[Rules], bool]) -> Iterator[str]:
    nearest_first = sorted(preset_names(), key=lambda name: len(preset(name).settings))
    return (name for name in nearest_first if fits(Choice(name).rules()))
