"""The referee as a live caller meets it: one statement at a time, with nothing foreseen."""

import ast
import re

from hypothesis import example, given
from hypothesis.strategies import booleans
from support import OPENING, PLAYERS, ROOT, generated, house_rules, judged, seatings, seeds, spoiled
from worked_rounds import game

from casino_ref import parse_records
from casino_ref.referee import game_so_far
from casino_ref.referee.game_so_far import undo_point
from casino_ref.referee.referee import Referee, first_fault
from casino_ref.rulebook.choices import Choice, rules_in_force
from casino_ref.verdicts.records import named_leader

BUILDS_SEVEN = PLAYERS + "table 3H 5C KD 6S\nAnn: AH builds 7 with 6S\nBob: QS trails\n"


def live(text):
    record = next(parse_records(text))
    rules, _ = rules_in_force(record.all_tags.get("Rules"))
    referee = Referee(record.seating, rules, named_leader(record), keeps_moments=True)
    return referee, record.statements


def found_in(text):
    referee, statements = live(text)
    return referee, [[each.code for each in referee.feed(it)] for it in statements]


def all_of(referee):
    """All that a referee knows."""
    state = referee.state
    known = (referee.statements, referee.moments, state.past)
    return state.position, state.scorecard, undo_point(referee.game)[3:], *map(list, known)


def test_the_caller_may_go_on_after_a_fault():
    referee, found = found_in(OPENING + "8S takes KD\n7. 8S takes 3H 5C\nAnn: 2D trails\nQS trails")
    assert found[3:] == [["face-in-sum"], ["numbering"], ["out-of-turn"], []]
    assert referee.state.position.loose == ["KD", "6S", "QS"]


def test_a_build_is_a_debt_that_a_later_play_pays():
    referee, found = found_in(BUILDS_SEVEN + "Ann: KH takes KD\nBob: JS trails")
    assert not any(found)
    assert [(each.code, each.move) for each in referee.doubts()] == [("unverified", 1)]
    referee, found = found_in(BUILDS_SEVEN + "Ann: KH takes KD\nBob: JS trails\n7D takes [7]")
    assert not any(found)
    assert referee.doubts() == []


def test_the_play_that_proves_a_build_false_is_accepted_and_names_the_build_once():
    later = "7C takes [7]\n2D trails\nJC trails\nQD trails\n4C trails\n9D trails\n9C takes 9D"
    referee, statements = live(BUILDS_SEVEN.removesuffix("Bob: QS trails\n") + later)
    found = [referee.feed(statement) for statement in statements]
    assert [at for at, each in enumerate(found) if each] == [7]
    (fault,) = found[7]
    assert (fault.code, fault.statement, fault.move) == ("no-capturing-card", 1, 1)
    assert referee.state.position.moves == 8


def test_a_score_settles_a_carry_without_being_foreseen():
    text = game("ties=carry, sweep=1, target=99", "7-4")
    referee, found = found_in(text)
    assert referee.game.open_carry
    ann, bob = referee.state.scorecard.last.points
    referee, found = found_in(text + f"score {ann + 3}-{bob}")
    assert (any(found), referee.game.open_carry) == (False, False)
    assert referee.state.scorecard.totals == (ann + 10, bob + 4)
    assert [each.entry.score.points for each in referee.moments if each.entry] == [
        (7, 4),
        (ann + 3, bob),
    ]


@given(seeds, house_rules(), seatings)
def test_fed_live_it_finds_what_it_finds_in_the_whole_record(seed, rules, seating):
    text = spoiled(generated(seed, rules, *seating), seed)
    referee, statements = live(text)
    fault = next(filter(None, (first_fault(referee.feed(each)) for each in statements)), None)
    if fault and fault.statement == len(referee.statements) - 1:
        # A refused move's card is not taken to have been held, so compare without it.
        whole = judged(text).fault
        assert whole.statement <= fault.statement
        return
    record = next(parse_records(text))
    verdict = judged("".join(record.source[: record.lines[len(referee.statements) - 1]]))
    assert (verdict.fault and (verdict.fault.code, verdict.fault.statement)) == (
        fault and (fault.code, fault.statement)
    )
    if not fault:
        referee.finish()
        assert referee.state.scorecard.totals == verdict.totals
        doubts = [each.statement for each in verdict.warnings if each.code == "unverified"]
        assert [each.statement for each in referee.doubts()] == doubts


def test_the_values_kept_for_undo_are_those_that_it_restores():
    source = (ROOT / "casino_ref/referee/game_so_far.py").read_text(encoding="utf-8")
    (function,) = [it for it in ast.parse(source).body if getattr(it, "name", "") == "undo_point"]
    assert [each.attr for each in function.body[-1].value.elts[3:]] == game_so_far.UNDONE


@given(seeds, house_rules(), seatings, booleans())
@example(1, Choice(None, ()), (2, False), False)
def test_statements_fed_together_are_taken_back_one_by_one(seed, rules, seating, keeps_moments):
    text = spoiled(generated(seed, rules, *seating), seed)
    (single, statements), (together, _) = live(text), live(text)
    if not keeps_moments:
        single.game.moments = together.game.moments = None
    known = []
    for statement in statements[:120]:
        known.append(all_of(single))
        single.feed(statement)
    while together.feed_on(statements[:120]):
        pass
    for expected in reversed(known):
        together.undo()
        assert all_of(together)[:-1] == expected[:-1]  # a run leaves fewer positions in the past


@given(seeds, house_rules(), seatings)
def test_undo_takes_back_any_statement_and_leaves_a_copy_alone(seed, rules, seating):
    referee, statements = live(spoiled(generated(seed, rules, *seating), seed))
    earlier, found = [], []
    for statement in statements:
        earlier.append(all_of(referee))
        found.append(referee.feed(statement))
    twin, at_the_end = referee.copy(), all_of(referee)
    for statement in reversed(statements):
        assert referee.undo() == statement
        assert all_of(referee) == earlier.pop()
    assert all_of(twin) == at_the_end
    assert [referee.feed(statement) for statement in statements] == found


@given(seeds, house_rules(), seatings)
def test_undo_is_the_same_after_feeding_many_statements_at_once(seed, rules, seating):
    text = spoiled(generated(seed, rules, *seating), seed)
    text = re.sub(r" draws \w+", "", text) if seed % 2 else text
    text = re.sub(r"(?m)^(?=[4-6]\. )", "1", text)  # wrong numbers, of which only one is warned of
    (one_by_one, statements), (at_once, _) = live(text), live(text)
    for statement in statements:
        one_by_one.feed(statement)
    while at_once.feed_on(statements):
        pass
    for _ in statements:
        assert at_once.undo() == one_by_one.undo()
        assert all_of(at_once) == all_of(one_by_one)
