"""Keywords as commands give them, and what every sheet of keywords must keep to."""

import re
from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.numerals import is_punctuation, plain_numerals
from apocrypha_tui.core.model import Model, Modifier, PartId, given, replace
from apocrypha_tui.core.reading import (
    Ask,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import Name, Text, counted, shorten
from apocrypha_tui.features.party.rules.parts import Parts
from apocrypha_tui.games.apocrypha.rules.state import Context, Hero, Keyword

RATED = re.compile(r"(?P<name>.*\S)\s*\(?(?P<modifier>[-+] ?[0-9]{1,2})\)?", re.DOTALL)
KEYWORDS = Parts[Hero, Keyword]("keyword", lambda who: who.keywords)
OwnKeyword = Annotated[PartId, KEYWORDS.reads, Ask("Keyword", "Which keyword was meant?")]


class Scope(Model):
    """Where a keyword comes from and when it applies. None leaves that text as it is."""

    origin: Text | None = None
    applies: Text | None = None
    excludes: Text | None = None

    def written_on(self, keyword: Keyword) -> Keyword:
        return replace(
            keyword,
            origin=given(self.origin, keyword.origin),
            applies=given(self.applies, keyword.applies),
            excludes=given(self.excludes, keyword.excludes),
        )


class RatedKeyword(Model):
    """A keyword to be written on a sheet, with the modifier that was chosen for it."""

    name: Name
    modifier: Modifier
    scope: Scope = Field(default_factory=Scope)


def split_rated(typed: str) -> tuple[str, int] | None:
    """The name and the modifier of `NAME +N`, if it has one."""
    match = RATED.fullmatch(plain_numerals(typed))
    if not match or is_punctuation(typed, match.start("modifier")):
        return None
    name = typed[: len(match["name"].removesuffix("("))]
    return name.strip(), int(match["modifier"].replace(" ", ""))


def read_rated(args: Args) -> tuple[str, int]:
    """`"KEYWORD +N"`, or the same as two words."""
    typed = args.word('a keyword, as "NAME +1"')
    if args.at_number():
        return typed, args.number("a modifier", -99, 99)
    rated, short = split_rated(typed), shorten(typed)
    if rated is None:
        args.fail(f'"{short}" needs a modifier, inside the quotes: "{short} +1"')
    return rated


def read_scope(args: Args, so_far: Scope | None = None) -> Scope:
    texts = so_far.plain() if so_far else {}
    for label, text in args.texts(*Scope.model_fields).items():
        if texts.setdefault(label, text) != text:
            args.repeated(label)
    return Scope.model_validate(texts)


def read_rated_keyword(args: Args) -> RatedKeyword:
    name, modifier = read_rated(args)
    return RatedKeyword(name=name, modifier=modifier, scope=read_scope(args))


def require_modifier(context: Context, keyword: Keyword) -> Keyword:
    least, most = context.rules.keywords.min, context.rules.keywords.max
    if not least <= keyword.modifier <= most:
        raise Refusal(
            f"{keyword.name} would be {keyword.modifier:+d}: keep it from {least:+d} to {most:+d}."
        )
    return keyword


def require_sheet(context: Context, who: Hero) -> None:
    """A sheet has no two keywords of one name, and no more than its level allows."""
    KEYWORDS.require_distinct(who)
    if len(who.keywords) > who.places(context.rules):
        raise Refusal(
            f"At level {who.level}, {who.name} holds at most "
            f"{counted(who.places(context.rules), 'keyword')}: retire one, or raise the level."
        )
