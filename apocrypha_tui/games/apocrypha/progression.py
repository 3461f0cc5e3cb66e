"""Level-ups, free places and retirement."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import counted
from apocrypha_tui.games.apocrypha.characters import (
    RATED,
    rated,
    require_modifier,
    require_sheet,
    scope,
)
from apocrypha_tui.games.apocrypha.state import Hero, Keyword, Milestone, Play
from apocrypha_tui.games.apocrypha.stress import keyword_of, set_keywords

book = Rulebook("Progression")


def _new_keyword(turn: Play, args: Args) -> Keyword:
    name, modifier = args.name("the new keyword"), turn.rules.levelup.new_modifier
    # In Catch-22 the number is part of the name.
    if (match := RATED.fullmatch(name)) and name[match.start("modifier") - 1] in " (":
        if match["modifier"] != f"{modifier:+d}":
            raise Refusal(f"A new keyword starts at {modifier:+d}: give just its name.")
        name = match["name"].removesuffix("(")
    return Keyword(name=name, modifier=modifier, **scope(args))


def _halves(turn: Play, args: Args, whole: Keyword) -> tuple[Keyword, Keyword]:
    args.choice("into")
    halves = []
    for takes_stress in (True, False):
        name, modifier = rated(args)
        half = whole.replace(name=name, modifier=modifier, **scope(args))
        if takes_stress != turn.rules.rulings.split_stress_to_first:
            half = half.replace(light=0, deep=())
        require_modifier(turn, half)
        halves.append(half)
    first, second = halves
    most = whole.modifier + turn.rules.levelup.split_bonus
    if first.modifier + second.modifier > most:
        raise Refusal(f"The halves of {whole.name} add up to at most {most:+d}: lower one.")
    return first, second


def _record(turn: Play, who: Hero, keywords: tuple[Keyword, ...], row: Milestone) -> None:
    require_sheet(turn, who.replace(level=row.level, keywords=keywords))
    turn.put(who, level=row.level, progression=(*who.progression, row))
    set_keywords(turn, who, keywords)


@book.rule(
    'levelup WHO [new NAME]... [deepen KEYWORD]... [split KEYWORD into "A +N" "B +N"]... '
    "-- MILESTONE",
    'levelup {pc} new "Tide Reader" split {keyword} into "Pilot +2" "Fence +1" -- The crossing.',
)
def level_up(turn: Play, args: Args) -> None:
    """Gain a level: new keywords and splits use a slot each, and deepening is free."""
    who, rules = turn.character(args), turn.rules
    added: list[Keyword] = []
    split: dict[str, tuple[Keyword, Keyword]] = {}
    deepened: dict[str, Keyword] = {}
    while step := args.flag("new", "deepen", "split"):
        if step == "new":
            added.append(_new_keyword(turn, args))
            continue
        fresh = [*added, *(half for pair in split.values() for half in pair)]
        old = args.pick(f"keyword of {who.name}", who.keywords, fresh)
        again = old.name in deepened and (step == "split" or rules.rulings.deepen_once)
        if old not in who.keywords or old.name in split or again:
            raise Refusal(f"{old.name} is already new, split or deepened in this level-up.")
        if step == "split":
            split[old.name] = _halves(turn, args, old)
        else:
            modifier = deepened.get(old.name, old).modifier + rules.levelup.deepen_by
            deepened[old.name] = old.replace(modifier=modifier)
            require_modifier(turn, deepened[old.name])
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
        milestone=turn.needs_text("the milestone"),
        gained=", ".join(gained),
        deepened=", ".join(deeper),
    )
    turn.say(f"{who.name} levels up: level {who.level}→{row.level}")
    for line in gained + deeper:
        turn.say(line)
    turn.highlight(f"{who.name} reached level {row.level}: {row.milestone}")
    _record(turn, who, (*kept, *added), row)


@book.rule(
    'keyword add WHO NAME [origin "TEXT"] [applies "TEXT"] [excludes "TEXT"]',
    'keyword retire {pc} {keyword} -- She sells the boat.\nkeyword add {pc} "Honest Trader"',
)
def add_keyword(turn: Play, args: Args) -> None:
    """Fill a free place on the sheet with a new keyword."""
    who = turn.character(args)
    keyword = _new_keyword(turn, args)
    if not turn.rules.rulings.fill_free_places:
        raise Refusal("By house rule a free place waits for the next level-up.")
    gained = f"{keyword.name} {keyword.modifier:+d}"
    turn.say(f"{who.name} gains {gained}")
    turn.highlight(f"{who.name} gained the keyword {keyword.name}")
    row = Milestone(level=who.level, milestone=turn.text or "A free place is filled", gained=gained)
    _record(turn, who, (*who.keywords, keyword), row)


@book.rule(
    "keyword retire WHO KEYWORD -- STORY", "keyword retire {pc} {keyword} -- She sells the boat."
)
def retire_keyword(turn: Play, args: Args) -> None:
    """Retire a keyword, which frees its place."""
    who = turn.character(args)
    keyword = keyword_of(args, who)
    story = turn.needs_text("a line of story")
    turn.say(f"{who.name} retires {keyword.name} {keyword.modifier:+d}")
    turn.highlight(f"{who.name} left {keyword.name} behind: {story}")
    row = Milestone(level=who.level, milestone=f"Retired {keyword.name}: {story}")
    turn.put(who, progression=(*who.progression, row))
    set_keywords(turn, who, swap(who.keywords, keyword))
