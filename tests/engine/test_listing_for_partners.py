"""With partners, free steps and unwritten hands, the listing is still what `check` accepts."""

import tracemalloc
from dataclasses import replace
from random import Random

import pytest
from support import picks, slow

from casino_ref.engine.building import given_build
from casino_ref.engine.check import check, check_step, is_legal
from casino_ref.engine.effects import Effect
from casino_ref.engine.legal_moves import free_steps, legal_moves, moves_with
from casino_ref.engine.position import before_deal
from casino_ref.engine.setup import set_up
from casino_ref.referee.unwritten_hands import UnwrittenHands
from casino_ref.rulebook.choices import parse_rules
from casino_ref.vocabulary.cards import RANKS, SUITS, bits_of
from casino_ref.vocabulary.move import PARTNER, Build, Move

VALUES = range(2, 9)
SEEDS = pytest.mark.parametrize(
    "seeds", [range(10), slow(range(10, 20)), slow(range(20, 30))], ids=str
)


def small_table(rules, seed):
    """Of two partnerships, where builds are often of one value."""
    chance, setup = Random(seed), set_up(parse_rules(rules).rules(), (0, 1, 0, 1))
    low, high = ([rank + suit for rank in it for suit in SUITS] for it in ("A23", "456"))
    chance.shuffle(low)
    chance.shuffle(high)
    table = before_deal(setup).with_dealt(0, (low.pop(), high.pop(), high.pop()))
    table = table.with_dealt(2, (high.pop(), high.pop(), high.pop()))
    for _ in range(chance.randint(1, 3)):
        pair = low.pop(), low.pop()
        value = sum(RANKS.index(card[:-1]) + 1 for card in pair)
        table = table.with_build(given_build(setup.values, value, chance.randrange(3), pair))
    table = table.with_loose((low.pop(), low.pop()))
    table = replace(table, marks=frozenset([(2, chance.randint(4, 6))]))
    return table.with_pile(1, (low.pop(), high.pop())) if setup.steals else table


def result(table, move):
    """Two ways to write a build are one move if they give it to the same player."""
    owners = [it.owner for it in table.after(check(table, move)).builds if it.bits & move.played]
    return move.card, move.picked, move.value or 0, *owners


@SEEDS
@pytest.mark.parametrize(
    "rules",
    ["for-partner=on", "shiya=on", "adding=side", "adding=side, for-partner=on, shiya=on"],
)
def test_each_build_is_listed_once_for_each_player_who_may_own_it(rules, seeds):
    for seed in seeds:
        table = small_table(rules, seed)
        tried = [
            Move(card, "build", cards, value)
            for card in table.hand(0)
            for cards in picks(table)
            for value in VALUES
        ]
        tried += [replace(it, for_player=PARTNER) for it in tried] + [
            replace(it, shiya=True) for it in tried
        ]
        accepted = {result(table, move) for move in tried if is_legal(table, move)}
        listed = [result(table, it) for it in legal_moves(table) if it.action == "build"]
        assert sorted(listed) == sorted(accepted), seed


@SEEDS
@pytest.mark.parametrize(
    "rules",
    [
        "free-builds=on",
        "free-builds=add, adding=side",
        "free-builds=on, steal=base",
        "free-builds=on, steal=free",
    ],
)
def test_every_free_step_that_could_come_now_is_listed(rules, seeds):
    for seed in seeds:
        table = small_table(rules, seed)
        held = {value for card in table.hand(0) for value in table.setup.values.in_hand[card]}
        accepted = {
            (step.picked, step.value)
            for step in (Move("", "build", cards, it) for cards in picks(table) for it in held)
            if isinstance(check_step(table, step, (), None), Effect)
        }
        listed = [(it.picked, it.value) for it in free_steps(table) if it.value in held]
        assert sorted(listed) == sorted(accepted), seed


@SEEDS
@pytest.mark.parametrize("rules", ["standard", "build-in-sum=on", "steal=free", "must-capture=all"])
def test_with_an_unknown_card_in_the_hand_every_move_that_it_could_back_is_listed(rules, seeds):
    for seed in seeds:
        table = small_table(rules, seed)
        allows = UnwrittenHands(frozenset({0}), (2, 0, 0, 0)).allowing(table)
        for card in table.hand(0):
            for action, values in (("take", [None]), ("build", range(1, 11))):
                tried = [Move(card, action, cards, it) for cards in picks(table) for it in values]
                accepted = [(it.picked, it.value) for it in tried if allows(table, it)]
                listed = moves_with(table, card, action, allows, any_value=True)
                assert sorted((it.picked, it.value) for it in listed) == sorted(accepted), seed


@pytest.mark.parametrize("value", [17, 999_999_999])
def test_a_build_that_stands_at_any_value_is_listed_with_and_costs_no_memory(value):
    setup = set_up(parse_rules("adding=side").rules(), (0, 1, 0, 1))
    stood = Build(value, 2, ("2D", "3H"), False, bits_of(["2D", "3H"]), stood=True)
    table = before_deal(setup).with_dealt(0, ("8S", "KH")).with_loose(("9C",)).with_build(stood)
    tracemalloc.start()
    listed = set(legal_moves(table))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    adding = Move("8S", "build", ("2D", "3H", "9C"), value)
    assert (adding in listed, is_legal(table, adding)) == (value == 17,) * 2
    assert peak < 1_000_000


def test_a_build_for_the_partner_is_listed_with_no_build_on_the_table():
    setup = set_up(parse_rules("for-partner=on").rules(), (0, 1, 0, 1))
    table = before_deal(setup).with_dealt(0, ("3S", "KH")).with_dealt(2, ("8D",))
    table = replace(table.with_loose(("5C",)), marks=frozenset([(2, 8)]))
    built = Move("3S", "build", ("5C",), 8, for_player=PARTNER)
    assert list(moves_with(table, "3S", "build")) == [built]
