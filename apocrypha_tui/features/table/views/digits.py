"""The digit that chooses each character and each adversary, which stays while others come and go.

Digits are not saved. They are dealt from the table that the session opened with.
"""

from collections.abc import Collection, Mapping
from typing import TypeVar

from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.model import CharacterId, FoeId
from apocrypha_tui.features.table.state import Table

DIGITS = tuple("123456789")
NO_KEY = " "
"""As the key of a `Choice`: it has none, and is not to be given one."""

_Id = TypeVar("_Id")


class Digits:
    def __init__(self, opening: Table, table: Table) -> None:
        self._characters: dict[CharacterId, str] = {}
        self._foes: dict[FoeId, str] = {}
        """Those who have left are remembered until their digit is taken, for undo's sake."""
        self.follow(opening)
        # Whoever joined in this session had a digit, even if they are benched by now.
        joined = [c.id for c in table.characters if not opening.has_character(c.id)]
        _deal(self._characters, dict.fromkeys([*self._characters, *joined], ""))
        self.follow(table)

    def follow(self, table: Table) -> None:
        """Give a digit to whoever is in play without one, while any is free."""
        party = {c.id: "" for c in table.party}
        _deal(self._characters, party, [c.id for c in table.characters if c.status == "benched"])
        in_play = (foe for foe in table.foes if foe.status == "in_play")
        _deal(self._foes, {f.id: f.name.removeprefix(kind_of(f.name)).strip() for f in in_play})

    def of_character(self, who: CharacterId) -> str:
        """`NO_KEY` if all nine are taken."""
        return self._characters.get(who, NO_KEY)

    def of_foe(self, foe: FoeId) -> str:
        """Ghoul 2 has 2, unless another had that first."""
        return self._foes.get(foe, NO_KEY)


def _deal(held: dict[_Id, str], wishes: Mapping[_Id, str], away: Collection[_Id] = ()) -> None:
    """`wishes` has all who are in play. The digits of those who are `away` are taken last."""
    newcomers = [one for one in wishes if one not in held]
    if not newcomers:
        return
    taken = {held[one] for one in wishes if one in held}
    kept = {held[one] for one in away if one in held}
    free = sorted((digit for digit in DIGITS if digit not in taken), key=kept.__contains__)
    for one in sorted(newcomers, key=lambda one: wishes[one] not in free):
        if not free:
            return
        digit = wishes[one] if wishes[one] in free else free[0]
        free.remove(digit)
        for former in [other for other, had in held.items() if had == digit]:
            del held[former]
        held[one] = digit
