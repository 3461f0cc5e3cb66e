"""Retracting an entry that 100, or 1,000, later ones depend on."""

import time
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME, party, scratch
from tests.support import APP
from tests.terminal import Terminal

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
    """A campaign in which so many entries follow a mistake."""
    library = CampaignLibrary(GAMES, scratch())
    campaign = Campaign(library.create(NAME, system), library, seed=1)
    for line in [*party(system), _MISTAKE[system]]:
        campaign.send(line)
    for line in islice(cycle(_AFTERWARDS[system]), later):
        campaign.send(line.format(words="The tide turns under the lantern"))
    return campaign


def timed(campaign, line, clock=time.perf_counter):
    """Milliseconds to carry a command out and save it. It is then undone."""
    start = clock()
    campaign.send(line)
    taken = (clock() - start) * 1000
    campaign.send("undo")
    return taken


def _press(terminal, key, drawn):
    """Milliseconds from a key to the last byte of the frames that say it is done."""
    terminal.settle(0.15)
    start, before = time.perf_counter(), len(terminal.output)
    terminal.send(key)
    while drawn not in terminal.output[before:]:
        assert terminal.read(60), terminal.text
    terminal.settle(0.15)
    return (terminal.last_byte_at - start) * 1000


def _on_screen(terminal, typed, key, drawn):
    terminal.send(typed)
    taken = _press(terminal, key, drawn)
    _press(terminal, "u", b"Undid")
    return taken


def _report(measure, budgets=(None, None), where=""):
    roll, hundred, thousand = map(median, zip(*(measure() for _ in range(RUNS)), strict=True))
    report.ratio(f"{where}100, against one roll", hundred, roll, budgets[0])
    report.ratio(f"{where}1,000, against 100", thousand, hundred, budgets[1])


def _corrections(system):
    retract = f"retract {len(party(system)) + 1}"
    with evening(system, 100) as short, evening(system, 1000) as long:
        pairs = (short, ROLL[system]), (short, retract), (long, retract)
        _report(lambda: [timed(*pair) for pair in pairs], where="no screen: ")
        report.figure(
            "of the 100, came out differently", len(short.send(retract).revision.versions)
        )
        short.send("undo")
    apps = (
        [*APP, "--data-dir", each.folder.path.parents[1], "play", NAME] for each in (short, long)
    )
    with ExitStack() as terminals:
        first, second = (terminals.enter_context(Terminal(app)) for app in apps)
        for terminal in (first, second):
            terminal.wait_for("Next roll")
        back = f":{retract}", "\r", b"Retracted"
        turn = (first, "", "r", b" rolls "), (first, *back), (second, *back)
        _report(lambda: [_on_screen(*each) for each in turn], (25, 11))


def main():
    for system in ROLL:
        report.heading(f"Correcting after so many entries ({system})")
        _corrections(system)
