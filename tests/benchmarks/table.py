"""Launch, a roll, traffic and memory on a real 120x40 terminal, in turn with the floor."""

import re
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, TEN_TIMES, USUAL, build
from tests.terminal import Terminal

RUNS, ROLLS = 9, 15
LAUNCHES = 41
"""One launch can take twice as long as the next, so it needs more runs than the rest."""
FLOOR = [sys.executable, Path(__file__).with_name("floor.py")]
INSTALLED = shutil.which("apocrypha-tui", path=Path(sys.executable).parent)


class Run(NamedTuple):
    first_roll: float
    roll: float
    sent: float
    idle: float
    memory: float


def _roll(terminal):
    """Milliseconds from the key to the last byte, and how many bytes."""
    while "Play waits for a level-up" in terminal.lines[1]:
        terminal.send("u")
        terminal.settle(0.08)
    start = time.perf_counter()
    terminal.send("r")
    sent = terminal.read(60) + terminal.settle(0.08)
    taken = (terminal.last_byte_at - start) * 1000
    return taken, sent


def _peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@contextmanager
def _drawn(command):
    with Terminal(command, env={"PYTHONDONTWRITEBYTECODE": None}) as terminal:
        while b"Next roll" not in terminal.output:
            assert terminal.read(60), terminal.text
        # The table is drawn once the frame that holds those words has all come.
        terminal.settle(0.01)
        yield terminal


def _launch(command):
    with _drawn(command) as terminal:
        return (terminal.last_byte_at - terminal.started_at) * 1000


def _app(library):
    return [INSTALLED, "--data-dir", library.data_dir, "play", NAME, "--seed", 1]


def _launches(system):
    commands = [FLOOR, *(_app(build(system, size)[0]) for size in (USUAL, TEN_TIMES))]
    # The first turn fills the caches of bytecode and files, and is not counted.
    _, *turns = ([*map(_launch, commands)] for _ in range(LAUNCHES + 1))
    floor, usual, large = zip(*turns, strict=True)
    report.heading(f"Launch ({system})")
    report.ratio("usual size, against the floor", median(usual), median(floor), 1.8)
    report.ratio("the fastest of each", min(usual), min(floor))
    report.ratio("ten times, against the floor", median(large), median(floor))
    report.ratio("ten times, against the usual size", median(large), median(usual), 1.6)


def _run(command):
    with _drawn(command) as terminal:
        terminal.settle(0.5)
        times, sizes = zip(*(_roll(terminal) for _ in range(ROLLS)), strict=True)
        idle = terminal.settle(0.5)
        return Run(times[0], median(times), median(sizes), idle, _peak_megabytes(terminal))


def _play(system, size):
    library, folder = build(system, size)
    run = _run(_app(library))
    saved = folder.journal(size.sessions).entries[size.entries :]
    assert sum(entry.kind == "roll" for entry in saved) == ROLLS
    shutil.rmtree(library.data_dir)
    return run


def _medians(runs):
    return Run(*map(median, zip(*runs, strict=True)))


def main():
    for system in ("apocrypha", "aprpg"):
        _launches(system)
        turns = ((_run(FLOOR), _play(system, USUAL), _play(system, TEN_TIMES)) for _ in range(RUNS))
        floor, usual, large = map(_medians, zip(*turns, strict=True))
        for size, run in ((USUAL, usual), (TEN_TIMES, large)):
            report.heading(f"{size.sessions} sessions, {size.entries:,} entries open ({system})")
            bound = size == USUAL
            report.ratio("a saved roll, against the floor", run.roll, floor.roll, 4 * bound or None)
            report.ratio("the first roll, against the floor's", run.first_roll, floor.first_roll)
            report.ratio(
                "peak memory, against the floor", run.memory, floor.memory, 2 * bound or None, "MB"
            )
            report.figure("sent for a roll", run.sent, 6000, "B", f"the floor: {floor.sent:,.0f} B")
            report.figure("sent when idle", run.idle, 0, "B")
        report.ratio("a saved roll, against the usual size", large.roll, usual.roll, 1.2)
