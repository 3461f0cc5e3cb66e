"""Short statements, joined into sentences that can be read aloud."""

from collections.abc import Iterable
from typing import NamedTuple

from apocrypha_tui.engine.facts import Highlight
from apocrypha_tui.engine.text import listing, one_line

_PLURALS = {"was": "were", "is": "are", "has": "have", "carries": "carry"}


class Clause(NamedTuple):
    subjects: tuple[str, ...]
    """Whom it is about. Someone's own words have none, and are never joined to others."""
    deeds: tuple[str, ...]
    explained: bool = False
    """It ends in someone's own words."""
    vague: bool = False
    """See `Highlight.vague`."""

    @classmethod
    def of(cls, told: Highlight) -> "Clause":
        deed = f"{told.deed}: {told.words}" if told.words else told.deed
        if not told.subject:
            return cls.verbatim(deed)
        return cls((told.subject,), (deed,), bool(told.words), told.vague)

    @classmethod
    def verbatim(cls, words: str) -> "Clause":
        return cls((), (words,), explained=True)

    def __str__(self) -> str:
        if not self.subjects:
            return sentence(self.deeds[0])
        deeds = map(_plural, self.deeds) if self.subjects[1:] else self.deeds
        return sentence(f"{listing(self.subjects)} {listing(deeds)}")


def _plural(deed: str) -> str:
    verb, space, rest = deed.partition(" ")
    return _PLURALS.get(verb, verb) + space + rest


def sentence(words: str) -> str:
    words = one_line(words).strip()
    return words if words.rstrip("\"'”’").endswith((*".!?…。！？",)) else f"{words}."


def sentences(clauses: Iterable[Clause]) -> list[str]:
    """Neighbours that share a deed, or a subject, become one sentence."""
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined and joined[-1].subjects and clause.subjects else None
        if last and last.deeds == clause.deeds:
            subjects = dict.fromkeys(last.subjects + clause.subjects)
            joined[-1] = last._replace(subjects=(*subjects,))
        elif (
            last and last.subjects == clause.subjects and not last.explained and not last.deeds[2:]
        ):
            joined[-1] = clause._replace(deeds=last.deeds + clause.deeds)
        else:
            joined.append(clause)
    return [*map(str, joined)]
