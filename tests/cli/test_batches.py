from itertools import repeat

from casino_ref.cli import jobs
from casino_ref.notation.pieces import Piece
from casino_ref.notation.sources import GameText


def batch_sizes(workers):
    games = repeat(GameText("log", 1, Piece(1, "#" * 50_000)), 1500)
    with jobs.in_order(len, games, workers) as results:
        return [size for _, size in results][:-1]


def test_batches_grow_for_workers_and_only_up_to_a_limit():
    assert set(batch_sizes(1)) == {200_000}
    shared = batch_sizes(2)
    assert (shared[0], max(shared), shared[-1]) == (200_000, 1_000_000, 1_000_000)
