"""The search for sets with pile cards, against trying every split in every order."""

from collections import Counter
from itertools import combinations
from random import Random

from support import judged

from casino_ref.engine.check import check
from casino_ref.engine.effects import Foul
from casino_ref.engine.piles import opposing_piles
from casino_ref.vocabulary.cards import CARDS, bits_of
from casino_ref.vocabulary.move import Move

WORTH = {card: at % 13 + 1 for at, card in enumerate(CARDS)}


def splits(cards, target):
    if not cards:
        yield []
        return
    for size in range(len(cards)):
        for others in combinations(cards[1:], size):
            if sum(map(WORTH.get, (cards[0], *others))) == target:
                rest = [card for card in cards[1:] if card not in others]
                yield from ([{cards[0], *others}, *more] for more in splits(rest, target))


def can_be_ordered(sets, piles):
    """Some set has only tops, one from a pile; and so on for the rest."""
    for each in sets:
        named = [[card for group in pile for card in group if card in each] for pile in piles]
        if all(
            len(it) < 2 and {*it} <= {*sum(pile[:1], ())}
            for it, pile in zip(named, piles, strict=True)
        ):
            left = [[rest for it in pile if (rest := tuple({*it} - each))] for pile in piles]
            return can_be_ordered([other for other in sets if other is not each], left)
    return not sets


def expected(loose, piles, played, target):
    """`played` is empty for a capture, whose card is in no set."""
    stolen = {card for pile in piles for group in pile for card in group}
    every = list(splits([*played, *loose, *sorted(stolen)], target))
    ordered = [sets for sets in every if can_be_ordered(sets, piles)]
    if any(each & {*loose} and not each & stolen for sets in ordered for each in sets):
        return None
    return "no-base" if ordered else "not-on-top" if every else "bad-sum"


def random_turn(chance):
    """Four players, three of whom have captured, and sets of low cards shared out among them."""
    target = chance.randint(5, 9)
    holders = [card for card in CARDS if WORTH[card] == target][:2]
    low = [card for card in CARDS if WORTH[card] <= target and card not in holders]
    cards = chance.sample(low, chance.randint(5, 10))
    while not next(splits(cards, target), None):
        cards = chance.sample(low, chance.randint(5, 10))
    played = [cards.pop()] if chance.random() < 0.4 else []
    places = [[], [], [], []]
    for card in cards[1:]:
        places[chance.choice([0, 0, 1, 1, 2, 3])].append(card)
    places[1].append(cards[0])
    return target, holders, played, places


def test_the_verdict_on_a_steal_is_that_of_brute_force():
    seen = Counter()
    for seed in range(700):
        chance = Random(seed)
        target, holders, played, (loose, *heaps) = random_turn(chance)
        text = '[Players "A, B, C, D"]\n[Rules "khasino"]\nposition\n'
        position = judged(
            f"{text}table {' '.join(loose)}\nhand A: {' '.join(holders + played)}"
        ).position
        for seat, heap in enumerate(heaps, 1):
            position = with_captures(position, seat, heap, chance)
        cards = (*loose, *(card for heap in heaps for card in heap))
        move = (
            Move(played[0], "build", cards, target) if played else Move(holders[0], "take", cards)
        )
        outcome = check(position, move)
        code = outcome.code if isinstance(outcome, Foul) else None
        assert code == expected(loose, opposing_piles(position), played, target), seed
        seen[code] += 1
    assert min(seen[code] for code in (None, "no-base", "not-on-top")) > 50


def with_captures(position, seat, cards, chance):
    while cards:
        size = chance.randint(1, 4)
        some, cards = cards[:size], cards[size:]
        position = position.with_pile(seat, (some[0],))
        top = position.captures[-1]
        top.taken, top.bits = tuple(some[1:]), bits_of(some)
    return position
