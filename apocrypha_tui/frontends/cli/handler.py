"""What every command of the command line is given."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from apocrypha_tui.application.plugin import GamePlugin

Games: TypeAlias = Mapping[str, "GamePlugin"]
"""By id. The first is the default, and looking one up loads it."""
Handler: TypeAlias = Callable[[Namespace, Games], int | None]
"""Carries out one command, and returns its exit status if that may be other than 0."""
