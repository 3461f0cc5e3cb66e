"""What makes the tests quick changes nothing that they see."""

import random
import signal
import subprocess
import sys

import pyte

from tests import terminal
from tests.fork_server import forked, on_pipes
from tests.support import WINDOWS

STYLES = ["\x1b[0m", "\x1b[1;7m", "\x1b[38;2;1;2;3m", "\x1b[48;5;200m", "\x1b[39m"]
MOVES = ["\r\n", "\x1b[2;5H", "\x1b[K", "\x1b[4h", "\x1b[4l", "\x1b[?7l", "\x1b[?7h", "\x1b[?5h"]
TEXTS = ["Mira", " " * 7, "─│▸", "塩の道", "e\u0301", "🧙\u200d♀\ufe0f"]


def test_the_terminal_shows_what_plain_pyte_does_however_the_bytes_are_split():
    chance = random.Random(1)
    sent = "".join(chance.choices([*STYLES, *MOVES, *TEXTS * 2], k=3_000)).encode()
    ours, plain = terminal._Screen(20, 4), pyte.Screen(20, 4)
    streams = terminal._Stream(ours), pyte.ByteStream(plain)
    while sent:
        length = chance.randint(1, 60)
        for stream in streams:
            stream.feed(sent[:length])
        sent = sent[length:]
        assert (ours.buffer, ours.cursor.x, ours.dirty) == (
            plain.buffer,
            plain.cursor.x,
            plain.dirty,
        )


def test_a_fork_has_its_own_arguments_streams_environment_folder_and_status(tmp_path, monkeypatch):
    monkeypatch.setenv("WORD", "salt")
    code = "print(sys.argv[1], input(), os.environ['WORD'], os.getcwd()); sys.exit('No')"
    command = [sys.executable, "-c", f"import os, sys; {code}", "one"]
    fresh, fork = (
        subprocess.run(each, input="two", cwd=tmp_path, capture_output=True, text=True)
        for each in (command, forked(command))
    )
    assert fresh.stdout.startswith("one two salt")
    assert (fork.returncode, fork.stdout, fork.stderr) == (1, fresh.stdout, "No\n")


def test_a_fork_that_is_killed_says_so():
    with on_pipes([sys.executable, "-c", "input()"]) as process:
        assert process.poll() is None
        process.kill()
        assert process.wait() == (1 if WINDOWS else -signal.SIGKILL)
