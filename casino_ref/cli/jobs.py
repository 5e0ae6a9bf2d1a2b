"""Working through games in batches, in order, on one core or on several."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import TypeVar

from casino_ref.errors import CasinoError
from casino_ref.notation.sources import GameText

T = TypeVar("T")
Work = Callable[[Sequence[GameText]], T]
Batch = tuple[list[GameText], int]  # with its size in characters

_BATCH = 200_000  # characters: some 40 ms of work
_SMALL_INPUT = 5  # batches; a pool would not repay its start
_GAME_COST = 200  # characters, so that a batch of tiny games is bounded too
_MOST_JOBS = 61  # the most that a pool allows on Windows


def in_order(
    work: Work[T], games: Iterable[GameText], jobs: int | None
) -> "closing[Generator[tuple[T, int], None, None]]":
    """The result of each batch with its size. Closing it ends any workers."""
    return closing(_results(work, _batches(games), jobs))


def _batches(games: Iterable[GameText]) -> Iterator[Batch]:
    batch: list[GameText] = []
    size = 0
    for game in games:
        batch.append(game)
        size += len(game.piece.text)
        if size + _GAME_COST * len(batch) > _BATCH:
            yield batch, size
            batch, size = [], 0
    if batch:
        yield batch, size


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _results(
    work: Work[T], batches: Iterator[Batch], jobs: int | None
) -> Generator[tuple[T, int], None, None]:
    alone = 1 if jobs else _SMALL_INPUT
    jobs = min(jobs or _cores(), _MOST_JOBS)
    for done, batch in enumerate(batches):
        if jobs > 1 and done >= alone:
            yield from _pooled(work, chain([batch], batches), jobs)
            return
        yield work(batch[0]), batch[1]


def _pooled(work: Work[T], batches: Iterator[Batch], jobs: int) -> Iterator[tuple[T, int]]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    from casino_ref.cli import output

    def result(future: Future[T]) -> T:
        # The pool can miss a worker that dies while it sends a result, so watch them too.
        while True:
            workers.update(multiprocessing.active_children())
            try:
                return future.result(timeout=0.5)
            except TimeoutError:
                if any(worker.exitcode is not None for worker in workers):
                    raise BrokenExecutor from None

    output.flush()  # or each forked worker would inherit what is buffered, and write it again
    workers: set[multiprocessing.process.BaseProcess] = set()
    waiting: deque[tuple[Future[T], int]] = deque()
    try:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
        for games, size in batches:
            waiting.append((pool.submit(work, games), size))
            if len(waiting) > 3 * jobs:  # bounds the memory, and keeps every worker fed
                future, size = waiting.popleft()
                yield result(future), size
        for future, size in waiting:
            yield result(future), size
        pool.shutdown()
    except BrokenExecutor:
        message = "a worker process died, so not every game was checked; try --jobs 1"
        raise CasinoError(message) from None
    except (OSError, NotImplementedError) as error:
        raise CasinoError(f"worker processes cannot be started ({error}); try --jobs 1") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
