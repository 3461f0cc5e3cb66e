"""What the benchmarks of SSH seats and of phones share."""

import select
import time
from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from tests.benchmarks.campaigns import TEN_TIMES, USUAL, build, party
from tests.frontends.tui.terminal.playing import Console

ROLLS, SIZE = 60, (120, 40)
PLAYERS = ("Mira", "Ode", "Tam", "Ysolde", "Wren", "Hob", "Pell", "Sorrel")
TABLES = {
    f"{system}, {words}": (system, size)
    for system in ("apocrypha", "aprpg")
    for words, size in (("usual size", USUAL), ("ten times", TEN_TIMES))
}


def campaign_for_players(system, size, *lines):
    """A library whose campaign has all the `PLAYERS`, after any further commands."""
    library, folder = build(system, size)
    with Campaign(folder, library) as campaign:
        # A level-up that waits would stop every roll.
        for who in PLAYERS:
            with suppress(Refusal):
                campaign.send(f"advance {who} trait Lucky")
        there = [who.name for who in campaign.bus.table.characters]
        for who in (who for who in PLAYERS if who not in there):
            campaign.send(party(system)[0].replace(PLAYERS[0], who))
        for line in lines:
            campaign.send(line)
    return library


def drain(terminals, quiet):
    """Read them all as bytes come, until none has sent any for `quiet` seconds."""
    while ready := select.select(terminals, [], [], quiet)[0]:
        for terminal in ready:
            assert Console.read(terminal), terminal.text


def undo(gm, seats=()):
    gm.send("u")
    gm.read(60)
    drain([gm, *seats], 0.2)
    # A player's action is not taken back until the GM has had time to see it.
    if "Not undone" in gm.text:
        undo(gm, seats)


def gms_roll(gm, seats=()):
    """Milliseconds from the key to the GM's last byte and to the slowest seat's, and its time."""
    while "Play waits for a level-up" in gm.lines[1]:
        undo(gm, seats)
    start = time.perf_counter()
    gm.send("r")
    while any(terminal.last_byte_at < start for terminal in (gm, *seats)):
        assert time.perf_counter() < start + 60, "a seat was sent nothing"
        drain([gm, *seats], 0.1)
    last = max(terminal.last_byte_at for terminal in (gm, *seats))
    return (gm.last_byte_at - start) * 1000, (last - start) * 1000, start
