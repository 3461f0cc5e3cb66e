"""The full log: the hits of a search under their headings, one of which is selected."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.entry_details import (
    EntryDetails,
    address_of,
    day,
    entry_details,
)
from apocrypha_tui.features.history.views.receipts import receipt_of_summary
from apocrypha_tui.features.history.views.search import Place, Search, place_of
from apocrypha_tui.features.history.views.summaries import EntrySummary, Query, scene_heading
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.ui.phrases import Phrase, phrase
from apocrypha_tui.ui.views import Receipt

_BEFORE_ALL = Place(0, 0)
_JOURNALS_KEPT = 4


class SessionHeading(NamedTuple):
    title: str
    day: str


class Hit(NamedTuple):
    """An entry that was found, and what stands between it and the hit before."""

    place: Place
    receipt: Receipt
    session: SessionHeading | None
    scene: Phrase
    set_apart: bool
    """It begins a session or a scene, and is not the first hit of all."""
    whereabouts: str
    """Its session and scene, for when their headings are out of sight."""
    address: str
    """Its number as a command takes it: 12, or 3.12 in an earlier session."""


class NoDetails(NamedTuple):
    """What to show in place of an entry's details."""

    words: Phrase


class Log(Search):
    """Hits are counted from the newest, which is 0."""

    def __init__(self, campaign: GmCampaign, views: GameViews) -> None:
        self.selected: Place | None = None
        """With none, the newest hit is selected, and the selection follows the table."""
        self.wants_details = False
        """Whether the selected entry's details are in view, so that its session must be read."""
        self._views = views
        self._journals: dict[int, Journal | Refusal] = {}
        self._details: tuple[EntrySummary, EntryDetails | NoDetails] | None = None
        super().__init__(campaign)

    # Reading

    @property
    def _unread(self) -> int | None:
        """The session of the selected entry, while its details wait for it."""
        if self.current is None:
            return None
        session = self.current.session
        return None if session == self.bus.table.session or session in self._journals else session

    @property
    def details_pending(self) -> bool:
        return self.wants_details and self._unread is not None

    @property
    def busy(self) -> bool:
        return super().busy or self.details_pending

    def step(self) -> None:
        if self.wants_details and (session := self._unread) is not None:
            self._read_journal(session)
        else:
            super().step()

    def catch_up(self) -> None:
        self._details = None
        super().catch_up()

    def forget(self, session: int) -> None:
        super().forget(session)
        self._journals.pop(session, None)

    def close(self) -> None:
        super().close()
        self._journals, self._details = {}, None

    def _read_journal(self, session: int) -> None:
        try:
            if journal := self.read_some_of(session):
                self._journals[session] = journal
        except Refusal as refusal:
            self._journals[session] = refusal
        if len(self._journals) > _JOURNALS_KEPT:
            del self._journals[next(iter(self._journals))]

    # What there is to see

    @property
    def at(self) -> int:
        """Which hit is selected."""
        return self.find(self.selected) if self.selected else 0

    @property
    def current(self) -> EntrySummary | None:
        return self.hits[self.at] if self.hits else None

    @property
    def narrowed(self) -> bool:
        return self.query != Query()

    @property
    def status(self) -> str:
        count = len(self.hits)
        if self.left:
            return f"reading session {self.left[-1]}… · {count:,} so far"
        return f"{count - self.at:,} of {count:,}" if count else "none"

    @property
    def why_empty(self) -> str:
        if self.left:
            return "Searching…"
        return "Nothing matches." if self.narrowed else "Nothing has been logged yet."

    def hit(self, at: int) -> Hit:
        found = self.hits[at]
        earlier = self.hits[at + 1] if at + 1 < len(self.hits) else None
        if earlier and earlier.session == found.session:
            session, scene = None, scene_heading(found, earlier)
            set_apart = found.is_a(StartScene) and not found.undone and not scene
        else:
            began = self.indexes[found.session].summaries[0].at
            session = SessionHeading(f"Session {found.session}", day(began))
            scene, set_apart = scene_heading(found, None), earlier is not None
        whereabouts = f"Session {found.session}"
        return Hit(
            place_of(found),
            receipt_of_summary(self.bus.game, found),
            session,
            phrase(scene, "title" if found.scene else "dim"),
            set_apart,
            f"{whereabouts} · {found.scene}" if found.scene else whereabouts,
            address_of(found, self.bus.table.session),
        )

    def details(self) -> EntryDetails | NoDetails:
        """Of the selected entry. `step` reads its session, if `wants_details` is set."""
        current = self.current
        if current is None:
            return NoDetails(())
        if self._unread is not None:
            return NoDetails(phrase("Reading…", "dim"))
        if self._details is None or self._details[0] != current:
            self._details = current, self._details_of(current)
        return self._details[1]

    def _details_of(self, summary: EntrySummary) -> EntryDetails | NoDetails:
        is_open = summary.session == self.bus.table.session
        journal = self.bus.journal if is_open else self._journals[summary.session]
        if isinstance(journal, Refusal):
            return NoDetails(phrase(str(journal), "bad"))
        try:
            return entry_details(
                self.bus.game, self._views, summary, journal, self.folder.rules, self.bus.table
            )
        except Refusal as refusal:
            return NoDetails(phrase(str(refusal), "bad"))

    # What can be done

    def search_for(self, words: str) -> None:
        if words != self.query.text:
            self.selected = None
            self.ask(replace(self.query, text=words))

    def toggle_undone(self) -> None:
        self.ask(replace(self.query, undone=not self.query.undone))

    def show_in_context(self) -> None:
        """Clear the search and the filters, and stay on the selected entry."""
        self.hold()
        self.ask(Query())

    def select(self, at: int) -> None:
        if self.hits:
            self.selected = place_of(self.hits[min(at, len(self.hits) - 1)]) if at > 0 else None

    def select_oldest(self) -> None:
        """The selection goes on to older hits as they are found."""
        self.selected = _BEFORE_ALL

    def hold(self) -> None:
        """Stay on the selected entry, even if it is the newest."""
        self.selected = place_of(self.current) if self.current else None

    def jump_scene(self, step: int) -> None:
        """To the first hit of a scene: back with a step of 1, on with -1."""
        self._jump(step, lambda hit: (hit.session, hit.scene) if hit.scene else None)

    def jump_session(self, step: int) -> None:
        self._jump(step, lambda hit: hit.session)

    def _jump(self, step: int, group: Callable[[EntrySummary], Hashable]) -> None:
        hits, at = self.hits, self.at + step
        while 0 < at < len(hits) - 1 and group(hits[at]) in (None, group(hits[at + 1])):
            at += step
        self.select(at)
