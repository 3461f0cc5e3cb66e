"""Which key does what, after `config.toml` has had its say."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui.cells import Row, hints, tinted

_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "enter": "⏎", " ": "space"}
# Only keys that survive ssh and tmux. The missing ctrl letters are other keys, or not ours.
_NAMED = re.compile(
    r"up|down|left|right|home|end|pageup|pagedown|enter|tab|shift\+tab|backspace|delete|insert"
    r"|f[1-9]|f1[0-2]|ctrl\+[acdefgklnoprstuvwxy]"
)


class Action(NamedTuple):
    """Something the GM can do. The footer, help, palette and manual all come from these."""

    name: str
    keys: tuple[str, ...]
    label: str
    help: str
    run: str
    """`module:function` under `apocrypha_tui`, imported on first use."""
    group: str = ""
    footer: bool = False
    spare: bool = False
    """It joins the footer when there is room."""


def group(title: str, module: str, *rows: tuple[str, str, str, str]) -> list[Action]:
    """Actions from `(function, keys, label, help)`.

    A `*` before a label puts it in the footer, and a `^` does so when there is room.
    """
    return [
        Action(
            name,
            (*keys.split(),),
            label.lstrip("*^"),
            about,
            f"{module}:{name}",
            title,
            label[0] == "*",
            label[0] == "^",
        )
        for name, keys, label, about in rows
    ]


def key_label(key: str) -> str:
    return _LABELS.get(key) or (key.upper() if re.fullmatch(r"f\d+", key) else key)


def _read_key(typed: str, action: str) -> str:
    key = typed.strip() or typed
    if len(key) != 1:
        key = (
            re.sub(r"\s*[-+]\s*", "+", key.lower())
            .replace("space", " ")
            .replace("back ", "backspace")
        )
    if key in (*"123456789",):
        raise Refusal(f'keys.{action} cannot be "{key}": 1 to 9 choose a character.')
    if not (_NAMED.fullmatch(key) or (len(key) == 1 and key.isprintable())):
        raise Refusal(
            f'keys.{action} cannot be "{typed}": use one character, or a key that survives '
            'ssh and tmux, such as "f5" or "ctrl+r".'
        )
    return key


class Keymap:
    def __init__(
        self, actions: Sequence[Action], rebound: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self.actions = {action.name: action for action in actions}
        for name, keys in (rebound or {}).items():
            if name in self.actions:
                chosen = tuple(dict.fromkeys(_read_key(key, name) for key in keys))
                self.actions[name] = self.actions[name]._replace(keys=chosen)
        self.by_key: dict[str, Action] = {}
        for action in self.actions.values():
            for key in action.keys:
                if (other := self.by_key.setdefault(key, action)) is not action:
                    raise Refusal(
                        f'"{key}" is the key of both {other.name} and {action.name}: '
                        "give one of them another key, or [] for none."
                    )

    def key(self, name: str) -> str:
        """How an action's first key is written, or nothing if it has none here."""
        keys = self.actions[name].keys if name in self.actions else ()
        return key_label(keys[0]) if keys else ""

    def hint(self, name: str, label: str = "") -> Row:
        """A clickable `key label`, or nothing if the action has no key here."""
        key = self.key(name)
        return tinted(hints((key, label or self.actions[name].label)), f"@do:{name}") if key else ()
