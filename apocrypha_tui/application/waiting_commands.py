"""The GM's commands that wait for a picture's copy, while every key goes on working."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.refusal import Refusal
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

    def _parsed(self, command: Sent) -> Command | None:
        try:
            return command if isinstance(command, Command) else self._gm.bus.parse(command)
        except Refusal:
            return None

    def _publishes_from(self, command: Sent, card: CardId) -> bool:
        from apocrypha_tui.features.notebook.rules.revealing import RevealCard
        from apocrypha_tui.features.pictures.rules.commands import ShowPicture

        parsed = self._parsed(command)
        if isinstance(parsed, ShowPicture):
            return parsed.source.card == card
        return isinstance(parsed, RevealCard) and parsed.card.id == card

    def _meets_those_waiting(self, command: Sent) -> bool:
        """A picture waits its turn, and taking one back calls it off. True if that is all."""
        from apocrypha_tui.features.history.rules.undo import Undo
        from apocrypha_tui.features.notebook.rules.cards import RemoveCard
        from apocrypha_tui.features.notebook.rules.revealing import HideCard, RevealCard
        from apocrypha_tui.features.pictures.rules.commands import (
            HidePicture,
            ShowPicture,
            WithdrawPicture,
        )
        from apocrypha_tui.features.story.rules.speech import Say

        if self._is_a(command, ShowPicture):
            self.commands.append(command)
            return True
        shown = [each for each in self.commands if self._is_a(each, ShowPicture)]
        match self._parsed(command):
            case Undo():
                self._call_off(self.commands[:-1])
                return True
            case HidePicture() if shown:
                self._call_off([each for each in self.commands if each not in shown])
                return not self._gm.table.on_screens
            case WithdrawPicture(number=None, id="") if shown:
                self._call_off([each for each in self.commands if each is not shown[-1]])
                return True
            case HideCard(card=card) | RemoveCard(card=card) as taking:
                left = [each for each in self.commands if not self._publishes_from(each, card.id)]
                if left != self.commands:
                    self._call_off(left)
                    return isinstance(taking, HideCard) and bool(self._gm.bus.why_not(taking))
            case Say(speaker=who) if who and not (who.card or who.character):
                # The name may be the true one of a card that is about to get another.
                if any(self._is_a(each, RevealCard) for each in self.commands):
                    raise Refusal("A reveal is waiting for its picture: say that in a moment.")
        return False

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
