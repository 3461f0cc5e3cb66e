"""The GM's commands that wait for a picture's copy, while every key goes on working."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.pictures.rules.interface import Converting
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed

Sent = Command | TypedLine
Later = Callable[[Callable[[], Step]], object]


class WaitingCommands:
    def __init__(self, gm: Gm, carry_out: Callable[[Sent], Step]) -> None:
        self._gm, self._carry_out = gm, carry_out
        self.later: Later | None = None
        """The app's way to perform something between two keys. Any thread may call it.

        Without one, a command waits for its picture before it returns.
        """
        self.commands: list[Sent] = []
        """Oldest first. Only the first has its picture under way."""
        self._round = 0
        """It tells the conversion that is awaited from those that were called off."""
        self._after: tuple[Sent, int] | None = None
        """A scene's opening picture, and how many entries the log had once the scene had begun."""

    def send(self, command: Sent) -> Step:
        if self.later is None:
            return self._carry_out(command)
        if self.commands and self._meets_those_waiting(command):
            return None
        try:
            return self._try(command)
        except Converting as converting:
            return self._put_off(command, converting)

    def close(self) -> None:
        self.commands, self._round = [], self._round + 1

    def _is_a(self, command: Sent, kind: type[Command]) -> bool:
        if isinstance(command, Command):
            return isinstance(command, kind)
        rule = self._gm.bus.game.rulebook.get(command.words)
        return rule is not None and issubclass(rule.command_type, kind)

    def _meets_those_waiting(self, command: Sent) -> bool:
        """A picture waits its turn, and undo or hiding calls one off. True if that is all."""
        from apocrypha_tui.features.history.rules.undo import Undo
        from apocrypha_tui.features.pictures.rules.commands import HidePicture, ShowPicture

        others = [each for each in self.commands if not self._is_a(each, ShowPicture)]
        if self._is_a(command, ShowPicture):
            self.commands.append(command)
        elif self._is_a(command, Undo):
            self._call_off(self.commands[:-1])
        elif self._is_a(command, HidePicture) and others != self.commands:
            self._call_off(others)
            return not self._gm.table.on_screens
        else:
            return False
        return True

    def _try(self, command: Sent) -> Step:
        with self._gm.bus.converting("in the background"):
            return self._carry_out(command)

    def _put_off(self, command: Sent, converting: Converting) -> Step:
        step = None
        if converting.in_two:
            now, command = converting.in_two
            step = self._try(now)
            self._after = command, len(self._gm.bus.journal.entries)
        self.commands.append(command)
        if not self.commands[1:]:
            self._await(converting)
        self._gm.notify("The picture is being prepared. Undo calls it off.")
        self._gm.events.publish(Changed())
        return step

    def _await(self, converting: Converting) -> None:
        later, go_on = self.later, partial(self._go_on, self._round)
        assert later
        converting.when_done(lambda: later(go_on))

    def _call_off(self, left: list[Sent]) -> None:
        self.commands, self._round = left, self._round + 1
        self._gm.notify("The picture is called off.")
        self._next()

    def _next(self) -> None:
        if self.commands and self.later:
            self.later(partial(self._go_on, self._round))
        self._gm.events.publish(Changed())

    def _go_on(self, asked_in: int) -> Step:
        from apocrypha_tui.features.pictures.rules.commands import ShowPicture

        if asked_in != self._round:
            return None
        command = first = self.commands[0]
        if isinstance(first, ShowPicture) and self._after == (
            first,
            len(self._gm.bus.journal.entries),
        ):
            command = replace(first, same_step=True)
        done = True
        try:
            step = self._try(command)
            self._gm.notify("The picture is ready, and the players have it.", "good")
            return step
        except Converting as converting:
            done = False
            self._await(converting)
            return None
        finally:
            if done:
                del self.commands[0]
                self._next()
