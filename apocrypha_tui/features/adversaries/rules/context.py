"""Finding and changing adversaries while a rule runs."""

from typing import Generic, cast

from apocrypha_tui.core.context import GONE
from apocrypha_tui.core.model import FoeId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.history.rules.context import HistoryContext
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co


def out_of_play(foe: Foe) -> Refusal:
    if foe.status == "defeated":
        return Refusal(f"{foe.name} is already defeated: choose another target.")
    return Refusal(f'{foe.name} is not in play yet: "foe enter" brings it in.')


class AdversariesContext(HistoryContext[T_co, R_co, C_co], Generic[T_co, R_co, C_co, F_co]):
    @property
    def foes(self) -> tuple[F_co, ...]:
        return cast("tuple[F_co, ...]", self.table.foes)

    def any_foe(self, wanted: FoeId | None) -> F_co:
        """An adversary as it stands now. Players know only those that they have met."""
        for foe in self.foes:
            if foe.id == wanted and not (self.seat and foe.status == "waiting"):
                return foe
        raise Refusal(GONE.format("adversary"))

    def foe(self, wanted: FoeId) -> F_co:
        """An adversary in play."""
        foe = self.any_foe(wanted)
        if foe.status != "in_play":
            raise out_of_play(foe)
        return foe

    def opponent(self, wanted: FoeId) -> F_co:
        """An adversary that acts or is aimed at. An entry that `stands` finds one that is down."""
        with self.waivable():
            self.foe(wanted)
        return self.any_foe(wanted)

    def target_of(self, roll: Roll) -> F_co:
        return self.any_foe(self.table.target_of(roll))

    def put_foe(self, new: Foe) -> F_co:
        """Put a changed adversary in the place of the one with its id."""
        foes = tuple(new if foe.id == new.id else foe for foe in self.foes)
        self.table = replace(self.table, foes=foes)
        return next(foe for foe in self.foes if foe.id == new.id)

    def begin_amendment(self) -> T_co:
        """An adversary that was down already keeps the manner of its defeat."""
        left = super().begin_amendment()
        for was, now in zip(self.foes, left.foes, strict=True):
            if was.status == "defeated" and was.manner != now.manner:
                self.put_foe(replace(was, manner=now.manner))
        return left
