"""Where the words of a search are in a text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.features.history.views.summaries import plain


class Match(NamedTuple):
    line: int
    """Counted from 0."""
    column: int
    """It may be a little out, since comparing without accents can change a line's length."""


def as_phrase(terms: Sequence[str]) -> re.Pattern[str]:
    """The terms in their order. A line break or marks such as `**` may come between them."""
    return re.compile(r"[\W_]{1,40}".join(re.escape(w) for term in terms for w in term.split()))


def best_match(text: str, terms: Sequence[str]) -> Match | None:
    """The first place that has the whole phrase, or else the longest of the terms."""
    if not terms:
        return None
    folded = plain(text)
    for wanted in (terms, *([term] for term in sorted(terms, key=len, reverse=True))):
        if found := as_phrase(wanted).search(folded):
            at = found.start()
            return Match(folded.count("\n", 0, at), at - folded.rfind("\n", 0, at) - 1)
    return None
