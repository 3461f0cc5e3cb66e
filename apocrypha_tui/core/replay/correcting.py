"""The ways to correct a session's story, each of which fills in the context of today's command."""

from apocrypha_tui.core.command import Command, RollCommand, SavedCommand
from apocrypha_tui.core.context import BaseContext, Seat
from apocrypha_tui.core.decider import Decider
from apocrypha_tui.core.entry import Entry, Revision
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.journal import StoryStep
from apocrypha_tui.core.kinds import RequestEntry, Trait, kind_has
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import Replay
from apocrypha_tui.core.replay_state import LateAmendment
from apocrypha_tui.core.table import BaseTable


def _place(live: Decider, n: int) -> tuple[int, Entry]:
    entry = live.journal.entry_to_correct(n)
    if entry.has(Trait.STARTS_SESSION):
        raise Refusal("The start of a session cannot be taken back.")
    if entry.is_a(RequestEntry):
        raise Refusal(f'Entry {n} is a player\'s request: "deny" turns it down.')
    if (
        entry.command is None
        and not entry.has(Trait.NO_EFFECT)
        and not entry.has(Trait.MAY_LACK_COMMAND)
    ):
        raise Refusal(f"Entry {n} records no command: only undo reaches it.")
    return live.journal.place_of(n) or 0, entry


def before_entry(live: Decider, n: int) -> Replay:
    return Replay(live, _place(live, n)[0])


def read_in_place_of(live: Decider, n: int, args: Args) -> SavedCommand:
    """Names are read as they were then, when the target may have been on its feet."""
    then, line = before_entry(live, n).decider, TypedLine(args.rest())
    args.expected += then.expected_after(line)
    return then.saved(then.parse(line))


def take_result(context: BaseContext, table: BaseTable) -> None:
    """Players' requests are no part of the story, so they stay as they are today."""
    context.table = replace(table, requests=context.table.requests)


def say_net(live: Decider, context: BaseContext, *, amending: bool = False) -> None:
    live.game.say_net_changes(context, live.rules, live.table, amending=amending)


def correct(live: Decider, context: BaseContext, n: int, saved: SavedCommand | None) -> None:
    """Retract entry `n`, with its amendments, or replace it."""
    place, old = _place(live, n)
    context.who += old.who
    if saved is None:
        _retract(live, context, place, old)
        return
    if kind_has(saved.kind, Trait.OUTSIDE_STORY):
        raise Refusal(f'"{saved.kind.replace("_", " ")}" cannot take the place of an entry.')
    replay = Replay(live, place)
    then = replay.context(context.die, n, like=old)
    try:
        replay.decider.run(_filled_in(live.restore(saved), saved.kind, old), then)
    except LateAmendment:
        raise Refusal(
            f"That would amend something from before entry {n}: send it as it is."
        ) from None
    same_voice = (then.speaker and then.speaker.voice) == (old.speaker and old.speaker.voice)
    if saved.kind == old.kind and old.has(Trait.NOTE) and old.seat and same_voice:
        then.by, then.seat = old.by, Seat(old.seat)
    new = replay.keep(saved.kind, then)
    replay.play_on(skipping=[n])
    take_result(context, replay.table)
    context.revision = Revision(of=n, versions=(new, *replay.versions))
    context.who += (who for who in new.who if who not in old.who)
    _say_headline(context, f"Entry {n} is corrected", new)
    say_net(live, context)


def _belongs_to(step: StoryStep, old: Entry) -> bool:
    """Whether a later entry amends `old`, or adds to what it left open, as a Condition does to a
    wound. One of the same kind is its equal, and no part of it."""
    entry = step.entry
    adds = step.open_since == old.n and entry.flow == "aside" and bool(entry.opens)
    return entry.amends == old.n or (adds and entry.kind != old.kind)


def _retract(live: Decider, context: BaseContext, place: int, old: Entry) -> None:
    later = live.journal.story[place:]
    retracts = (old.n, *(step.entry.n for step in later if _belongs_to(step, old)))
    context.revision = Revision(of=old.n, retracts=retracts)
    line = f"Retracted entry {old.n}: {old.lines[0]}"
    if old.has(Trait.NO_EFFECT):
        context.say_to_gm(line)
        return
    replay = Replay(live, place)
    replay.play_on(skipping=retracts)
    take_result(context, replay.table)
    context.revision = replace(context.revision, versions=tuple(replay.versions))
    if old.public_lines:
        context.say(line, players="The GM takes back an earlier action")
    else:
        context.say_to_gm(line)
    say_net(live, context)


def _filled_in(command: Command, kind: str, old: Entry) -> Command:
    """What a correction leaves out stays as it was: a roll's faces, and the text."""
    rolls = isinstance(command, RollCommand) and old.roll and old.amends is None
    if isinstance(command, RollCommand) and rolls and old.roll and command.faces is None:
        command = replace(command, faces=old.roll.dice)
    both_notes = kind_has(kind, Trait.NOTE) and old.has(Trait.NOTE)
    if not command.text and (rolls or kind == old.kind or both_notes):
        command = replace(command, text=old.text)
    return command


def _say_headline(context: BaseContext, what: str, new: Entry) -> None:
    """Players are quoted nothing, since the entry may yet be reworded or retracted."""
    if new.public_lines:
        context.say(f"{what}: {new.lines[0]}", players="The GM corrects an earlier action")
    else:
        context.say_to_gm(f"{what}: {new.lines[0]}")


def reword(live: Decider, context: BaseContext, old: Entry, text: str) -> None:
    """Give an entry new words. Its rule runs again, since it may have put them on the table."""
    command, replay = live.command_of(old), Replay(live, live.journal.place_of(old.n) or 0)
    assert command is not None
    if old.has(Trait.NO_EFFECT):
        context.revision = Revision(of=old.n, versions=(replace(old, text=text),))
        return
    new = replay.play_again(old, replace(command, text=text))
    replay.play_on(skipping=[old.n])
    take_result(context, replay.table)
    context.revision = Revision(of=old.n, versions=(new, *replay.versions))
