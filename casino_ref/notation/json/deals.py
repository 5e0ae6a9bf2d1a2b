"""Where a JSON round's deals fall among its moves.

JSON lists the two apart, so this is the one thing that the notation must ask of the rules.
"""

from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import Setup, set_up
from casino_ref.notation.record import Record


def setup_of(record: Record) -> Setup:
    # No switch changes the pack or the deal, so the standard rules speak for all.
    return set_up(Rules(), record.seating.side_of)
