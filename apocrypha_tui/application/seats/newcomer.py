"""Someone who has the table's code, and no character yet."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from apocrypha_tui.application.seats.host import SeatHost
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.requests import Approve
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.players.character_drafts import CharacterDraft, CharacterDrafts

_SESSIONS_READ = 2
"""How far back the GM's answer is looked for, when its newcomer was away."""


class Standing(NamedTuple):
    """Where a new character stands with the GM."""

    waiting: bool = False
    admitted: CharacterId | None = None
    sent_back: str | None = None
    """The GM's word, which may be empty."""


def _answer_in(journal: Journal, newcomer: str) -> Standing | None:
    """It is read from the story, so it follows undo and corrections."""
    for entry in (step.entry for step in reversed(journal.story)):
        if entry.command and entry.command.get("newcomer") == newcomer:
            if entry.is_a(Approve) and entry.who:
                return Standing(admitted=entry.who[0])
            return Standing(sent_back=entry.text)
    return None


class NewCharacters:
    """All the newcomers' drafts, and where each stands."""

    def __init__(self, host: SeatHost) -> None:
        self._host, self.drafts = host, CharacterDrafts(host.folder)
        self._earlier_answer = cache(self._read_answer)

    def standing(self, draft: CharacterDraft) -> Standing:
        journal = self._host.bus.journal
        if any(request.newcomer == draft.id for request in journal.table.requests):
            return Standing(waiting=True)
        if answer := _answer_in(journal, draft.id):
            return answer
        earlier = range(draft.sent_in or journal.table.session, journal.table.session)
        for session in reversed(earlier[-_SESSIONS_READ:]):
            if answer := self._earlier_answer(session, draft.id):
                gone = answer.admitted and not journal.table.has_character(answer.admitted)
                return Standing() if gone else answer
        return Standing()

    def _read_answer(self, session: int, newcomer: str) -> Standing | None:
        with suppress(Refusal):
            return _answer_in(self._host.folder.journal(session), newcomer)
        return None

    def seat_taken(self, who: CharacterId) -> None:
        """Its player has come by the character's own code, so no draft may lead there any more."""
        for draft in self.drafts.sent():
            if self.standing(draft).admitted == who:
                self.drafts.drop(draft)


class Newcomer:
    def __init__(
        self,
        host: SeatHost,
        characters: NewCharacters,
        device: str,
        seated: Callable[[Seat], str | None],
    ) -> None:
        self._host, self._device, self._seated = host, device, seated
        self._drafts, self._standing_of = characters.drafts, characters.standing
        self.draft = self._drafts.new(device)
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
            who = self._standing_of(draft).admitted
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
        self.standing = self._standing_of(self.draft)
        if self.standing.waiting and self.draft.sent_in != journal.table.session:
            self.draft.sent_in = journal.table.session
            self.save()
        if self.standing.admitted == was:
            return
        if self.standing.admitted:
            self._drafts.drop(self.draft)
        else:
            self.save()
        self.way_back = self._seated(Seat(self.standing.admitted)) or ""
