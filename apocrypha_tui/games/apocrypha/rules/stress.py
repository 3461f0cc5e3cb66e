"""Stress on keywords, crisis, and the ways to recover."""

from collections.abc import Iterator
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Strain
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import swap
from apocrypha_tui.core.grammar.words import FOR_EVERYONE
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.reading import (
    Ask,
    Reads,
)
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, SPENDS, Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.party.rules.reading import Who, read_character
from apocrypha_tui.features.tracks.rules.caps import Cap
from apocrypha_tui.features.tracks.state import State
from apocrypha_tui.games.apocrypha.rules.keywords import KEYWORDS, OwnKeyword
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules, Depth
from apocrypha_tui.games.apocrypha.rules.state import (
    ApocryphaTable,
    Context,
    Hero,
    Keyword,
)

book = Rulebook("Stress")


def set_keywords(context: Context, who: Hero, keywords: tuple[Keyword, ...]) -> None:
    """Change a character's keywords, and say so if that begins or ends a crisis."""
    was = context.sheet(who.id).in_crisis(context.rules)
    now = context.put(replace(context.sheet(who.id), keywords=keywords)).in_crisis(context.rules)
    if now and not was:
        context.alert(f"{who.name} is in CRISIS")
        context.highlight(who.name, "fell into crisis")
    elif was and not now:
        context.say(f"{who.name} is out of crisis")
        context.highlight(who.name, "came out of crisis")


def _restate(context: Context, who: Hero, old: Keyword, new: Keyword) -> None:
    context.say(f"{new.name} {old.effective(context.rules):+d}→{new.effective(context.rules):+d}")
    set_keywords(context, who, swap(who.keywords, old, new))


def inflict(context: Context, who: Hero, keyword: Keyword, depth: Depth, source: str) -> None:
    rules = context.rules

    def stressed(k: Keyword) -> Keyword:
        if depth == "light":
            return replace(k, light=k.light + 1)
        return replace(k, deep=(*k.deep, source))

    def has_room(k: Keyword) -> bool:
        stacks = depth == "deep" or rules.rulings.light_stress_stacks or not k.light
        return stacks and stressed(k).load(rules) <= rules.stress.max

    if not has_room(keyword):
        others = [k.name for k in who.keywords if has_room(k)]
        remedy = f"there is room on {listing(others)}" if others else "no other keyword has either"
        raise Refusal(f"{keyword.name} has no room for more {depth} stress: {remedy}.")
    label = f"{who.name}'s {keyword.name}"
    context.strained.append(Strain(label=label, who=who.id, part=keyword.id))
    if depth == "deep":
        context.highlight(who.name, f"took deep stress on {keyword.name}", source)
    _restate(context, who, keyword, stressed(keyword))


class StressKeyword(Command):
    who: Who
    keyword: OwnKeyword
    depth: Annotated[Depth, Ask("Depth", "Light, or deep?")]
    free: Annotated[bool, Ask("Free", "After a failure it costs no Fear.")] = False


@book.rule(
    StressKeyword,
    "stress WHO KEYWORD light|deep [free]",
    "stress {pc} {keyword} deep -- The boat went down.",
    assistant=FREE,
)
def stress(context: Context, command: StressKeyword) -> None:
    """Stress a keyword: paid in Fear, or free after a failure. The text is its source."""
    who = context.character(command.who)
    keyword, depth = KEYWORDS.find(who, command.keyword), command.depth
    context.say(f"{who.name} takes {depth} stress" + (", free" if command.free else ""))
    inflict(context, who, keyword, depth, context.text)
    if not command.free:
        price = context.rules.fear.price_of(depth)
        context.pay("fear", price, f"{depth.title()} stress", if_short="after a failure it is free")


class Soothe(Command):
    who: Who
    keyword: OwnKeyword


