"""Making a character, and correcting their level and keywords."""

from typing import Annotated, cast

from pydantic import Field

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.names import require_distinct
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    Clause,
    Number,
    Reads,
    reads_adjustment,
    reads_name,
    reads_text,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook, needs_trust
from apocrypha_tui.core.text import Name, Text, counted, listing
from apocrypha_tui.features.party.rules.corrections import correct_character
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.features.party.rules.reading import Anyone
from apocrypha_tui.features.tracks.rules.corrections import Reason
from apocrypha_tui.games.apocrypha.rules.keywords import (
    KEYWORDS,
    OwnKeyword,
    RatedKeyword,
    Scope,
    read_rated_keyword,
    read_scope,
    require_modifier,
    require_sheet,
)
from apocrypha_tui.games.apocrypha.rules.pack import Keywords
from apocrypha_tui.games.apocrypha.rules.state import Context, Hero, Keyword
from apocrypha_tui.games.apocrypha.rules.stress import (
    set_keywords,
)

book = Rulebook("Characters")


class AddCharacter(NewCharacter):
    level: Annotated[int, Number("the level", 1, 99), Clause(once=True)] = 1
    keywords: tuple[
        Annotated[RatedKeyword, Reads(lambda _, args: read_rated_keyword(args))], ...
    ] = Field(min_length=1)


@book.rule(
    AddCharacter,
    'pc add NAME [level N] [concept "TEXT"] "KEYWORD +N" '
    '[origin "TEXT"] [applies "TEXT"] [excludes "TEXT"] ...',
    'pc add "Wren Hale" "Bell Ringer +2" applies "heights, ropes" "Flood Orphan +1" "Curious +1"',
    telltale=r".+ \(?\+[0-9]\)?",
    assistant=FREE,
    traits=Trait.MAKES_CHARACTER,
)
def add(context: Context, command: AddCharacter) -> None:
    """Make a character. Each keyword may be followed by its origin, scope and exclusions."""
    keywords, starting = _written(context, command), context.rules.keywords.starting
    if command.level == 1 and sorted(k.modifier for k in keywords) != sorted(starting):
        raise Refusal(
            f"A new character has keywords at {listing(f'{m:+d}' for m in starting)}: "
            'give those, or add "level N" for someone more seasoned.'
        )
    who = Hero(
        name=command.name,
        concept=command.concept,
        level=command.level,
        hope=context.rules.hope.start,
        keywords=keywords,
    )
    require_sheet(context, who)
    join_party(context, who)


def _written(context: Context, command: AddCharacter) -> tuple[Keyword, ...]:
    return tuple(
        require_modifier(context, k.scope.written_on(Keyword(name=k.name, modifier=k.modifier)))
        for k in command.keywords
    )


def ready_keywords(ready: Json) -> list[Keyword]:
    return [*map(Keyword.model_validate, cast("list[Json]", ready.get("keywords", [])))]


def modifiers_left(rules: Keywords, ready: Json) -> list[int]:
    """The starting modifiers for which a playbook has no keywords, best first."""
    spare, own = sorted(rules.starting, reverse=True), ready_keywords(ready)
    if own and ready.get("level", 1) != 1:
        return []
    for keyword in own[: len(spare)]:
        spare.remove(min(spare, key=lambda modifier: abs(modifier - keyword.modifier)))
    return spare


def complete_sheet(context: Context, ready: Json, rest: NewCharacter | None) -> Json:
    more = _written(context, rest) if isinstance(rest, AddCharacter) else ()
    if isinstance(rest, AddCharacter) and rest.level != 1:
        raise Refusal('A ready-made character has their own level: leave "level" out.')
    left = modifiers_left(context.rules.keywords, ready)
    if more and not left:
        raise Refusal("That ready-made character has all their keywords: give no more.")
    if sorted(keyword.modifier for keyword in more) != sorted(left):
        words = " ".join(f'"KEYWORD {modifier:+d}"' for modifier in left)
        raise Refusal(
            f"That ready-made character leaves {counted(len(left), 'keyword')} to you: add {words}."
        )
    keywords = (*ready_keywords(ready), *more)
    require_distinct("a keyword", keywords)
    return {**ready, "keywords": keywords}


class CorrectLevel(Command):
    who: Anyone
    to: Annotated[
        Adjustment, reads_adjustment("the level"), Ask("Level", "This gives no keywords.")
    ]
    text: Reason = ""


@book.rule(
    CorrectLevel,
    "pc level WHO N",
    "pc level {pc} 4 -- Copied wrongly from paper.",
    seats=True,
    assistant=needs_trust('"levelup" gains a level'),
)
def correct_level(context: Context, command: CorrectLevel) -> None:
    """Correct a character's level, with none of a level-up's gains."""
    who = context.editable(command.who)
    new = replace(who, level=command.to.applied("the level", who.level, 99, 1))
    require_sheet(context, new)
    correct_character(context, new)
    context.ask_gm_for_change()


def _read_more_scope(_: Context, args: Args) -> Scope:
    """Its texts may stand apart, with other clauses between them."""
    args.fields["scope"] = scope = read_scope(args, cast("Scope | None", args.fields.get("scope")))
    return scope


class EditKeyword(Command):
    """What is None stays as it is."""

    who: Anyone
    keyword: OwnKeyword
    name: Annotated[Name | None, reads_name("the keyword's name"), Clause()] = None
    modifier: Annotated[int | None, Number("the modifier", -99, 99), Clause()] = None
    light: Annotated[int | None, Number("the light", 0, 99), Clause()] = None
    deep: Annotated[int | None, Number("deep stress", 0, 99), Clause()] = None
    source: Annotated[Text | None, reads_text("the source"), Clause()] = None
    """That of the last level of deep stress."""
    scope: Annotated[
        Scope,
        Reads(_read_more_scope, at=lambda _, args: args.at(*Scope.model_fields)),
        Clause(bare=True),
    ] = Field(default_factory=Scope)


def _edited(keyword: Keyword, edit: EditKeyword) -> Keyword:
    levels = given(edit.deep, len(keyword.deep))
    sources = (*keyword.deep, *[""] * levels)[:levels]
    if sources and edit.source is not None:
        sources = (*sources[:-1], edit.source)
    return replace(
        edit.scope.written_on(keyword).renamed(given(edit.name, keyword.name)),
        modifier=given(edit.modifier, keyword.modifier),
        light=given(edit.light, keyword.light),
        deep=sources,
    )


@book.rule(
    EditKeyword,
    "keyword edit WHO KEYWORD [name NEW] [modifier N] [light N] [deep N] "
    '[source "TEXT"] [origin "TEXT"] [applies "TEXT"] [excludes "TEXT"]',
    'keyword edit {pc} {keyword} excludes "the open sea" light 0',
    seats=True,
    assistant=needs_trust('use "stress", "resolve", "rest" or "levelup"'),
)
def edit_keyword(context: Context, command: EditKeyword) -> None:
    """Correct anything about a keyword, its stress included. A player's may need approval."""
    who, rules = context.editable(command.who), context.rules
    keyword = KEYWORDS.find(who, command.keyword)
    new = _edited(keyword, command)
    KEYWORDS.require_unused(new.name, who, but=keyword)
    if new.modifier != keyword.modifier:
        require_modifier(context, new)
    if new.load(rules) > max(rules.stress.max, keyword.load(rules)):
        raise Refusal(f"A keyword carries at most -{rules.stress.max} of stress: give less.")
    set_keywords(context, who, KEYWORDS.corrected(context, who, keyword, new))
    if new != command.scope.written_on(keyword):
        context.ask_gm_for_change(f"a change to {keyword.name}")
