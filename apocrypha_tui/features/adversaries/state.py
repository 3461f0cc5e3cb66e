"""Adversaries, and the encounters that they wait in."""

from typing import Literal, Self

from apocrypha_tui.core.ids import FoeId
from apocrypha_tui.core.model import Model, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Line, Name, Text

FOE_LIMIT = 200


FoeStatus = Literal["waiting", "in_play", "defeated"]


class Foe(Model):
    id: FoeId = FoeId(0)
    name: Name
    status: FoeStatus = "in_play"
    manner: Line = ""
    description: Text = ""
    notes: Text = ""

    @property
    def beaten(self) -> bool:
        """Whether it has taken all that it can."""
        return False

    def fresh(self) -> Self:
        """This adversary as a bestiary keeps it: unhurt, and at no table."""
        return replace(self, id=FoeId(0), status="in_play", manner="")


class Encounter(Model):
    """Prepared adversaries that enter play together."""

    name: Name
    foes: tuple[FoeId, ...]


class AdversariesTable(BaseTable):
    former_foes: tuple[Line, ...] = ()
    """The names of adversaries that were removed or renamed, so that no newcomer takes one."""
    unmet_foes: tuple[Line, ...] = ()
    """Those of them that the players never saw."""
    withdrawn_foes: tuple[Line, ...] = ()
    """The names of adversaries that the players have seen leave play."""
    foe_aliases: dict[Line, FoeId] = {}
    """Numbered labels that would have given hidden adversaries away. The GM can still type them."""
    encounters: tuple[Encounter, ...] = ()
    foes: tuple[Foe, ...] = ()

    @property
    def ready_encounters(self) -> list[Encounter]:
        """Those with an adversary that is still waiting."""
        return [encounter for encounter in self.encounters if self.waiting_in(encounter)]

    def waiting_in(self, encounter: Encounter) -> list[Foe]:
        return [foe for foe in self.foes if foe.id in encounter.foes and foe.status == "waiting"]

    def target_of(self, roll: Roll) -> FoeId | None:
        """A roll's target, if it is still here."""
        return next((foe.id for foe in self.foes if foe.id == roll.foe), None)

    def can_resolve(self, roll: Roll) -> bool:
        return super().can_resolve(roll) and (not roll.target or self.target_of(roll) is not None)
