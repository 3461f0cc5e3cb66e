"""The notebook on a real 120x40 terminal: what 10,000 cards cost the table, and a search."""

import shutil
from statistics import median

from tests.benchmarks import report
from tests.benchmarks.campaigns import build
from tests.benchmarks.table import FLOOR, LAUNCHES, ROLLS, app_on, drawn, launch, press, roll

RUNS = 5
SIZES = 0, 1_000, 10_000
SEARCHES = 6
PAUSE = 0.2
"""Seconds, on top of those for which a roll is left to settle."""


def _rolls(terminal):
    """Each comes after a pause, by the end of which any reading of cards has gone on again."""

    def after_pause():
        terminal.settle(PAUSE)
        return roll(terminal)[0]

    return median(after_pause() for _ in range(ROLLS))


def _searches(terminal, names):
    """Names, a name with two letters swapped, and words of the text, a key at a time."""
    slip = names[-1][0] + names[-1][2] + names[-1][1] + names[-1][3:]
    for words in (*names[:SEARCHES], slip, "lantern oath"):
        yield from (press(terminal, key)[0] for key in words.lower()[:12])
        press(terminal, "\x15")


def _play(system, cards):
    """A roll while the cards are being read, a roll afterwards, and a key of a search."""
    library, folder = build(system, cards=cards)
    names = sorted(path.stem for path in folder.path.glob("notebook/**/*.md"))
    with drawn(app_on(library)) as terminal:
        terminal.settle(0.5)
        early = _rolls(terminal)
        terminal.send("G")
        terminal.wait_for(f"{cards:,} cards")
        terminal.settle(1)
        key = median(_searches(terminal, names[:: max(cards // 7, 1)])) if cards else 0
        press(terminal, "\x1b")
        terminal.settle(0.5)
        late = _rolls(terminal)
    shutil.rmtree(library.data_dir)
    return early, late, key


def _floor():
    with drawn(FLOOR) as terminal:
        terminal.settle(0.5)
        return _rolls(terminal), 0, 0


def main(system="apocrypha"):
    commands = [app_on(build(system, cards=cards)[0]) for cards in (0, SIZES[-1])]
    # The first turn fills the caches of bytecode and files, and is not counted.
    _, *launches = ([*map(launch, commands)] for _ in range(LAUNCHES + 1))
    without, with_cards = map(median, zip(*launches, strict=True))
    turns = ((_floor(), *(_play(system, cards) for cards in SIZES)) for _ in range(RUNS))
    floor, none, usual, large = (
        [*map(median, zip(*runs, strict=True))] for runs in zip(*turns, strict=True)
    )
    report.heading(f"{SIZES[-1]:,} cards, against none ({system})")
    report.ratio("launch", with_cards, without, 1.15)
    report.ratio("a saved roll, while they are read", large[0], none[0], 1.2)
    report.ratio("a saved roll, once they are read", large[1], none[1], 1.2)
    report.heading("A key in the notebook's search")
    report.ratio(f"{SIZES[1]:,} cards, against the floor", usual[2], floor[0], 10)
    report.ratio(f"{SIZES[-1]:,} cards, against {SIZES[1]:,}", large[2], usual[2], 3)
