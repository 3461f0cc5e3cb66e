"""Keywords, as they are typed into forms."""

from collections.abc import Callable

from apocrypha_tui.engine.command import Word, quoted
from apocrypha_tui.games.apocrypha.characters import RATED
from apocrypha_tui.games.apocrypha.state import Keyword
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.flows.offers import labelled

SCOPE = {
    "applies": ("applies to", "When does it help? Optional."),
    "excludes": ("but not to", "A broad keyword needs broad exclusions. Optional."),
    "origin": ("origin", "Where did it come from? Optional."),
}


def scope_fields(
    suffix: object, when: Callable[[Values], object] = lambda _: True, of: Keyword | None = None
) -> list[Field]:
    return [
        Field(f"{name}{suffix}", f"  {label}", getattr(of, name, ""), question, when=when)
        for name, (label, question) in SCOPE.items()
    ]


def scope_words(values: Values, suffix: object) -> list[str | Word]:
    return labelled(values, suffix, *SCOPE)


def modifier_in(typed: str) -> int | None:
    match = RATED.fullmatch(typed)
    return int(match["modifier"].replace("−", "-").replace(" ", "")) if match else None


def rated(typed: str, otherwise: int) -> Word:
    """`NAME +N`, whether or not the modifier was typed."""
    return quoted(typed if modifier_in(typed) is not None else f"{typed} {otherwise:+d}")
