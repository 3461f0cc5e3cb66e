"""An app that handles each key, paste and click to its end before it looks at the next.

Textual inserts characters at once but runs bindings later. So when keys arrive in a burst, as they
do over a stalled link, text meant for a dialog would get there before the dialog does.
"""

import asyncio
from collections import deque
from typing import NamedTuple

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.errors import NoWidget

Input = events.InputEvent | events.Paste
# A handler that never stops posting messages must not hold the keyboard.
_MOST_ROUNDS = 20


class Chord(NamedTuple):
    """Escape followed at once by another key: a word key in a text field, and two keys elsewhere.

    A terminal sends the same bytes for both, and only the queue knows what has the focus when a
    key's turn comes. So the input reader delivers an alt chord, and the queue calls `keys_meant`.
    """

    sent: str
    """What a terminal sends after ESC."""
    in_text: str
    """The key that Textual's text fields know this edit by."""
    second_key: str
    """The key that follows escape, anywhere else."""


CHORDS = {
    "alt+b": Chord("b", "ctrl+left", "b"),
    "alt+f": Chord("f", "ctrl+right", "f"),
    "alt+d": Chord("d", "alt+delete", "d"),
    "alt+backspace": Chord("\x7f", "ctrl+w", "backspace"),
    "alt+ctrl+h": Chord("\x08", "ctrl+w", "backspace"),
    "alt+enter": Chord("\r", "alt+enter", "enter"),
    "alt+left": Chord("\x1b[D", "ctrl+left", "left"),
    "alt+right": Chord("\x1b[C", "ctrl+right", "right"),
}


def keys_meant(key: events.Key, *, in_text_field: bool) -> list[events.Key]:
    """The keys to act on in place of this one. Any key but a chord stands for itself."""
    chord = CHORDS.get(key.key)
    if chord is None:
        # Textual's own driver, which Windows uses, takes escape and any letter for an alt chord.
        if key.key.startswith("alt+") and key.character and key.is_printable:
            return [events.Key("escape", None), events.Key(key.character, key.character)]
        return [key]
    if in_text_field:
        return [events.Key(chord.in_text, None)]
    return [events.Key("escape", "\x1b"), events.Key(chord.second_key, None)]


class QueuedInputApp(App[None]):
    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class)
        self._waiting: deque[Input] = deque()
        self._busy = False
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def input_pending(self) -> bool:
        """Whether any input has arrived and is not yet dealt with."""
        return self._busy

    def before_input(self, event: Input) -> None:
        """Called as each event is released."""

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Input) and not event.is_forwarded:
            self._waiting.append(event)
            if not self._busy:
                self._busy = True
                await self._release()
        else:
            await super().on_event(event)

    def on_unmount(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    async def _release(self) -> None:
        while self._waiting and self.return_code is None:
            event = self._next_event()
            receivers = self._receivers(event)
            self.before_input(event)
            await super().on_event(event)
            if not isinstance(event, events.MouseMove):
                self._catching_up = asyncio.create_task(self._catch_up(receivers))
                return
        self._busy = False

    def _next_event(self) -> Input:
        """What an alt chord means depends on what has the focus when it is released."""
        event = self._waiting.popleft()
        if not isinstance(event, events.Key):
            return event
        typing = self.focused is not None and self.focused.check_consume_key("a", "a")
        first, *rest = keys_meant(event, in_text_field=typing)
        self._waiting.extendleft(reversed(rest))
        return first

    def _receivers(self, event: Input | None = None) -> list[DOMNode]:
        """The nodes that an event passes through, from the innermost to the app."""
        if not self.screen_stack:
            return []
        if isinstance(event, events.MouseEvent):
            try:
                return self.get_widget_at(event.x, event.y)[0].ancestors_with_self
            except NoWidget:
                pass
        return (self.focused or self.screen).ancestors_with_self

    async def _catch_up(self, receivers: list[DOMNode]) -> None:
        """Wait for the event, then for all that it set off, such as a dialog taking the focus."""
        for node in receivers:
            await _caught_up(node)
        for _ in range(_MOST_ROUNDS):
            receivers = self._receivers()
            for node in receivers:
                await _caught_up(node)
            if receivers == self._receivers() and not any(n.message_queue_size for n in receivers):
                break
        if self._waiting and isinstance(self._waiting[0], events.MouseDown):
            # A click means what is under it once the screen has been laid out.
            await _caught_up(self.screen, after_refresh=True)
        self.call_later(self._release)


async def _caught_up(node: DOMNode, *, after_refresh: bool = False) -> None:
    """Wait until a node has handled the messages that it has now, or has been removed."""
    done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    post = node.call_after_refresh if after_refresh else node.call_later
    if not (node.is_running and post(_finish, done)):
        return
    if isinstance(node, App):
        await done
    else:
        await asyncio.wait([done, node.task], return_when=asyncio.FIRST_COMPLETED)


def _finish(done: asyncio.Future[None]) -> None:
    if not done.cancelled():
        done.set_result(None)
