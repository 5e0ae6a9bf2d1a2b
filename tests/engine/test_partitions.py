from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from casino_ref.engine import loose_choices
from casino_ref.engine.partitions import choices, count_sets, descending, split
from casino_ref.engine.position import before_deal
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import set_up


def brute_force(values, target):
    """Try every set that the first value could be in."""
    if not values:
        return True
    rest = range(1, len(values))
    return any(
        values[0] + sum(values[at] for at in chosen) == target
        and brute_force([values[at] for at in rest if at not in chosen], target)
        for size in range(len(values))
        for chosen in combinations(rest, size)
    )


def with_either_ace(values, target):
    readings = product(*[(1, 14) if value == 1 else (value,) for value in values])
    return any(brute_force(list(reading), target) for reading in readings)


@st.composite
def dividing(draw):
    """Values whose total divides, since only then is there anything to search."""
    target = draw(st.integers(2, 16))
    values = draw(st.lists(st.integers(1, min(target, 13)), min_size=1, max_size=10))
    short = -sum(values) % target
    return values + [short] * bool(short), target


@settings(max_examples=settings().max_examples * 20)
@given(dividing())
def test_the_check_for_sets_agrees_with_brute_force(case):
    values, target = case
    expected = sum(values) // target if brute_force(values, target) else 0
    assert count_sets(values, target) == expected


@settings(max_examples=settings().max_examples * 10)
@given(st.lists(st.sampled_from([1, 1, 2, 5, 6, 7, 8, 12, 13]), min_size=1, max_size=6))
def test_an_ace_counts_one_or_fourteen(values):
    assert bool(count_sets(values, 14, high_ace=True)) == with_either_ace(values, 14)


@settings(max_examples=settings().max_examples * 8)
@given(dividing())
def test_a_split_uses_each_value_once_in_sets_of_the_target(case):
    values, target = case
    sets = split(tuple(values), target) if count_sets(values, target) else None
    assert (sets is not None) == brute_force(values, target)
    if sets:
        assert sorted(at for each in sets for at in each) == list(range(len(values)))
        assert {sum(values[at] for at in each) for each in sets} == {target}


def test_a_split_keeps_sets_that_stand_side_by_side():
    assert split((1, 2, 5, 3, 5, 6, 2), 8) == ((0, 1, 2), (3, 4), (5, 6))


def test_choices_hold_what_is_required():
    assert sorted(choices(descending([5, 4, 1, 8]), (3,), 8)) == [(4, 1), (5,), (8, 4, 1), (8, 5)]


def test_all_forty_number_cards_split_into_tens():
    assert count_sets([*range(1, 11)] * 4, 10) == 22


def test_the_choices_that_are_remembered_are_bounded():
    table = before_deal(set_up(Rules(), (0, 1))).with_loose(("3H", "5C"))
    loose = loose_choices.LooseCards(table)
    for target in range(20, 30 + loose_choices._MOST_REMEMBERED):
        loose.ways((), target)
    assert 0 < len(loose_choices._remembered) <= loose_choices._MOST_REMEMBERED


@settings(max_examples=settings().max_examples * 10)
@given(
    st.lists(st.integers(1, 13), max_size=6),
    st.lists(st.integers(1, 9), max_size=2),
    st.integers(1, 16),
    st.booleans(),
    st.booleans(),
)
def test_the_choices_are_those_that_split(spare, required, target, high_ace, greedy):
    spare, required = descending(spare), descending(required)
    splits = with_either_ace if high_ace else brute_force
    each = {some for size in range(len(spare) + 1) for some in combinations(spare, size)}
    expected = [some for some in each if splits([*some, *required], target)]
    assert sorted(choices(spare, required, target, high_ace, greedy)) == sorted(expected)


def test_a_choice_holds_a_value_no_more_often_than_it_is_there():
    assert list(choices((4, 4, 4, 2, 2), (), 6)) == [(), (4, 2), (4, 4, 2, 2)]


def test_a_build_that_was_let_stand_may_have_any_value():
    assert list(choices((5, 3, 2), (10**9 - 5,), 10**9)) == [(5,), (3, 2)]
