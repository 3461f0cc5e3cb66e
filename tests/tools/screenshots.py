"""`make screenshots`: redraw `screenshots/` from the real app, playing the example campaigns."""

import re
import tempfile
from pathlib import Path

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.frontends.tui.apps.watch import WatchApp
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.settings.config import Config
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, demo_of

FOLDER = Path(__file__).parents[2] / "screenshots"
SMALL, LARGE = (80, 24), (120, 40)


def _table(system):
    return lambda library: demo_of(library, system)


def _watch(library):
    watcher = Watcher(library.install_example("apocrypha"), GAMES["apocrypha"])
    return WatchApp(watcher, Config(), colours=ALL_COLOURS)


# Each has its first screen, the keys, what shows once it is ready, the size and the theme.
SHOTS = {
    "apocrypha": (_table("apocrypha"), "", "Next roll", LARGE, "dark"),
    "apocrypha-light": (_table("apocrypha"), "r", "Next roll", SMALL, "light"),
    "fear-menu": (_table("apocrypha"), "f", "A complication", SMALL, "dark"),
    "aprpg": (_table("aprpg"), "", "Next roll", LARGE, "dark"),
    "log": (_table("apocrypha"), "/deep", "Session 2", LARGE, "dark"),
    "notebook": (_table("apocrypha"), "Gtoll<enter><tab>", "In the log", LARGE, "dark"),
    "notebook-threads": (_table("aprpg"), "G<tab>", "Bring Sam Home", SMALL, "dark"),
    "statistics": (_table("apocrypha"), "Tc", "Campaign", LARGE, "dark"),
    "watch": (_watch, "", "Mira Voss", LARGE, "dark"),
}


def draw(name, library):
    first, keys, ready, size, theme = SHOTS[name]
    with Screen(first(library), size, theme=theme) as screen:
        screen.press(keys).wait_for(ready)
        screen.wait_until(lambda: not getattr(screen.app.screen, "reading", False))
        screen.settle()

        async def export():
            return screen.app.export_screenshot(simplify=True)

        svg = screen.run(export())
    # The picture fetches no font, and a viewer that is not a browser keeps its runs of spaces.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in SHOTS:
        with tempfile.TemporaryDirectory() as scratch:
            (FOLDER / f"{name}.svg").write_text(
                draw(name, CampaignLibrary(GAMES, scratch)), "utf-8"
            )
        print(f"screenshots/{name}.svg")
