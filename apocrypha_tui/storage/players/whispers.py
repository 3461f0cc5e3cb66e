"""What the GM and one player say to each other, apart from the log."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import Self

from pydantic import AwareDatetime

from apocrypha_tui.core.model import CharacterId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import Text, clean
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.files import PlayerFile, PlayerFiles

WHISPER_LIMIT = 2_000
WHISPERS_KEPT = 300
CHARACTERS_KEPT = 60_000
"""Of one conversation, whose file is written whole at each whisper."""


class Whisper(Model):
    at: AwareDatetime
    from_gm: bool = False
    text: Text
    read: bool = False


class Conversation(PlayerFile):
    whisper: tuple[Whisper, ...] = ()

    def has(self, other: Self) -> bool:
        """The oldest whispers do not count, once they have made way for later ones."""
        return _by_identity(other.joined(self).whisper).keys() <= _by_identity(self.whisper).keys()

    def joined(self, other: Self) -> Self:
        """Each whisper once, in the order of time. One that either has as read is read."""
        said = _by_identity(self.whisper)
        for key, whisper in _by_identity(other.whisper).items():
            if whisper.read or key not in said:
                said[key] = whisper
        return replace(self, whisper=_latest(tuple(sorted(said.values(), key=lambda w: w.at))))


def _by_identity(said: tuple[Whisper, ...]) -> dict[object, Whisper]:
    """The same words can be whispered twice in one second, so repeats are numbered."""
    repeats: Counter[object] = Counter()
    known: dict[object, Whisper] = {}
    for whisper in said:
        words = whisper.at, whisper.from_gm, whisper.text
        repeats[words] += 1
        known[words, repeats[words]] = whisper
    return known


def _has_unread(conversation: Conversation) -> bool:
    return not all(whisper.read for whisper in conversation.whisper)


def whisper_text(typed: str) -> str:
    if not (text := clean(typed).strip()):
        raise Refusal("Type something to whisper.")
    if len(text) > WHISPER_LIMIT:
        raise Refusal(f"A whisper holds at most {WHISPER_LIMIT:,} characters: send it in two.")
    return text


def _latest(said: tuple[Whisper, ...]) -> tuple[Whisper, ...]:
    totals = accumulate(len(whisper.text) for whisper in reversed(said[-WHISPERS_KEPT:]))
    return said[-sum(total <= CHARACTERS_KEPT for total in totals) :]


class Whispers:
    """Only whoever has the campaign open may write."""

    def __init__(
        self,
        folder: Folder,
        journal: Callable[[], Journal],
        written: Callable[[CharacterId, Whisper | None], object] = lambda _who, _new: None,
    ) -> None:
        """`written` is told of each new whisper, and with None that some have been read."""
        self._journal, self._written = journal, written
        self._files = PlayerFiles(folder, journal, "whispers", Conversation)
        self._known: dict[CharacterId, tuple[Whisper, ...]] = {}
        """Each character's unread whispers, for as long as the party is `_party`."""
        self._party: object = None

    def conversation(self, who: CharacterId) -> tuple[Whisper, ...]:
        """Oldest first, as the file has it now."""
        stored = self._files.read(who)
        return stored.whisper if stored else ()

    def waiting(self, who: CharacterId, *, for_gm: bool) -> list[Whisper]:
        """Those still to be read. It is asked at every frame, so it reads a file only once."""
        journal = self._journal()
        # After an undo, the same id and name may be someone else's.
        party = len(journal.undone), [(each.id, each.name) for each in journal.table.characters]
        if party != self._party:
            self._party, self._known = party, {}
        if who not in self._known:
            self._known[who] = ()
            # Opening the conversation says what is wrong with its file.
            with suppress(Refusal):
                if stored := self._files.read(who, only=_has_unread):
                    self._known[who] = tuple(w for w in stored.whisper if not w.read)
        return [whisper for whisper in self._known[who] if whisper.from_gm != for_gm]

    def unread(self) -> dict[CharacterId, int]:
        """How many wait for the GM, from each character who has sent any."""
        characters = self._journal().table.characters
        counts = {who.id: len(self.waiting(who.id, for_gm=True)) for who in characters}
        return {who: count for who, count in counts.items() if count}

    def forget(self) -> None:
        """Another process has written."""
        self._known.clear()

    def send(self, who: CharacterId, text: str, *, from_gm: bool, at: datetime) -> None:
        new = Whisper(at=at, from_gm=from_gm, text=whisper_text(text))
        self._write(who, _latest((*self.conversation(who), new)))
        self._written(who, new)

    def mark_read(self, who: CharacterId, *, by_gm: bool) -> None:
        if self.waiting(who, for_gm=by_gm):
            said = self.conversation(who)
            self._write(
                who, tuple(w if w.from_gm == by_gm else replace(w, read=True) for w in said)
            )
            self._written(who, None)

    def _write(self, who: CharacterId, said: tuple[Whisper, ...]) -> None:
        self._files.write(who, lambda owner: Conversation(owner=owner, whisper=said))
        self._known.pop(who, None)
