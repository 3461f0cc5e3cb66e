"""What a rule and the replay tell each other, through the rule's context."""

from dataclasses import dataclass, field
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import BaseTable


class LateAmendment(Exception):
    """Raised by a rule that amends something that others have acted after.

    The bus runs the rule again on the table as it was then, and plays the later entries again.
    """

    def __init__(self, since: int) -> None:
        self.since = since


class CannotPay(Refusal):
    """Someone has too little of their own for what they do. It is never waived."""

    def __init__(self, reason: str, who: Holder, deed: str) -> None:
        super().__init__(reason)
        self.who, self.deed = who, deed


class Purchase(NamedTuple):
    """An amendment that a character pays for, to change their own sheet."""

    who: CharacterId
    paid_in: str
    """The field of the sheet that holds the price."""
    if_useless: str

    def require_effect(self, before: BaseTable, after: BaseTable) -> None:
        was, now = (
            [c.model_dump(exclude={self.paid_in}) for c in table.characters if c.id == self.who]
            for table in (before, after)
        )
        if was == now:
            raise Refusal(self.if_useless)


@dataclass(eq=False, repr=False)
class ReplayState:
    """For a rule that runs in an earlier entry's place. In live play it keeps its defaults."""

    old: Entry | None = None
    """The entry that is played again, or replaced."""
    spare_ids: list[int] = field(default_factory=list)
    """The ids that the old entry gave out, which the rule gives out again."""
    heard: Roll | None = None
    """The old entry's roll as it was announced, which is kept when it is played again."""
    stands: bool = False
    """The entry follows an amendment, so it skips what is now refused and does the rest."""
    waived: bool = False
    """Some part of its rule was skipped in that way."""
    gave: frozenset[str] = frozenset()
    """After an amendment, the keys of all that the amended roll had tallied before."""
    pays: bool = False
    """A character pays for it with something of their own."""


@dataclass(eq=False, repr=False)
class AmendmentState:
    """For a rule that amends a roll or a wound."""

    of: int | None = None
    """The entry that began that roll or wound."""
    asked_about: int | None = None
    """While a request is approved, the roll or wound that was meant when it was made."""
    purchase: Purchase | None = None
    lines_on_the_roll: int = 1
    """How many of the receipt's first lines are about the roll. A late amendment keeps these."""
    trials: int = 1
    """How many different scores the dice that it throws can give."""
    trial: int | None = None
    """While each of those is tried in turn, which one they are taken to give."""
