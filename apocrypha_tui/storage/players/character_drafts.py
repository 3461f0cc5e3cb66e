"""Characters that newcomers are still making, kept so that a lost connection costs them nothing."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import Line, clean
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.files import PLAYERS, read_model, write_model

DRAFTS_KEPT = 64
_PREFIX = "newcomer-"


class _Stored(Model):
    device: Line = ""
    steps_done: int = 0
    sent_in: int = 0
    playbook: Line = ""
    answers: dict[int, str] = {}


@dataclass(eq=False)
class CharacterDraft:
    device: str
    """A digest of what names its maker's device. With none, nobody can take it up again."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    """Its `Seat.newcomer`."""
    answers: dict[int, str] = field(default_factory=dict)
    """By their places in the game's form."""
    steps_done: int = 0
    sent_in: int = 0
    """The session in which it was last sent to the GM, if it has been."""
    playbook: str = ""
    """The id of the ready-made character that it starts from, if any."""
    holder: object = None
    """Whoever last took it up again."""


def _digest(device: str) -> str:
    return hashlib.sha256(device.encode()).hexdigest()[:24] if device else ""


class CharacterDrafts:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder.path / PLAYERS
        self._drafts: list[CharacterDraft] = []
        """Oldest first."""
        for path in sorted(self._folder.glob(f"{_PREFIX}*.toml")):
            # One that was damaged can only be typed again.
            with suppress(Refusal):
                stored, name = read_model(path, _Stored), path.stem.removeprefix(_PREFIX)
                answers = {place: clean(text) for place, text in stored.answers.items()}
                progress = stored.steps_done, stored.sent_in, stored.playbook
                self._drafts.append(CharacterDraft(stored.device, name, answers, *progress))

    def new(self, device: str) -> CharacterDraft:
        self._drafts.append(draft := CharacterDraft(_digest(device)))
        if len(self._drafts) > DRAFTS_KEPT:
            # The oldest of those in which least has been done: one that the GM has goes last.
            self.drop(min(self._drafts[:-1], key=lambda d: (bool(d.sent_in), bool(d.answers))))
        return draft

    def begun_on(self, device: str) -> list[CharacterDraft]:
        """Newest first."""
        wanted = _digest(device)
        return [d for d in reversed(self._drafts) if wanted and d.device == wanted and d.answers]

    def sent(self) -> list[CharacterDraft]:
        return [draft for draft in self._drafts if draft.sent_in]

    def save(self, draft: CharacterDraft) -> None:
        if draft not in self._drafts:
            self._drafts.append(draft)
        answers = {place: text for place, text in draft.answers.items() if text}
        stored = _Stored(
            device=draft.device,
            steps_done=draft.steps_done,
            sent_in=draft.sent_in,
            playbook=draft.playbook,
            answers=answers,
        )
        write_model(self._path(draft), stored)

    def drop(self, draft: CharacterDraft) -> None:
        if draft in self._drafts:
            self._drafts.remove(draft)
        with suppress(OSError):
            self._path(draft).unlink()

    def _path(self, draft: CharacterDraft) -> Path:
        return self._folder / f"{_PREFIX}{draft.id}.toml"
