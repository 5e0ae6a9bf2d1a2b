"""What it costs to pair a large Swiss, and to publish a season of recorded games."""

import csv
import io
import random
import re
import subprocess

import corpus
from measure import PROGRAM, medians

LEAGUE = [*PROGRAM, "league"]


def _own_folder(folder, name):
    """A league looks into every file beside it, so the other parts' input must not be there."""
    (folder / name).mkdir(exist_ok=True)
    return folder / name


def _league_file(path, results, players, settings):
    roster = "".join(f'"Player {at}" = {{}}\n' for at in range(players))
    path.write_text(
        f'results = ["{results.name}"]\npoints = [3, 1, 0]\n[players]\n{roster}{settings}'
    )
    return path


def _swiss(folder, players, played):
    """Paired by the program, with chance results of which one in twenty is a draw."""
    sheet = _own_folder(folder, f"swiss-{players}-{played}") / "results.csv"
    stage = '[[stage]]\nformat = "swiss"\nrounds = 9\n'
    file = _league_file(sheet.with_suffix(".toml"), sheet, players, stage)
    sheet.write_text("Stage,Round,Player 1,Score 1,Player 2,Score 2\n")
    chance = random.Random(players)
    for _ in range(played):
        paired = subprocess.check_output([*LEAGUE, "pair", file, "--format", "csv"], text=True)
        _, *rows = csv.reader(io.StringIO(paired))
        for row in (row for row in rows if row[4] != "bye"):
            row[3], row[5] = chance.sample([21, chance.randint(2, 21)], 2)
        with sheet.open("a", newline="") as out:
            csv.writer(out).writerows(rows)
    return file


def pairing(folder):
    commands = {
        (players, played + 1): [*LEAGUE, "pair", _swiss(folder, players, played)]
        for players, played in ((500, 0), (500, 8), (501, 8))
    }
    for (players, round), cost in medians(commands, 3).items():
        print(f"round {round} of {players} players: {cost.cpu:.1f} s, {cost.megabytes:.0f} MB")


def publishing(folder):
    """Twenty rounds of 100 players, each game of four rounds and 192 moves."""
    source = corpus.games(folder, 1000 * corpus.ROUNDS_A_GAME).read_text()

    def write(file):
        for at, game in enumerate(re.split(r"(?m)^\[Event .*\n", source)[1:]):
            round, table = divmod(at, 50)
            game = game.replace("North", f"Player {table}")
            game = game.replace("South", f"Player {50 + (table + round) % 50}")
            file.write(f'[EventRound "{round + 1}"]\n{game}')

    games = corpus.kept(_own_folder(folder, "season") / "season.casino", write)
    site = folder / "site"
    file = _league_file(games.with_suffix(".toml"), games, 100, "")
    cost = medians({"": [*LEAGUE, "publish", file, site]}, 3)[""]
    size = sum(page.stat().st_size for page in site.rglob("*.html")) / 1e6
    print(
        f"{len(list(site.glob('games/*'))):,} replays, {size:.0f} MB of pages: {cost.cpu:.1f} s, "
        f"{cost.wall:.1f} s of wall time, {cost.megabytes:.0f} MB"
    )
