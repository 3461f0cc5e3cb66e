"""Commands that are for one character, several or all."""

from collections.abc import Sequence
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.table.rules.context import RuleContext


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
