"""Finding a thing by what the GM typed."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import as_id, fold, identity, shorten, some

_WORD_START = re.compile(r"(?<!\S)\S|(?<![\w'’])\w")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class BadWords(Refusal):
    """The command's words did not fit, so the rule itself was never weighed."""

    def __init__(self, cause: str, usage: str = "") -> None:
        super().__init__(f"{cause} Type: {usage}" if usage else cause)
        self.brief = Refusal(cause).brief


def other_name(item: Named) -> str:
    """A second name that fits only in full, if it has one, as `also`: a renamed stat's first."""
    return str(getattr(item, "also", ""))


def has_other_name(item: Named, typed: str) -> bool:
    return bool(also := other_name(item)) and as_id(also) == as_id(typed)


def searchable(name: str) -> str:
    return fold(" ".join(name.split())).replace("’", "'")


def starts_a_word(typed: str, name: str) -> bool:
    typed, name = searchable(typed), searchable(name)
    return typed in name and any(
        name.startswith(typed, m.start()) for m in _WORD_START.finditer(name)
    )


def find(typed: str, what: str, items: Sequence[N], others: Sequence[N] = ()) -> N:
    """Match a name whole, or else by the start of any of its words, or as a file spells it.

    `others` are out of play: they match by a part of their name only if none of `items` does.
    """
    everything = [*items, *others]
    exact, loose = identity(typed), searchable(typed)
    matches = exact and (
        [item for item in everything if identity(item.name) == exact]
        or [item for item in everything if searchable(item.name) == loose]
        or [item for item in everything if has_other_name(item, typed)]
        or [item for item in items if starts_a_word(typed, item.name)]
        or [item for item in others if starts_a_word(typed, item.name)]
        or [item for item in everything if "_" in typed and as_id(item.name) == as_id(typed)]
    )
    if not matches:
        remedy = f"choose from {_some(everything)}" if everything else "there are none yet"
        raise BadWords(f'No {what} matches "{shorten(typed)}": {remedy}.')
    if len(matches) > 1:
        raise BadWords(f'"{shorten(typed)}" could be {_some(matches)}: type more of the name.')
    return matches[0]


def require_unused(name: str, what: str, items: Iterable[Named]) -> None:
    wanted = identity(name)
    if any(identity(item.name) == wanted for item in items):
        raise Refusal(f"There is already {what} called {name}: choose another name.")


def require_distinct(what: str, items: Sequence[Named]) -> None:
    for place, item in enumerate(items):
        require_unused(item.name, what, items[:place])


def swap(items: tuple[N, ...], old: N, *new: N) -> tuple[N, ...]:
    """`items` with `new` in the place of the item that has `old`'s name."""
    place = [item.name for item in items].index(old.name)
    return (*items[:place], *new, *items[place + 1 :])


def _some(items: Sequence[Named]) -> str:
    return some([item.name for item in items], "or")


def kind_of(name: str) -> str:
    """A name without its label: Ghoul, for Ghoul 3 or Ghoul (B)."""
    return re.sub(r" ([0-9]+|\([A-Z]{1,3}\))$", "", name)
