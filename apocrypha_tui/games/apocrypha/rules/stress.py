"""Stress on keywords, crisis, and the ways to recover."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.apocrypha.rules.pools import pay_fear, pay_hope
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword, Play

book = Rulebook("Stress")


def keyword_of(args: Args, who: Hero) -> Keyword:
    return args.pick(f"keyword of {who.name}", who.keywords)


def set_keywords(context: Context, who: Hero, keywords: tuple[Keyword, ...]) -> None:
    """Change a character's keywords, and say so if that begins or ends a crisis."""
    was = context.by_id(who.id).in_crisis(context.rules)
    now = context.put(who, keywords=keywords).in_crisis(context.rules)
    if now and not was:
        context.say(f"{who.name} is in CRISIS")
        context.highlight(f"{who.name} fell into crisis")
    elif was and not now:
        context.say(f"{who.name} is out of crisis")
        context.highlight(f"{who.name} came out of crisis")


def _restate(context: Context, who: Hero, old: Keyword, new: Keyword) -> None:
    context.say(f"{new.name} {old.effective(context.rules):+d}→{new.effective(context.rules):+d}")
    set_keywords(context, who, swap(who.keywords, old, new))


def inflict(context: Context, who: Hero, keyword: Keyword, depth: str, source: str) -> None:
    rules = context.rules

    def stressed(k: Keyword) -> Keyword:
        return (
            k.replace(light=k.light + 1) if depth == "light" else k.replace(deep=(*k.deep, source))
        )

    def has_room(k: Keyword) -> bool:
        stacks = depth == "deep" or rules.rulings.light_stress_stacks or not k.light
        return stacks and stressed(k).load(rules) <= rules.stress.max

    if not has_room(keyword):
        others = [k.name for k in who.keywords if has_room(k)]
        remedy = f"there is room on {listing(others)}" if others else "no other keyword has either"
        raise Refusal(f"{keyword.name} has no room for more {depth} stress: {remedy}.")
    context.strained.append(f"{who.name}'s {keyword.name}")
    if depth == "deep":
        why = f": {source}" if source else ""
        context.highlight(f"{who.name} took deep stress on {keyword.name}{why}")
    _restate(context, who, keyword, stressed(keyword))


@book.rule(
    "stress WHO KEYWORD light|deep [free]", "stress {pc} {keyword} deep -- The boat went down."
)
def stress(context: Context, args: Args) -> None:
    """Stress a keyword: paid in Fear, or free after a failure. The text is its source."""
    who = context.character(args)
    keyword, depth, free = keyword_of(args, who), args.choice("light", "deep"), args.flag("free")
    args.end()
    context.say(f"{who.name} takes {depth} stress" + (", free" if free else ""))
    inflict(context, who, keyword, depth, context.text)
    if not free:
        price = context.rules.fear.light if depth == "light" else context.rules.fear.deep
        pay_fear(context, price, f"{depth.title()} stress", "after a failure it is free")


@book.rule("soothe WHO KEYWORD", "stress {pc} {keyword} light\nsoothe {pc} {keyword}", seats=True)
def soothe(context: Context, args: Args) -> None:
    """Spend Hope to clear one level of light stress."""
    who = context.character(args)
    keyword = keyword_of(args, who)
    if not keyword.light:
        remedy = "deep stress is resolved in a scene" if keyword.deep else "choose one that has"
        raise Refusal(f"{keyword.name} has no light stress: {remedy}.")
    context.say(f"{who.name} clears light stress")
    _restate(context, who, keyword, keyword.replace(light=keyword.light - 1))
    pay_hope(context, who, context.rules.hope.soothe, "Clearing light stress")


@book.rule(
    "resolve WHO KEYWORD -- HOW",
    "stress {pc} {keyword} deep\nresolve {pc} {keyword} -- She takes the tiller again.",
)
def resolve(context: Context, args: Args) -> None:
    """Clear deep stress, through a scene that dealt with its source."""
    who = context.character(args)
    keyword = keyword_of(args, who)
    if not keyword.deep:
        raise Refusal(f"{keyword.name} has no deep stress: choose a keyword that has.")
    how = context.needs_text("a line on how it was resolved")
    source = f" ({keyword.deep[0]})" if keyword.deep[0] else ""
    context.say(f"{who.name} resolves deep stress{source}")
    context.highlight(f"{who.name} resolved the deep stress on {keyword.name}: {how}")
    _restate(context, who, keyword, keyword.replace(deep=keyword.deep[1:]))


def _clear_light(context: Context, party: list[Hero]) -> None:
    for who in party:
        if stressed := [k for k in who.keywords if k.light]:
            context.say(f"{who.name} clears light stress on {listing(k.name for k in stressed)}")
            set_keywords(context, who, tuple(k.replace(light=0) for k in who.keywords))


@book.rule("rest [WHO ...]", "rest")
def rest(context: Context, args: Args) -> None:
    """Clear all light stress, for the party or for those named."""
    named: dict[int, Hero] = {}
    while args.wants(context.party):
        who = context.character(args)
        named[who.id] = who
    context.say(f"Rest for {listing(c.name for c in named.values()) if named else 'the party'}")
    _clear_light(context, [*named.values()] or context.party)


@book.rule("montage", "montage -- Three quiet weeks upriver.")
def montage(context: Context, args: Args) -> None:
    """Let time pass: light stress clears, and every Hope and the Fear are reset."""
    hope, fear = context.rules.hope.montage, context.rules.fear.montage
    context.say("Montage")
    context.highlight("Time passed" + (f": {context.text}" if context.text else ""))
    _clear_light(context, context.party)
    for who in context.party:
        if who.hope != hope:
            context.say(f"{who.name}'s Hope {who.hope}→{hope}")
            context.put(who, hope=hope)
    if context.table.fear != fear:
        context.say(f"Fear {context.table.fear}→{fear}")
        context.update(fear=fear)
