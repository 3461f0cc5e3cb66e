"""What the players may see of a campaign, worked out once for all the screens that show it."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.history.views.receipts import Receipts, receipt_of
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard, revealed_cards
from apocrypha_tui.features.notebook.rules.revealing import RevealCard
from apocrypha_tui.features.pictures.rules.players_pictures import PlayersPictures, players_pictures
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.public import (
    SeenFoe,
    is_public,
    public_entry,
    public_foes,
    public_table,
)
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.table_view import BigScreenView, big_screen_view
from apocrypha_tui.features.table.views.view_state import Selection, ViewState
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.ui.pictures import PictureView
from apocrypha_tui.ui.views import Receipt

_ENTRIES_ON_SHOW = 20


def _leaves_handout(entry: Entry) -> bool:
    return not (
        entry.roll or entry.speaker or entry.has(Trait.ENDS_SCENE) or entry.has(Trait.SHOWS_PICTURE)
    )


def publishes(entry: Entry) -> bool:
    return entry.is_a(RevealCard) or any(c["path"][:6] == "copies" for c in entry.changes)


class PublicView:
    def __init__(self, folder: Folder, journal: Journal, digits: Digits | None = None) -> None:
        """Seats are given the GM's `digits`, so that all at the table mean the same by one."""
        self._folder, self._journal = folder, journal
        self._digits = digits or Digits(journal.opening, journal.table)
        self._rules = journal.table.house, folder.rules(journal.table)
        self._table: tuple[Table, list[SeenFoe]] | None = None
        self._standing: list[Entry] = []
        """The journal's standing entries, as they were when it was last followed."""
        self._shown: list[Entry] = []
        """Those of them that have a part for the players."""
        self._story_version = journal.story_version
        self._withheld = Withheld.at(journal.table)
        self._public: dict[int, Entry] = {}
        self._cards: dict[CardId, RevealedCard] = {}
        self._cards_made_from: object = None
        self._pictures: tuple[object, PlayersPictures] | None = None
        self.follow(folder, journal)

    @property
    def _game(self) -> Game:
        return self._folder.game.under(self._rules[1])

    def follow(self, folder: Folder, journal: Journal) -> None:
        """Note that the journal has grown, or been replaced. The rest waits for a screen."""
        if journal.table.house != self._rules[0]:
            self._rules = journal.table.house, folder.rules(journal.table)
        session, withheld = journal.table.session, Withheld.at(journal.table)
        rewritten = journal is not self._journal or journal.story_version != self._story_version
        if rewritten or withheld != self._withheld:
            self._standing, self._shown, self._public = [], [], {}
        self._folder, self._journal, self._table = folder, journal, None
        self._story_version, self._withheld = journal.story_version, withheld
        self._digits.follow(journal.table)
        # Undone entries are left out, so undo takes back a note that was meant to be secret.
        done, standing = journal.done, self._standing
        while standing and (
            len(standing) > len(done) or done[len(standing) - 1].entry is not standing[-1]
        ):
            gone = standing.pop()
            if self._shown and self._shown[-1].n == gone.n:
                self._shown.pop()
        for step in done[len(standing) :]:
            standing.append(step.entry)
            told = journal.as_told(step.entry)
            if is_public(told, session, withheld) and told.n not in journal.retracted:
                self._shown.append(told)

    @property
    def position(self) -> tuple[int, int]:
        """The session, and how many entries it has."""
        return self._journal.table.session, len(self._journal.entries)

    def state(self, selection: Selection) -> ViewState:
        game, whole = self._game, self._journal.table
        if self._table is None:
            self._table = (
                public_table(game, whole, self._rules[1]),
                public_foes(whole, self._rules[1]),
            )
        (table, foes), rules = self._table, self._rules[1]
        return ViewState(
            game, self._folder.name, table, rules, self.latest, selection, self._digits, foes
        )

    def cards(self) -> dict[CardId, RevealedCard]:
        """The revealed cards, the latest last."""
        table = self._journal.table
        if (made_from := (table.cards, table.copies)) != self._cards_made_from:
            self._cards_made_from, self._cards = made_from, revealed_cards(table)
        return self._cards

    def pictures(self) -> PlayersPictures:
        """The one on the screens now, the gallery and the portraits."""
        table = self._journal.table
        made_from = table.gallery, table.on_screens, table.portraits, table.cards, table.copies
        party = [who.id for who in table.characters]
        if self._pictures is None or (made_from, party) != self._pictures[0]:
            self._pictures = (made_from, party), players_pictures(table)
        return self._pictures[1]

    def preview(self, picture: Picture, label: str = "") -> PictureView:
        """For a terminal."""
        from apocrypha_tui.features.pictures.files.previews import copy_preview

        return copy_preview(self._folder.path, picture, label)

    def handout(self) -> RevealedCard | None:
        """The latest card to be published since the last roll or spoken words, in this scene."""
        latest = islice((step.entry for step in reversed(self._journal.story)), _ENTRIES_ON_SHOW)
        published = (e.card for e in takewhile(_leaves_handout, latest) if publishes(e))
        return next(filter(None, (self.cards().get(card) for card in published)), None)

    def big_screen(self, selection: Selection, views: GameViews, status: str) -> BigScreenView:
        view = big_screen_view(self.state(selection), views, status)
        handout, now = self.handout(), self.pictures().on_screens
        if handout and handout.pictures:
            pictures = [*map(self.preview, handout.pictures)]
        else:
            pictures = [self.preview(*now)] if now else []
        latest = (e for e in islice(self.latest(), _ENTRIES_ON_SHOW) if e.roll or e.pictures)
        rolled = bool(pictures) and not any(entry.pictures for entry in islice(latest, 1))
        return view._replace(handout=handout, pictures=tuple(pictures), rolled_since=rolled)

    def receipts(self) -> Sequence[Receipt]:
        return Receipts(
            self._shown,
            lambda entry: receipt_of(self._game, self._part(entry), undone=False, for_gm=False),
        )

    def latest(self) -> Iterator[Entry]:
        """The players' part of the open session, newest first."""
        return map(self._part, reversed(self._shown))

    def _part(self, entry: Entry) -> Entry:
        """The players' part of an entry that has one."""
        session = self._journal.table.session
        if entry.n not in self._public and (part := public_entry(entry, session, self._withheld)):
            self._public[entry.n] = part
        return self._public[entry.n]
