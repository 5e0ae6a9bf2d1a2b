"""Validating, playing and generating: each build against the last release, and against chess."""

import shutil
import subprocess
import sys
from itertools import product
from operator import truediv

import builds
import corpus
from measure import medians, run, side_by_side

ROUNDS = 20_000
REPEATS = 3
TODAY = ("plain", "compiled")
READ_PGN = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors
"""
BARE_TYPER = """
import typer
def main(path: str): print(path)
typer.run(main)
"""
PLAYED = 100_000
PLAY = """
import random
{imports}
chance, moves = random.Random(1), 0
while moves < {moves}:
    game = {start}
    while {goes_on} and (legal := list({listed})):
        game.{play}(chance.choice(legal))
        moves += 1
"""
PLAY_CASINO = PLAY.format(
    imports="from casino_ref import Game",
    start="Game(['North', 'South'], seed=moves)",
    goes_on="not game.over",
    listed="game.legal_moves()",
    play="play",
    moves=PLAYED,
)
PLAY_CHESS = PLAY.format(
    imports="import chess",
    start="chess.Board()",
    goes_on="len(game.move_stack) < 100",
    listed="game.legal_moves",
    play="push",
    moves=PLAYED,
)


def _against_release(commands, moves):
    """A build's rate is from a run by itself, and its ratio from three beside the release."""
    for name in TODAY:
        both = {it: commands[it] for it in (f"released {name}", name)}
        low, ratio, high = sorted(truediv(*side_by_side(both).values()) for _ in range(REPEATS))
        rate = moves / run(commands[name]).cpu
        ratios = f"{ratio:.2f} x the release ({low:.2f} to {high:.2f})"
        print(f"  {name}: {rate:,.0f} moves/s, {ratios}", flush=True)


def rate(folder):
    games, few = corpus.games(folder, ROUNDS), corpus.games(folder, ROUNDS // 4)
    moves = ROUNDS * corpus.MOVES_A_ROUND
    inputs = {
        "four-round games": (games, moves),
        "one-round games": (corpus.games(folder, ROUNDS, rounds_a_game=1), moves),
        "no deal lines": (corpus.without_deals(few), moves // 4),
        "JSON Lines": (corpus.as_json_lines(games), moves),
        "khasino": (corpus.games(folder, ROUNDS // 4, "khasino"), ROUNDS // 4 * 40),
    }
    programs = builds.programs(folder)
    for kind, (path, count) in inputs.items():
        print(f"{kind}:")
        _against_release(
            {name: [*it, "validate", "--jobs", 1, path] for name, it in programs.items()}, count
        )


def two_jobs(folder):
    """By the clock, and beside two readers of chess. It needs an idle machine."""
    games, pgn = corpus.games(folder, ROUNDS), corpus.chess_games(folder, 2500, 100)
    commands, moves = {}, {}
    for rounds, path in ((ROUNDS, games), (10 * ROUNDS, corpus.tenfold(games))):
        for (build, program), jobs in product(builds.programs(folder, TODAY).items(), (1, 2)):
            name = f"{rounds:,} rounds, {build}, --jobs {jobs}"
            commands[name] = [*program, "validate", "--jobs", jobs, path]
            moves[name] = rounds * corpus.MOVES_A_ROUND
    # The last log, in two programs at once, shows what the machine gives to two cores.
    commands["twice at once"] = ["sh", "-c", '"$@" & "$@"; wait', "sh", *program, "validate"]
    commands["twice at once"] += ["--jobs", 1, path]
    moves["twice at once"] = 2 * rounds * corpus.MOVES_A_ROUND
    commands["python-chess"] = [sys.executable, "-c", READ_PGN, pgn]
    moves["python-chess"] = moves["pgn-extract"] = 2500 * 100
    if extract := shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games"):
        commands["pgn-extract"] = [extract, "-r", "-s", pgn]
    else:
        print("pgn-extract is not installed, so it is left out")
    for name, cost in medians(commands, REPEATS).items():
        print(f"{name}: {moves[name] / cost.wall:,.0f} moves/s")


def play(folder):
    commands = {it: [*builds.python(folder, it), "-c", PLAY_CASINO] for it in builds.ALL}
    _against_release(commands, PLAYED)
    print(f"python-chess: {PLAYED / run([sys.executable, '-c', PLAY_CHESS]).cpu:,.0f} moves/s")


def generate(folder):
    games, rules = 500, f"rounds={corpus.ROUNDS_A_GAME}"
    asked = ["generate", "--games", str(games), "--rules", rules]
    commands = {name: [*it, *asked] for name, it in builds.programs(folder).items()}
    if len({subprocess.check_output(commands[name]) for name in TODAY}) > 1:
        raise SystemExit("the builds do not write the same bytes")
    _against_release(commands, games * corpus.ROUNDS_A_GAME * corpus.MOVES_A_ROUND)


def memory(folder):
    games = corpus.games(folder, ROUNDS)
    for rounds, path in ((ROUNDS, games), (10 * ROUNDS, corpus.tenfold(games))):
        for name, program in builds.programs(folder, TODAY).items():
            peak = run([*program, "validate", "--jobs", 1, path]).megabytes
            print(f"{rounds:,} rounds, {name}: {peak:.0f} MB")


def start(folder):
    game = builds.ROOT / "sample_games" / "tutorial.casino"
    commands = {name: [*it, "validate", game] for name, it in builds.programs(folder).items()}
    commands["bare Typer"] = [*builds.python(folder, "plain"), "-c", BARE_TYPER, game]
    costs = medians(commands, 31)
    for name, cost in costs.items():
        print(f"{name}: {cost.cpu:.3f} s, {cost.cpu / costs['bare Typer'].cpu:.2f} x bare Typer")
