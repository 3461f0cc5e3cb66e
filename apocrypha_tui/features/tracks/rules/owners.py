"""Reading OWNER from a typed command: a character, an ally, an adversary, a group or the party."""

from collections.abc import Callable
from typing import NamedTuple

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.table.rules.context import RuleContext

PARTY = "party"
THE_PARTY = "the party"


class _Named(NamedTuple):
    name: str
    owner: Owner


def owner_name(holder: Holder) -> str:
    """As it stands in a sentence: "Mira", or "the party"."""
    return THE_PARTY if isinstance(holder, BaseTable) else str(vars(holder)["name"])


def read_owner(
    context: RuleContext, args: Args, fits: Callable[[Holder], object] = lambda _: True
) -> Owner:
    """Of those who fit, and whom the sender may know of. Those in play are matched first."""
    in_play: list[_Named] = []
    away: list[_Named] = []
    for owner, holder in context.table.holders():
        status = vars(holder).get("status", "active")
        if fits(holder) and not (context.seat and status == "waiting"):
            named = _Named(PARTY if owner.is_party else owner_name(holder), owner)
            (in_play if status in ("active", "in_play") else away).append(named)
    return args.pick("owner", in_play, away).owner
