"""Who is in the party. Making a character is each game's own business."""

from collections.abc import Iterator, Mapping
from typing import Any

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("Characters")
_PROSE = ("concept", "notes", "description", "origin", "applies", "excludes", "effect")


def differences(old: Model, changes: Mapping[str, Any]) -> list[str]:
    """A correction's receipt: short values as before→after, and the names of the others."""
    new = old.replace(**changes)
    found = []
    for field in changes:
        before, after = getattr(old, field), getattr(new, field)
        if before == after:
            continue
        if isinstance(after, Model):
            found += differences(before, dict(after))
        elif isinstance(after, bool):
            found.append(f"{'now' if after else 'no longer'} {field}")
        elif isinstance(after, int | str) and field not in _PROSE:
            found.append(f"{field.replace('_', ' ')} {before}→{after}")
        elif isinstance(after, tuple) and all(hasattr(item, "name") for item in before + after):
            found += _named_differences(before, after)
        else:
            found.append(f"{field} rewritten")
    if not found:
        raise Refusal("Nothing would change: give a field and a new value for it.")
    return found


def _named_differences(before: tuple[Any, ...], after: tuple[Any, ...]) -> Iterator[str]:
    old = {item.name: item for item in before}
    for item in after:
        was = old.pop(item.name, None)
        if was is None:
            yield f"{item.name} added"
        elif was != item:
            yield f"{item.name}: {', '.join(differences(was, dict(item)))}"
    yield from (f"{name} dropped" for name in old)


def correct(context: RuleContext, who: Character, changes: Mapping[str, Any]) -> None:
    """Change any fields of a sheet, with a receipt."""
    if "name" in changes:
        others = (c for c in context.characters if c.id != who.id)
        require_unused(changes["name"], "a character", others)
    context.say(f"{who.name}'s sheet is corrected")
    for line in differences(who, changes):
        context.say(line)
    context.put(who, **changes)


@book.rule('pc edit WHO [name NEW] [concept "TEXT"] [notes "TEXT"]', 'pc edit {pc} notes "Tall."')
def edit(context: RuleContext, args: Args) -> None:
    """Change who a character is, or their notes."""
    who = context.anyone(args)
    correct(context, who, args.texts(name="name", concept="concept", notes="notes"))


@book.rule("pc rename WHO NAME", 'pc rename {pc} "The Stranger"')
def rename(context: RuleContext, args: Args) -> None:
    """Give a character a new name."""
    correct(context, context.anyone(args), {"name": args.name("the new name")})


@book.rule("pc bench WHO", "pc bench {pc}")
def bench(context: RuleContext, args: Args) -> None:
    """Set a character aside while their player is away."""
    who = context.put(context.character(args), status="benched")
    context.say(f"{who.name} is benched")


@book.rule("pc return WHO", "pc bench {pc}\npc return {pc}")
def bring_back(context: RuleContext, args: Args) -> None:
    """Bring a benched or dead character back into play."""
    away = [c for c in context.characters if c.status != "active"]
    who = args.pick("character", away, context.party)
    if who.status == "active":
        raise Refusal(f"{who.name} is in play already.")
    context.require_room_in_party()
    context.put(who, status="active")
    context.say(f"{who.name} is back in play")


@book.rule("pc die WHO -- HOW", "pc die {pc} -- Holding the door.")
def die(context: RuleContext, args: Args) -> None:
    """Record a death. No rule ever causes one by itself."""
    who = context.put(context.character(args), status="dead")
    context.say(f"{who.name} dies")
    context.highlight(f"{who.name} died" + (f": {context.text}" if context.text else ""))


@book.rule("pc remove WHO", "pc remove {pc}")
def remove(context: RuleContext, args: Args) -> None:
    """Take a character out of the campaign. Their entries stay in the log."""
    who = context.anyone(args)
    context.update(characters=tuple(c for c in context.characters if c.id != who.id))
    context.say(f"{who.name} is removed from the campaign")
