"""What a front end is told of, whoever caused it."""

from collections.abc import Callable
from typing import NamedTuple

from apocrypha_tui.application.phrases import Tone


class Changed(NamedTuple):
    """The table has changed, so its views are to be drawn again."""

    log_to_end: bool = False
    """This person has acted, or another session has begun: the log goes back to its newest."""


class Notice(NamedTuple):
    """A message to show until the next key."""

    text: str
    tone: Tone = "plain"
    only_if_covered: bool = False
    """The table itself shows it, so it is needed only while a dialog or a page hides the log."""


Event = Changed | Notice
Listener = Callable[[Event], None]


class Listeners:
    """Those who have asked to be told of events."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def publish(self, event: Event) -> None:
        for listener in [*self._listeners]:
            listener(event)
