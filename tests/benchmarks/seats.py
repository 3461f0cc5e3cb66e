"""The GM's roll alone, and with 8 real ssh clients seated, of which one has stopped reading."""

import select
import time
from statistics import median

from apocrypha_tui.storage.campaign import Campaign
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, build, party, scratch
from tests.seats.hosting import HostProcess
from tests.ssh.playing import Console, app

ROLLS, SIZE = 60, (120, 40)
PLAYERS = ("Mira", "Ode", "Tam", "Ysolde", "Wren", "Hob", "Pell", "Sorrel")


def _campaign(system):
    shelf, folder = build(system)
    with Campaign(folder, shelf.data_dir) as campaign:
        there = [who.name for who in campaign.bus.table.characters]
        for who in (who for who in PLAYERS if who not in there):
            campaign.send(party(system)[0].replace(PLAYERS[0], who))
    return shelf


def _drain(terminals, quiet):
    """Read them all as bytes come, until none has sent any for `quiet` seconds."""
    while ready := select.select(terminals, [], [], quiet)[0]:
        for terminal in ready:
            assert Console.read(terminal), "a terminal has closed"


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
    """Its terminal is not read, and it asks for whole frames until the server has noticed."""
    gm.press("@", "to the table")

    def lags():
        stuck.resize(*((300, 100) if stuck.screen.columns != 300 else (299, 100)))
        return "lagging" in gm.text

    gm.wait_until(lags, "the seat to fall behind", 300)
    gm.press("\r", "Next roll")


def main():
    for system in ("apocrypha", "aprpg"):
        report.heading(f"{len(PLAYERS)} seats, of which one has stopped reading ({system})")
        with (
            Console(app(_campaign(system), "play", NAME, "--seed", 1), SIZE) as alone,
            HostProcess(_campaign(system), scratch(), NAME, "--seed", 1) as gm,
        ):
            stuck, *live = (gm.join(who, size=SIZE) for who in PLAYERS)
            gm.press("\r", "Next roll")
            _stop_reading(gm, stuck)
            alone.wait_for("Next roll")
            _drain([alone, gm, *live], 0.5)
            turns = [(_roll(alone)[0], *_roll(gm, live)) for _ in range(ROLLS)]
            assert "8 seated" in gm.text and all("Log" in seat.text for seat in live)
        usual, hosting, seated = map(median, zip(*turns, strict=True))
        report.ratio("the GM's roll, against alone", hosting, usual, 2)
        report.ratio("the last live seat, against alone", seated, usual, 5)
