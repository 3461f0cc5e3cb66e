"""A character's sheet as their game describes it, and its forms that need no screen.

A game describes a sheet once, in `Game.sheet`. The sheet's page, the roster's digest, the big
screen's card, the plain text, the JSON, the recap and the briefing are all made from that.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from apocrypha_tui.core.entry import Highlight
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.tones import Tone


class Detail(NamedTuple):
    """A labelled line under an item."""

    label: str
    text: str
    tone: Tone = "plain"
    italic: bool = False


class Burden(NamedTuple):
    """Something lasting that a character carries, for the recap and the GM's briefing."""

    told: str
    """Follows "carries" in the recap."""
    brief: str
    """For the briefing."""
    sources: Sequence[str] = ("",)
    """Where it came from, in someone's own words. The recap tells it once for each."""
    since: tuple[int, ...] = ()
    """The briefing lists the oldest first."""


class Item(NamedTuple):
    """A keyword, a skill, an Aspect, a Condition, or a row of a log."""

    name: str
    rating: int | None = None
    """What it adds to a roll."""
    ailment: str = ""
    """What is wrong with it, such as "light stress". An item with one is shown everywhere."""
    in_short: str = ""
    """The ailment on a line of plain text, if it is shorter there: "light"."""
    penalty: int = 0
    """What that takes from its rating."""
    tone: Tone = "plain"
    """That of its ailment, or of its kind."""
    kind: str = ""
    """In a section that has several, such as "Trait"."""
    about: str = ""
    remarks: Sequence[str] = ()
    """Lesser things, after `about`."""
    details: Sequence[Detail] = ()
    burden: Burden | None = None
    signed: bool = True
    """Its rating is added to the dice, and so is written with its sign."""
    id: str = ""
    """In a row, its key in the JSON."""
    json: Json = {}
    """In a list, its JSON fields besides its name."""

    def _figure(self, rating: int) -> str:
        return f"{rating:+d}" if self.signed else str(rating)

    @property
    def rated(self) -> str:
        """Its name with its rating, if it has one."""
        return self.name if self.rating is None else f"{self.name} {self._figure(self.rating)}"

    @property
    def now(self) -> str:
        """What a roll with it adds now, if it is rated."""
        return "" if self.rating is None else self._figure(self.rating - self.penalty)

    @property
    def trouble(self) -> str:
        """Its ailment, and the rating that this leaves it."""
        return f"{self.ailment}: now {self.now}" if self.ailment and self.now else self.ailment


class Section(NamedTuple):
    title: str
    items: Sequence[Item]
    field: str = ""
    """Its key in the JSON. Without one, it is on the sheet's page alone."""
    caption: str = ""
    noun: str = ""
    """What each of its items is called that has no kind, where that is worth saying."""
    row: bool = False
    """Its items are a few ratings that every character has, and stand on one line."""
    if_any: bool = False
    """The page leaves it out while it is empty."""
    in_text: bool = False
    """Though it has no `field`, plain text has it too: each item with what is said `about` it."""


class Sheet(NamedTuple):
    """All of a character but their name, concept, notes and tracks, which every game has."""

    sections: Sequence[Section] = ()
    figures: Sequence[str] = ()
    """What follows their name in a headline, such as "level 2"."""
    bonuses: Sequence[tuple[str, int]] = ()
    """What waits to be added, and to which roll: "next attack"."""
    json: Json = {}
    """Their JSON fields besides those of the sections."""

    @property
    def listed(self) -> list[Section]:
        """The sections that are not for the page alone."""
        return [section for section in self.sections if section.field]

    @property
    def items(self) -> list[Item]:
        return [item for section in self.listed for item in section.items]

    def as_json(self) -> Json:
        return self.json | {section.field: _json(section) for section in self.listed}

    def lines(self) -> Iterator[str]:
        """As plain text."""
        for section in self.listed:
            if section.row and section.items:
                yield ", ".join(item.rated for item in section.items)
                continue
            for item in section.items:
                trouble = item._replace(ailment=item.in_short or item.ailment).trouble
                line = f"{item.rated} ({trouble})" if trouble else item.rated
                yield f"{kind}: {line}" if (kind := item.kind or section.noun) else line
        for section in self.sections:
            if section.in_text:
                yield from (f"{item.name}: {item.about}" for item in section.items)

    def threads(self, name: str) -> Iterator[Highlight]:
        """What the recap ends with, for the character of that name."""
        for burden in filter(None, (item.burden for item in self.items)):
            for source in burden.sources:
                yield Highlight(subject=name, deed=f"carries {burden.told}", words=source)


def _json(section: Section) -> object:
    if section.row:
        return {item.id: item.rating for item in section.items}
    return [{"name": item.name, **item.json} for item in section.items]


def oldest_burdens_first(sheets: Iterable[tuple[str, Sheet]]) -> Iterator[Highlight]:
    """For the briefing. Each sheet comes with its character's name."""
    carried = [(name, item.burden) for name, sheet in sheets for item in sheet.items if item.burden]
    for name, burden in sorted(carried, key=lambda each: each[1].since):
        words = "; ".join(filter(None, burden.sources))
        yield Highlight(subject=name, deed=burden.brief, words=words)
