"""Full sheets, a game from a file, and the odds of the largest pool."""

import time
from contextlib import suppress
from statistics import median

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.rolls.rules.scoring import MOST_DICE, odds
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.benchmarks import report
from tests.benchmarks.campaigns import FILE_GAME, NAME, USUAL, build, scratch
from tests.benchmarks.table import FLOOR, LAUNCHES, ROLLS, RUNS, app_on, drawn, launch, roll

TRACKS, ITEMS = 20, 100


def _with_full_sheets(system):
    library, folder = build(system, USUAL)
    with Campaign(folder, library, seed=1) as campaign:
        for who in campaign.bus.table.party:
            # In APRPG, a level-up that waits would stop every roll.
            with suppress(Refusal):
                campaign.send(f"advance {who.name} trait Seasoned")
        for number in range(TRACKS):
            size = " max 6" if number % 2 else ""
            campaign.send(f'track add "Supply {number}" for everyone{size} start 3')
        for who in campaign.bus.table.party:
            for number in range(ITEMS):
                campaign.send(f'item add "Thing {number}" to {who.name}')
    return app_on(library)


def _roll_time(command):
    with drawn(command) as terminal:
        terminal.settle(0.5)
        return median(roll(terminal)[0] for _ in range(ROLLS))


def _in_turn(measure, commands, runs):
    """The first turn fills the caches of bytecode and files, and is not counted."""
    _, *turns = ([*map(measure, commands)] for _ in range(runs + 1))
    return [*map(median, zip(*turns, strict=True))]


def _largest_pool():
    """Milliseconds to count its odds, the first time."""
    library = CampaignLibrary(GAMES, scratch())
    folder = library.create(NAME, "quiet-work")
    with Campaign(folder, library) as campaign:
        times = []
        for _ in range(RUNS):
            odds.cache_clear()
            start = time.perf_counter()
            campaign.bus.game.odds(campaign.bus.rules, MOST_DICE, None)
            times.append((time.perf_counter() - start) * 1000)
    return median(times)


def main():
    usual = [app_on(build(system)[0]) for system in ("aprpg", FILE_GAME)]
    aprpg_launch, file_launch = _in_turn(launch, usual, LAUNCHES)
    full = [_with_full_sheets(system) for system in ("apocrypha", "aprpg")]
    floor, aprpg, from_file, *with_full = _in_turn(_roll_time, [FLOOR, *usual, *full], RUNS)

    report.heading(f"A saved roll with {TRACKS} tracks and {ITEMS} items on each sheet")
    for title, taken in zip(("Apocrypha", "APRPG"), with_full, strict=True):
        report.ratio(f"{title}, against the floor", taken, floor, 4)
    report.heading("A game from a file")
    report.ratio("launch, against APRPG", file_launch, aprpg_launch, 1.1)
    report.ratio("a saved roll, against APRPG", from_file, aprpg, 1.1)
    report.ratio("a saved roll, against the floor", from_file, floor, 4)
    report.ratio(f"odds of {MOST_DICE} dice, against the floor", _largest_pool(), floor, 4)
