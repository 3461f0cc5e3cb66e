"""Throwing a roll's dice, and answering the GM's call, while a rule runs."""

from collections.abc import Sequence

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.entry import Quote
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.core.text import counted
from apocrypha_tui.features.history.rules.context import HistoryContext
from apocrypha_tui.features.rolls.rules.scoring import (
    Kept,
    Scoring,
    one_throw_per_score,
    places,
    require_few_dice,
)
from apocrypha_tui.features.rolls.state import Call, call_after
from apocrypha_tui.features.table.state import C_co, R_co, T_co


class RollsContext(HistoryContext[T_co, R_co, C_co]):
    def throw(self, command: RollCommand, scoring: Scoring) -> tuple[int, ...]:
        """The faces of a new roll, which the entry records with `command`.

        Throw after every check that could refuse, so that a refusal uses up no die.
        """
        self.require_rolling()
        _require_possible(scoring, scoring.dice, command.faces or ())
        faces = command.faces or tuple(map(self._face, scoring.dice))
        own_dice = command.own_dice or bool(self.seat and command.faces)
        same_step = command.same_step and not self.seat
        if (faces, own_dice, same_step) != (command.faces, command.own_dice, command.same_step):
            command = replace(command, faces=faces, own_dice=own_dice, same_step=same_step)
        self.command, self.flow = command, "opens"
        return faces

    def throw_again(self, scoring: Scoring, kept: Kept, real: Sequence[int]) -> tuple[int, ...]:
        """All the faces of a roll, of which an amendment throws those that are not `kept`.

        `real` has the faces of those, if real dice were thrown.
        """
        self.require_rolling()
        dice = [*places(scoring, kept)]
        _require_possible(scoring, [die for die, face in dice if face is None], real)
        if (trial := self.amendment.trial) is not None:
            throws = one_throw_per_score(scoring, kept)
            self.amendment.trials = len(throws)
            return throws[trial]
        new = iter(real or [self._face(die) for die, face in dice if face is None])
        return tuple(next(new) if face is None else face for _, face in dice)

    def _face(self, die: DieKind) -> int:
        return die.faces[self.die(die.sides) - 1]

    @property
    def own_dice(self) -> bool:
        """After `throw`: whether a player typed the faces in."""
        return isinstance(self.command, RollCommand) and self.command.own_dice

    def call_for(self, who: CharacterId) -> Call | None:
        """The call whose terms a new roll takes, and with them its stakes if it has none.

        The GM's own rolls take only those of a call that names the character.
        """
        call = self.table.call
        if call is None or not call.awaits(who) or not (call.who or self.by):
            return None
        if call.stakes and not self.text:
            self.text = call.stakes
            self.quotes.append(Quote(of="call.stakes"))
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


def _require_possible(scoring: Scoring, thrown: Sequence[DieKind], real: Sequence[int]) -> None:
    require_few_dice(len(scoring.dice))
    if real and len(real) != len(thrown):
        what = "This roll takes" if len(thrown) == len(scoring.dice) else "This throws"
        raise Refusal(f"{what} {counted(len(thrown), 'die', 'dice')}, not {len(real)}.")
    for face, die in zip(real, thrown, strict=False):
        require_face(face, die.faces[-1], die.lowest)


def require_face(face: int, highest: int, lowest: int = 1) -> int:
    if not lowest <= face <= highest:
        raise Refusal(f"{face} is out of range: a die's face is from {lowest} to {highest}.")
    return face
