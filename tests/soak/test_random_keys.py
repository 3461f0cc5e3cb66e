"""Any key, anywhere: no traceback, no hang, and the save still equals the table."""

import random

import pytest
from textual import events
from textual.keys import _character_to_key

from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.notebook import upkeep
from apocrypha_tui.frontends.tui.action_names import ScreenAction
from apocrypha_tui.frontends.tui.dialogs.external_editor import EditorScreen
from apocrypha_tui.frontends.tui.screens import gm_table
from apocrypha_tui.wiring import GAMES
from tests.support import SOAK
from tests.tui.pilot import Screen, launcher_on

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


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
@pytest.mark.parametrize("ways_in", ["", "GGGGVJ!/"], ids=["table", "notebook"])
def test_any_keys_at_any_size_fill_the_screen_and_leave_the_save_whole(
    library, system, seed, ways_in
):
    dice, shape, launcher = random.Random(seed), SIZES[0], launcher_on(library)
    table = launcher.open(library.install_example(system))
    reached = set()
    with Screen(launcher, shape) as gm:
        assert not LEFT_OUT & gm.app.keymap.actions.keys()
        for _ in range((10_000 if SOAK else 1_000) // BURST):
            keys = dice.choices(NOTEBOOK_KEYS if ways_in else KEYS, k=BURST)
            if ways_in and gm.at_table:
                keys[0] = dice.choice(ways_in)
            gm.post(*map(key_event, keys))
            if dice.random() < 0.02 * BURST:
                shape = dice.choice(SIZES)
                gm.resize(*shape)
            assert gm.app.return_code is None
            reached.update(type(screen).__name__ for screen in gm.app.screen_stack)
            assert {strip.cell_length for strip in gm.strips} == {shape[0]}
        assert table.campaign.folder.journal(table.table.session).table == table.table
    assert not ways_in or reached >= NOTEBOOK_SCREENS
