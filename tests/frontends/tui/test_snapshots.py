"""The look of the main screens, with the seed, clock, size and theme fixed."""

import pytest

from apocrypha_tui.frontends.tui.apps.gm import GmApp
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.settings.config import Config
from tests.frontends.tui.pilot import cards_read, demo_of, key_events, resumed, settled, starship

SCREENS = {
    "welcome": (None, "", "dark", ALL_COLOURS),
    "apocrypha": ("apocrypha", "r", "dark", ALL_COLOURS),
    "apocrypha_light": ("apocrypha", "r", "light", ALL_COLOURS),
    "fear_menu": ("apocrypha", "f", "dark", ALL_COLOURS),
    "level_up": ("apocrypha", "gThe crossing<enter>s", "dark", ALL_COLOURS),
    "new_card": ("apocrypha", "nWe met Orsolya at the weir<enter>J", "dark", ALL_COLOURS),
    "improvise": ("apocrypha", "!n", "dark", ALL_COLOURS),
    "notebook": ("apocrypha", "Gsamph", "dark", ALL_COLOURS),
    "notebook_card": ("aprpg", "Gconductor<enter><tab>", "light", ALL_COLOURS),
    "aprpg": ("aprpg", "r", "dark", ALL_COLOURS),
    "aprpg_16_colours": ("aprpg", "re", "dark", 16),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, library, name, size):
    system, keys, theme, colours = SCREENS[name]
    launcher = demo_of(library, system) if system else resumed(library)

    async def press(pilot):
        await cards_read(pilot)
        for event in key_events(keys):
            pilot.app.post_message(event)
        await settled(pilot)
        while getattr(pilot.app.screen, "reading", False):
            await pilot.pause(0.005)
        await settled(pilot)

    app = GmApp(launcher, Config(theme), colours=colours)
    assert snap_compare(app, run_before=press, terminal_size=size)


@pytest.mark.parametrize(
    ("system", "size"), [("apocrypha", (80, 24)), ("aprpg", (120, 40))], ids=["80x24", "120x40"]
)
def test_table_with_a_setting(snap_compare, library, system, size):
    app = GmApp(starship(library, system), Config("dark"), colours=ALL_COLOURS)
    assert snap_compare(app, run_before=cards_read, terminal_size=size)
