"""What a referee that foresees nothing says of each statement."""

from support import PLAYERS

from casino_ref import parse_records
from casino_ref.engine.rules import Rules
from casino_ref.referee.referee import Referee


def found_in(text):
    record = next(parse_records(PLAYERS + text))
    referee = Referee(record.seating, Rules())
    return [list(referee.feed(statement)) for statement in record.statements]


def test_a_fault_has_its_cause():
    (fault,) = found_in("table 3H 5C KD 6S\n9D trails\n9D trails")[-1]
    assert [cause.statement for cause in fault.causes] == [1]


def test_a_false_build_comes_after_the_warnings_and_is_not_named_again_at_the_next_debt():
    found = found_in("table 7H 7C 7D 6S\nAH builds 7 with 6S\n5. 7S takes [7]\n2D builds 9 with 7H")
    codes = [[each.code for each in findings] for findings in found]
    assert codes == [[], [], ["numbering", "no-capturing-card"], []]
