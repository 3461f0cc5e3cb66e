"""Launch, a roll, dialogs, traffic and memory on a real 120x40 terminal, in turn with the floor."""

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

RUNS, ROLLS, OPENINGS = 9, 15, 5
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
    prompt: float
    menu: float


def press(terminal, key):
    """Milliseconds from the key to the last byte, and how many bytes."""
    start = time.perf_counter()
    terminal.send(key)
    sent = terminal.read(60) + terminal.settle(0.15)
    return (terminal.last_byte_at - start) * 1000, sent


def _opening(terminal, key):
    """Milliseconds to open the dialog that is on a key."""
    times = []
    for _ in range(OPENINGS):
        times.append(press(terminal, key)[0])
        press(terminal, "\x1b")
    return median(times)


def roll(terminal):
    while "Play waits for a level-up" in terminal.lines[1]:
        press(terminal, "u")
    return press(terminal, "r")


def _peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@contextmanager
def drawn(command):
    with Terminal(command, env={"PYTHONDONTWRITEBYTECODE": None}) as terminal:
        while b"Next roll" not in terminal.output:
            assert terminal.read(60), terminal.text
        # The table is drawn once the frame that holds those words has all come.
        terminal.settle(0.01)
        yield terminal


def launch(command):
    with drawn(command) as terminal:
        return (terminal.last_byte_at - terminal.started_at) * 1000


def app_on(library):
    return [INSTALLED, "--data-dir", library.data_dir, "play", NAME, "--seed", 1]


def _launches(system):
    commands = [FLOOR, *(app_on(build(system, size)[0]) for size in (USUAL, TEN_TIMES))]
    # The first turn fills the caches of bytecode and files, and is not counted.
    _, *turns = ([*map(launch, commands)] for _ in range(LAUNCHES + 1))
    floor, usual, large = zip(*turns, strict=True)
    report.heading(f"Launch ({system})")
    report.ratio("usual size, against the floor", median(usual), median(floor), 2.1, aim=1.5)
    report.ratio("the fastest of each", min(usual), min(floor))
    report.ratio("ten times, against the floor", median(large), median(floor))
    report.ratio("ten times, against the usual size", median(large), median(usual), 1.6, aim=1)


def _run(command):
    with drawn(command) as terminal:
        terminal.settle(0.5)
        times, sizes = zip(*(roll(terminal) for _ in range(ROLLS)), strict=True)
        idle = terminal.settle(0.5)
        prompt, menu = (0, 0) if command is FLOOR else (_opening(terminal, key) for key in ":p")
        memory = _peak_megabytes(terminal)
        return Run(times[0], median(times), median(sizes), idle, memory, prompt, menu)


def _play(system, size):
    library, folder = build(system, size)
    run = _run(app_on(library))
    saved = folder.journal(size.sessions).entries[size.entries :]
    assert sum(entry.kind == "roll" for entry in saved) == ROLLS
    shutil.rmtree(library.data_dir)
    return run


def _medians(runs):
    return Run(*map(median, zip(*runs, strict=True)))


def _report(run, floor, *, budgeted):
    """Only the usual size has budgets against the floor."""

    def ratio(label, value, yardstick, budget=None, **how):
        budget = budget if budgeted else None
        report.ratio(f"{label}, against the floor", value, yardstick, budget, **how)

    ratio("a saved roll", run.roll, floor.roll, 4, aim=2.5)
    ratio("the first roll", run.first_roll, floor.first_roll)
    ratio("the prompt opens", run.prompt, floor.roll, 20, aim=5)
    ratio("a menu opens", run.menu, floor.roll, 20, aim=5)
    ratio("peak memory", run.memory, floor.memory, 2, unit="MB")
    report.figure("sent for a roll", run.sent, 7000, "B", f"the floor: {floor.sent:,.0f} B", 3000)
    report.figure("sent when idle", run.idle, 0, "B")


def main():
    for system in ("apocrypha", "aprpg"):
        _launches(system)
        turns = ((_run(FLOOR), _play(system, USUAL), _play(system, TEN_TIMES)) for _ in range(RUNS))
        floor, usual, large = map(_medians, zip(*turns, strict=True))
        for size, run in ((USUAL, usual), (TEN_TIMES, large)):
            report.heading(f"{size.sessions} sessions, {size.entries:,} entries open ({system})")
            _report(run, floor, budgeted=size == USUAL)
        report.ratio("a saved roll, against the usual size", large.roll, usual.roll, 1.2, aim=1)
