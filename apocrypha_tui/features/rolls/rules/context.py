"""Throwing a roll's dice, and answering the GM's call, while a rule runs."""

from collections.abc import Sequence

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.history.rules.context import HistoryContext
from apocrypha_tui.features.rolls.rules.calls import call_after
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.state import C_co, R_co, T_co


class RollsContext(HistoryContext[T_co, R_co, C_co]):
    def throw(self, command: RollCommand, sides: Sequence[int]) -> tuple[int, ...]:
        """The faces of a new roll, which the entry records with `command`.

        Throw after every check that could refuse, so that a refusal uses up no die.
        """
        self.require_rolling()
        if self.seat and command.bonus:
            raise Refusal("Only the GM gives a modifier: ask for one, before or after the roll.")
        faces = command.faces or tuple(map(self.die, sides))
        if len(faces) != len(sides):
            raise Refusal(f"This roll takes {len(sides)} dice, not {len(faces)}.")
        for face, most in zip(faces, sides, strict=True):
            require_face(face, most)
        own_dice = command.own_dice or bool(self.seat and command.faces)
        same_step = command.same_step and not self.seat
        self.command = replace(command, faces=faces, own_dice=own_dice, same_step=same_step)
        self.flow = "opens"
        return faces

    def throw_again(self, sides: int, real_face: int | None) -> int:
        """The new face of a die that an amendment throws again."""
        self.require_rolling()
        self.amendment.rethrown = sides
        if real_face is not None:
            require_face(real_face, sides)
        return self.amendment.trial_face or real_face or self.die(sides)

    @property
    def own_dice(self) -> bool:
        """After `throw`: whether a player typed the faces in."""
        return isinstance(self.command, RollCommand) and self.command.own_dice

    def as_heard(self, roll: Roll) -> Roll:
        """A new roll. One that is played again keeps the result that the table heard."""
        heard = self.replay.heard
        if heard is None:
            return roll
        return replace(roll, modifier=heard.modifier, total=heard.total, outcome=heard.outcome)

    def call_for(self, who: CharacterId) -> Call | None:
        """The call whose terms a new roll takes, and with them its stakes if it has none.

        The GM's own rolls take only those of a call that names the character.
        """
        call = self.table.call
        if call is None or not call.awaits(who) or not (call.who or self.by):
            return None
        self.text = self.text or call.stakes
        return call

    def require_rolling(self) -> None:
        if self.seat and self.today.locked:
            raise Refusal("The GM has locked rolling: wait until it is unlocked.")
        if self.seat and self.today.paused:
            raise Refusal("The table is paused: wait until the GM resumes.")

    def finish(self) -> None:
        super().finish()
        if self.roll and self.table.call:
            call = call_after(self.table, self.roll, amended=self.amends is not None)
            self.table = replace(self.table, call=call)


def require_face(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"{face} is out of range: a die's face is from 1 to {sides}.")
    return face
