"""Checking the shape of JSON values, with messages that say what belongs there."""

import json
from functools import lru_cache
from typing import Any

from casino_ref.engine.cards import PACK, Card
from casino_ref.engine.move import is_shorthand
from casino_ref.errors import with_nearest
from casino_ref.notation.fault import Unreadable, quoted
from casino_ref.notation.json_splitting import TOO_DEEP, json_slip
from casino_ref.notation.slips import card_help
from casino_ref.notation.splitting import MOST_LINES
from casino_ref.notation.syntax import read_card

ANYWHERE = frozenset({"comments", "extra"})
_LARGEST_NUMBER = 999_999_999  # as in the grammar
CARDS = {card: card for card in PACK} | {f"T{card[2:]}": card for card in PACK if card[:2] == "10"}


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(pairs)
    if len(made) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable("syntax", f"the key {quoted(key)} is given twice in one object")
            seen.add(key)
    return made


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def load(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise Unreadable("syntax", TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Unreadable("syntax", json_slip(error), span=(error.pos, error.pos + 1)) from None
    except ValueError:
        raise Unreadable("syntax", "a number in this JSON has too many digits") from None


def wrong(what: str, wanted: str, value: Any, code: str = "syntax") -> Unreadable:
    kinds: dict[type, str] = {dict: "an object", list: "a list" if value else "an empty list"}
    found = kinds.get(type(value)) or quoted(json.dumps(value, ensure_ascii=False))
    return Unreadable(code, f"{what} must be {wanted}, not {found}")


def an_object(value: Any, what: str, keys: frozenset[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong(what, "an object", value)
    if keys is not None and not keys.issuperset(value):
        key = next(key for key in value if key not in keys)
        known = with_nearest(key, keys, otherwise=f"its keys are {', '.join(sorted(keys))}")
        help = f"{known} (a program's own data goes under `extra`)"
        raise Unreadable("syntax", f"{what} has no key {quoted(key)}", help)
    return value


def needed(data: dict[str, Any], key: str, what: str) -> Any:
    if key not in data:
        raise Unreadable("syntax", f"{what} needs `{key}`")
    return data[key]


def a_list(value: Any, what: str, code: str = "syntax") -> list[Any]:
    if not isinstance(value, list):
        raise wrong(what, "a list", value, code)
    if len(value) > MOST_LINES:  # as text, it would be past that limit
        raise Unreadable("too-large", f"{what} has more than {MOST_LINES:,} entries")
    return value


def a_text(value: Any, what: str, code: str = "syntax") -> str:
    if not isinstance(value, str):
        raise wrong(what, "a text", value, code)
    if not value.isascii() and any("\ud800" <= char <= "\udfff" for char in value):
        raise Unreadable(code, f"{what} holds half of a surrogate pair, which is not text")
    return value


def a_flag(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(what, "true or false", value)
    return value


def a_number(value: Any, what: str) -> int:
    if type(value) is float and value.is_integer():  # JSON does not tell 7.0 from 7
        value = int(value)
    if type(value) is not int or not 0 <= value <= _LARGEST_NUMBER:
        raise wrong(what, "a whole number", value)
    return value


def some_points(value: Any, what: str) -> tuple[int, ...]:
    if len(a_list(value, what)) < 2:
        raise Unreadable("syntax", f"{what} needs a number for each side, as in [7, 4]")
    return tuple(a_number(each, f"each entry of {what}") for each in value)


def some_cards(value: Any, what: str, builds: bool = False) -> tuple[Card, ...]:
    """With `builds`, "[9]" may stand among them."""
    try:
        return tuple(map(CARDS.__getitem__, a_list(value, what)))
    except (KeyError, TypeError):
        return tuple(a_card(each, f"each entry of {what}", builds) for each in value)


def a_card(value: Any, what: str, builds: bool = False) -> Card:
    if not isinstance(value, str):
        raise wrong(what, 'a card such as "10D"', value)
    card = _spelled(value) if len(value) < 20 else None
    if card is None or (is_shorthand(card) and not builds):
        raise Unreadable("syntax", f"found {quoted(value)}, expected a card", card_help(value))
    return card


_spelled = lru_cache(maxsize=1024)(read_card)