@book.rule(
    Soothe,
    "soothe WHO KEYWORD",
    "stress {pc} {keyword} light\nsoothe {pc} {keyword}",
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def soothe(context: Context, command: Soothe) -> None:
    """Spend Hope to clear one level of light stress."""
    who = context.character(command.who)
    keyword = KEYWORDS.find(who, command.keyword)
    if not keyword.light:
        remedy = "deep stress is resolved in a scene" if keyword.deep else "choose one that has"
        raise Refusal(f"{keyword.name} has no light stress: {remedy}.")
    context.say(f"{who.name} clears light stress")
    _restate(context, who, keyword, replace(keyword, light=keyword.light - 1))
    context.pay("hope", context.rules.hope.soothe, "Clearing light stress", who.id)


class Resolve(Command):
    who: Who
    keyword: OwnKeyword


@book.rule(
    Resolve,
    "resolve WHO KEYWORD -- HOW",
    "stress {pc} {keyword} deep\nresolve {pc} {keyword} -- She takes the tiller again.",
    assistant=FREE,
)
def resolve(context: Context, command: Resolve) -> None:
    """Clear deep stress, through a scene that dealt with its source."""
    who = context.character(command.who)
    keyword = KEYWORDS.find(who, command.keyword)
    if not keyword.deep:
        raise Refusal(f"{keyword.name} has no deep stress: choose a keyword that has.")
    how = context.needs_text("a line on how it was resolved")
    place = f"characters.{context.characters.index(who)}.keywords.{who.keywords.index(keyword)}"
    source = (" (", Quoted(keyword.deep[0], f"{place}.deep.0"), ")") if keyword.deep[0] else ()
    context.say((f"{who.name} resolves deep stress", *source))
    context.highlight(who.name, f"resolved the deep stress on {keyword.name}", how)
    _restate(context, who, keyword, replace(keyword, deep=keyword.deep[1:]))


def _clear_light(context: Context, party: list[Hero]) -> None:
    for who in party:
        if stressed := [k for k in who.keywords if k.light]:
            context.say(f"{who.name} clears light stress on {listing(k.name for k in stressed)}")
            set_keywords(context, who, tuple(replace(k, light=0) for k in who.keywords))


def _at_someone(context: Context, args: Args) -> bool:
    """`all` is passed over, since naming nobody says the same."""
    first = "who" not in args.fields
    if first and args.more and not args.at_name(context.characters) and args.flag(*FOR_EVERYONE):
        return False
    return args.wants(context.party)


class Rest(Command):
    who: tuple[
        Annotated[CharacterId, Reads(lambda c, args: read_character(c, args).id, at=_at_someone)],
        ...,
    ] = ()
    """Nobody means the whole party."""


@book.rule(Rest, "rest [WHO ...]", "rest", assistant=FREE)
def rest(context: Context, command: Rest) -> None:
    """Clear all light stress, for the party or for those named."""
    named = [context.character(who) for who in dict.fromkeys(command.who)]
    context.say(f"Rest for {listing(c.name for c in named) if named else 'the party'}")
    _clear_light(context, named or context.party)


class Montage(Command):
    pass


@book.rule(Montage, "montage", "montage -- Three quiet weeks upriver.", assistant=FREE)
def montage(context: Context, command: Montage) -> None:
    """Let time pass: light stress clears, and every Hope and the Fear are reset."""
    context.say("Montage")
    context.highlight("", "Time passed", context.text)
    _clear_light(context, context.party)
    for who in context.party:
        context.reset("hope", context.rules.hope.montage, who.id)
    context.reset("fear", context.rules.fear.montage)


def crisis(character: Hero, rules: ApocryphaRules) -> list[State]:
    return [State("Crisis", words="in crisis")] if character.in_crisis(rules) else []


def stress_caps(table: ApocryphaTable, rules: ApocryphaRules) -> Iterator[Cap]:
    def cap(owner: str, field: str, held: int, most: int) -> Cap:
        return Cap(f"The stress on {owner}", owner, field, held, most, outlasts_rules=True)

    for who in table.characters:
        for k in who.keywords:
            field = "light" if k.light else "deep"
            yield cap(f"{who.name}'s {k.name}", field, k.load(rules), rules.stress.max)
    most = rules.stress.foe_keyword_max
    for foe in table.foes:
        yield from (cap(f"{foe.name}'s {k.name}", "stress", k.stress, most) for k in foe.keywords)


def keep_stress(context: Context, before: ApocryphaRules) -> None:
    for who in context.characters:
        for keyword in who.keywords:
            if keyword.load(context.rules) > context.rules.stress.max:
                context.say(f"{who.name}'s {keyword.name} keeps its stress, above the new cap")
