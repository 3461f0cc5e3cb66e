"""Keywords, as they are typed into forms."""

from collections.abc import Callable

from apocrypha_tui.games.apocrypha.rules.keywords import Scope, split_rated
from apocrypha_tui.games.apocrypha.rules.state import Keyword
from apocrypha_tui.ui.fields import Answers, Field


class ScopeFields:
    """When a keyword applies, when it does not, and where it came from."""

    def __init__(self, under: Field | None = None, of: Keyword | None = None) -> None:
        """They are shown once the field that they stand `under` is filled in."""
        when: Callable[[Answers], str] | None = (lambda answers: answers[under]) if under else None
        applies, excludes, origin = (of.applies, of.excludes, of.origin) if of else ("", "", "")
        step = under.step if under else ""
        broad = "A broad keyword needs broad exclusions. Optional."
        self.fields = (
            Field("  applies to", applies, "When does it help? Optional.", when=when, step=step),
            Field("  but not to", excludes, broad, when=when, step=step),
            Field("  origin", origin, "Where did it come from? Optional.", when=when, step=step),
        )

    def scope(self, answers: Answers) -> Scope:
        applies, excludes, origin = (answers[field] for field in self.fields)
        return Scope(applies=applies, excludes=excludes, origin=origin)


def modifier_in(typed: str) -> int | None:
    parts = split_rated(typed)
    return parts[1] if parts else None


def rated(typed: str, otherwise: int) -> tuple[str, int]:
    """A keyword's name and modifier, whether or not the modifier was typed."""
    return split_rated(typed) or (typed, otherwise)
