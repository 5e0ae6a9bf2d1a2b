"""The cards still to be dealt, in their order."""

from collections.abc import Iterable, Sequence
from random import Random

from mypy_extensions import mypyc_attr

from casino_ref.vocabulary.cards import Card


def shuffled(cards: Iterable[Card], random: Random) -> list[Card]:
    # Sorting on `random()` gives the same order in every Python; `shuffle` is not promised to.
    return sorted(cards, key=lambda _: random.random())


@mypyc_attr(serializable=True)
class Stock:
    """It runs on from one round's pack into the next, which is shuffled only when it is needed."""

    def __init__(self, pack: Sequence[Card], random: Random, top: Iterable[Card] = ()) -> None:
        self.pack, self.random = pack, random
        self.cards = tuple(top)

    def draw(self, count: int) -> tuple[Card, ...]:
        if len(self.cards) < count:
            self.cards += tuple(shuffled(self.pack, self.random))
        drawn, self.cards = self.cards[:count], self.cards[count:]
        return drawn

    def put_back(self, cards: tuple[Card, ...]) -> None:
        self.cards = cards + self.cards

    def copy(self) -> "Stock":
        random = Random(0)
        random.setstate(self.random.getstate())
        return Stock(self.pack, random, self.cards)
