"""Level-ups, free places and retirement."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import counted
from apocrypha_tui.games.apocrypha.rules.characters import (
    RATED,
    rated,
    require_modifier,
    require_sheet,
    scope,
)
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword, Milestone, Play
from apocrypha_tui.games.apocrypha.rules.stress import keyword_of, set_keywords

book = Rulebook("Progression")


def _new_keyword(context: Context, args: Args) -> Keyword:
    name, modifier = args.name("the new keyword"), context.rules.levelup.new_modifier
    # In Catch-22 the number is part of the name.
    if (match := RATED.fullmatch(name)) and name[match.start("modifier") - 1] in " (":
        if match["modifier"] != f"{modifier:+d}":
            raise Refusal(f"A new keyword starts at {modifier:+d}: give just its name.")
        name = match["name"].removesuffix("(")
    return Keyword(name=name, modifier=modifier, **scope(args))


def _halves(context: Context, args: Args, whole: Keyword) -> tuple[Keyword, Keyword]:
    args.choice("into")
    halves = []
    for takes_stress in (True, False):
        name, modifier = rated(args)
        half = whole.replace(name=name, modifier=modifier, **scope(args))
        if takes_stress != context.rules.rulings.split_stress_to_first:
            half = half.replace(light=0, deep=())
        require_modifier(context, half)
        halves.append(half)
    first, second = halves
    most = whole.modifier + context.rules.levelup.split_bonus
    if first.modifier + second.modifier > most:
        raise Refusal(f"The halves of {whole.name} add up to at most {most:+d}: lower one.")
    return first, second


def _record(context: Context, who: Hero, keywords: tuple[Keyword, ...], row: Milestone) -> None:
    require_sheet(context, who.replace(level=row.level, keywords=keywords))
    context.put(who, level=row.level, progression=(*who.progression, row))
    set_keywords(context, who, keywords)


@book.rule(
    'levelup WHO [new NAME]... [deepen KEYWORD]... [split KEYWORD into "A +N" "B +N"]... '
    "-- MILESTONE",
    'levelup {pc} new "Tide Reader" split {keyword} into "Pilot +2" "Fence +1" -- The crossing.',
)
def level_up(context: Context, args: Args) -> None:
    """Gain a level: new keywords and splits use a slot each, and deepening is free."""
    who, rules = context.character(args), context.rules
    added: list[Keyword] = []
    split: dict[str, tuple[Keyword, Keyword]] = {}
    deepened: dict[str, Keyword] = {}
    while step := args.flag("new", "deepen", "split"):
        if step == "new":
            added.append(_new_keyword(context, args))
            continue
        fresh = [*added, *(half for pair in split.values() for half in pair)]
        old = args.pick(f"keyword of {who.name}", who.keywords, fresh)
        again = old.name in deepened and (step == "split" or rules.rulings.deepen_once)
        if old not in who.keywords or old.name in split or again:
            raise Refusal(f"{old.name} is already new, split or deepened in this level-up.")
        if step == "split":
            split[old.name] = _halves(context, args, old)
        else:
            modifier = deepened.get(old.name, old).modifier + rules.levelup.deepen_by
            deepened[old.name] = old.replace(modifier=modifier)
            require_modifier(context, deepened[old.name])
    args.end()
    if len(added) + len(split) > rules.levelup.slots:
        raise Refusal(
            f"A level-up has {counted(rules.levelup.slots, 'slot')} and this uses "
            f"{len(added) + len(split)}: drop a new keyword or a split."
        )
    kept = (new for k in who.keywords for new in split.get(k.name, (deepened.get(k.name, k),)))
    gained = [f"{k.name} {k.modifier:+d}" for k in added] + [
        f"{name} split into {a.name} {a.modifier:+d} and {b.name} {b.modifier:+d}"
        for name, (a, b) in split.items()
    ]
    deeper = [
        f"{k.name} {k.modifier:+d}→{deepened[k.name].modifier:+d}"
        for k in who.keywords
        if k.name in deepened
    ]
    row = Milestone(
        level=who.level + 1,
        milestone=context.needs_text("the milestone"),
        gained=", ".join(gained),
        deepened=", ".join(deeper),
    )
    context.say(f"{who.name} levels up: level {who.level}→{row.level}")
    for line in gained + deeper:
        context.say(line)
    context.highlight(f"{who.name} reached level {row.level}: {row.milestone}")
    _record(context, who, (*kept, *added), row)


@book.rule(
    'keyword add WHO NAME [origin "TEXT"] [applies "TEXT"] [excludes "TEXT"]',
    'keyword retire {pc} {keyword} -- She sells the boat.\nkeyword add {pc} "Honest Trader"',
)
def add_keyword(context: Context, args: Args) -> None:
    """Fill a free place on the sheet with a new keyword."""
    who = context.character(args)
    keyword = _new_keyword(context, args)
    if not context.rules.rulings.fill_free_places:
        raise Refusal("By house rule a free place waits for the next level-up.")
    gained = f"{keyword.name} {keyword.modifier:+d}"
    context.say(f"{who.name} gains {gained}")
    context.highlight(f"{who.name} gained the keyword {keyword.name}")
    row = Milestone(level=who.level, milestone=context.text or "A free place is filled", gained=gained)
    _record(context, who, (*who.keywords, keyword), row)


@book.rule(
    "keyword retire WHO KEYWORD -- STORY", "keyword retire {pc} {keyword} -- She sells the boat."
)
def retire_keyword(context: Context, args: Args) -> None:
    """Retire a keyword, which frees its place."""
    who = context.character(args)
    keyword = keyword_of(args, who)
    story = context.needs_text("a line of story")
    context.say(f"{who.name} retires {keyword.name} {keyword.modifier:+d}")
    context.highlight(f"{who.name} left {keyword.name} behind: {story}")
    row = Milestone(level=who.level, milestone=f"Retired {keyword.name}: {story}")
    context.put(who, progression=(*who.progression, row))
    set_keywords(context, who, swap(who.keywords, keyword))
