"""The keys of a JSON record that its text would have as tags."""

from typing import Any

from casino_ref.faults import header as faults
from casino_ref.faults import warnings
from casino_ref.faults.fault import FaultError
from casino_ref.notation import header
from casino_ref.notation.json import values as js
from casino_ref.notation.json.cursor import Cursor
from casino_ref.notation.json.errors import BadValue
from casino_ref.vocabulary.codes import Code
from casino_ref.wording import quoted

_GAME = js.ANYWHERE | {"notation", "players", "teams", "dealer", "rules", "tags"}
_GAME |= {"rounds", "position", "forfeit", "result", "time", "bye", "rest", "start", "winner"}


def read_header(cursor: Cursor, game: Any) -> None:
    record = cursor.record
    if isinstance(game, dict):
        js.field(game, "notation", _a_version)
    data = js.an_object(game, "a game", _GAME)
    tags = js.field(data, "tags", js.an_object) or {}
    notes = {key: tags[key] for key in js.ANYWHERE if not isinstance(tags.get(key, ""), str)}
    for name, value in tags.items():
        if name not in notes:
            with cursor.within("tags", name):
                _tag(cursor, js.a_text(name, "a tag's name"), value)
    _seat(cursor, data)
    if "winner" in data:
        if any(name.casefold() == "winner" for name in record.all_tags):
            raise BadValue(faults.tag_twice("Winner"), "winner")
        record.all_tags["Winner"] = js.needed(data, "winner", js.a_text, "a game")
    if (rules := js.field(data, "rules", js.a_text, Code.BAD_HEADER)) is not None:
        record.all_tags["Rules"] = rules
    cursor.notes(data)
    js.under("tags", cursor.notes, notes)


def _a_version(value: Any, what: str) -> None:
    if type(value) not in (int, float):
        raise js.wrong(what, "a number", value, Code.BAD_HEADER)
    header.check_version(str(value).removesuffix(".0"))


def _seat(cursor: Cursor, data: dict[str, Any]) -> None:
    record = cursor.record
    if "players" not in data:
        raise FaultError(faults.NO_PLAYERS_IN_JSON)
    with cursor.within("players"):
        record.sit(header.seat_players(_names(data["players"], "`players`")))
    record.all_tags["Players"] = ""  # keeps its place; the writer spells the names
    if (teams := js.field(data, "teams", js.a_list, Code.BAD_HEADER)) is not None:
        with cursor.within("teams"):
            record.sit(header.seat_teams(record.seating, js.entries(teams, _names, "a team")))
        record.all_tags["Teams"] = ""
    if (dealer := js.field(data, "dealer", js.a_text, Code.BAD_HEADER)) is not None:
        record.all_tags["Dealer"] = dealer
        if record.seating.find(dealer) is not None or not header.says_nothing(dealer):
            record.dealer = js.under("dealer", record.seating.seat, dealer, Code.BAD_HEADER)


def _tag(cursor: Cursor, written: str, value: Any) -> None:
    record, name = cursor.record, header.tag_name(written)
    if name in header.SETUP_TAGS:
        raise FaultError(faults.tag_with_own_key(written, name))
    if name in record.all_tags:
        raise FaultError(faults.tag_twice(name))
    record.all_tags[name] = js.a_text(value, f"the tag {quoted(name)}", Code.BAD_HEADER)
    if warning := warnings.ignored_tag(name, in_json=True):
        cursor.warn(warning)


def _names(value: Any, what: str) -> tuple[str, ...]:
    names = js.a_list(value, what, Code.BAD_HEADER)
    return js.entries(names, js.a_text, f"each name in {what}", Code.BAD_HEADER)
