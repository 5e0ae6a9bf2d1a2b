"""Properties of random play, and the move listing against brute force."""

from copy import deepcopy
from dataclasses import astuple, replace
from itertools import combinations, islice, product
from random import Random

import pytest
from hypothesis import example, given
from support import (
    essence,
    generated,
    house_rules,
    judged,
    moments_of,
    parse_records,
    position,
    ruling,
    seatings,
    seeds,
    slow,
)

from casino_ref import Build, Game, Move
from casino_ref.engine.as_written import as_written
from casino_ref.engine.check import check, is_legal
from casino_ref.engine.effects import Foul
from casino_ref.engine.grouping import searched_sets, sets_as_written, sets_of
from casino_ref.engine.legal_moves import legal_moves
from casino_ref.engine.piles import within_reach
from casino_ref.engine.position import before_deal
from casino_ref.engine.rules import Rules
from casino_ref.engine.setup import set_up
from casino_ref.engine.state import GameState
from casino_ref.game.dealer import Dealer, Stock
from casino_ref.notation.header import seat_players
from casino_ref.rulebook.choices import parse_rules
from casino_ref.verdicts.judge import judge
from casino_ref.vocabulary.cards import CARDS, bits_of, cards_in
from casino_ref.vocabulary.move import PARTNER, cards_of, new_build, of_fields


def named(move):
    return move.card, move.action, frozenset(move.cards), move.value


def effect_of(table, move):
    """Two ways to say one move, as with `for` and with `shiya`, have one."""
    return named(move), tuple(build.owner for build in table.after(check(table, move)).builds)


def things_on(table):
    cards = table.loose + cards_in(within_reach(table) & ~table.table_bits)
    return [(card,) for card in cards] + [build.cards for build in table.builds]


def brute_force(table):
    things = things_on(table)
    picks = [
        sum(each, ()) for size in range(1, len(things) + 1) for each in combinations(things, size)
    ]
    owners = [{}, *[{"for_player": PARTNER}, {"shiya": True}] * table.setup.shares_builds]
    for card in table.hand(table.turn):
        yield Move(card, "trail")
        for cards in picks:
            yield Move(card, "take", cards)
            for value, owner in product(range(1, 18), owners):
                yield Move(card, "build", cards, value, **owner)


@given(seeds, house_rules(), seatings)
def test_random_play_keeps_the_pack_whole_and_never_sticks(seed, rules, seating):
    text = generated(seed, rules, *seating)
    assert ruling(text) == "legal"
    for moment in moments_of(text):
        at, setup = moment.position, moment.position.setup
        places = [at.loose, *map(at.hand, range(setup.players)), cards_in(at.stock)]
        places += [build.cards for build in at.builds] + list(map(at.pile, range(setup.sides)))
        assert sorted(card for cards in places for card in cards) == sorted(setup.pack)
        if at.hand(at.turn):
            assert next(legal_moves(at), None)
        if at.moves % setup.deal_moves == 0:
            assert not at.builds


@given(seeds)
def test_a_two_sided_round_totals_eleven_or_eight(seed):
    chance = Random(seed)
    game = Game(["Ann", "Bob", "Cy", "Di"][: 2 + seed % 2 * 2], teams=bool(seed % 2), seed=seed)
    while not game.rounds:
        game.play(chance.choice(list(islice(game.legal_moves(), 200))))
    assert sum(game.rounds[0]) in (8, 11)


@given(seeds, house_rules(), seatings)
def test_the_listing_is_what_brute_force_accepts(seed, rules, seating):
    tables = [moment.position for moment in moments_of(generated(seed, rules, *seating))]
    tables = [table for table in tables if len(things_on(table)) < 7]
    Random(seed).shuffle(tables)
    tables.sort(key=lambda table: -len(table.builds) * bool(table.hand(table.turn)))
    for table in tables[:2]:
        listed = list(legal_moves(table))
        accepted = [move for move in brute_force(table) if is_legal(table, move)]
        effects = {effect_of(table, move) for move in listed}
        assert len(listed) == len(effects)
        assert effects == {effect_of(table, move) for move in accepted}
        for move in accepted:
            assert sorted(cards_of(sets_of(table, move))) == sorted(move.cards)


@given(seeds, house_rules(), seatings)
@example(1, "standard", (2, False))
@example(1, "danish", (2, False))
def test_sets_that_are_read_off_are_those_that_a_search_finds(seed, rules, seating):
    chance = Random(seed)
    for moment in moments_of(generated(seed, rules, *seating))[:60]:
        for listed in islice(legal_moves(moment.position), 20):
            move = replace(listed, cards=chance.sample(listed.cards, len(listed.cards)))
            if move.cards and (sets := sets_as_written(moment.position, move)):
                assert sets == searched_sets(moment.position, move)


