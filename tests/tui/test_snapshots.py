"""The look of the main screens, with the seed, clock, size and theme fixed."""

import pytest

from apocrypha_tui.tui.app import CanvasApp
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.look import Look
from tests.tui.pilot import keys_of, lobby_on

SCREENS = {
    "welcome": (None, "", Look()),
    "apocrypha": ("apocrypha", "r", Look()),
    "apocrypha_light": ("apocrypha", "r", Look("light")),
    "fear_menu": ("apocrypha", "f", Look()),
    "level_up": ("apocrypha", "gThe crossing<enter>s", Look()),
    "aprpg": ("aprpg", "r", Look()),
    "aprpg_16_colours": ("aprpg", "re", Look(colours=16)),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, library, name, size):
    system, keys, look = SCREENS[name]
    lobby = lobby_on(library)
    app = CanvasApp(Desk(lobby.demo(system) if system else lobby.resume(), look))
    assert snap_compare(app, press=keys_of(keys), terminal_size=size)
