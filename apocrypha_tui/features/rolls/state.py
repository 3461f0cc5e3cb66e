"""The GM's call for rolls: its terms, who is still to roll, and how the others did."""

from collections.abc import Container

from apocrypha_tui.core.model import CharacterId, Count, FoeId, Model, PartId, replace
from apocrypha_tui.core.rolls import Advantage, Roll
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.core.text import Line, Text


class CallResult(Model):
    who: CharacterId
    roll: int
    """The entry in which they rolled."""
    outcome: Line


class Call(Model):
    """What the GM has declared for the next roll of some characters. Each rolls once."""

    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls."""
    difficulty: Count | None = None
    damage: Count | None = None
    """What a blow deals, in a game where that is chosen."""
    option: PartId = PartId("")
    """What everyone rolls with, in a game where the GM can say."""
    move: Line = ""
    """The id of the move that everyone makes."""
    advantage: Advantage = 0
    target: FoeId | None = None
    stakes: Text = ""
    results: tuple[CallResult, ...] = ()

    def awaits(self, who: CharacterId) -> bool:
        return (not self.who or who in self.who) and all(r.who != who for r in self.results)


class RollsTable(BaseTable):
    call: Call | None = None


def still_to_roll(table: RollsTable) -> list[Character]:
    """Those in play whom the call waits for, in the party's order."""
    call = table.call
    return [who for who in table.party if call and call.awaits(who.id)]


def next_to_roll(table: RollsTable, after: CharacterId) -> Character | None:
    """The first whom the call waits for, going round the party from that character."""
    waiting, order = still_to_roll(table), [who.id for who in table.characters]
    later = [who for who in waiting if order.index(who.id) > order.index(after)]
    return next(iter(later or waiting), None)


def leaves_target_open(call: Call, in_play: Container[FoeId]) -> bool:
    """Whether a player chooses whom to attack: the call is for a blow, and has no target in play.

    Otherwise its terms are the whole roll, and a call with no target is for a plain one.
    """
    return call.damage is not None if call.target is None else call.target not in in_play


def call_after(table: RollsTable, roll: Roll, *, amended: bool) -> Call | None:
    """The call, with this roll counted. Its tally stays in view until some other roll is made."""
    call = table.call
    if call is None:
        return None
    result = CallResult(who=roll.who, roll=roll.entry, outcome=roll.outcome)
    if amended:
        results = tuple(result if old.roll == roll.entry else old for old in call.results)
        return replace(call, results=results)
    if call.awaits(roll.who):
        return replace(call, results=(*call.results, result))
    return call if still_to_roll(table) else None
