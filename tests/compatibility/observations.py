"""What the compatibility test runs, and how much of each output was promised.

Changing a command or an input here orphans its entry in expected.json, which cannot be rewritten.
"""

import gzip
import hashlib
import json
import re
import shlex
from contextlib import chdir
from functools import partial
from itertools import count, islice
from pathlib import Path

from support import run

from casino_ref import Game

CORPUS = Path(__file__).with_name("corpus")
EXPECTED = Path(__file__).with_name("expected.json")
PRESETS = ["standard", "royal", "spade", "swedish", "finnish"]
SEATINGS = {"--players 2": 2, "--players 3": 3, "--players 4": 4, "--teams": 4}
NAMES = ["Ann", "Bob", "Cy", "Di"]
POSITIONS = 48


def keys(names, **nested):
    return dict.fromkeys(names.split()) | nested


# The released keys of each kind of object, less those that hold wording.
FAULT = keys("code line column round move player statement", causes=keys("line"))
VERDICT = keys(
    "file game line sides tags verdict moves rounds totals winner", fault=FAULT, warnings=FAULT
)
ITEMS = keys(
    "cards spades big-casino little-casino ace each-spade jack-of-spades last-capture sweep"
)
SCORED = VERDICT | {"scores": keys("round points totals reported", items=ITEMS, counts=ITEMS)}
MOVE = keys("player card action value cards sweep comments extra")
RECORD = keys(
    "notation players teams dealer rules tags result time forfeit bye rest comments extra",
    rounds=keys("table deals score comments extra", moves=MOVE),
    position=keys(
        "table hands comments extra", builds=keys("value owner cards comments extra"), moves=MOVE
    ),
)
ROW = keys("rank name points played won drawn lost scored conceded tiebreaks separated_by")
TABLE = keys(
    "events system tiebreaks", games=keys("refereed on_trust"), to_play=keys("round sides")
)
MEETING = keys("round opponents how outcome points scored conceded")


def released(value, shape):
    if shape is None or value is None:
        return value
    if isinstance(value, list):
        return [released(each, shape) for each in value]
    return {key: released(value[key], inner) for key, inner in shape.items() if key in value}


def digest(value):
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def by_game(pieces):
    """Key each (text, value) by the `Id` in its text, so that a failure names the game."""
    found = {}
    for number, (text, value) in enumerate(pieces, 1):
        named = re.search(r'Id"?:? "(.*?)"', text)
        found[named[1] if named and named[1] not in found else f"part {number}"] = value
    return found


def exact(out):
    return by_game((game, digest(game)) for game in re.split(r"(?<=\n\n)(?=\[)", out))


def objects(shape, out):
    return by_game((line, digest(released(json.loads(line), shape))) for line in out.splitlines())


def verdicts(out):
    """The codes and places are spelled out, since they are what most often differs."""

    def summary(line):
        verdict = released(json.loads(line), VERDICT)
        faults = filter(None, [verdict["fault"], *verdict["warnings"]])
        places = [f"{each['code']}@{each['line']}:{each['column']}" for each in faults]
        return " ".join([verdict["verdict"], *places, digest(verdict)])

    return by_game((line, summary(line)) for line in out.splitlines())


def listing(out):
    moves = [released(json.loads(line), MOVE) for line in out.splitlines()]
    return {"moves": f"{len(moves)} {digest(moves)}"}


def standings(out):
    table = json.loads(out)
    found = {"table": digest(released(table, TABLE))}
    for row in table["standings"]:
        met = released(table["crosstable"][row["name"]], MEETING)
        found[row["name"]] = f"{row['rank']}. {row['points']} {digest([released(row, ROW), met])}"
    return found


def stored(name):
    return (CORPUS / name).read_bytes().decode()


def without_deals(text):
    return re.sub(r"(?m)^deal .*\n", "", text)


def cut_short(text):
    """Each game loses a different share of its lines."""
    games = [game.splitlines(keepends=True) for game in re.split(r"(?m)^(?=\[Event )", text)[1:]]
    return "\n".join(
        "".join(lines[: 8 + 37 * at % (len(lines) - 8)]) for at, lines in enumerate(games, 1)
    )


