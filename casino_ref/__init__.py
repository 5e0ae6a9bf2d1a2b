"""A notation and a referee for Casino, the fishing card game.

The names in `__all__` are the public API, described in docs/api.md. Everything else may change.
"""

from casino_ref.api import parse_records, read_records, validate
from casino_ref.errors import CasinoError
from casino_ref.faults.fault import Fault
from casino_ref.game.game import Game, IllegalMove
from casino_ref.notation.record import Record
from casino_ref.referee.verdict import Verdict
from casino_ref.vocabulary.move import Build, Move

__version__ = "0.1.0"
__all__ = [
    "Build",
    "CasinoError",
    "Fault",
    "Game",
    "IllegalMove",
    "Move",
    "Record",
    "Verdict",
    "parse_records",
    "read_records",
    "validate",
]
