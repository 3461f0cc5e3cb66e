"""`track set` for the track that defeats an adversary, which is hurting or healing it."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.adversaries.rules.hurting import HealFoe, HurtFoe
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.owners import read_owner


def read_hurt_set(context: RuleContext, args: Args) -> Command:
    """`TRACK of FOE N|+N|-N`. It fails with `BadWords` on any other track or owner."""
    word = args.choice(*{foe.track.id: None for foe in context.foes if foe.track})
    args.choice("of")
    args.read_longest_names()
    foe = context.owned(read_owner(context, args))
    if not (isinstance(foe, Foe) and foe.track) or context.tracks.find(foe, word):
        args.fail("That is not an adversary's own track")
    to, name = args.adjustment("the amount"), foe.hurt_name(context.rules)
    change = to.amount if to.relative else to.amount - foe.shown_hurt
    if not change:
        raise Refusal(f"Nothing would change: {foe.name}'s {name} is {foe.shown_hurt} already.")
    kind: type[HurtFoe | HealFoe] = HurtFoe if change > 0 else HealFoe
    return context.rulebook.type_of(kind)(foe=foe.id, amount=abs(change))
