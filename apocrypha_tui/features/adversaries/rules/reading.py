"""Reading adversaries, and their parts, from a typed command."""

from collections.abc import Mapping
from typing import Annotated, TypeVar, cast

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import BadWords, kind_of
from apocrypha_tui.core.model import FoeId, PartId, replace
from apocrypha_tui.core.reading import Ask, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import some
from apocrypha_tui.features.adversaries.state import Foe, FoeStatus
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

_F = TypeVar("_F", bound=Foe)


def read_any_foe(
    context: RuleContext[Table, Rules, Character, _F], args: Args, status: FoeStatus = "in_play"
) -> _F:
    """An adversary, preferring those with `status`. Players know only those that they have met."""
    known = [f for f in context.foes if not context.seat or f.status != "waiting"]
    others = [f for f in known if f.status != status]
    if not context.seat:
        args.offer(known)
        for label, wanted in context.table.foe_aliases.items():
            # An adversary that has since been given that name comes first.
            meant = [f for f in known if f.name == label] or [f for f in known if f.id == wanted]
            if meant and args.whole_name(label):
                return meant[0]
    if known and args.at_number() and not args.at_name(known):
        names = some([f.name for f in known if f.status == status] or [others[0].name], "or")
        args.fail(f"The number beside an adversary is only its key: type its name, such as {names}")
    return args.pick("adversary", [f for f in known if f.status == status], others)


def read_foe(context: RuleContext[Table, Rules, Character, _F], args: Args) -> _F:
    """An adversary in play."""
    args.offer(f for f in context.foes if f.status == "in_play")
    if not args.more:
        args.word("the adversary")
    foe = read_any_foe(context, args)
    try:
        return context.foe(foe.id)
    except Refusal as refusal:
        if foe.status == "waiting" and kind_of(foe.name) != foe.name:
            # So that `foe harm Guard 2` is read again, as 2 Harm for the Guard who is in play.
            raise BadWords(str(refusal)) from None
        raise


def read_aim(args: Args, foe: Foe) -> PartId:
    return args.pick(f"{foe.part_noun} of {foe.name}", foe.parts).id


def read_waiting_foes(context: RuleContext, args: Args) -> tuple[FoeId, ...]:
    foes: list[FoeId] = []
    args.read_longest_names()  # Or `Ghoul 2` would be two adversaries.
    while not foes or args.wants(
        f for f in context.foes if f.status == "waiting" and f.id not in foes
    ):
        foe = read_any_foe(context, args, "waiting")
        # So that a second `Ghoul` is the one that still waits.
        foes.append(context.put_foe(replace(foe, status="in_play")).id)
    return tuple(foes)


def last_foe(context: RuleContext[Table, Rules, Character, _F], fields: Mapping[str, object]) -> _F:
    """The adversary that a command's `foe` field has named, for a later field."""
    return context.any_foe(cast("FoeId", fields["foe"]))


def _name(context: RuleContext, foe: FoeId) -> str:
    return context.any_foe(foe).name


_ASK_WHICH: Ask = Ask("Adversary", "Which is meant?")
FoeInPlay = Annotated[FoeId, Reads(lambda c, args: read_foe(c, args).id, show=_name), _ASK_WHICH]
AnyFoe = Annotated[FoeId, Reads(lambda c, args: read_any_foe(c, args).id, show=_name), _ASK_WHICH]
WaitingFoes = Annotated[tuple[FoeId, ...], Reads(read_waiting_foes)]
