"""An app with no screen, for every system. Its arguments are DATA NAME [HOW].

It prints a line once programs can reach it, and ends with its standard input. HOW is `tcp`, or
`dies-before` or `dies-after`, to end with no clean-up on either side of saving the word "fatal".
"""

import asyncio
import os
import sys
from contextlib import closing, contextmanager

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.frontends.programs.channel import address
from apocrypha_tui.frontends.programs.channel.server import open_to_programs
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.fork_server import on_pipes
from tests.support import ROOT


@contextmanager
def headless_app(library, name="Salt", how=""):
    command = [sys.executable, "-m", __name__, library.data_dir, name, how]
    with on_pipes(command, cwd=ROOT) as process:
        assert process.stdout.readline().strip() == b"open"
        yield process


def die_at_the_word(store, how):
    append = store.append

    def dying(entry):
        if "fatal" in entry.text and how == "dies-before":
            os._exit(9)
        append(entry)
        if "fatal" in entry.text:
            os._exit(9)

    store.append = dying


async def main(data_dir, name, how):
    library = CampaignLibrary(GAMES, data_dir)
    with closing(Launcher(library, GAMES)) as launcher:
        gm = launcher.open(library.find(name))
        if how == "tcp":
            address._unix_listener = lambda path: None
        elif how:
            die_at_the_word(gm.bus.services.store, how)
        open_to_programs(gm, repr)
        print("open", flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