@pytest.mark.parametrize(
    ("move", "sets"),
    [
        (Move("5S", "take", ("KD", "5H")), (("KD",), ("5H",))),
        (Move("3S", "build", ("5H", "8C"), 8), (("5H",), ("8C",))),
        (Move("8S", "build", ("5H", "3D"), 8), (("5H", "3D"),)),
    ],
)
def test_the_sets_of_loose_cards(move, sets):
    table = before_deal(set_up(Rules(five_clears=True), (0, 1))).with_loose(move.cards)
    assert sets_of(table, move) == sets
    assert sets_as_written(table, move) == (None if "KD" in move.cards else sets)


@given(seeds, house_rules(), seatings)
def test_keeping_moments_does_not_change_a_verdict(seed, rules, seating):
    lines = generated(seed, rules, *seating).splitlines()
    del lines[Random(seed).randrange(5, len(lines))]
    record = next(parse_records("\n".join(lines)))
    quick, stepped = judge(record), judge(record, moments=True)
    assert (essence(quick), quick.fault, quick.warnings) == (
        essence(stepped),
        stepped.fault,
        stepped.warnings,
    )


@pytest.mark.parametrize(
    ("rules", "lines", "count"),
    [
        # 8D, 6+2, 5+3, 5+2+1; 8D with each of those three; 6+2 and 5+3, with 8D or not; the trail.
        ("standard", ["table AC 2D 3H 5S 6C 8D", "hand Ann: 8S"], 10),
        ("standard", ["table QS QH QC", "hand Ann: QD"], 4),
        ("face-capture=all", ["table QS QH QC", "hand Ann: QD"], 8),
        ("face-capture=one-or-three", ["table QS QH QC", "hand Ann: QD"], 5),
        # An ace alone (once, though it is 1 or 14), king and ace, the trail.
        ("royal", ["table AC KH", "hand Ann: AS"], 3),
        ("standard", ["build 8 Ann: 5C+3D", "hand Ann: 8S KD"], 1),
    ],
)
def test_move_counts_of_fixed_positions(rules, lines, count):
    table = judged(position(*lines), rules).position
    assert len(list(legal_moves(table))) == count


def test_a_crowded_table_is_listed_lazily_even_when_most_moves_are_barred():
    numbers = [card for card in CARDS if card[0] not in "JQK" and card not in ("9S", "5H", "4C")]
    text = position(f"table {' '.join(numbers)}", "build 9 Ann: 5H+4C", "hand Ann: 9S KD")
    moves = list(islice(legal_moves(judged(text).position), 2000))
    assert len(set(map(named, moves))) == 2000
    assert all({"5H", "4C"} <= set(move.cards) for move in moves)


def dealt(rules, table, *hands):
    state = GameState(set_up(parse_rules(rules).rules(), tuple(range(len(hands)))))
    state.begin_round()
    state.set(state.position.with_loose(tuple(table.split())))
    for seat, hand in enumerate(hands):
        state.set(state.position.with_dealt(seat, tuple(hand.split())))
    return state


def perft(state, depth, moves_of):
    """How many sequences of so many legal moves there are."""
    if not depth:
        return 1
    count = 0
    for move in moves_of(state.position):
        effect = check(state.position, move)
        if not isinstance(effect, Foul):
            state.apply(effect)
            count += perft(state, depth - 1, moves_of)
            state.undo()
    return count


LOW = ("AC 2D 3H 5S", "2S 3C 5D 8H", "AD 4S 6C 9D")
HIGH = ("AC QD 3H KS", "AS 2C QH AH", "KD 10D 2S 4C")


@pytest.mark.parametrize(
    ("rules", "deal", "counts"),
    [
        ("standard", LOW, [28, 379, 3157, 22458]),
        ("standard", HIGH, [11, 74, 420, 2294]),
        ("standard", (*LOW, "7H 7C 10S JD"), [28, 379, 3307, 24890]),
        ("royal", HIGH, [24, 210, 2123, 11316]),
        ("finnish", HIGH, [7, 81, 450, 3673]),
        ("must-capture=on, join-builds=must, raise-own=off", LOW, [24, 209, 798, 2753]),
        ("build-in-sum=on, trail-with-build=on", LOW, [28, 400, 3712, 32539]),
        ("values=finnish, raise-with-table=on", HIGH, [15, 263, 1810, 15166]),
    ],
)
@pytest.mark.parametrize("deepest", [3, slow(4)])
def test_counts_of_move_sequences_from_fixed_deals(rules, deal, counts, deepest):
    """The counts are those of the first release."""
    state = dealt(rules, *deal)
    assert [perft(state, depth, legal_moves) for depth in range(1, deepest + 1)] == counts[:deepest]
    assert perft(state, deepest - 1, brute_force) == counts[deepest - 2]


