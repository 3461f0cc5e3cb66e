"""Naming a menu in a list of actions without importing it, which would slow the launch.

Import the module under `TYPE_CHECKING`, so that mypy checks each use, and otherwise give the
same name to an `OnFirstUse`.
"""

from collections.abc import Callable
from importlib import import_module

_to_load: list[str] = []


class OnFirstUse:
    """Stands for a module of functions, and imports it when one of them is called."""

    def __init__(self, module: str, *, seldom: bool = False) -> None:
        """`module` is its name within this package, such as `features.party.menus.party`.

        One that is `seldom` used is left out of `load_menus`.
        """
        self._module = f"apocrypha_tui.{module}"
        if not seldom:
            _to_load.append(self._module)

    def __getattr__(self, name: str) -> Callable[..., object]:
        def call(*args: object, **named: object) -> object:
            return getattr(import_module(self._module), name)(*args, **named)

        return call


def load_menus() -> None:
    """Call while the app is idle, so that no key has to wait for its menu."""
    for module in _to_load:
        import_module(module)
