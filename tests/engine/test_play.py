"""Properties of random play, and the move listing against brute force."""

from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings
from support import (
    essence,
    generated,
    house_rules,
    judged,
    parse_records,
    position,
    ruling,
    seatings,
    seeds,
)

from casino_ref import Game, Move
from casino_ref.engine.cards import PACK, cards_in, deal_moves
from casino_ref.engine.grouping import sets_of
from casino_ref.engine.legality import _check_fully, is_legal
from casino_ref.engine.listing import legal_moves
from casino_ref.engine.move import cards_of
from casino_ref.referee.replay import judge


def steps_of(text):
    return judge(next(parse_records(text)), steps=True).steps


def named(move):
    return move.card, move.action, frozenset(move.cards), move.value


def brute_force(table):
    things = [(card,) for card in table.loose] + [build.cards for build in table.builds]
    picks = [
        sum(each, ()) for size in range(1, len(things) + 1) for each in combinations(things, size)
    ]
    for card in table.hand(table.turn):
        yield Move(card, "trail")
        for cards in picks:
            yield Move(card, "take", cards)
            yield from (Move(card, "build", cards, value) for value in range(1, 18))


@given(seeds, house_rules(), seatings)
def test_random_play_keeps_the_pack_whole_and_never_sticks(seed, rules, seating):
    text = generated(seed, rules, *seating)
    assert ruling(text) == "legal"
    for step in steps_of(text):
        table = step.table
        places = [table.loose, *map(table.hand, range(table.players))]
        places += [build.cards for build in table.builds] + list(map(cards_in, table.piles()))
        stock = cards_in(~table.seen)
        assert sorted(card for cards in [*places, stock] for card in cards) == sorted(PACK)
        if table.hand(table.turn):
            assert next(legal_moves(table), None)
        if table.moves % deal_moves(table.players) == 0:
            assert not table.builds


@given(seeds)
def test_a_two_sided_round_totals_eleven_or_eight(seed):
    chance = Random(seed)
    game = Game(["Ann", "Bob", "Cy", "Di"][: 2 + seed % 2 * 2], teams=bool(seed % 2), seed=seed)
    while not game.rounds:
        game.play(chance.choice(list(islice(game.legal_moves(), 200))))
    assert sum(game.rounds[0]) in (8, 11)


@settings(max_examples=120)
@given(seeds, house_rules(), seatings)
def test_the_listing_is_what_brute_force_accepts(seed, rules, seating):
    steps = steps_of(generated(seed, rules, *seating))
    tables = [step.table for step in steps if len(step.table.loose) + len(step.table.builds) < 7]
    Random(seed).shuffle(tables)
    tables.sort(key=lambda table: -len(table.builds) * bool(table.hand(table.turn)))
    for table in tables[:3]:
        listed = list(legal_moves(table))
        accepted = [move for move in brute_force(table) if is_legal(table, move)]
        assert len(listed) == len(set(map(named, listed)))
        assert set(map(named, listed)) == set(map(named, accepted))
        for move in accepted:
            assert _check_fully(table, move), "the short cut passes only what the full check does"
            assert sorted(cards_of(sets_of(table, move))) == sorted(move.cards)


@given(seeds, house_rules(), seatings)
def test_keeping_steps_does_not_change_a_verdict(seed, rules, seating):
    lines = generated(seed, rules, *seating).splitlines()
    del lines[Random(seed).randrange(5, len(lines))]
    record = next(parse_records("\n".join(lines)))
    quick, stepped = judge(record), judge(record, steps=True)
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
    table = judged(position(*lines), rules).table
    assert len(list(legal_moves(table))) == count


def test_a_crowded_table_is_listed_lazily_even_when_most_moves_are_barred():
    numbers = [card for card in PACK if card[0] not in "JQK" and card not in ("9S", "5H", "4C")]
    text = position(f"table {' '.join(numbers)}", "build 9 Ann: 5H+4C", "hand Ann: 9S KD")
    moves = list(islice(legal_moves(judged(text).table), 2000))
    assert len(set(map(named, moves))) == 2000
    assert all({"5H", "4C"} <= set(move.cards) for move in moves)