# Inputs that are a plain function of the stored files, given on standard input.
DERIVED = {
    "no-deals": lambda: without_deals(stored("legal.casino")),
    "cut-short": lambda: cut_short(stored("legal.casino")),
    "no-deals-cut-short": lambda: without_deals(cut_short(stored("legal.casino"))),
    "legal-as-json": lambda: run("convert", CORPUS / "legal.casino", "--to", "json").out,
    "spoiled-as-json": lambda: run("convert", CORPUS / "spoiled.casino", "--to", "json").out,
    "composed-as-json": lambda: run("convert", CORPUS / "composed.casino", "--to", "json").out,
    "windows-1252": lambda: stored("composed.casino").replace("\n", "\r\n").encode("cp1252"),
    "utf-16-gzip": lambda: gzip.compress(stored("composed.casino").encode("utf-16")),
    "long-line": lambda: '[Players "Ann, Bob"]\n# ' + "x" * 10_000 + "\n",
    "no-game": lambda: "# Only a comment.\n",
}


def command(line, read):
    """`line` is the arguments, and may end with `< NAME` for one of DERIVED."""
    arguments, _, source = line.partition(" < ")
    with chdir(CORPUS):
        ran = run(*shlex.split(arguments), stdin=DERIVED[source]() if source else b"")
    return {"exit status": ran.status} | read(ran.out)


def played(rules, seating, seed):
    """A whole `Game`, choosing by index, so that the order of the listing decides its course."""
    game = Game(NAMES[: SEATINGS[seating]], teams=seating == "--teams", rules=rules, seed=seed)
    rounds = {}
    for step in count(seed):
        if game.over:
            break
        moves = list(islice(game.legal_moves(), 200))
        builds = [(each.value, each.owner, each.cards, each.multiple) for each in game.builds]
        seen = rounds.setdefault(f"round {len(game.rounds) + 1}", [])
        seen += [game.turn, game.hand(game.turn), game.table, builds]
        moves.append(game.play(moves[step * 7919 % 101 % len(moves)]))
        seen += [(each.card, each.action, each.cards, each.value, each.sweep) for each in moves]
    return {name: digest(seen) for name, seen in rounds.items()} | {
        "result": f"{game.sides} {game.rounds} {game.totals} {game.winner}",
        "notation": digest(game.notation()),
    }


def _commands():
    for rules in PRESETS:
        for seating in SEATINGS:
            yield f"generate --rules {rules} {seating} --seed 11 --games 2", exact
    yield "generate --rules club.toml --seed 11", exact

    files = ["legal", "spoiled", "positions", "score-sheets", "composed"]
    files = [f"{name}.casino" for name in files] + ["generated.jsonl", "composed.jsonl"]
    for source in files + [f"- < {name}" for name in DERIVED]:
        path, _, stdin = source.partition(" ")
        yield f"validate {path} --format json {stdin}".strip(), verdicts
        if source.endswith(("json", "jsonl")):
            yield f"convert {path} --to casino {stdin}".strip(), exact
        if not source.endswith(("json", "gzip", "long-line", "no-game")):
            yield f"score {path} --format json {stdin}".strip(), partial(objects, SCORED)
            yield f"convert {path} --to json {stdin}".strip(), partial(objects, RECORD)
            yield f"fmt {source}", exact
    for rules in ["club.toml", "sweep=1", *PRESETS]:
        yield f"validate legal.casino --format json --rules {rules}", verdicts
    yield "validate - --format json --strict < cut-short", verdicts

    for number in range(1, POSITIONS + 1):
        yield f"moves positions.casino --format json --game {number}", listing
    for number in range(1, len(PRESETS) * len(SEATINGS) + 1):
        yield f"moves legal.casino --format json --game {number} --at 1.{2 * number}", listing

    for options in [
        "",
        "--points 3,1,0 --tiebreaks wins,scored",
        "--tiebreaks none",
        "--tiebreaks buchholz-cut1,buchholz,sonneborn,direct",
        "--tiebreaks sonneborn,direct --system round-robin",
    ]:
        yield f"standings sheet.csv --format json --crosstable {options}".strip(), standings


OBSERVATIONS = {line: partial(command, line, read) for line, read in _commands()} | {
    f"Game {rules} {seating}": partial(played, rules, seating, 5 + at)
    for rules in PRESETS
    for at, seating in enumerate(SEATINGS)
}
