"""What is wrong with a request to `follow`, or with a short form typed into `record`."""

from collections.abc import Sequence

from casino_ref.faults.fault import Fault, worded
from casino_ref.vocabulary.codes import Code
from casino_ref.wording import one_of, quoted

NOT_UTF_8 = worded(Code.SYNTAX, "this request is not UTF-8")
NOT_ONE_STATEMENT = worded(Code.SYNTAX, "`line` must hold one statement")
TAG_IN_LINE = worded(Code.SYNTAX, "a tag belongs in `start`, not in `line`")
NOTHING_TO_UNDO = worded(Code.SYNTAX, "there is no statement to take back")
_IN_FULL = "type it with its verb and its suits"


def earlier_fault(fault: Fault) -> Fault:
    """At the fault's own place."""
    where = f"move {fault.move}" if fault.move else "an earlier statement"
    message = f"{where} turns out to be faulty: {fault.message} ({fault.code})"
    return fault._replace(code=Code.EARLIER_FAULT, message=message)


def long_request(limit: int) -> Fault:
    return worded(Code.SYNTAX, f"this request is longer than {limit:,} bytes")


def not_one_request(given: Sequence[str], known: Sequence[str]) -> Fault:
    if given:
        both = one_of([f"`{key}`" for key in given], "and")
        return worded(Code.SYNTAX, f"{both} need a request each")
    return worded(Code.SYNTAX, f"a request needs {one_of([f'`{key}`' for key in known])}")


def not_open(id: object) -> Fault:
    return worded(Code.SYNTAX, f"no game {quoted(id)} is open", "a game begins with `start`")


def already_open(id: object) -> Fault:
    return worded(Code.SYNTAX, f"game {quoted(id)} is already open", "`end` frees its `id`")


def many_games(limit: int) -> Fault:
    return worded(Code.TOO_LARGE, f"{limit:,} games are open, and no more can be", "`end` one")


def nothing_fits(word: str) -> Fault:
    return worded(Code.NOT_ON_TABLE, f"no card or build on the table fits {quoted(word)}")


def several_meanings(moves: Sequence[str], more: bool) -> Fault:
    meanings = one_of([f"`{move}`" for move in moves]) + ", among others" * more
    return worded(Code.AMBIGUOUS, f"this could be {meanings}", _IN_FULL)


def one_of_several(fault: Fault) -> Fault:
    """A guess at what was meant may be explained, but may not stand."""
    help = f"this is one of several meanings, and none is legal; if it was played, {_IN_FULL}"
    return fault._replace(help=(*fault.help, help), can_stand=False)
