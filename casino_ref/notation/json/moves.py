"""One move, from JSON and to it."""

from functools import lru_cache
from typing import Any

from casino_ref.faults import json_shape
from casino_ref.faults.fault import FaultError
from casino_ref.notation.json import values as js
from casino_ref.notation.json.errors import BadValue
from casino_ref.vocabulary.move import ACTIONS, UNSEEN, Move

MOVE_KEYS = js.ANYWHERE | {"player", "card", "action", "cards", "value", "sweep", "stands"}
MOVE_KEYS |= {"before", "after", "for", "shiya", "draws"}
_FREE_STEP = js.ANYWHERE | {"value", "cards", "for"}
_UNSEEN_MOVE = js.ANYWHERE | {"player", "action"}
_TRAILS = {spelling: Move(card, "trail") for spelling, card in js.SPELLINGS.items()}


def plain_move(data: Any) -> Move | None:
    """The commonest moves, quickly: those with a player, and no key that they do not need."""
    try:
        if type(data["player"]) is str:
            action, keys = data["action"], len(data)
            if action == "trail":
                return _TRAILS[data["card"]] if keys == 3 else None
            if type(data["cards"]) is list:
                if keys == 4:
                    return _known_move(data["card"], action, None, *data["cards"])
                if keys == 5 and type(data["value"]) is int:
                    return _known_move(data["card"], action, data["value"], *data["cards"])
    except (KeyError, TypeError):
        pass
    return None


@lru_cache(maxsize=1 << 15)
def _known_move(card: str, action: Any, value: int | None, *cards: str) -> Move:
    """Raises KeyError for anything unusual, which is then not remembered."""
    building = value is not None and 0 <= value < 100
    if (
        not 0 < len(cards) < 16
        or action != ("build" if building else "take")
        or (value and not building)
    ):
        raise KeyError
    return Move(js.SPELLINGS[card], action, tuple(map(js.SPELLINGS.__getitem__, cards)), value)


def read_move(data: dict[str, Any]) -> Move:
    if data.get("action") == "unseen":
        js.an_object(data, "a move that nobody saw", _UNSEEN_MOVE)
        return UNSEEN
    card = js.needed(data, "card", js.a_card, "a move")
    action = js.needed(data, "action", _an_action, "a move")
    cards = js.field(data, "cards", js.some_cards, True) or ()
    sweep = bool(js.field(data, "sweep", js.a_flag))
    if bool(cards) == (action == "trail"):
        raise BadValue(json_shape.cards_against_action(card, action), "cards")
    if sweep and action != "take":
        raise BadValue(json_shape.SWEEP_WITHOUT_CAPTURE, "sweep")
    if action != "build" and "value" in data:
        raise BadValue(json_shape.VALUE_WITHOUT_BUILD, "value")
    value = js.needed(data, "value", js.a_number, "a build") if action == "build" else None
    owner, shiya = js.field(data, "for", js.a_text), bool(js.field(data, "shiya", js.a_flag))
    if (owner is not None) + shiya > (action == "build"):
        raise BadValue(json_shape.HANDED_OVER, "shiya" if shiya else "for")
    before, after = (js.field(data, key, _free_steps) or () for key in ("before", "after"))
    return Move(
        card, action, cards, value, sweep, before=before, after=after, for_player=owner, shiya=shiya
    )


def _an_action(value: Any, what: str) -> Any:
    if value not in ACTIONS:
        raise FaultError(json_shape.no_action(value))
    return value


def _free_steps(listed: Any, what: str) -> tuple[Move, ...]:
    return js.entries(js.a_list(listed, what), _free_step)


def _free_step(step: Any) -> Move:
    data = js.an_object(step, "a free step", _FREE_STEP)
    value = js.needed(data, "value", js.a_number, "a free step")
    cards = js.needed(data, "cards", js.some_cards, "a free step", True)
    if not cards:
        raise BadValue(json_shape.EMPTY_BUILD, "cards")
    return Move("", "build", cards, value, for_player=js.field(data, "for", js.a_text))


def move_as_json(player: str | None, move: Move) -> dict[str, Any]:
    """Of a move that `fits_json`."""
    data: dict[str, Any] = {} if player is None else {"player": player}
    if move.before:
        data["before"] = [_step_as_json(step) for step in move.before]
    data |= {} if move.action == "unseen" else {"card": move.card}
    data |= {"action": move.action} | _step_as_json(move)
    if move.after:
        data["after"] = [_step_as_json(step) for step in move.after]
    return data


def fits_json(move: Move) -> bool:
    """JSON has no shape for a turn with no played card, or with two."""
    return move.cards_played == [move.card]


def _step_as_json(step: Move) -> dict[str, Any]:
    keys = {"value": step.value, "cards": list(step.cards) or None, "for": step.for_player}
    keys |= {"sweep": step.sweep or None, "shiya": step.shiya or None}
    return {key: value for key, value in keys.items() if value is not None}
