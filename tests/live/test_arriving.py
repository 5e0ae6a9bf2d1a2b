"""`validate -` gives each verdict while its input is still open."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from support import OPENING, PLAYERS, PROGRAM, run

AS_JSON = '{"players":["A","B"]}\n'
VALIDATE = ["validate", "-", "--format", "json"]


@pytest.mark.parametrize(
    ("first", "each", "burst", "jobs"),
    [
        ("", AS_JSON, 1, 1),
        (PLAYERS, OPENING.removeprefix(PLAYERS) + "9S trails\n" + PLAYERS, 1, 1),
        ("", AS_JSON, 2000, 2),  # over two batches, and less than a pipe holds
    ],
    ids=["json", "notation", "workers"],
)
def test_a_complete_game_is_answered_at_once(first, each, burst, jobs):
    command, pipe = [*PROGRAM, *VALIDATE, "--jobs", str(jobs)], subprocess.PIPE
    read_end, write_end = os.pipe()
    with open(read_end) as source, open(write_end, "w") as sink:
        # Before it starts, so that it meets no pause until the workers are at work.
        print(first + each * burst, end="", file=sink, flush=True)
        with subprocess.Popen(command, stdin=source, stdout=pipe, stderr=pipe) as process, sink:
            seen = [json.loads(process.stdout.readline()) for _ in range(burst)]
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            assert not children.exists() or bool(children.read_text()) == (jobs > 1)
            for _ in range(3):
                print(each, end="", file=sink, flush=True)
                seen.append(json.loads(process.stdout.readline()))
            sink.close()
            seen += map(json.loads, process.stdout)
    whole = run(*VALIDATE, stdin=first + each * (burst + 3))
    assert (process.returncode, seen) == (whole.status, whole.objects)
