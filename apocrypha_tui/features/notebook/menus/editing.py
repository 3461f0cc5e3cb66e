"""Changing a card's text, here or in the GM's own editor, so that nothing typed is lost."""

from contextlib import suppress

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.files.text.card_text import Draft
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.files import read_bytes, read_text, write_whole
from apocrypha_tui.markdown.links import begun_link
from apocrypha_tui.safe_text import tidy
from apocrypha_tui.ui.dialogs import EditFile
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.fields import Completion

_FOLDER = ".drafts"
_MOST_OFFERED = 8


class KeptEdit:
    """The files in which an edit outlives the app: its text, and the card as it was before."""

    def __init__(self, notebook: CardNotebook, card: CardId) -> None:
        self.card = card
        self.path = notebook.folder / _FOLDER / f"{card}.md"
        self._before = self.path.with_suffix(".before")

    @classmethod
    def every(cls, notebook: CardNotebook) -> "list[KeptEdit]":
        paths = sorted((notebook.folder / _FOLDER).glob("*.md"))
        return [kept for path in paths if (kept := cls(notebook, CardId(path.stem))).exists]

    def read(self) -> tuple[bytes, str]:
        return read_bytes(self._before), tidy(read_text(self.path))

    @property
    def exists(self) -> bool:
        """Whether it holds any change."""
        try:
            return self.path.exists() and (
                read_text(self.path).splitlines() != tidy(read_text(self._before)).splitlines()
            )
        except Refusal:
            return self._before.exists()

    def write(self, before: bytes, text: str) -> None:
        write_whole(self._before, before)
        write_whole(self.path, text)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._before.unlink(missing_ok=True)
            self.path.parent.rmdir()


def link_completion(
    notebook: CardNotebook, line_so_far: str, own: CardId | None = None
) -> Completion | None:
    """The cards, other than `own`, that a link which is being typed could lead to."""
    if (typed := begun_link(line_so_far)) is None:
        return None
    hits = notebook.search(typed)
    cards = [hit.card for hit in hits if hit.names_a_card and hit.card.id != own]
    names = tuple(notebook.link_to(card) for card in cards[:_MOST_OFFERED])
    return Completion(typed, names) if names else None


class OpenEdit:
    """An edit of one card. It goes on from one that was cut short, if there is one."""

    def __init__(self, gm: Gm, card: CardId) -> None:
        self._gm = gm
        self._notebook = gm.campaign.notebook
        self._kept = KeptEdit(self._notebook, card)
        self._draft = self._notebook.draft(card)
        self.text = self._draft.text
        self.resumed = self._kept.exists
        if self.resumed:
            before, self.text = self._kept.read()
            self._draft = Draft(self._draft.card, before)

    @property
    def card(self) -> CardId:
        """After a save that met another change, it is the new card that holds the text."""
        return self._draft.card.id

    @property
    def name(self) -> str:
        return self._draft.card.name

    @property
    def saved_text(self) -> str:
        return self._draft.text

    @property
    def is_kept(self) -> bool:
        return self._kept.exists

    def keep(self, text: str) -> None:
        """Put the text where it outlives a dropped line. The card itself stays as it is."""
        if text == self.saved_text:
            self._kept.remove()
        else:
            self._kept.write(self._draft.stored, text)

    def save(self, text: str) -> None:
        """If it is refused, the text is kept for the next edit."""
        if text.splitlines() != self.saved_text.splitlines():
            try:
                saved = self._notebook.save(self._draft, text)
            except Refusal:
                with suppress(Refusal):
                    self.keep(text)
                self._gm.events.publish(Changed())
                raise
            self._draft = saved.draft
            words = saved.message or f"{saved.card.name} is saved."
            self._gm.notify(words, "mixed" if saved.conflict else "plain")
        self._kept.remove()
        self._kept = KeptEdit(self._notebook, self.card)
        self._gm.events.publish(Changed())

    def outside(self) -> EditFile:
        """The editor gets a copy, so that it cannot write over a change made meanwhile."""
        self._kept.write(self._draft.stored, self.text)

        def take_up() -> None:
            if self._kept.exists:
                self.save(self._kept.read()[1])
            else:
                # The copy stays: some editors return while their window is still open.
                later = "If the editor is still open, save there, and edit the card again."
                self._gm.notify(f"Nothing was changed. {later}")

        return EditFile(self._kept.path, take_up)

    def completion(self, line_so_far: str) -> Completion | None:
        return link_completion(self._notebook, line_so_far, self.card)
