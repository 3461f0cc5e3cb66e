"""Someone who has the table's code, and no character yet."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from apocrypha_tui.application.seat_host import SeatHost
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.character_drafts import CharacterDraft, CharacterDrafts


class Standing(NamedTuple):
    """Where a new character stands with the GM."""

    waiting: bool = False
    admitted: CharacterId | None = None
    sent_back: str | None = None
    """The GM's word, which may be empty."""


def standing_of(draft: CharacterDraft, journal: Journal) -> Standing:
    """It is read from the story, so it follows undo and going back."""
    if any(request.newcomer == draft.id for request in journal.table.requests):
        return Standing(waiting=True)
    for entry in (step.entry for step in reversed(journal.story)):
        if entry.command and entry.command.get("newcomer") == draft.id:
            if entry.kind == "approve" and entry.who:
                return Standing(admitted=entry.who[0])
            return Standing(sent_back=entry.text)
    return Standing()


class Newcomer:
    def __init__(
        self,
        host: SeatHost,
        drafts: CharacterDrafts,
        device: str,
        seated: Callable[[Seat], str | None],
    ) -> None:
        self._host, self._drafts, self._device, self._seated = host, drafts, device, seated
        self.draft = drafts.new(device)
        self.standing = Standing()
        self.way_back = ""
        """Once they are seated: how to come back, if not in the way that they came."""

    @property
    def seat(self) -> Seat:
        who = self.standing.admitted
        return Seat(who) if who else Seat(None, self.draft.id)

    def begun_before(self) -> list[CharacterDraft]:
        """The other characters begun on this device, but for any that has a player by now."""

        def is_free(draft: CharacterDraft) -> bool:
            who = standing_of(draft, self._host.bus.journal).admitted
            present = who is not None and self._host.bus.table.has_character(who)
            return who is None or (present and not self._host.is_seated(who))

        begun = self._drafts.begun_on(self._device)
        return [draft for draft in begun if draft is not self.draft and is_free(draft)]

    def take_up(self, draft: CharacterDraft) -> None:
        """From here on, an earlier connection that still holds it is never given its seat."""
        self._drafts.drop(self.draft)
        self.draft, draft.holder = draft, self

    def save(self) -> None:
        """If the disk fails, the GM is told, and the newcomer goes on with what is in memory."""
        with suppress(Refusal), self._host.using_files():
            self._drafts.save(self.draft)

    def follow(self) -> None:
        """Take in what the GM has answered, or undone."""
        journal, was = self._host.bus.journal, self.standing.admitted
        if was and journal.opening.has_character(was):
            return
        if self.draft.holder not in (None, self):
            self.draft = self._drafts.new(self._device)
        self.standing = standing_of(self.draft, journal)
        if self.standing.admitted == was:
            return
        if self.standing.admitted:
            self._drafts.drop(self.draft)
        else:
            self.save()
        self.way_back = self._seated(Seat(self.standing.admitted)) or ""
