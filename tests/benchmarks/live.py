"""What `follow` and `record` cost, early and late in a game, and how soon `lsp` answers."""

import json
import re
import runpy
import statistics
import subprocess
import time
from pathlib import Path

import corpus
from measure import PROGRAM, run

from casino_ref.live.follower import Follower

Client = runpy.run_path(str(Path(__file__).parents[1] / "lsp_client.py"))["Client"]
FOLLOW = [*PROGRAM, "follow"]
MOVE = re.compile(r"\d+\. ")
_FROM_FILE = ["sh", "-c", 'file=$1; shift; exec "$@" <"$file"', "sh"]


def _games(path):
    return re.split(r"(?m)^(?=\[Players)", path.read_text())[1:]


def _requests(id, game, rules):
    yield {"id": id, "start": {"players": ["North", "South"], "rules": rules}}
    lines = [line for line in game.splitlines() if line and not line.startswith("[")]
    yield from ({"id": id, "line": line} for line in lines)
    yield {"id": id, "end": True}


def _in_turn(requests):
    """Each is sent once the one before is answered. The seconds that each move took, and in all."""
    lines = [(json.dumps(it).encode() + b"\n", MOVE.match(it.get("line", ""))) for it in requests]
    with subprocess.Popen(FOLLOW, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def took(line):
            began = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            return process.stdout.readline(), time.perf_counter() - began

        took(b"\n")  # until it has started
        replies = [(*took(line), is_move) for line, is_move in lines]
    if not all(json.loads(reply)["ok"] for reply, *_ in replies):
        raise SystemExit("a request was refused")
    return [it for _, it, is_move in replies if is_move], sum(it for _, it, _ in replies)


def follow(folder):
    games = corpus.games(folder, 800)
    for name, path in (("hands", games), ("no hands", corpus.without_deals(games))):
        rules = f"rounds={corpus.ROUNDS_A_GAME}"
        requests = [it for game in enumerate(_games(path)) for it in _requests(*game, rules)]
        moves, wall = _in_turn(requests)
        file = folder / "requests.jsonl"
        file.write_text("".join(json.dumps(each) + "\n" for each in requests))
        cpu = run([*_FROM_FILE, file, *FOLLOW]).cpu
        print(
            f"{name}: {len(moves) / wall:,.0f} moves/s in turn over a pipe, by the clock; "
            f"{len(moves) / cpu:,.0f} a CPU second"
        )


def follow_late(folder):
    game = _long_game(500)
    for name, text in (("hands", game), ("no hands", re.sub(r"(?m)^deal .*\n", "", game))):
        moves, _ = _in_turn(_requests(1, text, "rounds=500"))
        tenth = len(moves) // 10
        early, late = (statistics.median(it) * 1e6 for it in (moves[:tenth], moves[-tenth:]))
        print(f"{name}: a move takes {early:.0f} us in rounds 1-50, {late:.0f} us in 451-500")


def _long_game(rounds):
    command = [*PROGRAM, "generate", "--seed", "1", "--rules", f"rounds={rounds}"]
    return subprocess.check_output(command, text=True)


def follow_refusing(folder):
    """Lines that are refused, in the middle of each round and at its end."""
    refusals = {"a move": "KS takes AH", "a score": "score 40-40", "a result": "result 1-0"}
    for rounds in (20, 200):
        start, *requests, _, _ = _requests(1, _long_game(rounds), f"rounds={rounds}")
        follower, times = Follower(), {name: [] for name in refusals}
        follower.reply(json.dumps(start).encode())
        for request in requests:
            if request["line"].startswith(("score", "20. ")):
                for name, line in refusals.items():
                    began = time.process_time()
                    reply = follower.reply(json.dumps({"id": 1, "line": line}).encode())
                    times[name].append(time.process_time() - began)
                    if json.loads(reply)["ok"]:
                        raise SystemExit(f"{line} was not refused")
            follower.reply(json.dumps(request).encode())
        last = (
            f"{name} in {statistics.mean(it[-20:]) * 1e6:,.0f} us" for name, it in times.items()
        )
        print(f"in the last 10 of {rounds} rounds, it refuses {', '.join(last)} of CPU")


def follow_without_moves(folder):
    """With no `table` in a game, a search back for the round's start would never end early."""
    for lines in (("score 7-4", "score 4-7"), ("penalty North: 1", "penalty South: 1")):
        for count in (90, 900):
            start, *requests, _ = _requests(1, "\n".join(lines * (count // 2)), "rounds=999")
            follower = Follower()
            if not all(
                json.loads(follower.reply(json.dumps(it).encode()))["ok"]
                for it in (start, *requests)
            ):
                raise SystemExit("a request was refused")
            began = time.process_time()
            for _ in range(100):
                follower.reply(b'{"id": 1, "line": "2D trails"}')
            took = (time.process_time() - began) / 100
            print(f"after {count} lines like `{lines[0]}`, a refusal takes {took * 1e6:.0f} us")


def record_piped(folder):
    for rounds in (40, 400):
        lines, file = folder / "lines.txt", folder / f"piped-{rounds}.casino"
        lines.write_text(re.sub(r"(?m)^\[.*\n", "", _long_game(rounds)))
        file.unlink(missing_ok=True)  # or a kept game would be carried on
        new = ["--players", "North, South", "--rules", f"rounds={rounds}"]
        cost = run([*_FROM_FILE, lines, *PROGRAM, "record", file, *new])
        print(f"{rounds} rounds: {cost.cpu:.1f} CPU s, {cost.megabytes:.0f} MB")


def follow_memory(folder):
    opening = "table 3H 5C KD 6S\n8S takes 3H 5C\nAH builds 7 with 6S\n2D trails"
    for games in (1000, 20_000, 100_000):
        file = folder / "requests.jsonl"
        with file.open("w") as out:
            for id in range(games):
                start, *rest = _requests(id, opening, "standard")
                start["start"]["players"] = [f"North {id}", f"South {id}"]
                out.writelines(json.dumps(each) + "\n" for each in (start, *rest))
        peak = run([*_FROM_FILE, file, *FOLLOW]).megabytes
        print(f"{games:,} ended games, each with its own names: {peak:.0f} MB")


def editor(folder):
    legal = corpus.games(folder, 1000 * corpus.ROUNDS_A_GAME).read_text()
    faulty = re.sub(r"(?m)^result .*", "result 0-0", legal)
    for name, text in (("legal", legal), ("each with a fault", faulty)):
        client, began = Client(), time.perf_counter()
        file, times = client.open(text), []
        opened, count, lines = time.perf_counter() - began, len(file.found), text.splitlines()
        moves = [at for at, line in enumerate(lines) if MOVE.match(line)]
        for line in moves[:: len(moves) // 50]:
            began = time.perf_counter()
            found = file.edit((line, 0), (line, len(lines[line])), "KS takes AH")
            times.append((time.perf_counter() - began) * 1000)
            if not any(each["range"]["start"]["line"] == line for each in found):
                raise SystemExit("the fault was not shown")
            if len(file.edit((line, 0), (line, 99), lines[line])) != count:
                raise SystemExit("the fault did not go")
        client.stop()
        print(
            f"1,000 games in {len(lines):,} lines, {name}: open in {opened:.1f} s; an edit shows "
            f"in {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, by the clock"
        )
