"""The receipt of an amendment: only what differs from the result that it replaces."""

from collections.abc import Iterator

from apocrypha_tui.engine.commands.foes import say_amended
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Play
from apocrypha_tui.games.aprpg.rules.tracks import offer_scar

_TRACKS = {"luck": "Luck", "xp": "Experience", "harm": "Harm", "stress": "Stress"}


def say_what_changed(context: Context, left: AprpgTable) -> None:
    for was, now in zip(left.characters, context.characters, strict=True):
        for line in _changes(was, now, context.rules):
            context.say(line)
        if now.stress > was.stress:
            offer_scar(context, now)
    for old, new in zip(left.foes, context.foes, strict=True):
        say_amended(context, old, new, "Harm", (old.harm, new.harm), new.takes)


def _changes(was: Adventurer, now: Adventurer, rules: AprpgRules) -> Iterator[str]:
    for field, track in _TRACKS.items():
        if getattr(was, field) != getattr(now, field):
            yield f"{track} {getattr(was, field)}→{getattr(now, field)}"
    for what, more in (
        ("attack", now.next_attack - was.next_attack),
        ("roll", now.next_roll - was.next_roll),
    ):
        if more:
            waits = "waits" if more > 0 else "no longer waits"
            yield f"+{abs(more)} {waits} for {now.name}'s next {what}"
    before, after = was.states(rules), now.states(rules)
    gone = [c.name for c in was.conditions if c not in now.conditions]
    gone += ("the level-up" if s == "LEVEL UP" else s.title() for s in before if s not in after)
    if gone:
        yield f"taken back: {', '.join(gone)}"
    for state in after:
        if state not in before:
            said = "has a LEVEL UP to choose" if state == "LEVEL UP" else f"is {state}"
            yield f"{now.name} {said}"
