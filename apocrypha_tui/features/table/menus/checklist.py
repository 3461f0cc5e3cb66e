"""Menus that stay open while several things are ticked in them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.ui.dialogs import BackToTable, Choice, Dialog, Menu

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


def several_characters(
    actor: Actor, title: str, then: Callable[[tuple[CharacterId, ...]], Dialog]
) -> Menu:
    """Ask which characters in play, and go on to the dialog that `then` makes for them.

    Each is ticked by their own digit, and `a` goes on with all. With nobody ticked, enter goes on
    with the selected character.
    """
    selected = actor.who

    def go_on(chosen: Iterable[CharacterId]) -> BackToTable:
        return BackToTable(then(tuple(chosen)))

    def choices() -> list[Choice]:
        party, digits = actor.state.party, actor.state.digits
        chosen = [who for who in party if who.id in checklist.ticked] or [selected]
        ticks = (
            Choice(
                f"[{'x' if who.id in checklist.ticked else ' '}] {who.name}",
                partial(checklist.toggle, who.id),
                digits.of_character(who.id),
            )
            for who in party
        )
        named = chosen[0].name if len(chosen) == 1 else f"these {len(chosen)}"
        return [
            *ticks,
            Choice("All of them", partial(go_on, [who.id for who in party]), "a"),
            Choice(f"Go on with {named}", partial(go_on, [who.id for who in chosen]), "g"),
        ]

    checklist = Checklist[CharacterId](title, choices)
    return checklist.menu(on_last=True)
