"""Short statements, joined into sentences that can be read aloud."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from apocrypha_tui.core.facts import Highlight
from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.text import listing, one_line

_PLURALS = {"was": "were", "is": "are", "has": "have", "carries": "carry"}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Clause(NamedTuple):
    subjects: tuple[str, ...]
    """Whom it is about. Someone's own words have none, and are never joined to others."""
    deeds: tuple[str, ...]
    explained: bool = False
    """It ends in someone's own words."""
    vague: bool = False
    """See `Highlight.vague`."""
    defeat: bool = False
    """It tells of an adversary's defeat."""

    @classmethod
    def of(cls, told: Highlight) -> "Clause":
        deed = f"{told.deed}: {told.words}" if told.words else told.deed
        if not told.subject:
            return cls.verbatim(deed)
        return cls((told.subject,), (deed,), bool(told.words), told.vague, told.vague)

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


def with_groups_told_once(clauses: Sequence[Clause]) -> list[Clause]:
    """A numbered group that fell in different ways gets one clause, where the last of it fell."""
    groups: dict[str, list[int]] = {}
    for place, clause in enumerate(clauses):
        if clause.defeat and not clause.explained:
            groups.setdefault(kind_of(clause.subjects[0]), []).append(place)
    told: dict[int, Clause] = dict(enumerate(clauses))
    for kind, places in groups.items():
        fallen = [*{clauses[place].subjects: clauses[place] for place in places}.values()]
        if len({clause.deeds for clause in fallen}) > 1:
            for place in places[:-1]:
                del told[place]
            told[places[-1]] = _group(kind, fallen)
    return [*told.values()]


def _group(kind: str, fallen: Sequence[Clause]) -> Clause:
    """Such as "Rat 1, 2 and 4 were defeated: two died and one fled"."""
    names = sorted((clause.subjects[0] for clause in fallen), key=lambda name: (len(name), name))
    if kind not in names:
        names[1:] = [name.removeprefix(kind).strip() for name in names[1:]]
    fates = Counter(clause.deeds[0] for clause in fallen if not clause.vague)
    of_them = " of them" if fates.total() < len(fallen) else ""
    parts: list[str] = []
    for deed, count in fates.most_common():
        number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
        parts.append(f"{number}{'' if parts else of_them} {_plural(deed) if count > 1 else deed}")
    how = f": {listing(parts)}" if parts else ""
    return Clause.verbatim(f"{listing(names)} were defeated{how}")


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
