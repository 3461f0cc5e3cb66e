"""The GM's call for rolls: who is still to roll, and how the others did."""

from collections.abc import Container

from apocrypha_tui.core.model import CharacterId, FoeId, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.rolls.state import Call, CallResult
from apocrypha_tui.features.table.state import Table


def still_to_roll(table: Table) -> list[Character]:
    """Those in play whom the call waits for, in the party's order."""
    call = table.call
    return [who for who in table.party if call and call.awaits(who.id)]


def next_to_roll(table: Table, after: CharacterId) -> Character | None:
    """The first whom the call waits for, going round the party from that character."""
    waiting, order = still_to_roll(table), [who.id for who in table.characters]
    later = [who for who in waiting if order.index(who.id) > order.index(after)]
    return next(iter(later or waiting), None)


def leaves_target_open(call: Call, in_play: Container[FoeId]) -> bool:
    """Whether a player chooses whom to attack: the call is for a blow, and has no target in play.

    Otherwise its terms are the whole roll, and a call with no target is for a plain one.
    """
    return call.damage is not None if call.target is None else call.target not in in_play


def call_after(table: Table, roll: Roll, *, amended: bool) -> Call | None:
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
