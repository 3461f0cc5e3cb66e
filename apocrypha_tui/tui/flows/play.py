"""The interface through which a game supplies its own commands, menus and forms."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from apocrypha_tui.engine.command import Command

if TYPE_CHECKING:
    from apocrypha_tui.tui.dialogs.menu import Item
    from apocrypha_tui.tui.table.gm import GmTable


class Play(NamedTuple):
    faces: str
    """The question that asks for real dice."""
    roll: Callable[["GmTable", Sequence[str]], Command]
    """The roll that is set up, ending with the given words."""
    aims: Callable[["GmTable", Any], Sequence[tuple[str, str]]]
    """The parts of an adversary that a roll can be aimed at, each with its figures."""
    new_character: Callable[["GmTable"], object]
    sheet_items: Callable[["GmTable", Any], list["Item"]]
    """The ways to change a character's sheet."""
    grow: Callable[["GmTable", Any], object]
    """Open a character's level-up."""
    foe_form: Callable[["GmTable", Any, bool], object]
    """Edit an adversary, or write up a new one (None), perhaps to wait out of sight."""
    foe_items: Callable[["GmTable", Any], list["Item"]]
    """The ways to hurt or heal an adversary by hand."""
    end_session: Callable[["GmTable"], object]
