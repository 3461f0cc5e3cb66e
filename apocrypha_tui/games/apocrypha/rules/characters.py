"""Making characters, and correcting their sheets."""

import re
from typing import Any

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.party import correct, differences
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import counted, listing, shorten
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword, Play
from apocrypha_tui.games.apocrypha.rules.stress import keyword_of, set_keywords

book = Rulebook("Characters")
RATED = re.compile(r"(?P<name>.*\S)\s*\(?(?P<modifier>[-+−] ?[0-9]{1,2})\)?", re.DOTALL)


def rated(args: Args) -> tuple[str, int]:
    """Read `"KEYWORD +N"`, or the same as two words."""
    typed = args.word('a keyword, as "NAME +1"')
    if args.at_number():
        return typed, args.number("a modifier", -99, 99)
    match = RATED.fullmatch(typed)
    if not match:
        args.fail(f'"{shorten(typed)}" needs a modifier, inside the quotes: "{shorten(typed)} +1"')
    modifier = int(match["modifier"].replace("−", "-").replace(" ", ""))
    return match["name"].removesuffix("(").strip(), modifier


def scope(args: Args) -> dict[str, Any]:
    return args.texts(origin="origin", applies="applies", excludes="excludes")


def require_modifier(context: Context, keyword: Keyword) -> None:
    least, most = context.rules.keywords.min, context.rules.keywords.max
    if not least <= keyword.modifier <= most:
        raise Refusal(
            f"{keyword.name} would be {keyword.modifier:+d}: keep it from {least:+d} to {most:+d}."
        )


def require_sheet(context: Context, who: Hero) -> None:
    """A sheet has no two keywords of one name, and no more than its level allows."""
    for place, keyword in enumerate(who.keywords):
        require_unused(keyword.name, "a keyword", who.keywords[:place])
    if len(who.keywords) > who.places(context.rules):
        raise Refusal(
            f"At level {who.level}, {who.name} holds at most "
            f"{counted(who.places(context.rules), 'keyword')}: retire one, or raise the level."
        )


@book.rule(
    'pc add NAME [level N] [concept "TEXT"] "KEYWORD +N" '
    '[origin "TEXT"] [applies "TEXT"] [excludes "TEXT"] ...',
    'pc add "Wren Hale" "Bell Ringer +2" applies "heights, ropes" "Flood Orphan +1" "Curious +1"',
    telltale=r".+ \(?\+[0-9]\)?",
)
def add(context: Context, args: Args) -> None:
    """Make a character. Each keyword may be followed by its origin, scope and exclusions."""
    name, about = args.name("the character's name"), args.texts(concept="concept")
    level = args.number("the level", 1, 99) if args.flag("level") else 1
    about |= args.texts(concept="concept")
    keywords: list[Keyword] = []
    while not keywords or args.more:
        title, modifier = rated(args)
        keywords.append(Keyword(name=title, modifier=modifier, **scope(args)))
        require_modifier(context, keywords[-1])
    starting = context.rules.keywords.starting
    if level == 1 and sorted(k.modifier for k in keywords) != sorted(starting):
        raise Refusal(
            f"A new character has keywords at {listing(f'{m:+d}' for m in starting)}: "
            'give those, or add "level N" for someone more seasoned.'
        )
    who = Hero(
        name=name, level=level, hope=context.rules.hope.start, keywords=tuple(keywords), **about
    )
    require_sheet(context, who)
    context.add_character(who)
    context.say(f"{name} joins the party, at level {level}")
    context.say(", ".join(f"{k.name} {k.modifier:+d}" for k in keywords))
    context.highlight(f"{name} joined the party")


@book.rule("pc level WHO N", "pc level {pc} 4 -- Copied wrongly from paper.")
def correct_level(context: Context, args: Args) -> None:
    """Correct a character's level, with none of a level-up's gains."""
    who = context.anyone(args)
    level = args.adjusted("the level", who.level, 99, 1)
    require_sheet(context, who.replace(level=level))
    correct(context, who, {"level": level})


@book.rule(
    "keyword edit WHO KEYWORD [name NEW] [modifier N] [light N] [deep N] "
    '[source "TEXT"] [origin "TEXT"] [applies "TEXT"] [excludes "TEXT"]',
    'keyword edit {pc} {keyword} excludes "the open sea" light 0',
)
def edit_keyword(context: Context, args: Args) -> None:
    """Correct anything about a keyword, its stress included."""
    who = context.anyone(args)
    keyword = keyword_of(args, who)
    changes: dict[str, Any] = scope(args)
    depth, source = len(keyword.deep), None
    while field := args.flag("name", "modifier", "light", "deep", "source"):
        if field == "name":
            changes[field] = args.name("the keyword's name")
        elif field == "source":
            source = args.word("the source")
        elif field == "deep":
            depth = args.number("deep stress", 0, 99)
        else:
            changes[field] = args.number(f"the {field}", -99 if field == "modifier" else 0, 99)
        changes |= scope(args)
    deep = (*keyword.deep, *[""] * depth)[:depth]
    changes["deep"] = (*deep[:-1], source) if deep and source is not None else deep
    new = keyword.replace(**changes)
    require_unused(new.name, "a keyword", (k for k in who.keywords if k != keyword))
    if new.modifier != keyword.modifier:
        require_modifier(context, new)
    if new.load(context.rules) > max(context.rules.stress.max, keyword.load(context.rules)):
        raise Refusal(f"A keyword carries at most -{context.rules.stress.max} of stress: give less.")
    context.say(f"{who.name}'s {keyword.name} is corrected")
    for line in differences(keyword, changes):
        context.say(line)
    set_keywords(context, who, swap(who.keywords, keyword, new))
