"""JSON to the types of `shape.py`, by msgspec.

msgspec refuses a value whole, and says why only in English. A game is judged up to its first
fault, which needs a code and a place. So a refused object or list is handed on as a stand-in,
whose parts are decoded as they are read: the fault is raised when reading reaches it.
"""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct

from casino_ref.faults import files, json_shape
from casino_ref.faults.header import other_version
from casino_ref.notation import header
from casino_ref.notation.json import values
from casino_ref.notation.json.places import BadValue
from casino_ref.notation.json.plain_shape import PlainGame
from casino_ref.notation.json.shape import CardOrBuild, CardText, GameObject
from casino_ref.notation.json.values import is_deeper
from casino_ref.notation.pieces import MOST_LINES
from casino_ref.notation.record import Path
from casino_ref.vocabulary.codes import Code

_GAME = msgspec.json.Decoder(GameObject)
_PLAIN_GAME = msgspec.json.Decoder(PlainGame)
_REFUSALS = (msgspec.MsgspecError, ValueError, RecursionError)
_SETUP_KEYS = [tag.lower() for tag in header.SETUP_TAGS]


def decode_game(text: str) -> GameObject:
    """Raises FaultError for what is not JSON, and BadValue for another version of the notation."""
    # msgspec takes a key that is given twice. It writes it once, so a colon then goes missing,
    # unless an escape has hidden another.
    hides_colon = "\\" in text and ("\\u003a" in text or "\\u003A" in text)
    game = None if hides_colon else _whole_game(text)
    if game is not None and msgspec.json.encode(game).count(b":") == text.count(":"):
        return game
    data = values.load(text)
    # A later version may have other keys, so it is named before any of them.
    if isinstance(data, dict) and "notation" in data:
        if type(version := data["notation"]) not in (int, float):
            fault = json_shape.wrong_kind(("notation",), float, version, Code.BAD_HEADER)
            raise BadValue(fault, "notation")
        if version != header.VERSION:
            written = str(version).removesuffix(".0")
            raise BadValue(other_version(written, header.VERSION), "notation")
    return cast(GameObject, decoded(data, GameObject))


def _whole_game(text: str) -> GameObject | None:
    with suppress(*_REFUSALS):
        return _PLAIN_GAME.decode(text)
    with suppress(*_REFUSALS):
        return None if is_deeper(text) else _GAME.decode(text)
    return None


def decoded(value: Any, kind: Any, path: Path = (), code: Code = Code.SYNTAX) -> Any:
    """The value at this path as a `kind`, or its stand-in. Raises BadValue."""
    with suppress(*_REFUSALS):
        msgspec.json.encode(value)  # which refuses half a surrogate pair, as `convert` does not
        return msgspec.convert(value, kind)
    if get_origin(kind) is Union:  # with UNSET, which no value is
        kind = get_args(kind)[0]
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    origin = get_origin(bare) or bare
    code = Code.BAD_HEADER if path and path[0] in _SETUP_KEYS else code
    if origin is Any or (origin is dict and isinstance(value, dict)):
        return value
    if isinstance(origin, type) and issubclass(origin, Struct):
        return _RefusedObject(value, origin, path)
    if origin is int and type(value) is float and value.is_integer():  # 7.0 is 7 in JSON
        return decoded(int(value), kind, path, code)
    if origin is Literal:
        fault = json_shape.not_one_of(path, get_args(bare), value)
    elif origin is str and isinstance(value, str):
        fault = json_shape.half_a_surrogate(path, code)
    elif kind in (CardText, CardOrBuild):
        fault = json_shape.not_a_card(path, value)
    elif origin in (str, int, bool, dict) or not isinstance(value, list):
        fault = json_shape.wrong_kind(path, origin, value, code)
    elif len(value) > MOST_LINES:
        fault = files.long_list(json_shape.value_at(path), MOST_LINES)
    else:
        return _RefusedList(value, get_args(bare)[0], path)
    raise BadValue(fault, *path)


def keys_of(data: Struct) -> list[str]:
    """The keys that an object was given. A stand-in tells them without raising."""
    if isinstance(stand_in := data, _RefusedObject):
        return list(stand_in.given) if isinstance(stand_in.given, dict) else []
    fields = _fields(type(data)).values()
    return [field.encode_name for field in fields if getattr(data, field.name) is not UNSET]


@cache
def _fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}


class _RefusedObject:
    def __init__(self, given: Any, kind: Any, path: Path) -> None:
        self.given, self.kind, self.path = given, kind, path

    def __getattr__(self, name: str) -> Any:
        given, noun, fields = self.given, self.kind.noun, _fields(self.kind)
        if not isinstance(given, dict):
            raise BadValue(json_shape.not_an_object(noun, given), *self.path)
        keys = [field.encode_name for field in fields.values()]
        for key in given:
            if key not in keys:
                raise BadValue(json_shape.unknown_key(noun, key, keys), *self.path, key)
        key = fields[name].encode_name
        if key in given:
            return decoded(given[key], fields[name].type, (*self.path, key))
        if fields[name].required:
            raise BadValue(json_shape.missing_key(noun, key), *self.path)
        return UNSET


class _RefusedList:
    def __init__(self, given: list[Any], kind: Any, path: Path) -> None:
        self.given, self.kind, self.path = given, kind, path

    def __len__(self) -> int:
        return len(self.given)

    def __getitem__(self, at: int) -> Any:
        return decoded(self.given[at], self.kind, (*self.path, at))
