"""What a front end is told of, whoever caused it."""

from collections.abc import Callable
from contextvars import copy_context
from typing import NamedTuple

from apocrypha_tui.core.tones import Tone
from apocrypha_tui.ui.phrases import Hint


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
    remedy: Hint | None = None
    """An action to point at, after the text."""


Event = Changed | Notice
Listener = Callable[[Event], None]


class Listeners:
    """Those who have asked to be told of events."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that ends the subscription.

        The listener runs with the context variables that it has now, whoever publishes. They are
        how a widget finds its app, and the GM's app shares a process with the players'.
        """
        context = copy_context()

        def in_context(event: Event) -> None:
            context.copy().run(listener, event)

        self._listeners.append(in_context)
        return lambda: self._listeners.remove(in_context)

    def publish(self, event: Event) -> None:
        for listener in [*self._listeners]:
            listener(event)
