"""Reading the names of characters from a typed command: one, several or all."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.reading import Ask, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

_C = TypeVar("_C", bound=Character)


def read_anyone(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """A character, whether or not they are in play."""
    away = [c for c in context.characters if c.status != "active"]
    if not args.at_name(context.characters) and args.at_name(context.table.allies):
        name = args.pick("ally", context.table.allies).name
        marks = "" if context.seat else ': "ally harm" and "ally heal" mark their boxes'
        raise BadWords(f"{name} is an ally, who has no sheet and makes no roll{marks}.")
    return context.anyone(args.pick("character", context.party, away).id)


def read_teammate(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """Any character in play."""
    return context.teammate(read_anyone(context, args).id)


def read_character(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """The character who acts. A player may name only their own."""
    if context.seat and not args.more:
        args.offer([context.own])
        args.word("your character")
    return context.character(read_anyone(context, args).id)


def last_named(context: RuleContext[Table, Rules, _C, Foe]) -> _C:
    """The character who was read last, for a field that is part of their sheet."""
    if not context.who:
        raise Refusal("Choose a character first.")
    return context.sheet(context.who[-1])


def _name(context: RuleContext, who: CharacterId) -> str:
    return context.sheet(who).name


_ASK_WHO: Ask = Ask("Who", "Who is meant?")
Who = Annotated[
    CharacterId, Reads(lambda c, args: read_character(c, args).id, show=_name), _ASK_WHO
]
Anyone = Annotated[
    CharacterId, Reads(lambda c, args: read_anyone(c, args).id, show=_name), _ASK_WHO
]


def whole_party(context: RuleContext) -> tuple[CharacterId, ...]:
    if not context.party:
        raise Refusal('The party is empty: "pc add" makes a character.')
    return tuple(who.id for who in context.party)


def read_several(
    context: RuleContext, args: Args, *, before: Sequence[str] = ()
) -> list[CharacterId]:
    """`WHO ...` or `all`, up to a number or one of `before`."""
    if not args.at_name(context.characters) and (args.flag("all") or args.flag("everyone")):
        return [*whole_party(context)]
    named = [read_character(context, args).id]
    while args.wants(context.party, before=before) and not args.at_number():
        if not args.at_name(context.characters):
            break
        if (who := read_character(context, args)).id in named:
            args.fail(f"{who.name} is named twice")
        named.append(who.id)
    return named


def _read_with_others(context: RuleContext, args: Args) -> CharacterId:
    first, *others = read_several(context, args)
    args.fields["others"] = tuple(others)
    return first


class ForSeveral(Command):
    """The base of a command that begins with `WHO ...` or `all`."""

    who: Annotated[CharacterId, Reads(_read_with_others)]
    others: tuple[CharacterId, ...] = ()

    @property
    def named(self) -> list[CharacterId]:
        return [*dict.fromkeys((self.who, *self.others))]
