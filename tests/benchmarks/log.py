"""The full log over 200 sessions of 500 entries, on a real terminal."""

import statistics
import time
import tomllib

from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, Size, build
from tests.support import APP
from tests.terminal import Terminal

LONG = Size(200, 500)
RUNS = 41
_QUIET = 1
"""Seconds without a report of progress, after which a search must be over."""
SEARCH = "LANTERN FERRY"
"""In capitals, so that it is on the screen only once all of it has been typed."""


def _playing(library):
    terminal = Terminal([*APP, "--data-dir", library.data_dir, "play", NAME])
    terminal.wait_for("Next roll")
    # The first opening imports the screen, at the same cost in any campaign.
    _until(terminal, "L", "Log · ".encode())
    _leave(terminal)
    return terminal


def _until(terminal, keys, mark):
    """Milliseconds from sending keys until `mark` is among the bytes that answer them."""
    start, sent = len(terminal.output), time.perf_counter()
    terminal.send(keys)
    while mark not in terminal.output[start:]:
        assert terminal.read(60), f"{mark} never came:\n{terminal.text}"
    return (terminal.last_byte_at - sent) * 1000


def _leave(terminal):
    terminal.send("\x03")
    terminal.settle()
    terminal.wait_for("Next roll")


def _open(terminal):
    taken = _until(terminal, "L", b"back")
    _leave(terminal)
    return taken


def _search(terminal):
    """Times to the first hits and to the last, and how many there are."""
    start = time.perf_counter()
    first = _until(terminal, f"/{SEARCH}", SEARCH.encode())
    assert "▸" in terminal.text
    terminal.settle(_QUIET)
    whole = (terminal.last_byte_at - start) * 1000
    found = int(terminal.lines[0].split(" of ")[1].replace(",", ""))
    _leave(terminal)
    return first, whole, found


def _keys_while_searching(terminal):
    """The wait for each of some keys, during the search and once it is over."""

    def waits():
        for _ in range(25):
            while terminal.read(0.004):
                pass
            yield _until(terminal, "\x1b[A", "▸".encode())

    _until(terminal, f"/{SEARCH}", SEARCH.encode())
    during = [*waits()]
    assert "reading session" in terminal.lines[0], "the search was over before the keys were"
    terminal.settle(_QUIET)
    after = [*waits()]
    _leave(terminal)
    return during, after


def _tomllib(folder):
    texts = [folder.session_path(n).read_text("utf-8") for n in folder.sessions()]
    start = time.perf_counter()
    for text in texts:
        tomllib.loads(text)
    return (time.perf_counter() - start) * 1000


def main():
    median = statistics.median
    for system in ("apocrypha", "aprpg"):
        report.heading(f"The log of {LONG.sessions} sessions of {LONG.entries} entries ({system})")
        (library, folder), (small, alone) = build(system, LONG), build(system, LONG)
        for number in alone.sessions()[:-1]:
            alone.session_path(number).unlink()
        with _playing(library) as long, _playing(small) as short:
            ours, theirs = zip(*((_open(long), _open(short)) for _ in range(RUNS)), strict=True)
            before = _search(long)
            parsing = _tomllib(folder)
            firsts, wholes, found = zip(before, _search(long), _search(long), strict=True)
            during, after = _keys_while_searching(long)
        report.ratio("opening, against one session", median(ours), median(theirs), 1.5)
        report.ratio("first hits, against opening", median(firsts), median(theirs))
        report.ratio("a key while searching, against after", median(during), median(after))
        report.figure("the slowest of those keys", max(during), unit="ms")
        report.ratio("searching all, against tomllib", median(wholes), parsing, 1 / 3)
        report.figure("hits", found[0])
