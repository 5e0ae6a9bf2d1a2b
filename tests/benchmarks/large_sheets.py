"""Sheets whose shape, not size, could make `standings` costly. Each at two sizes."""

import gzip
import random
from itertools import islice, product

import corpus
from measure import PROGRAM, medians

HEADER = "Round,Player 1,Score 1,Player 2,Score 2\n"
STANDINGS = [*PROGRAM, "standings"]
CHINESE = [chr(0x4E00 + at) for at in range(20_000)]
NAMES = {
    "two-character Chinese names": lambda: (a + b for a in CHINESE[:20] for b in CHINESE),
    "names that differ in one place": lambda: (f"王{a}{b}" for a in CHINESE[:20] for b in CHINESE),
    "80-letter names with 72 in common": lambda: (
        "abcdefghi" * 8 + "".join(each) for each in product("klmnop", repeat=8)
    ),
}


def _sheet(folder, name, games):
    def write(file):
        file.write(HEADER)
        for at, (round, one, other) in enumerate(games):
            file.write(f"{round},{one},21,{other},{at % 20}\n")

    return corpus.kept(folder / f"{name}.csv", write)


def _report(what, commands, status=0):
    costs = medians(commands, 3, status)
    figures = [f"{size} {cost.cpu:.2f} s, {cost.megabytes:.0f} MB" for size, cost in costs.items()]
    print(f"{what}: {'; '.join(figures)}", flush=True)


def similar_names(folder):
    def games(names):
        # All play in both rounds, so no pair gives a warning, and the search cannot stop early.
        for round in (1, 2):
            random.Random(round).shuffle(names)
            yield from ((round, *pair) for pair in zip(names[::2], names[1::2], strict=True))

    for number, (what, names) in enumerate(NAMES.items()):
        commands = {
            f"{count:,}:": [
                *STANDINGS,
                _sheet(folder, f"names-{number}-{count}", games(list(islice(names(), count)))),
            ]
            for count in (5_000, 50_000)
        }
        _report(what, commands)


def own_rounds(folder):
    def games(count):
        chance, sides = random.Random(1), [f"Side {at}" for at in range(count // 5)]
        return ((round, *chance.sample(sides, 2)) for round in range(1, count + 1))

    sheets = {
        f"{count:,} games:": _sheet(folder, f"own-rounds-{count}", games(count))
        for count in (10_000, 100_000)
    }
    print("each game in a round of its own, with a side for every five games")
    for options, status in {
        "--format html": 0,
        "--format html --crosstable": 0,
        "--format text --crosstable": 0,
        "--format json --crosstable": 0,
        "--format csv --crosstable": 2,
        "--tiebreaks buchholz-cut1,buchholz,sonneborn": 0,
    }.items():
        commands = {size: [*STANDINGS, sheet, *options.split()] for size, sheet in sheets.items()}
        _report(options + " (refused)" * bool(status), commands, status)


def endless_row(folder):
    shapes = {"one line": ("1,", "x"), "one quoted cell": ('1,"', "x\n"), "cells": ("1,", '"\n",')}
    for number, (what, (begins, repeated)) in enumerate(shapes.items()):
        # Gzip members may follow each other, so one megabyte is packed once.
        megabyte = gzip.compress(repeated.encode() * ((1 << 20) // len(repeated)))
        commands = {}
        for size in (400, 4_000):
            sheet = folder / f"endless-{number}-{size}.csv.gz"
            sheet.write_bytes(gzip.compress((HEADER + begins).encode()) + megabyte * size)
            commands[f"{size:,} MB:"] = [*STANDINGS, sheet]
        _report(f"a row of {what}, refused", commands, status=2)
