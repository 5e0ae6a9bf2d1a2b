"""Faults in JSON that know their way to the value at fault."""

from casino_ref.faults import json_shape
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.notation.json.places import second_use
from casino_ref.notation.record import Path


class BadValue(FaultError):
    """A fault further in than the value that is being read: `path` leads on to it."""

    def __init__(self, fault: Fault, *path: str | int) -> None:
        super().__init__(fault)
        self.path: Path = path


class KeyTwice(FaultError):
    def __init__(self, key: str) -> None:
        super().__init__(json_shape.key_twice(key))
        self.key = key

    def offset_in(self, text: str) -> int:
        return second_use(text, self.key)
