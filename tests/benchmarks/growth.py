"""That `run` is linear in its script, and that undo does not slow down as a session grows."""

import time
import tomllib
from itertools import islice
from statistics import median

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, Size, build, commands, party, scratch
from tests.support import cli

RUNS = 3


def _script(system, length):
    """Milliseconds to run that many commands on a new campaign."""
    library = CampaignLibrary(GAMES, scratch())
    library.create(NAME, system)
    script = "\n".join([*party(system), *islice(commands(system), length)])
    start = time.perf_counter()
    done = cli(library, "run", NAME, "--keep-going", "--seed", 1, stdin=script)
    taken = (time.perf_counter() - start) * 1000
    assert len((done.stdout + done.stderr).splitlines()) >= length, done.stderr
    return taken


def _undo(campaign):
    campaign.send("note -- One more")
    start = time.perf_counter()
    campaign.send("undo")
    return (time.perf_counter() - start) * 1000


def _open(system, entries):
    library, folder = build(system, Size(3, entries))
    return Campaign(folder, library)


def _reading(folder):
    """Milliseconds to read and check the open session, and for tomllib only to parse it."""
    text = folder.session_path(folder.latest()).read_text("utf-8")
    start = time.perf_counter()
    folder.journal()
    read = time.perf_counter()
    tomllib.loads(text)
    return (read - start) * 1000, (time.perf_counter() - read) * 1000


def main():
    for system in ("apocrypha", "aprpg"):
        report.heading(f"Growth ({system})")
        turns = ([_script(system, length) for length in (0, 500, 5000)] for _ in range(RUNS))
        empty, short, long = map(median, zip(*turns, strict=True))
        each = (long - empty) / 5000, (short - empty) / 500
        report.ratio("a script's line: 5,000 against 500", *each, 1.2)
        with _open(system, 5000) as large, _open(system, 500) as usual:
            times = zip(*((_undo(large), _undo(usual)) for _ in range(200)), strict=True)
            report.ratio("undo: 5,000 entries against 500", *map(median, times), 1.2)
            times = zip(*(_reading(large.folder) for _ in range(RUNS)), strict=True)
            report.ratio("reading 5,000 entries, against tomllib", *map(median, times))
