"""Which key does what, after `config.toml` has had its say."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from enum import auto
from typing import Never

from textual.binding import Binding, BindingType

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.actions import Action

AnyAction = Action[Never]
"""An action of any subject: it can be listed and bound, but not run."""
Rebound = Mapping[str, Sequence[str]]
"""The keys that the settings give to actions, by name."""

PLACE_KEYS = tuple("123456789")
"""They choose a character, and cannot be rebound."""
_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "enter": "⏎", " ": "space"}
# Textual reads a binding's key as a list with commas, and strips its spaces.
_TEXTUAL_NAMES = {",": "comma", " ": "space"}
# Only keys that survive ssh and tmux. The missing ctrl letters are other keys, or not ours.
_NAMED = (
    r"up|down|left|right|home|end|pageup|pagedown|enter|tab|shift\+tab|backspace|delete|insert"
    r"|f[1-9]|f1[0-2]|ctrl\+[acdefgklnoprstuvwxy]"
)

ENTER = "enter,ctrl+j"
"""Input that was typed ahead has a line feed for each enter."""

ESCAPE = "escape,ctrl+c"
"""With a selection, ctrl+c copies it and does not get as far as a dialog's bindings."""


class ScreenAction(ActionName):
    """The actions that only a terminal has."""

    SCROLL_BACK = auto()
    SCROLL_ON = auto()
    SEARCH = auto()
    FULL_LOG = auto()
    STATISTICS = auto()
    NOTEBOOK = auto()
    REVEAL = auto()
    PALETTE = auto()
    SHOW_HELP = auto()
    NEXT_PANE = auto()
    NEXT_THEME = auto()
    LEAVE = auto()
    OPEN_SEATS = auto()
    CAMPAIGNS = auto()
    BIG_SCREEN = auto()
    PLAIN_GLYPHS = auto()


def key_label(key: str) -> str:
    """How a key is written on the screen."""
    return _LABELS.get(key) or (key.upper() if re.fullmatch(r"f\d+", key) else key)


def _read_key(typed: str, action: str) -> str:
    key = typed.strip() or typed
    if len(key) != 1:
        key = re.sub(r"\s*[-+]\s*", "+", key.lower())
        if key == "space":
            key = " "
    if key in PLACE_KEYS:
        raise Refusal(f'keys.{action} cannot be "{key}": 1 to 9 choose a character.')
    if not (re.fullmatch(_NAMED, key) or (len(key) == 1 and key.isprintable())):
        raise Refusal(
            f'keys.{action} cannot be "{typed}": use one character, or a key that survives '
            'ssh and tmux, such as "f5" or "ctrl+r".'
        )
    return key


class Keymap:
    """Some actions and their keys. The bindings, footer, help and palette are all made from it."""

    def __init__(self, actions: Sequence[AnyAction] = (), rebound: Rebound | None = None) -> None:
        """A key in the settings wins over a usual one. One that they give twice is refused."""
        self.actions = {action.name: action for action in actions}
        self._usual, self._lacking = self.actions, frozenset[ActionName]()
        self.terms: Mapping[str, str] = {}
        """The campaign's own words, which the labels and the help are in."""
        chosen = {
            name: tuple(dict.fromkeys(_read_key(key, name) for key in keys))
            for name, keys in (rebound or {}).items()
            if name in self.actions
        }
        taken = {key for keys in chosen.values() for key in keys}
        self.keys: dict[ActionName, tuple[str, ...]] = {}
        self.by_key: dict[str, ActionName] = {}
        for name, action in self.actions.items():
            usual = [key for key in action.keys.split() if key not in taken]
            self.keys[name] = chosen.get(name, tuple(usual))
            for key in self.keys[name]:
                if (other := self.by_key.setdefault(key, name)) != name:
                    raise Refusal(
                        f'"{key}" is the key of both {other} and {name}: '
                        "give one of them another key, or [] for none."
                    )

    def follow(self, rules: Rules, lacking: frozenset[ActionName] = frozenset()) -> None:
        """Label the actions in the words of these rules, and leave out those that they lack."""
        if (terms := rules.terms(), lacking) == (self.terms, self._lacking):
            return
        self.terms, self._lacking = terms, lacking
        self.actions = {
            name: dataclasses.replace(a, label=rules.worded(a.label), help=rules.worded(a.help))
            for name, a in self._usual.items()
            if name not in lacking
        }

    def key(self, name: ActionName) -> str:
        """How an action's first key is written, or nothing if it has none here."""
        keys = self.keys.get(name) if name in self.actions else ()
        return key_label(keys[0]) if keys else ""

    def bindings(self) -> list[BindingType]:
        """A binding for each key, to the screen's `action_perform`."""
        return [
            Binding(_TEXTUAL_NAMES.get(key, key), f"perform('{name}')", id=name)
            for key, name in self.by_key.items()
        ]
