"""Short statements, joined into sentences that can be read aloud."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from apocrypha_tui.core.entry import Highlight
from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.text import listing, one_line

_STOPS = ".!?…。！？"
_BULLET = re.compile(r"^(?:[-*+•]|[0-9]{1,2}[.)])\s+(?:\[[ xX]\]\s+)?")
_FULL_LINE = 60
"""A line this long, which the next carries on in lower case, was only wrapped."""
_PLURALS = {"was": "were", "is": "are", "has": "have", "carries": "carry"}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Statement(NamedTuple):
    subjects: tuple[str, ...]
    """Whom it is about. Someone's own words have none, and are never joined to others."""
    deeds: tuple[str, ...]
    explained: bool = False
    """It ends in someone's own words."""
    vague: bool = False
    """See `Highlight.vague`."""
    defeat: bool = False
    """It tells of an adversary's defeat."""
    of_a_card: Highlight | None = None
    """What it was made from, if it tells news of a card and nothing more."""

    @classmethod
    def of(cls, told: Highlight) -> "Statement":
        if told.name:
            return cls.verbatim(f"{told.deed} “{told.name}”")._replace(of_a_card=told)
        deed = ": ".join(filter(None, (told.deed, told.words)))
        if not told.subject:
            return cls.verbatim(deed)
        return cls((told.subject,), (deed,), bool(told.words), told.vague, told.vague)

    @classmethod
    def verbatim(cls, words: str) -> "Statement":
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
    """On one line. Words that were typed as several lines get a stop or a pause between them."""
    lines = [line.strip() for line in words.split("\n") if line.strip()]
    told = one_line(_BULLET.sub("", lines[0]) if lines[1:] else "".join(lines))
    for before, line in pairwise(lines):
        item = one_line(_BULLET.sub("", line))
        in_lower_case = item[:1].islower()
        was_wrapped = in_lower_case and item == line and len(before) >= _FULL_LINE
        if not (was_wrapped or _ends_in(told, _STOPS + ",;:–—")):
            told += ";" if in_lower_case else "."
        told += f" {item}"
    return told if _ends_in(told, _STOPS) else f"{told}."


def _ends_in(words: str, marks: str) -> bool:
    return words.rstrip("\"'”’").endswith((*marks,))


def with_groups_told_once(statements: Sequence[Statement]) -> list[Statement]:
    """A numbered group that fell in different ways gets one statement, where its last one fell."""
    groups: dict[str, list[int]] = {}
    for place, statement in enumerate(statements):
        if statement.defeat and not statement.explained:
            groups.setdefault(kind_of(statement.subjects[0]), []).append(place)
    told: dict[int, Statement] = dict(enumerate(statements))
    for kind, places in groups.items():
        fallen = [*{statements[place].subjects: statements[place] for place in places}.values()]
        if len({statement.deeds for statement in fallen}) > 1:
            for place in places[:-1]:
                del told[place]
            told[places[-1]] = _group(kind, fallen)
    return [*told.values()]


def _group(kind: str, fallen: Sequence[Statement]) -> Statement:
    """Such as "Rat 1, 2 and 4 were defeated: two died and one fled"."""
    names = sorted(
        (statement.subjects[0] for statement in fallen), key=lambda name: (len(name), name)
    )
    if kind not in names:
        names[1:] = [name.removeprefix(kind).strip() for name in names[1:]]
    fates = Counter(statement.deeds[0] for statement in fallen if not statement.vague)
    of_them = " of them" if fates.total() < len(fallen) else ""
    parts: list[str] = []
    for deed, count in fates.most_common():
        number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
        parts.append(f"{number}{'' if parts else of_them} {_plural(deed) if count > 1 else deed}")
    how = f": {listing(parts)}" if parts else ""
    return Statement.verbatim(f"{listing(names)} were defeated{how}")


def sentences(statements: Iterable[Statement]) -> list[str]:
    """Neighbours that share a deed, or a subject, become one sentence."""
    joined: list[Statement] = []
    for statement in statements:
        last = joined[-1] if joined and joined[-1].subjects and statement.subjects else None
        # One who did the same, and has words to go with it, does not part the others.
        between = last and last.deeds[0].startswith(f"{statement.deeds[0]}: ") and joined[:-1]
        alike = -2 if between else -1
        if last and joined[alike].subjects and joined[alike].deeds == statement.deeds:
            subjects = dict.fromkeys(joined[alike].subjects + statement.subjects)
            joined[alike] = joined[alike]._replace(subjects=(*subjects,))
        elif (
            last
            and last.subjects == statement.subjects
            and not last.explained
            and not last.deeds[2:]
        ):
            joined[-1] = statement._replace(deeds=last.deeds + statement.deeds)
        else:
            joined.append(statement)
    return [*map(str, joined)]
