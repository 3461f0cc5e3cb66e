"""A menu that stays open while several things are ticked in it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from apocrypha_tui.application.dialogs import Choice, Menu

_Item = TypeVar("_Item")


class Checklist(Generic[_Item]):
    """Its last choice is the one that goes on, so the cursor moves there after each tick."""

    def __init__(self, title: str, choices: Callable[[], list[Choice]]) -> None:
        self.ticked: list[_Item] = []
        """In the order in which they were ticked."""
        self._title, self._choices = title, choices
        self._just_toggled = False

    def toggle(self, item: _Item) -> None:
        if item in self.ticked:
            self.ticked.remove(item)
        else:
            self.ticked.append(item)
        self._just_toggled = True

    def menu(self, *, on_last: bool = False) -> Menu:
        choices = self._choices()
        selected = len(choices) - 1 if on_last or self._just_toggled else None
        self._just_toggled = False
        return Menu(self._title, choices, selected=selected, refresh=self.menu)
