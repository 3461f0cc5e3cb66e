"""An action: something that a person can do at any time, with one key or one button."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.dialogs import Step

Subject = TypeVar("Subject", contravariant=True)


@dataclass(frozen=True, eq=False, repr=False)
class Action(Generic[Subject]):
    """The footer, the help, the palette and the manual are all made from these."""

    name: ActionName
    keys: str
    """Its usual keys, with spaces between: each a character or a name, such as `ctrl+p`."""
    label: str
    """A word or two, for the footer."""
    help: str
    run: Callable[[Subject], Step]
    group: str
    """Its heading in the help."""
    footer: Literal["always", "if_room", "never"] = "never"


class Opportunity(NamedTuple):
    """Something that a player can do just now, named for what it is: "Reroll", "Spend Luck"."""

    label: str
    run: Callable[[], Step]
    about: str = ""
    """Its price, its odds or what has earned it."""
    owed: bool = False
    """The player has earned it, and it is lost if they overlook it."""
    of_roll: bool = False
    """It changes their latest roll, so it is offered with that roll's result."""
    action: ActionName | None = None
    """The action that does just the same, if there is one."""
