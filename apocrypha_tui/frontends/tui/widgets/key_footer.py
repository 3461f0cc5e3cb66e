"""The row of keys at the foot of a screen. Textual's `Footer` doubles the time to open a dialog."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.tui.drawing import action_hint, key_hints
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.rows import Row, width_of
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.action_names import ActionName


class HintFooter(ViewWidget[Sequence[tuple[str, str]]]):
    """Some `(key, label)` pairs."""

    DEFAULT_CSS = "HintFooter { dock: bottom; width: 100%; height: 1; }"
    ALLOW_SELECT = False

    def draw(self, view: Sequence[tuple[str, str]], width: int, height: int) -> Sequence[Row]:
        return [key_hints(*view)]


class FooterKeys(NamedTuple):
    keymap: Keymap
    extra: ActionName | None = None
    """An action to show second, though it is not usually in the footer."""
    terms: Mapping[str, str] = {}
    """Those of the keymap, so that the footer is drawn again when they change."""


class KeyFooter(ViewWidget[FooterKeys]):
    """The main actions. If they do not all fit, the last two, which lead to the rest, stay."""

    DEFAULT_CSS = "KeyFooter { dock: bottom; width: 100%; height: 1; }"
    ALLOW_SELECT = False

    def draw(self, view: FooterKeys, width: int, height: int) -> Sequence[Row]:
        keymap = view.keymap
        actions = keymap.actions.values()
        shown = [action_hint(keymap, each.name) for each in actions if each.footer == "always"]
        if view.extra:
            shown.insert(1, action_hint(keymap, view.extra))
        while len(shown) > 3 and sum(map(width_of, shown)) > width:
            del shown[-4 if len(shown) > 5 else -3]
        for spare in (each for each in actions if each.footer == "if_room"):
            hint = action_hint(keymap, spare.name)
            if sum(map(width_of, shown)) + width_of(hint) <= width:
                shown.insert(-2, hint)
        return [tuple(run for hint in shown for run in hint)]
