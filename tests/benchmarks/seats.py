"""The GM's roll alone, and with real ssh clients seated: 8, then 16 of which one is stuck."""

import random
import signal
from statistics import median

from apocrypha_tui.frontends.seats.ssh.seat_terminal import LARGEST_SCREEN
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, scratch
from tests.benchmarks.players import (
    PLAYERS,
    ROLLS,
    SIZE,
    TABLES,
    campaign_for_players,
    drain,
    gms_roll,
)
from tests.frontends.seats.ssh.hosts import HostProcess
from tests.frontends.tui.terminal.playing import Console, app


def _stop_reading(gm, stuck):
    """Its client is stopped, and long notes fill the line to it until the server has noticed."""
    stuck.process.send_signal(signal.SIGSTOP)
    chance = random.Random(1)
    for _ in range(100):
        for _ in range(10):
            gm.send(f"n\x1b[200~{chance.randbytes(9_000).hex(' ', 4)[:19_000]}\x1b[201~\r")
            gm.settle(0.1)
        if "1 lagging" in gm.text:
            return
    raise AssertionError("the seat never fell behind")


def _measure(table, seats, *, one_stuck):
    """Medians: the roll with no seats, the roll while hosting, and until the last seat has it."""
    with (
        Console(app(campaign_for_players(*table), "play", NAME, "--seed", 1), SIZE) as alone,
        HostProcess(campaign_for_players(*table), scratch(), NAME, "--seed", 1) as gm,
    ):
        gm.press("\r", "Next roll")
        # Past the size of the party, they are spectators.
        names = [*PLAYERS, *[None] * seats][:seats]
        if one_stuck:
            _stop_reading(gm, gm.join(names.pop(0), size=LARGEST_SCREEN))
        live = [gm.join(who, size=SIZE) for who in names]
        alone.wait_for("Next roll")
        drain([alone, gm, *live], 0.5)
        turns = [(gms_roll(alone)[0], *gms_roll(gm, live)[:2]) for _ in range(ROLLS)]
        assert f"{seats} seated" in gm.text and all("q leave" in seat.text for seat in live)
    return map(median, zip(*turns, strict=True))


def main():
    for name, table in TABLES.items():
        report.heading(f"8 seats ({name})")
        alone, hosting, last_seat = _measure(table, 8, one_stuck=False)
        report.ratio("the GM's roll, against alone", hosting, alone)
        report.ratio("the last seat has it, against alone", last_seat, alone, 12, aim=5)
        report.heading(f"16 seats, of which one has stopped reading ({name})")
        alone, hosting, last_seat = _measure(table, 16, one_stuck=True)
        report.ratio("the GM's roll, against alone", hosting, alone, 2, aim=1.2)
        report.ratio("the last live seat, against alone", last_seat, alone)
