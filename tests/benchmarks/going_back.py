"""Retracting an entry that 100, or 1,000, later ones depend on."""

import random
import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, party, scratch

RUNS = 15
ROLL = {"apocrypha": "roll Tam Smuggler dice 7 5", "aprpg": "roll Tam strong dice 4 3"}
_MISTAKE = {"apocrypha": "fear +1", "aprpg": "stress Mira 1"}
_AFTERWARDS = {
    "apocrypha": [
        "roll Mira Smuggler dice 3 9",
        "roll Ode Keeper vs hard dice 11 8",
        "complicate -- {words}",
        "roll Ysolde Owes dice 4 10 -- {words}",
        "roll Tam Keeper dice 9 2",
        "complicate -- {words}",
        "roll Ode Smuggler dice 8 6",
        "note -- {words}",
    ],
    "aprpg": [
        "roll Mira strong dice 4 4",
        "roll Ode swift dice 5 3",
        "stress Mira 1",
        "roll Ysolde sharp dice 6 2 -- {words}",
        "roll Tam swift dice 5 5",
        "calm Mira 1",
        "roll Ode strong dice 3 4",
        "note -- {words}",
    ],
}
"""Each round leaves the pool or track where it found it, so the mistake is never washed out."""


def evening(system, later):
    """A campaign in which so many entries follow a mistake, and that mistake's number."""
    library = CampaignLibrary(GAMES, scratch())
    campaign, chance = Campaign(library.create(NAME, system), library, seed=1), random.Random(1)
    for line in party(system):
        campaign.send(line)
    mistake = campaign.send(_MISTAKE[system]).n
    for _, line in zip(range(later), cycle(_AFTERWARDS[system])):
        campaign.send(line.format(words=f"Tide and lantern, {chance.randrange(999)}"))
    return campaign, mistake


def timed(campaign, line, clock=time.perf_counter):
    """Milliseconds to carry a command out and save it. It is then undone."""
    start = clock()
    campaign.send(line)
    taken = (clock() - start) * 1000
    campaign.send("undo")
    return taken


def main():
    for system in ROLL:
        report.heading(f"Going back ({system})")
        with ExitStack() as campaigns:
            (short, n), (long, _) = evening(system, 100), evening(system, 1000)
            campaigns.enter_context(short)
            campaigns.enter_context(long)
            retract = f"retract {n}"
            turns = (
                (timed(short, ROLL[system]), timed(short, retract), timed(long, retract))
                for _ in range(RUNS)
            )
            roll, hundred, thousand = map(median, zip(*turns, strict=True))
            report.ratio("100 entries, against one roll", hundred, roll, 25)
            report.ratio("1,000 entries, against 100", thousand, hundred, 11)
            changed = len(short.send(retract).revision.versions)
            report.figure("entries of the 100 that changed", changed)
