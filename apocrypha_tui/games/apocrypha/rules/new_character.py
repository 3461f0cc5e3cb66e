"""Making a character, with their first keywords."""

from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.reading import (
    Clause,
    Number,
    Reads,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.games.apocrypha.rules.keywords import (
    RatedKeyword,
    read_rated_keyword,
    require_modifier,
    require_sheet,
)
from apocrypha_tui.games.apocrypha.rules.sheet import describe_sheet
from apocrypha_tui.games.apocrypha.rules.state import Context, Hero, Keyword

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
    keywords = tuple(
        require_modifier(context, k.scope.written_on(Keyword(name=k.name, modifier=k.modifier)))
        for k in command.keywords
    )
    starting = context.rules.keywords.starting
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
    join_party(context, who, describe_sheet(who, context.table, context.rules))
