"""The function that carries out a command of the command line, and how it is loaded."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from apocrypha_tui.application.plugin import GamePlugin

Games: TypeAlias = Mapping[str, "GamePlugin"]
"""By id. The first is the default, and looking one up loads it."""
Handler: TypeAlias = Callable[[Namespace, Games], int | None]
"""Carries out one command, and returns its exit status if that may be other than 0."""


def load_handler(name: str) -> Handler:
    """Import `module.function` from this package, so that a run loads only what it uses."""
    module, _, function = name.partition(".")
    handler: Handler = getattr(import_module(f"{__package__}.{module}"), function)
    return handler
