"""Working through games in batches, in order, on one core or on several."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Generic, TypeVar

from casino_ref.cli import output
from casino_ref.files.reading import before_waiting
from casino_ref.notation.sources import GameText
from casino_ref.workers import Pool

T = TypeVar("T")
Work = Callable[[Sequence[GameText]], T]

_BATCH = 200_000  # characters: some 40 ms of work
_GROWTH = 1.03  # each batch costs a worker and its parent some time, so a long run has larger ones
_LARGEST_BATCH = 1_000_000
_SMALL_INPUT = 5  # batches; a pool would not repay its start
_GAME_COST = 200  # characters, so that a batch of tiny games is bounded too


def in_order(
    work: Work[T], games: Iterable[GameText], jobs: int | None
) -> "closing[Generator[tuple[T, int], None, None]]":
    """The result of each batch, with its size in characters. Closing it ends any workers."""
    return closing(_Batches(work, jobs).results(games))


def as_they_come(
    work: Work[T],
    games: Iterable[GameText],
    jobs: int | None,
    show: Callable[[Iterable[tuple[T, int]]], None],
) -> None:
    """Show the same results. Whenever the input pauses, show all that has been read of it."""
    batches = _Batches(work, jobs)

    def catch_up() -> None:
        show(batches.outstanding())
        output.flush()

    with before_waiting(catch_up), closing(batches.results(games)) as results:
        show(results)


class _Batches(Generic[T]):
    def __init__(self, work: Work[T], jobs: int | None) -> None:
        self.work, self.pool = work, Pool[tuple[T, int]](jobs, alone=1 if jobs else _SMALL_INPUT)
        self.games: list[GameText] = []  # the next batch
        self.cost, self.limit = 0, float(_BATCH)

    def results(self, games: Iterable[GameText]) -> Generator[tuple[T, int], None, None]:
        with closing(self.pool):
            for game in games:
                self.games.append(game)
                self.cost += len(game.piece.text) + _GAME_COST
                if self.cost > self.limit:
                    if self.pool.jobs > 1:
                        self.limit = min(self.limit * _GROWTH, _LARGEST_BATCH)
                    output.flush()  # forking flushes too, but would not say what went wrong
                    yield from self.pool.submit(partial(_with_size, self.work, self._take()))
            yield from self.outstanding()

    def outstanding(self) -> Iterator[tuple[T, int]]:
        """The results for all that has been read. A batch that is not full is done here."""
        last = [_with_size(self.work, self._take())] if self.games else []
        yield from self.pool.results()
        yield from last

    def _take(self) -> list[GameText]:
        games, self.games, self.cost = self.games, [], 0
        return games


def _with_size(work: Work[T], games: Sequence[GameText]) -> tuple[T, int]:
    return work(games), sum(len(game.piece.text) for game in games)
