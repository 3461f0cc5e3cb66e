"""Whatever keys a GM chose under version 0.1.0 still load, though there are more actions now."""

import string

import pytest

from apocrypha_tui.frontends.tui.screens.gm_table import gm_keymap
from apocrypha_tui.wiring import GAMES

_BOTH = "rdjk][t;ObuUnN/LTPpigaBoyw:?Rq@m123456789"
TAKEN = {"apocrypha": _BOTH + "e+=-vDsSxXcCfhz", "aprpg": _BOTH + "elIfhsSxcC"}


@pytest.mark.parametrize("system", TAKEN)
def test_a_key_that_was_free_can_still_be_given_to_any_action(system):
    free = set(string.ascii_letters + string.punctuation) - set(TAKEN[system])
    for key in [*free, "f2", "f5", "home", "end", "insert", "ctrl+r", "ctrl+e", "ctrl+n"]:
        assert gm_keymap(GAMES[system], {"roll": (key,)}).by_key[key] == "roll"
