"""Checking what a program passes to the Python API. Each function raises CasinoError."""

import os
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from casino_ref.engine.loose_choices import HIGHEST
from casino_ref.errors import CasinoError
from casino_ref.faults import syntax
from casino_ref.faults.fault import FaultError
from casino_ref.notation.header import PLAYER_COUNTS, Seating, seat_players, seat_teams
from casino_ref.notation.record import Record
from casino_ref.notation.text.line_cache import read_line
from casino_ref.rulebook.choices import Choice, read_rules
from casino_ref.vocabulary.cards import CARDS, Card
from casino_ref.vocabulary.move import NO_CARD, Move, with_owners
from casino_ref.vocabulary.statements import Statement, Tag, Turn, unknowns_in, without_comment
from casino_ref.wording import one_of, quoted, with_nearest


def wanted(what: str, given: object) -> CasinoError:
    return CasinoError(f"{what} is wanted, not {quoted(repr(given))}")


def path(given: object, what: str = "a path") -> str:
    if not isinstance(given, str | bytes | os.PathLike):
        raise wanted(what, given)
    return os.fsdecode(given)


def rules(given: object) -> Choice:
    return read_rules(path(given, 'text such as "royal, sweep=1", or the path of a rules file,'))


def record(given: object) -> Record:
    if not isinstance(given, Record):
        raise wanted("one Record, from `read_records` or `parse_records`,", given)
    return given


def random(seed: Any) -> Random:
    try:
        return Random(seed)
    except TypeError:
        raise wanted("a whole number for `seed`", seed) from None


def seed(given: object) -> int:
    if not isinstance(given, int) or isinstance(given, bool):
        raise wanted("a whole number for `seed`", given)
    return given


def effort(given: object) -> int:
    if not isinstance(given, int) or isinstance(given, bool) or given < 1:
        raise wanted("a whole number from 1 up for `effort`", given)
    return given


def seating(players: object, teams: object) -> Seating:
    listed = isinstance(players, Collection) and not isinstance(players, str | bytes)
    names = tuple(players) if listed and isinstance(players, Iterable) else ()
    if len(names) not in PLAYER_COUNTS or not all(isinstance(name, str) for name in names):
        raise wanted("a list of two to four players' names", players)
    seated = seat_players(names)
    return seat_teams(seated, [names[::2], names[1::2]]) if teams else seated


def stacked(packs: Any, pack: Sequence[Card]) -> list[Card]:
    """The packs, one after another."""
    try:
        lists = [list(each) for each in packs]
        if all(sorted(each) == sorted(pack) for each in lists):
            return [card for each in lists for card in each]
    except TypeError:
        pass
    each_pack = f'each of the {len(pack)} cards once, written as "AS" or "10D"'
    raise CasinoError(f"`packs` is a list of packs, and a pack is {each_pack}")


def seat(seating: Seating, player: object) -> int:
    if not isinstance(player, str):
        raise wanted(f"a player's name ({one_of(seating.players)})", player)
    return seating.seat(player)


def side(seating: Seating, name: object) -> int:
    """By its name or, for a team, by that of either partner."""
    sides = seating.side_names
    if not isinstance(name, str):
        raise wanted(f"a side's name ({one_of(sides)})", name)
    if (found := seating.side_named(name)) is not None:
        return found
    hint = with_nearest(name, sides, then=f"the sides are {one_of(sides, 'and')}")
    raise CasinoError(f"{quoted(name)} is no side in this game; {hint}")


def turn(seating: Seating, move: object) -> tuple[str | None, Move]:
    """The player named, if any, and a move that is well formed."""
    if type(move) is Move and _is_as_read(move):
        return None, move
    return _read_turn(seating, move)


def _read_turn(seating: Seating, move: object) -> tuple[str | None, Move]:
    line: Statement | Tag | None
    if isinstance(move, Move):
        line = _as_read(move, str(move))
    elif isinstance(move, str):
        line = without_comment(read_line(move))
    else:
        raise wanted('a Move, or one in notation such as "8S takes 3H+5C",', move)
    # What a scorer may write of a move is no move to play.
    if not isinstance(line, Turn) or line.stands or line.draws or unknowns_in(line):
        raise FaultError(syntax.no_move(str(move)))
    if line.player is not None:
        seating.seat(line.player)
    return line.player, with_owners(line.move, lambda name: seating.players[seating.seat(name)])


def _is_as_read(move: Move) -> bool:
    """Whether it is a step with real cards that reading would leave as it is, as most are."""
    if not move.is_one_step or move.is_handed_over or (move.played | move.picked) & NO_CARD:
        return False
    if not move.cards:
        return move.action == "trail" and move.value is None and not move.sweep
    if len(move.cards) > len(CARDS):
        return False
    if move.value is None:
        return move.action == "take"
    return move.action == "build" and 0 < move.value <= HIGHEST and not move.sweep


@lru_cache(maxsize=1 << 14)
def _as_read(move: Move, written: str) -> Turn:
    """The JSON reader checks its shape. `written` keeps equal moves apart by their cards' order."""
    from casino_ref.notation.json.moves import move_as_json, read_move

    turn = Turn(None, None, read_move(move_as_json(None, move)))
    if any(step.card or step.action != "build" for step in (*move.before, *move.after)):
        raise wanted('a free step, Move("", "build", cards, value), before or after a move', move)
    return turn
