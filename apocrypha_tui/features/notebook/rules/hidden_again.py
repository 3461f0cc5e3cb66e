"""What the players have seen of a clock, track or card, and may not now that it is hidden."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from apocrypha_tui.core.entry import ITS_CARD, Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.features.notebook.rules.recap_sentences import beginnings, without_names_in_lists
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.subjects import WithheldTracks
from apocrypha_tui.features.tracks.state import Withdrawn


def clock_in_prose(name: str) -> str:
    """How a recap begins each sentence about a clock."""
    return f"The clock “{name}”"


class _InSight(NamedTuple):
    """A card that is revealed now."""

    name: str
    former_names: frozenset[str]
    pictures: frozenset[str]
    since: tuple[int, int]
    """The session and entry from which players may read the entries about it."""


class Withheld(NamedTuple):
    clocks: frozenset[Withdrawn]
    tracks: WithheldTracks
    names: frozenset[str]
    """What the clocks were called, unless a clock in sight is called so now."""
    revealed: Mapping[CardId, _InSight]
    """Entries about any other card are withheld."""
    card_names: frozenset[str]
    """The names under which cards were published, unless a revealed one is called so now."""
    shown_since: Mapping[str, tuple[int, int]]
    """By the id of each picture in the gallery, the session and entry that put it there."""

    @classmethod
    def at(cls, today: Table) -> "Withheld":
        """`today` is the campaign's latest table, whichever session is being read."""
        hidden = (Withdrawn(clock=c.id, name=c.name) for c in today.clocks if c.hidden)
        clocks = frozenset((*hidden, *(each for each in today.withheld if each.clock)))
        names = {name for each in clocks for name in (each.clock, each.name)}
        names -= {clock.name for clock in today.clocks if not clock.hidden}
        copies = {copy.id: copy for copy in today.copies}
        revealed, once_seen = {}, {copy.name for copy in today.copies}
        for card in today.cards:
            once_seen.update(card.shown_as)
            if card.revealed:
                copy = copies.get(card.id)
                name = (copy or today.as_published(card)).name
                since = (copy.since_session, copy.since_entry) if copy else (0, 0)
                former_names = frozenset(card.shown_as) - {name}
                pictures = frozenset(each.id for each in copy.pictures) if copy else frozenset()
                revealed[card.id] = _InSight(name, former_names, pictures, since)
        card_names = frozenset(once_seen.difference(card.name for card in revealed.values()))
        shown = {s.picture.id: (s.since_session, s.since_entry) for s in today.gallery}
        return cls(clocks, WithheldTracks.at(today), frozenset(names), revealed, card_names, shown)

    def covers(self, session: int, entry: Entry) -> bool:
        card = self.revealed.get(entry.card)
        if entry.card and (card is None or (session, entry.n) < card.since):
            return True
        if entry.has(Trait.SHOWS_PICTURE) and not self.pictures_left(session, entry):
            return True
        if entry.mentions and 0 in self.tracks.lost_lines(session, entry):
            return True
        return bool(entry.clock) and any(
            each.clock == entry.clock and (session, entry.n) <= (each.session, each.n)
            for each in self.clocks
        )

    def lines_left(self, session: int, entry: Entry) -> tuple[str, ...]:
        """The players' receipt of an entry that is not withheld whole."""
        lost = self.tracks.lost_lines(session, entry)
        return tuple(line for at, line in enumerate(entry.public_lines) if at not in lost)

    def pictures_left(self, session: int, entry: Entry) -> tuple[str, ...]:
        """Those that an entry showed, and that have not been withdrawn since."""
        if card := self.revealed.get(entry.card):
            return tuple(each for each in entry.pictures if each in card.pictures)
        shown = (each for each in entry.pictures if each in self.shown_since)
        return tuple(each for each in shown if self.shown_since[each] <= (session, entry.n))

    def with_published_name(self, entry: Entry) -> Entry:
        """An entry about a card, with the name that players have now in place of any earlier."""
        card = self.revealed.get(entry.card)
        if card is None:
            return entry
        if entry.speaker and entry.speaker.name != card.name:
            # Speech is not played again, so it outlasts a name that a correction has replaced.
            card = card._replace(former_names=card.former_names | {entry.speaker.name})
        if not card.former_names:
            return entry
        for quote in reversed(entry.quotes):
            if quote.of == ITS_CARD and entry.quoted(quote) in card.former_names:
                entry = entry.requoted(quote, card.name)
        highlights = (
            replace(each, name=card.name) if each.name in card.former_names else each
            for each in entry.highlights
        )
        speaker = entry.speaker and replace(entry.speaker, name=card.name)
        return replace(entry, highlights=tuple(highlights), speaker=speaker)

    def table_of(self, journal: Journal, today: Table) -> Table:
        """The table at the end of a session, without what has been hidden since."""
        table, end = journal.table, (journal.table.session, len(journal.entries))
        table = self.tracks.hidden_at(table, end)
        gone = {each.clock for each in self.clocks if (each.session, each.n) > end}
        clocks = tuple(clock for clock in table.clocks if clock.id not in gone)
        in_sight = {card for card, seen in self.revealed.items() if seen.since <= end}
        names = {card.id: card.shown_as for card in today.cards}
        cards = (replace(c, shown_as=names[c.id]) for c in table.cards if c.id in in_sight)
        gallery = (each for each in today.gallery if self.shown_since[each.picture.id] <= end)
        return replace(
            table,
            clocks=clocks,
            cards=tuple(cards),
            copies=today.copies,
            gallery=tuple(gallery),
            portraits=today.portraits,
        )

    def recap(self, edited: str) -> str:
        return recap_without(self.tracks.recap(edited), self.names, self.card_names)


def recap_without(edited: str, clocks: Collection[str], cards: Collection[str]) -> str:
    """An edited recap begins as a copy, so it may hold the app's own sentences on those."""
    edited = without_names_in_lists(edited, cards)
    of_cards = (start for name in cards for start in beginnings(name))
    for start in (*map(clock_in_prose, clocks), *of_cards):
        if start in edited:
            told = rf"{re.escape(start)}[^.\n]*\.? ?"
            edited = re.sub(rf"(?m)^- {told}$\n?|{told}", "", edited).strip()
    return edited
