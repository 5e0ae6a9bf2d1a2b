"""Text that is not JSON, and JSON that is not a game."""

import json
from collections.abc import Iterable
from typing import Any

from casino_ref.faults.fault import Fault, Span, worded
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import ACTIONS
from casino_ref.wording import nearest, quoted, with_nearest

TOO_DEEP = worded(Code.SYNTAX, "this JSON is nested too deeply to be a game")
LONG_NUMBER = worded(Code.SYNTAX, "a number in this JSON has too many digits")
EMPTY_BUILD = worded(Code.SYNTAX, "a build needs at least one card in `cards`")
TAG_IN_REST = worded(Code.SYNTAX, "a tag belongs in `tags`, not in `rest`")
SWEEP_WITHOUT_CAPTURE = worded(Code.SYNTAX, "only a capture can be a `sweep`")
VALUE_WITHOUT_BUILD = worded(Code.SYNTAX, "only a build has a `value`")


def not_json(error: json.JSONDecodeError) -> Fault:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        message = "the JSON stops short: the text is truncated, or a bracket or quote is not closed"
    else:
        found = "".join(error.doc[error.pos : error.pos + 12].splitlines()[:1])
        message = f"this is not JSON: {error.msg[0].lower()}{error.msg[1:]}, found `{found}`"
    return worded(Code.SYNTAX, message, focus=Span(error.pos, error.pos + 1))


def broken_array(mark: str) -> Fault:
    found = f"found `{mark}`" if mark else "the text is truncated"
    return worded(Code.SYNTAX, f"expected `,` or `]` after a game, but {found}")


def wrong_kind(what: str, wanted: str, value: Any, code: Code = Code.SYNTAX) -> Fault:
    kinds: dict[type, str] = {dict: "an object", list: "a list" if value else "an empty list"}
    found = kinds.get(type(value)) or quoted(json.dumps(value, ensure_ascii=False, default=repr))
    return worded(code, f"{what} must be {wanted}, not {found}")


def unknown_key(what: str, key: str, keys: Iterable[str]) -> Fault:
    known = with_nearest(key, keys, otherwise=f"its keys are {', '.join(sorted(keys))}")
    help = f"{known} (a program's own data goes under `extra`)"
    return worded(Code.SYNTAX, f"{what} has no key {quoted(key)}", help)


def missing_key(what: str, key: str) -> Fault:
    return worded(Code.SYNTAX, f"{what} needs `{key}`")


def key_twice(key: str) -> Fault:
    return worded(Code.SYNTAX, f"the key {quoted(key)} is given twice in one object")


def half_a_surrogate(what: str, code: Code) -> Fault:
    return worded(code, f"{what} holds half of a surrogate pair, which is not text")


def too_few_points(what: str) -> Fault:
    return worded(Code.SYNTAX, f"{what} needs a number for each side, as in [7, 4]")


def no_action(action: Any) -> Fault:
    fault = wrong_kind("`action`", '"take", "build" or "trail"', action)
    close = nearest(action, ACTIONS) if isinstance(action, str) else None
    return fault._replace(help=(f'did you mean "{close}"?',) if close else ())


def cards_against_action(card: str, action: str) -> Fault:
    needs = "has no `cards`" if action == "trail" else "needs at least one table card in `cards`"
    return worded(Code.SYNTAX, f"a move to {action} with {card} {needs}")


SCORE_IN_MISDEAL = worded(
    Code.SYNTAX,
    "a round with `misdeal` is void, and has no `score`",
    "give the redeal its own round",
)
HANDED_OVER = worded(Code.SYNTAX, "only a build has `for` or `shiya`, and never both")
