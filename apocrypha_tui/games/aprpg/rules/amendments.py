"""The receipt of an amendment: only what differs from the result that it replaces."""

from apocrypha_tui.features.adversaries.rules.placing import say_amended
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Context
from apocrypha_tui.games.aprpg.rules.tracks import offer_scar


def say_what_changed(context: Context, left: AprpgTable) -> None:
    for was, now in zip(left.characters, context.characters, strict=True):
        _say_numbers(context, was, now)
        _say_states(context, was, now)
        if now.stress > was.stress:
            offer_scar(context, now)
    for old, new in zip(left.foes, context.foes, strict=True):
        say_amended(context, old, new, context.rules.harm.name, (old.marked, new.marked), new.takes)


def _say_numbers(context: Context, was: Adventurer, now: Adventurer) -> None:
    rules = context.rules
    for track, before, after in (
        (rules.luck.name, was.luck, now.luck),
        (rules.experience.name, was.xp, now.xp),
        (rules.harm.name, was.harm, now.harm),
        (rules.stress.name, was.stress, now.stress),
    ):
        if before != after:
            context.say(f"{track} {before}→{after}")
    for what, more in (
        ("attack", now.next_attack - was.next_attack),
        ("roll", now.next_roll - was.next_roll),
    ):
        if more:
            waits = "waits" if more > 0 else "no longer waits"
            context.say(f"+{abs(more)} {waits} for {now.name}'s next {what}")


def _say_states(context: Context, was: Adventurer, now: Adventurer) -> None:
    before, after = context.states(was), context.states(now)
    gone = [c.name for c in was.conditions if c not in now.conditions]
    gone += (f"the {s.owes}" if s.owes else s.name for s in before if s not in after)
    if gone:
        context.say(f"taken back: {', '.join(gone)}")
    for state in after:
        if state not in before:
            context.alert(state.alert(now.name))
