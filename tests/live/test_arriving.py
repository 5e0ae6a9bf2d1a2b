"""`validate -` gives each verdict while its input is still open."""

import json
import subprocess
from threading import Thread

import pytest
from support import OPENING, PLAYERS, PROGRAM, run

AS_JSON = '{"players": ["Ann", "Bob"], "result": [21, 3]}\n'
VALIDATE = ["validate", "-", "--format", "json"]


@pytest.mark.parametrize(
    ("first", "each", "jobs"),
    [
        ("", AS_JSON, 1),
        (PLAYERS, OPENING.removeprefix(PLAYERS) + "9S trails\n" + PLAYERS, 1),
        ("", AS_JSON, 2),
    ],
    ids=["json", "notation", "workers"],
)
def test_a_complete_game_is_answered_at_once(first, each, jobs):
    command, pipe = [*PROGRAM, *VALIDATE, "--jobs", str(jobs)], subprocess.PIPE
    sent, seen = first, []
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        process.stdin.write(first)
        for burst in (1, 1, 1 if jobs == 1 else 1500, 1):
            # A thread, since the verdicts of a burst may fill their pipe before it is all sent.
            writer = Thread(target=print, args=[each * burst], kwargs=to(process.stdin))
            writer.start()
            seen += [json.loads(process.stdout.readline()) for _ in range(burst)]
            writer.join()
            sent += each * burst
        process.stdin.close()
        seen += map(json.loads, process.stdout)
    whole = run(*VALIDATE, stdin=sent)
    assert (process.returncode, seen) == (whole.status, whole.objects)


def to(stream):
    return {"end": "", "file": stream, "flush": True}
