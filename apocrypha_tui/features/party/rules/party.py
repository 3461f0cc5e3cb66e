"""Who is in the party: joining it, leaving it, and who each character is."""

from typing import Annotated, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CharacterId, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    Clause,
    Reads,
    reads_name,
    reads_text,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ASKS, FREE, Rulebook, needs_trust
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Name, Text
from apocrypha_tui.features.gear.rules.leaving import say_what_goes
from apocrypha_tui.features.notebook.rules.links_in_sheets import PlayersProse
from apocrypha_tui.features.party.rules.corrections import correct_character
from apocrypha_tui.features.party.rules.reading import Anyone, Who
from apocrypha_tui.features.party.state import GmNotes
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import Descriptions

book = Rulebook("Characters")


class EditCharacter(Command):
    who: Anyone
    name: Annotated[Name | None, reads_name("the name"), Clause()] = None
    concept: Annotated[Text | None, reads_text("the concept"), Clause()] = None
    notes: Annotated[Text | None, reads_text("the notes"), Clause()] = None


@book.rule(
    EditCharacter,
    'pc edit WHO [name NEW] [concept "TEXT"] [notes "TEXT"]',
    'pc edit {pc} notes "Tall."',
    seats=True,
    assistant=ASKS,
    traits=Trait.MAY_LACK_COMMAND,
)
def edit(context: RuleContext, command: EditCharacter) -> None:
    """Change who a character is, or their notes. A player asks for a new name."""
    who = context.editable(command.who)
    new = replace(
        who,
        name=given(command.name, who.name),
        concept=given(command.concept, who.concept),
        notes=given(command.notes, who.notes),
    )
    prose, unseen = PlayersProse(context.table), list[str]()
    if context.by:
        # A player writes without seeing links, also in a request that the GM approves.
        if new.notes != who.notes:
            notes, unseen = prose.relinked(who.notes, new.notes)
            new = replace(new, notes=notes)
        if new.concept != who.concept and prose.plain(who.concept) != who.concept:
            unseen.append(who.concept)
    correct_character(context, new)
    if new.name != who.name:
        context.ask_gm_for_change()
    _keep_secrets(context, who, new, unseen)


def _keep_secrets(context: RuleContext, old: Character, new: Character, unseen: list[str]) -> None:
    """A player rewrites the notes without seeing what is marked for the GM, which must survive."""
    from apocrypha_tui.markdown.secrets import divided

    if old.notes != new.notes and (context.by or not divided(new.notes).secret):
        unseen = [divided(old.notes).secret, *unseen]
    if kept := "\n".join(filter(None, unseen)):
        _set_gm_notes(context, old, f"{context.table.gm_notes_on(old.id)}\n{kept}")
        context.say_to_gm(f"What was marked for you is now in your notes on {new.name}")


def _set_gm_notes(context: RuleContext, who: Character, text: str) -> None:
    table = context.table
    notes = {each.who: each for each in table.gm_notes} | {who.id: GmNotes(who=who.id, text=text)}
    context.table = replace(table, gm_notes=tuple(each for each in notes.values() if each.text))


class RenameCharacter(Command):
    who: Anyone
    name: Annotated[Name, reads_name("the new name"), Ask("Name", "What is the name?")]


@book.rule(RenameCharacter, "pc rename WHO NAME", 'pc rename {pc} "The Stranger"', assistant=ASKS)
def rename(context: RuleContext, command: RenameCharacter) -> None:
    """Give a character a new name."""
    correct_character(context, replace(context.anyone(command.who), name=command.name))


class NoteOnCharacter(Command):
    who: Anyone
    replace: bool = False


@book.rule(
    NoteOnCharacter,
    "pc secret WHO [replace] -- TEXT",
    "pc secret {pc} -- The bell knows their name.",
    aside=True,
    assistant=FREE,
)
def note_on(context: RuleContext, command: NoteOnCharacter) -> None:
    """Add to the GM's own notes on a character, which no player sees. `replace` with no text
    clears them."""
    who, table = context.anyone(command.who), context.table
    old = table.gm_notes_on(who.id)
    new = command.text if command.replace else f"{old}\n{context.needs_text('the note')}"
    if new == old:
        raise Refusal(f"Nothing would change in your notes on {who.name}.")
    _set_gm_notes(context, who, new)
    context.say_to_gm(f"GM's notes on {who.name}" + ("" if new else " are cleared"))


class Bench(Command):
    who: Who


@book.rule(Bench, "pc bench WHO", "pc bench {pc}", assistant=ASKS)
def bench(context: RuleContext, command: Bench) -> None:
    """Set a character aside while their player is away."""
    who = context.put(replace(context.character(command.who), status="benched"))
    context.say(f"{who.name} is benched")


def _read_absentee(context: RuleContext, args: Args) -> CharacterId:
    away = [c for c in context.characters if c.status != "active"]
    return args.pick("character", away, context.party).id


class BringBack(Command):
    who: Annotated[CharacterId, Reads(_read_absentee), Ask("Who", "Who is meant?")]


@book.rule(BringBack, "pc return WHO", "pc bench {pc}\npc return {pc}", assistant=ASKS)
def bring_back(context: RuleContext, command: BringBack) -> None:
    """Bring a benched or dead character back into play."""
    who = context.anyone(command.who)
    if who.status == "active":
        raise Refusal(f"{who.name} is in play already.")
    context.require_room_in_party()
    context.put(replace(who, status="active"))
    context.say(f"{who.name} is back in play")


class Die(Command):
    who: Who


@book.rule(Die, "pc die WHO -- HOW", "pc die {pc} -- Holding the door.", assistant=ASKS)
def die(context: RuleContext, command: Die) -> None:
    """Record a death. No rule ever causes one by itself."""
    who = context.put(replace(context.character(command.who), status="dead"))
    context.say(f"{who.name} dies")
    context.highlight(who.name, "died", command.text)


class RemoveCharacter(Command):
    who: Anyone


@book.rule(
    RemoveCharacter,
    "pc remove WHO",
    "pc remove {pc}",
    assistant=needs_trust('"pc bench" sets a character aside'),
)
def remove(context: RuleContext, command: RemoveCharacter) -> None:
    """Take a character out of the campaign. Their entries stay in the log."""
    who = context.anyone(command.who)
    others = tuple(c for c in context.characters if c.id != who.id)
    context.table = replace(context.table, characters=others)
    context.say(f"{who.name} is removed from the campaign")
    say_what_goes(context, who)


class NewCharacter(Command):
    """A game's `pc add` adds its own fields, and has the trait `MAKES_CHARACTER`."""

    name: Annotated[Name, reads_name("the character's name")]
    concept: Annotated[Text, reads_text("the concept"), Clause()] = ""


def join_party(context: RuleContext, who: Character) -> None:
    """Add a new character, and tell of their ratings."""
    context.add_character(who)
    sheet = cast("Descriptions", context.engine.game).sheet(who, context.table, context.rules)
    context.say(", at ".join([f"{who.name} joins the party", *sheet.figures]))
    if ratings := [item.rated for item in sheet.items if item.rating is not None]:
        context.say(", ".join(ratings))
    context.highlight(who.name, "joined the party")
