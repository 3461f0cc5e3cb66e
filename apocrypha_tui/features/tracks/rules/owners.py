"""Reading OWNER from a typed command: a character, an ally, an adversary, a group or the party."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import FOR_EVERYONE
from apocrypha_tui.core.holders import Holder, Owner, Scope
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import Place, is_known

PARTY, GM = "party", "gm"
THE_PARTY = "the party"
THE_GM = Owner(gm=True)
SCOPE_WORDS: dict[Scope, str] = {
    "everyone": "each character",
    "party": THE_PARTY,
    "gm": "the GM",
    "adversaries": "adversaries",
}
_KINDS = {"character": "character", "group": "group", "ally": "ally", "foe": "adversary"}


class _Named(NamedTuple):
    name: str
    owner: Owner
    holder: Holder


def owner_name(holder: Holder) -> str:
    """As it stands in a sentence: "Mira", or "the party"."""
    return THE_PARTY if isinstance(holder, BaseTable) else str(vars(holder)["name"])


def is_within_reach(seat: Seat | None, owner: Owner) -> bool:
    """A player draws on their own things, the party's and the groups'. The GM, on anyone's."""
    if seat is None or owner.is_party or owner.group is not None:
        return True
    return owner.character is not None and owner.character == seat.character


def is_in_play(holder: Holder) -> bool:
    return vars(holder).get("status", "active") in ("active", "in_play")


def _everybody(context: RuleContext) -> list[_Named]:
    """All whom the sender may know of. Of two with one name, the later says what it is."""
    named, taken = [], {PARTY, GM}
    for owner, holder in context.table.holders():
        if owner.is_party:
            named.append(_Named(PARTY, owner, holder))
        elif is_known(holder) or not context.seat:
            name = owner_name(holder)
            if identity(name) in taken:
                kind = next(word for key, word in _KINDS.items() if vars(owner)[key] is not None)
                name = f"{name} ({kind})"
            taken.add(identity(name))
            named.append(_Named(name, owner, holder))
    return named


def _pick(args: Args, named: Iterable[_Named]) -> Owner:
    if args.more and args.at("the") and args.following().at(PARTY, GM):
        args.word("the owner")
    named = [*named]
    in_play = [each for each in named if is_in_play(each.holder)]
    return args.pick("owner", in_play, [e for e in named if not is_in_play(e.holder)]).owner


def read_owner(
    context: RuleContext, args: Args, fits: Callable[[Holder], object] = lambda _: True
) -> Owner:
    """Of those who fit, and whom the sender may know of. Those in play are matched first."""
    return _pick(args, (each for each in _everybody(context) if fits(each.holder)))


def read_place(context: RuleContext, args: Args, places: Iterable[Place]) -> Place:
    """One of those places. The others are understood if they are typed, for a clear refusal."""
    places = [*places]
    named = [*_everybody(context), _Named(GM, THE_GM, context.table)]
    if not args.more:
        args.offer(each for each in named[:-1] if each.owner in places and is_in_play(each.holder))
        args.at(*(place for place in places if isinstance(place, str)), *[GM] * (THE_GM in places))
        args.fail("Missing: the owner")
    if args.flag(*FOR_EVERYONE):
        return "everyone"
    if args.flag("adversaries"):
        return "adversaries"
    return _pick(args, named)


def every_place(context: RuleContext) -> list[Place]:
    return [*(each.owner for each in _everybody(context)), THE_GM, "everyone", "adversaries"]


def typed_as(context: RuleContext, place: Place) -> str:
    """The word that names a place in a command."""
    if isinstance(place, str):
        return place
    return next((each.name for each in _everybody(context) if each.owner == place), GM)


def offered_as(context: RuleContext, place: Place) -> str:
    """As a form lists it, in the words of the Setting screen."""
    if isinstance(place, str):
        return SCOPE_WORDS[place]
    word = typed_as(context, place)
    return SCOPE_WORDS["gm" if place.gm else "party"] if word in (PARTY, GM) else word


def place_name(context: RuleContext, place: Place) -> str:
    """As it stands in a sentence: "Mira", "the GM" or "each adversary"."""
    if isinstance(place, str):
        return "each adversary" if place == "adversaries" else place
    return "the GM" if place.gm else owner_name(context.owned(place))
