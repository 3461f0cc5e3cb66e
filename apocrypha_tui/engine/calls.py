"""The GM's call for rolls: who is still to roll, and how the others did."""

from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.table import Call, CallResult, Character, Roll, Table


def still_to_roll(table: Table) -> list[Character]:
    """Those in play whom the call waits for, in the party's order."""
    call = table.call
    return [c for c in table.characters if call and c.status == "active" and call.awaits(c.id)]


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
