"""Writes expected.json and the generated part of corpus/, from commit 4d062cc and no other.

NEVER rewrite them from a later version: they are the record of what was released, and a
difference from them is a fault in the later version. To reproduce them:

    git worktree add ../released 4d062cc
    cp -r tests/compatibility ../released/tests
    cd ../released && python3 -m venv .venv && .venv/bin/pip install -e ".[test]"
    cd tests && ../.venv/bin/python -m compatibility.freeze

corpus/composed.* and corpus/sheet.csv are composed, and are only read.
"""

import json
import re
from collections import Counter
from itertools import islice, product
from pathlib import Path
from random import Random

from compatibility import observations as seen
from support import code_of, run, verdicts

import casino_ref

RELEASED_SOURCE = "be6df53d"
HOUSE_RULES = [
    "must-capture=on, face-capture=all, ties=carry",
    "build-in-sum=on, raise-with-table=on, finish=count-out",
    "values=royal-ace-low, join-builds=must, raise-own=off",
    "trail-with-build=on, face-capture=one-or-three",
]
PACK = [rank + suit for rank in ["A", *map(str, range(2, 11)), *"JQK"] for suit in "SHDC"]
CARD = r"\b(?:10|[2-9AJQK])[SHDC]\b"
# Left free to be given a meaning.
RESERVED = r"(?im)[?;]|\.\.\.|\b(stands|misdeal|penalty|start|for|shiya|draws|pile)\b|^table.*\["
random = Random(1)


def generate(rules, seating, seed):
    return run("generate", "--rules", rules, *seating.split(), "--seed", seed).out


def spoil(lines, at, cards):
    """One slip in the line `at`, with any wrong card taken from `cards`."""
    line, card = lines[at], random.choice(cards)

    def swap(pattern, new):
        found = list(re.finditer(pattern, line))
        old = random.choice(found) if found else None
        return [line[: old.start()] + new + line[old.end() :] if old else line]

    slips = [
        [],
        [line, line],
        swap(CARD, card),
        swap(rf"[ +]{CARD}", ""),
        swap(r"\b\d+\b", str(random.randint(1, 14))),
        swap(r"\w+(?=:)", random.choice(["North", "East", "Ann", "Bob", "Zed"])),
        swap(r"(takes|builds) .*", "trails"),
        swap(r"trails|takes .*", f"takes {card}"),
        swap(r"trails|takes .*", f"builds {random.randint(2, 10)} with {card}"),
        swap(r"builds \d+ with", "takes"),
        swap(r"takes|builds|trails", "zzz"),
        swap(r"\[.*?\]", f"[{random.randint(2, 10)}]"),
        [f"{line} {card}"],
        [f"{line} sweep"],
        [line, random.choice(["round 2", "score 7-4", "result 0-0", "result 0-0 time"])],
    ]
    return [*lines[:at], *random.choice(slips), *lines[at + 1 :]]


def varied(name, quota, candidates):
    """At most `quota` games with each outcome, so that rare faults are not crowded out."""
    kept, counts = [], Counter()
    for lines in candidates:
        text = "\n".join(line for line in lines if line and not line.startswith(("[Ev", "[Id")))
        (verdict,) = verdicts(text)
        outcome = code_of(verdict), not verdict.fault and bool(verdict.warnings)
        counts[outcome] += 1
        if counts[outcome] <= quota:
            kept.append(f'[Id "{name}{len(kept) + 1}"]\n{text}\n')
    return kept


def spoiled_opening(game):
    lines = random.choice([game, seen.without_deals(game)]).splitlines()
    at = random.randint(lines.index("round 1"), 19)
    lines = lines[: at + random.randint(1, 6)]
    return spoil(lines, at, re.findall(CARD, " ".join(lines)) + random.sample(PACK, 3))


def as_sheet(lines):
    return [line for line in lines if line.startswith(("[", "score", "result"))]


