"""Any key, anywhere: no traceback, no hang, and the save still equals the table."""

import random

import pytest
from textual import events
from textual.keys import _character_to_key

from apocrypha_tui.features.notebook.menus import upkeep
from apocrypha_tui.frontends.tui.dialogs.external_editor import EditorScreen
from apocrypha_tui.frontends.tui.keymap import ScreenAction
from apocrypha_tui.frontends.tui.screens import gm_table
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.support import SOAK

KEYS = [
    *map(chr, range(32, 127)),
    *"影é",
    *"123456789reeafhtpgow" * 2,
    *["enter", "escape"] * 14,
    *["ctrl+s", "down", "up", "left", "right", "tab"] * 4,
    *("shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown", "f1"),
    *("ctrl+p", "ctrl+t", "ctrl+w", "ctrl+u", "ctrl+k"),
]
SIZES = [(80, 24), (120, 40), (40, 12), (180, 50)]
BURST = 5
# These leave the app, listen on a port, or reach outside the test's folder.
LEFT_OUT = {
    *(ScreenAction.LEAVE, ScreenAction.OPEN_SEATS, ScreenAction.CAMPAIGNS),
    *(Common.IMPORT_FILES, Common.EXPORT_FILES, Common.LINK_VAULT),
}
NOTEBOOK_KEYS = [
    *"evhxgpadsfrcXnNuUPTEm/yaeiot[[ " * 2,
    *["enter"] * 14,
    *["escape", "tab", "down", "ctrl+s"] * 5,
    *("up", "left", "shift+tab", "backspace", "pagedown", "end", "ctrl+n", "ctrl+r", "ctrl+p"),
]
WAYS_IN = [
    *("G", "G<tab>", "G<enter>", "G<enter><tab>", "G<enter>e", "G<enter>m", "G<ctrl+p>P"),
    *("V", "V<enter>", "J", "!", "!N", "!d", "/the<down>", "op", "of", "ob", "pa", "pN", "ac"),
]
NOTEBOOK_SCREENS = {"NotebookScreen", "CardEditorScreen", "LogScreen", "FormScreen", "PageScreen"}


def key_event(key):
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


@pytest.fixture(autouse=True)
def harmless_actions(monkeypatch, tmp_path):
    def kept(actions):
        return [action for action in actions if action.name not in LEFT_OUT]

    async def editor_changes_nothing(_screen):
        return ""

    gm_actions = gm_table.gm_actions
    monkeypatch.setattr(gm_table, "gm_actions", lambda plugin: kept(gm_actions(plugin)))
    monkeypatch.setattr(gm_table, "SCREEN_ACTIONS", kept(gm_table.SCREEN_ACTIONS))
    monkeypatch.setattr(EditorScreen, "_run_editor", editor_changes_nothing)
    monkeypatch.setattr(upkeep, "link_vault", lambda gm: None)
    monkeypatch.chdir(tmp_path)


def press_at_random(gm, dice, keys, count):
    for _ in range(count // BURST):
        gm.post(*map(key_event, dice.choices(keys, k=BURST)))
        if dice.random() < 0.02 * BURST:
            gm.resize(*dice.choice(SIZES))
        assert gm.app.return_code is None
        assert {strip.cell_length for strip in gm.strips} == {gm.app.size.width}


def assert_saved(table):
    assert table.campaign.folder.journal(table.table.session).table == table.table


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(2 if SOAK else 1))
def test_any_keys_at_any_size_fill_the_screen_and_leave_the_save_whole(library, system, seed):
    launcher = launcher_on(library)
    table = launcher.open(library.install_example(system))
    with Screen(launcher, SIZES[0]) as gm:
        assert not LEFT_OUT & gm.app.keymap.actions.keys()
        press_at_random(gm, random.Random(seed), KEYS, 5_000 if SOAK else 1_000)
        assert_saved(table)


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(2 if SOAK else 1))
def test_any_keys_on_each_of_the_notebooks_screens_do_the_same(library, system, seed):
    dice, launcher = random.Random(seed), launcher_on(library)
    table = launcher.open(library.install_example(system))
    reached = set()
    with Screen(launcher, SIZES[0]) as gm:
        for way_in in WAYS_IN * (5 if SOAK else 1):
            reached.add(type(gm.press(way_in).app.screen).__name__)
            press_at_random(gm, dice, NOTEBOOK_KEYS, 30)
            assert any(gm.press("<escape>").at_table for _ in range(40)), gm.screen
        assert_saved(table)
    assert reached >= NOTEBOOK_SCREENS