@given(seeds, house_rules())
def test_checking_changes_nothing_and_undo_restores_the_state(seed, rules):
    chance = Random(seed)
    setup = set_up(rules.rules(), (0, 1, 2))
    pack = [" ".join(each) for each in zip(*[iter(chance.sample(setup.pack, 16))] * 4, strict=True)]
    state = dealt(str(rules), *pack)
    twin, earlier = state.copy(), []
    for _ in range(chance.randint(1, 12)):
        earlier.append(deepcopy(state.position))
        effect = check(state.position, chance.choice(list(legal_moves(state.position))))
        assert state.position == earlier[-1]
        state.apply(effect)
        assert state.position != earlier[-1]
    assert twin.position == earlier[0]
    while earlier:
        state.undo()
        assert state.position == earlier.pop()
    twin.undo()
    assert len(state.past) == len(twin.past) + 1


def test_the_pack_and_the_deal_are_rules():
    rules = parse_rules("rounds=1").rules()._replace(pack=40, table=0, hand=10)
    seating = seat_players(("Ann", "Bob"))
    dealer = Dealer(seating, rules, Stock(set_up(rules, seating.side_of).pack, Random(1)))
    dealer.carry_on()
    assert (dealer.position.loose, len(dealer.position.hand(0))) == ([], 10)
    played = []
    while dealer.position:
        played.append(dealer.play(next(legal_moves(dealer.position))).card)
    assert sorted(played) == sorted(card for card in CARDS if card[0] not in "JQK")


@pytest.mark.parametrize("card", ["8S", "", "8?"])
@pytest.mark.parametrize("steps", [(), (Move("", "build", ("6H", "2D"), 8),)])
def test_a_move_made_the_quick_way_is_the_same_and_as_frozen(card, steps):
    cards = ("3H", "[5]")
    quick = of_fields(card, "build", cards, 8, False, steps, (), "Cy", False)
    usual = Move(card, "build", cards, 8, before=steps, for_player="Cy")
    assert (type(quick), astuple(quick)) == (Move, astuple(usual))
    with pytest.raises(AttributeError):
        quick.card = "9S"


def test_a_build_made_the_quick_way_is_the_same_and_as_frozen():
    given = 8, 1, ("3H", "5C"), False, bits_of(["3H", "5C"])
    quick = new_build(*given)
    assert (type(quick), astuple(quick)) == (Build, astuple(Build(*given)))
    with pytest.raises(AttributeError):
        quick.value = 9


def test_what_is_left_of_a_split_build_is_laid_after_the_loose_cards():
    lines = ["table KD 9C", "build 8 Bob: 3H+4C+AD", "deal Ann: 4S", "Ann: 4S takes 4C stands"]
    table = judged(position(*lines)).position
    assert (table.loose, table.loose_bits) == (["KD", "9C", "3H", "AD"], bits_of(table.loose))


def test_a_card_is_taken_off_the_table_however_a_move_comes_by_it():
    """A search for repairs carries out such moves, which no referee would."""
    table = before_deal(set_up(Rules(), (0, 1))).with_loose(("8S", "KD", "3H", "5C"))
    after = as_written(table, Move("8S", "take", ("3H", "3H")))
    assert (after.loose, after.loose_bits) == (["KD", "5C"], bits_of(after.loose))


def test_loose_cards_that_are_set_aside_are_in_no_listed_move():
    table = before_deal(set_up(Rules(), (0, 1))).with_loose(("8D", "3H", "5C"))
    table = table.with_dealt(0, ("8S",)).without_loose(bits_of(["8D"]))
    assert list(map(str, legal_moves(table))) == ["8S takes 5C 3H sweep", "8S trails"]


def test_a_stolen_card_is_shown_last_in_its_set():
    table = before_deal(set_up(Rules(steal="free"), (0, 1))).with_loose(("5C",))
    table = table.with_pile(1, ("3H",)).with_dealt(0, ("8S",))
    assert sets_of(table, Move("8S", "take", ("3H", "5C"))) == (("5C", "3H"),)