def spoiled_ending(game):
    lines = seen.without_deals(game).splitlines()
    last = max(at for at, line in enumerate(lines) if line.startswith("round"))
    lines = as_sheet(lines[:last]) + lines[last:]
    return spoil(lines, len(lines) - random.randint(1, 3), PACK)


def spoiled_sheet(game):
    lines = as_sheet(game.splitlines())
    return spoil(lines, len(lines) - random.randint(1, 2), PACK)


def position(rules, players):
    """A position from real play, which is therefore possible, and a legal move in it."""
    game = casino_ref.Game(seen.NAMES[:players], rules=rules, seed=random.randrange(10**6))
    for _ in range(random.randint(2, 30)):
        moves = list(islice(game.legal_moves(), 50))
        builds = [move for move in moves if move.action == "build"]
        game.play(random.choice(builds or moves))
    at = game.players.index(game.turn)
    lines = [f'[Players "{", ".join(game.players[at:] + game.players[:at])}"]']
    lines += [f'[Rules "{rules}"]', "position"]
    lines += [f"table {' '.join(game.table)}"] * bool(game.table)
    for build in game.builds:
        lines.append(f"build {build.value} {game.players[build.owner]}: {' '.join(build.cards)}")
    lines.append(f"hand {game.turn}: {' '.join(game.hand(game.turn))}")
    game.play(random.choice(list(islice(game.legal_moves(), 50))))
    return [*lines, re.findall(r"(?m)^\d+\. (.*)", game.notation())[-1]]


def spoiled_move(lines):
    return spoil(lines, len(lines) - 1, re.findall(CARD, " ".join(lines)))


def write(name, what, games):
    text = f"# {what}\n\n" + "\n".join(games)
    assert not re.search(RESERVED, text)
    (seen.CORPUS / name).write_bytes(text.encode())


def main():
    files = sorted(Path(casino_ref.__file__).parent.rglob("*.py"))
    if seen.digest([file.read_text("utf-8") for file in files]) != RELEASED_SOURCE:
        raise SystemExit("the installed casino_ref is not commit 4d062cc; nothing was written")

    ways = list(product(seen.PRESETS, seen.SEATINGS))
    ways += [
        (f"{rules}, target=7", each) for rules, each in zip(HOUSE_RULES, seen.SEATINGS, strict=True)
    ]
    legal = [generate(*way, seed) for seed, way in enumerate(ways, 100)]
    write("legal.casino", "Generated games.", legal)

    rules = seen.PRESETS + HOUSE_RULES
    positions = [position(rules[at % 9], 2 + at // 9 % 3) for at in range(900)]
    unplayed = [lines[:-1] for lines in positions[: seen.POSITIONS]]
    write("positions.casino", "Positions of generated games.", varied("p", 99, unplayed))

    sheets = [as_sheet(game.splitlines()) for game in legal]
    sheets = varied("s", 99, sheets) + varied("t", 4, map(spoiled_sheet, legal * 10))
    write("score-sheets.casino", "Scores of generated games, then spoiled at random.", sheets)

    spoiled = varied("a", 5, map(spoiled_opening, random.choices(legal, k=4000)))
    spoiled += varied("b", 1, map(spoiled_ending, random.choices(legal, k=300)))
    spoiled += varied("c", 3, map(spoiled_move, positions * 8))
    write("spoiled.casino", "Generated games and positions, spoiled at random.", spoiled)

    records = run("convert", "-", "--to", "json", stdin="\n".join([legal[-1], *spoiled[::12]]))
    note = '{"comments": ["A generated game, perhaps spoiled at random."], "players"'
    (seen.CORPUS / "generated.jsonl").write_bytes(records.out.replace('{"players"', note).encode())
    club = run("rules", "finnish", "--format", "toml").out
    (seen.CORPUS / "club.toml").write_bytes(club.encode())

    entries = [
        f"{json.dumps(name)}:{json.dumps(observe(), separators=(',', ':'))}"
        for name, observe in seen.OBSERVATIONS.items()
    ]
    seen.EXPECTED.write_bytes(("{\n" + ",\n".join(entries) + "\n}\n").encode())


if __name__ == "__main__":
    main()
