"""The receipt of an amendment: only what differs from the result that it replaces."""

from collections.abc import Iterable

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.state import Track


def say_track(context: RuleContext, track: Track, was: Model, now: Model, paid: int | None) -> None:
    """`paid` is the amendment's price in this track, in a game whose rolls keep count of that.

    A price and a gain can cancel out, so then each is named.
    """
    before, after = track.value(was), track.value(now)
    parts = [f"{paid} paid"] if paid else []
    gained = after - before + (paid or 0)
    if gained < 0 and paid is not None:
        parts.append(f"{-gained} taken back")
    elif gained and paid:
        parts.append(f"{gained} gained")
    if parts or gained:
        how = f" ({', '.join(parts)})" if parts else ""
        context.tell(f"{track.name} {before}→{after}{how}", public=not track.hidden)


def say_lost(context: RuleContext) -> None:
    """What the new result gave that there was no room for."""
    for track in (*context.tracks.of_characters, *context.tracks.of_table):
        if track.lost and (lost := context.tally[track.lost.key]):
            line = f"{track.name} is full at {track.cap}: {lost} lost"
            context.tell(line, public=not track.hidden)


def say_states(
    context: RuleContext, was: Character, now: Character, also_gone: Iterable[str] = ()
) -> None:
    before, after = context.states(was), context.states(now)
    ended = (f"the {s.owes}" if s.owes else s.name for s in before if s not in after)
    if gone := [*also_gone, *ended]:
        context.say(f"taken back: {', '.join(gone)}")
    for state in after:
        if state not in before:
            context.alert(state.alert(now.name))
