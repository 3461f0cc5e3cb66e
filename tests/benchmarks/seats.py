"""The GM's roll alone, and with real ssh clients seated: 8, then 16 of which one is stuck."""

import random
import select
import signal
import time
from contextlib import suppress
from statistics import median

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.frontends.ssh.seat_terminal import LARGEST_SCREEN
from apocrypha_tui.storage.campaign import Campaign
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, build, party, scratch
from tests.seats.hosting import HostProcess
from tests.ssh.playing import Console, app

ROLLS, SIZE = 60, (120, 40)
PLAYERS = ("Mira", "Ode", "Tam", "Ysolde", "Wren", "Hob", "Pell", "Sorrel")


def _campaign(system):
    library, folder = build(system)
    with Campaign(folder, library) as campaign:
        # A level-up that waits would stop every roll.
        for who in PLAYERS:
            with suppress(Refusal):
                campaign.send(f"advance {who} trait Lucky")
        there = [who.name for who in campaign.bus.table.characters]
        for who in (who for who in PLAYERS if who not in there):
            campaign.send(party(system)[0].replace(PLAYERS[0], who))
    return library


def _drain(terminals, quiet):
    """Read them all as bytes come, until none has sent any for `quiet` seconds."""
    while ready := select.select(terminals, [], [], quiet)[0]:
        for terminal in ready:
            assert Console.read(terminal), terminal.text


def _roll(gm, seats=()):
    """Milliseconds from the key to the GM's last byte, and to the slowest seat's."""
    while "Play waits for a level-up" in gm.lines[1]:
        gm.send("u")
        gm.read(60)
        _drain([gm, *seats], 0.1)
    start = time.perf_counter()
    gm.send("r")
    while any(terminal.last_byte_at < start for terminal in (gm, *seats)):
        assert time.perf_counter() < start + 60, "a seat was sent nothing"
        _drain([gm, *seats], 0.1)
    last = max(terminal.last_byte_at for terminal in (gm, *seats))
    return (gm.last_byte_at - start) * 1000, (last - start) * 1000


def _stop_reading(gm, stuck):
    """Its client is stopped, and long notes fill the line to it until the server has noticed."""
    stuck.process.send_signal(signal.SIGSTOP)
    chance = random.Random(1)
    for _ in range(100):
        for _ in range(10):
            gm.send(f"n\x1b[200~{chance.randbytes(9_000).hex(' ', 4)[:19_000]}\x1b[201~\r")
            gm.settle(0.1)
        lagging = "lagging" in gm.press("@", "to the table").text
        gm.press("\r", "Next roll")
        if lagging:
            return
    raise AssertionError("the seat never fell behind")


def _measure(system, seats, *, one_stuck):
    """Medians: the roll with no seats, the roll while hosting, and until the last seat has it."""
    with (
        Console(app(_campaign(system), "play", NAME, "--seed", 1), SIZE) as alone,
        HostProcess(_campaign(system), scratch(), NAME, "--seed", 1) as gm,
    ):
        gm.press("\r", "Next roll")
        # Past the size of the party, they are spectators.
        names = [*PLAYERS, *[None] * seats][:seats]
        if one_stuck:
            _stop_reading(gm, gm.join(names.pop(0), size=LARGEST_SCREEN))
        live = [gm.join(who, size=SIZE) for who in names]
        alone.wait_for("Next roll")
        _drain([alone, gm, *live], 0.5)
        turns = [(_roll(alone)[0], *_roll(gm, live)) for _ in range(ROLLS)]
        assert f"{seats} seated" in gm.text and all("q leave" in seat.text for seat in live)
    return map(median, zip(*turns, strict=True))


def main():
    for system in ("apocrypha", "aprpg"):
        report.heading(f"8 seats ({system})")
        alone, hosting, last_seat = _measure(system, 8, one_stuck=False)
        report.ratio("the GM's roll, against alone", hosting, alone)
        report.ratio("the last seat has it, against alone", last_seat, alone, 12, aim=5)
        report.heading(f"16 seats, of which one has stopped reading ({system})")
        alone, hosting, last_seat = _measure(system, 16, one_stuck=True)
        report.ratio("the GM's roll, against alone", hosting, alone, 2, aim=1.2)
        report.ratio("the last live seat, against alone", last_seat, alone)
