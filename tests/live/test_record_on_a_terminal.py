"""`record` on a real pseudo-terminal, and what its file withstands."""

import os
import re
import resource
import signal
import subprocess
import time
from random import Random

import pytest
from live_support import body_of, shortened
from support import OPENING, PLAYERS, PROGRAM, generated, run

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

GAME = re.sub(r"(?m)^(deal|result|\[(?!Players)).*\n", "", generated(5, "rounds=1"))
LINES = body_of(GAME)[1:-1]


class Terminal:
    def __init__(self, *arguments):
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        program, *rest = map(str, [*PROGRAM, "record", *arguments])
        self.child = pexpect.spawn(program, rest, env=environment, encoding="utf-8")
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, keys, until):
        """Until the line that the cursor is on begins so."""
        self.child.send(keys)
        while True:
            self.stream.feed(self.child.read_nonblocking(9999, timeout=30))
            row = self.screen.buffer[self.screen.cursor.y]
            if "".join(row[at].data for at in range(self.screen.cursor.x)).endswith(until):
                return

    def status(self, keys=""):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.stream.feed(self.child.before)
        self.child.close()
        return self.child.exitstatus


def test_a_whole_round_in_short_forms(tmp_path):
    file = tmp_path / "game.casino"
    terminal = Terminal(file)
    terminal.type("", "between: ")
    terminal.type("North, North\r", "between: ")
    terminal.type("North, South\r", "standard): ")
    terminal.type("\r", "> ")
    for number, line in enumerate(LINES[:-1], 1):
        prompt = f"{number}. {('South', 'North')[number % 2]}> "
        terminal.type(shortened(line, suits=True) + "\r", prompt)
        assert file.read_text().endswith(line + "\n")
    assert re.search(r"deal 6: South to play\n  table  .*[♠♥♦♣]", terminal.text)
    assert terminal.status(shortened(LINES[-1], suits=True) + "\rquit\r") == 0
    assert "most spades" in terminal.text
    assert file.read_text() == GAME


def test_tab_pasting_a_second_scorer_and_a_closed_terminal(tmp_path):
    file = tmp_path / "game.casino"
    file.write_text(OPENING)
    terminal = Terminal(file)
    terminal.type("", "1. Ann> ")
    assert "Ann    8♠ 2♦ K♥ 4♣" in terminal.text
    for keys, prompt in [("", ""), ("kh k\t\r", "2. Bob> ")]:
        if keys:
            terminal.type("kh ta\t", "KH takes KD")
            terminal.type("\r", prompt)
        second = run("record", file, stdin="2d\n")
        assert (second.status, "another `record` has" in second.err) == (2, True)
    terminal.type("nonsense", "nonsense")
    terminal.type("\x03", "2. Bob> ")
    terminal.type("\x1b[200~9d\r2d\x1b[201~\r", "4. Bob> ")
    terminal.child.close(force=True)
    assert run("record", file, stdin="qs\n").status == 0
    moves = ["1. Ann: KH takes KD", "2. Bob: 9D trails", "3. Ann: 2D trails", "4. Bob: QS trails"]
    assert file.read_text() == OPENING + "\n".join(moves) + "\n"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_with_no_room_a_line_is_refused_and_can_be_typed_again(tmp_path):
    file = tmp_path / "game.casino"
    file.write_text(OPENING)
    terminal = Terminal(file)
    terminal.type("", "1. Ann> ")
    usual = resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (len(OPENING) + 5, usual[1]))
    terminal.type("2d", "2d")
    terminal.type("\r", "1. Ann> ")
    assert "the line is not kept" in "".join(terminal.screen.display)
    assert (file.read_text(), list(tmp_path.iterdir())) == (OPENING, [file])
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, usual)
    terminal.type("2d\r", "2. Bob> ")
    assert file.read_text() == OPENING + "1. Ann: 2D trails\n"

    file.write_text(PLAYERS)
    assert terminal.status("9d\r") == 2
    assert "changed by another program" in "".join(terminal.screen.display)
    assert file.read_text() == PLAYERS


def test_without_a_terminal_a_full_disk_ends_it(tmp_path):
    file = tmp_path / "game.casino"
    file.write_text(OPENING)
    room = len(OPENING) + 25
    ran = subprocess.run(
        [*PROGRAM, "record", file],
        input=b"2d\n9d\nundo\n",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (ran.returncode, ran.stdout) == (2, b"1. Ann: 2D trails\n")
    assert b"cannot write" in ran.stderr
    assert file.read_text() == OPENING + "1. Ann: 2D trails\n"


def test_killed_at_any_moment_it_loses_no_line_and_carries_on(tmp_path):
    file, chance, pipe = tmp_path / "game.casino", Random(1), subprocess.PIPE
    command, done = [*PROGRAM, "record", file, "--players", "North, South"], 0
    for _ in range(4):
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            print(*LINES[done : done + 12], sep="\n", file=process.stdin, flush=True)
            echoed = [process.stdout.readline() for _ in range(chance.randint(3, 6))]
            time.sleep(chance.random() / 200)
            process.send_signal(signal.SIGKILL)
            echoed += process.stdout
        assert GAME.startswith(file.read_text())
        assert "".join(echoed) in file.read_text()
        done = len(body_of(file.read_text())) - 1
    assert run("record", file, stdin="\n".join(LINES[done:])).status == 0
    assert file.read_text() == GAME
