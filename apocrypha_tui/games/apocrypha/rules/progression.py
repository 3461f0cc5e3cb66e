"""Level-ups, free places and retirement."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import Named, swap
from apocrypha_tui.core.model import CharacterId, Model, PartId, replace
from apocrypha_tui.core.reading import Reads, always, read_fields
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ASKS, Rulebook
from apocrypha_tui.core.text import Name, counted
from apocrypha_tui.features.advancement.rules import Advancement
from apocrypha_tui.features.party.rules.reading import Who, read_character
from apocrypha_tui.games.apocrypha.rules.keywords import (
    KEYWORDS,
    OwnKeyword,
    RatedKeyword,
    Scope,
    read_rated_keyword,
    read_scope,
    require_modifier,
    require_sheet,
    split_rated,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    Context,
    Hero,
    Keyword,
    Milestone,
)
from apocrypha_tui.games.apocrypha.rules.stress import set_keywords

book = Rulebook("Progression")
ADVANCEMENT = Advancement[ApocryphaTable, ApocryphaRules, Hero, Adversary]()
"""The table agrees on a level-up at a milestone, and `levelup` gives all of its gains at once."""


def _read_new_name(context: Context, args: Args) -> str:
    return without_modifier(context.rules, args.name("the new keyword"))


class NewKeyword(Model):
    """A keyword gained in play. The rules give its modifier."""

    name: Annotated[Name, Reads(_read_new_name)]
    scope: Annotated[Scope, Reads(lambda _, args: read_scope(args), at=always)] = Field(
        default_factory=Scope
    )


def without_modifier(rules: ApocryphaRules, typed: str) -> str:
    """The name of a new keyword, which may have been typed with the modifier that it starts at."""
    rated, starting = split_rated(typed), rules.levelup.new_modifier
    # In Catch-22 the number is part of the name.
    if rated is None or typed.lstrip()[len(rated[0])] not in " (":
        return typed
    if rated[1] != starting:
        raise Refusal(f"A new keyword starts at {starting:+d}: give just its name.")
    return rated[0]


def _gained(context: Context, new: NewKeyword, siblings: Sequence[Keyword]) -> Keyword:
    keyword = Keyword(name=new.name, modifier=context.rules.levelup.new_modifier)
    return new.scope.written_on(keyword).among(siblings)


class Split(Model):
    keyword: PartId
    halves: tuple[RatedKeyword, RatedKeyword]


def _halves(
    context: Context, whole: Keyword, split: Split, siblings: Sequence[Keyword]
) -> list[Keyword]:
    halves: list[Keyword] = []
    for is_first, rated in zip((True, False), split.halves, strict=True):
        half = replace(whole, name=rated.name, stable_id="", modifier=rated.modifier)
        if is_first != context.rules.rulings.split_stress_to_first:
            half = replace(half, light=0, deep=())
        require_modifier(context, half)
        halves.append(rated.scope.written_on(half).among((*siblings, *halves)))
    most = whole.modifier + context.rules.levelup.split_bonus
    if sum(half.modifier for half in halves) > most:
        raise Refusal(f"The halves of {whole.name} add up to at most {most:+d}: lower one.")
    return halves


def _record(context: Context, who: Hero, keywords: tuple[Keyword, ...], row: Milestone) -> None:
    require_sheet(context, replace(who, keywords=keywords))
    context.put(replace(who, progression=(*who.progression, row)))
    set_keywords(context, who, keywords)


def _changed_already(name: str) -> Refusal:
    return Refusal(f"{name} is already new, split or deepened in this level-up.")


class LevelUp(Command):
    who: CharacterId
    new: tuple[NewKeyword, ...] = ()
    deepen: tuple[PartId, ...] = ()
    split: tuple[Split, ...] = ()


def _read_level_up(context: Context, args: Args) -> LevelUp:
    who = read_character(context, args)
    new: list[NewKeyword] = []
    deepen: list[PartId] = []
    splits: list[Split] = []
    while step := args.flag("new", "deepen", "split"):
        if step == "new":
            new.append(read_fields(NewKeyword, context, args))
            continue
        fresh: list[Named] = [*new, *(half for split in splits for half in split.halves)]
        named = args.pick(f"keyword of {who.name}", who.keywords, fresh)
        if not isinstance(named, Keyword):
            raise _changed_already(named.name)
        if step == "deepen":
            deepen.append(named.id)
        else:
            args.choice("into")
            halves = read_rated_keyword(args), read_rated_keyword(args)
            splits.append(Split(keyword=named.id, halves=halves))
    return LevelUp(who=who.id, new=tuple(new), deepen=tuple(deepen), split=tuple(splits))


def _deepened(context: Context, who: Hero, command: LevelUp) -> dict[PartId, Keyword]:
    deepened: dict[PartId, Keyword] = {}
    for wanted in command.deepen:
        keyword = deepened.get(wanted) or KEYWORDS.find(who, wanted)
        again = wanted in deepened and context.rules.rulings.deepen_once
        if again or any(split.keyword == wanted for split in command.split):
            raise _changed_already(keyword.name)
        modifier = keyword.modifier + context.rules.levelup.deepen_by
        deepened[wanted] = require_modifier(context, replace(keyword, modifier=modifier))
    return deepened


@book.rule(
    LevelUp,
    'levelup WHO [new NAME]... [deepen KEYWORD]... [split KEYWORD into "A +N" "B +N"]... '
    "-- MILESTONE",
    'levelup {pc} new "Tide Reader" split {keyword} into "Pilot +2" "Fence +1" -- The crossing.',
    read=_read_level_up,
    seats=True,
    assistant=ASKS,
)
def level_up(context: Context, command: LevelUp) -> None:
    """Gain a level: new keywords and splits use a slot each, and deepening is free."""
    with ADVANCEMENT.levelling_up(context, command.who) as who:
        _grow(context, who, command)


def _grow(context: Context, who: Hero, command: LevelUp) -> None:
    deepened, slots = _deepened(context, who, command), context.rules.levelup.slots
    keywords = tuple(deepened.get(k.id, k) for k in who.keywords)
    gained = []
    for new in command.new:
        keyword = _gained(context, new, keywords)
        keywords = (*keywords, keyword)
        gained.append(f"{keyword.name} {keyword.modifier:+d}")
    for split in command.split:
        whole = KEYWORDS.find(who, split.keyword)
        if whole not in keywords:
            raise _changed_already(whole.name)
        a, b = _halves(context, whole, split, (*who.keywords, *keywords))
        place = keywords.index(whole)
        keywords = (*keywords[:place], a, b, *keywords[place + 1 :])
        gained.append(
            f"{whole.name} split into {a.name} {a.modifier:+d} and {b.name} {b.modifier:+d}"
        )
    if len(gained) > slots:
        raise Refusal(
            f"A level-up has {counted(slots, 'slot')} and this uses {len(gained)}: "
            "drop a new keyword or a split."
        )
    deeper = [
        f"{k.name} {k.modifier:+d}→{deepened[k.id].modifier:+d}"
        for k in who.keywords
        if k.id in deepened
    ]
    row = Milestone(
        level=who.level,
        milestone=context.needs_text("the milestone"),
        gained=", ".join(gained),
        deepened=", ".join(deeper),
    )
    for line in gained + deeper:
        context.say(line)
    _record(context, who, keywords, row)


class AddKeyword(Command):
    who: Who
    keyword: NewKeyword


@book.rule(
    AddKeyword,
    'keyword add WHO NAME [origin "TEXT"] [applies "TEXT"] [excludes "TEXT"]',
    'keyword retire {pc} {keyword} -- She sells the boat.\nkeyword add {pc} "Honest Trader"',
    seats=True,
    assistant=ASKS,
)
def add_keyword(context: Context, command: AddKeyword) -> None:
    """Fill a free place on the sheet with a new keyword."""
    who = context.character(command.who)
    if not context.rules.rulings.fill_free_places:
        raise Refusal("By house rule a free place waits for the next level-up.")
    keyword = _gained(context, command.keyword, who.keywords)
    gained = f"{keyword.name} {keyword.modifier:+d}"
    context.say(f"{who.name} gains {gained}")
    context.highlight(who.name, f"gained the keyword {keyword.name}")
    milestone = context.text or "A free place is filled"
    row = Milestone(level=who.level, milestone=milestone, gained=gained)
    _record(context, who, (*who.keywords, keyword), row)
    context.ask_gm_for_change()


class RetireKeyword(Command):
    who: Who
    keyword: OwnKeyword


@book.rule(
    RetireKeyword,
    "keyword retire WHO KEYWORD -- STORY",
    "keyword retire {pc} {keyword} -- She sells the boat.",
    seats=True,
    assistant=ASKS,
)
def retire_keyword(context: Context, command: RetireKeyword) -> None:
    """Retire a keyword, which frees its place."""
    who = context.character(command.who)
    keyword = KEYWORDS.find(who, command.keyword)
    story = context.needs_text("a line of story")
    context.say(f"{who.name} retires {keyword.name} {keyword.modifier:+d}")
    context.highlight(who.name, f"left {keyword.name} behind", story)
    row = Milestone(level=who.level, milestone=f"Retired {keyword.name}: {story}")
    context.put(replace(who, progression=(*who.progression, row)))
    set_keywords(context, who, swap(who.keywords, keyword))
    context.ask_gm_for_change()
