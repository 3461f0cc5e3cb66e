"""A campaign's folder, as anyone may read it without a lock."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import kind_for
from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.core.text import NAME_LIMIT, as_name, listing, shorten
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import parse_toml, read_bytes, read_text, refusing, stamp, write_whole
from apocrypha_tui.safe_text import one_line
from apocrypha_tui.storage.game_files import FromFile, StoredGames, load_pack
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    Damaged,
    SessionFile,
    Steps,
    at_once,
    parse_stored,
    read_session,
)
from apocrypha_tui.storage.unsynced_folders import APP
from apocrypha_tui.storage.upgrade.files import keep_original
from apocrypha_tui.storage.upgrade.formats import FORMAT
from apocrypha_tui.storage.upgrade.ids import old_campaign_id
from apocrypha_tui.storage.upgrade.reveals import with_copies

if TYPE_CHECKING:
    from apocrypha_tui.features.notebook.files.reader import NotebookReader

MANIFEST = "campaign.toml"
BACKUPS = "backups"
SESSION_NAME = re.compile(r"session-([0-9]{3}|[1-9][0-9]{3,8})\.toml")
_ID = re.compile(r"[0-9a-f]{16}")
HOUSE_RULES = "house-rules.toml"


@dataclass(frozen=True)
class Folder:
    """A campaign's folder."""

    path: Path
    name: str
    system: str
    """The id of its game. It is a `FromFile` if the campaign was made from a file."""
    games: StoredGames = field(compare=False, repr=False)
    stored_id: str = field(default="", compare=False)
    """The id that the manifest gives, if it gives one."""
    recorded: bool = field(default=True, compare=False)
    """Whether this computer keeps its own record of it. It keeps none of a demo."""
    _rewordings: dict[object, tuple[Rewording, ...]] = field(
        default_factory=dict, compare=False, repr=False, init=False
    )

    @classmethod
    def read(cls, path: Path, games: StoredGames) -> "Folder":
        return cls.of_manifest(read_bytes(path / MANIFEST), path, games)

    @classmethod
    def of_manifest(cls, data: bytes, path: Path, games: StoredGames) -> "Folder":
        manifest = path / MANIFEST
        stored = parse_stored(data, manifest)
        if not isinstance(stored.get("name"), str):
            raise Damaged(f"{manifest}: name: this should be the campaign's name, in quotes")
        system, file = stored.get("system"), stored.get("from_file")
        if isinstance(system, str) and isinstance(file, str) and re.fullmatch(r"[\w-]+", system):
            system = FromFile(system, shorten(one_line(file).strip() or system, NAME_LIMIT))
        elif not isinstance(system, str) or system not in games:
            raise Damaged(f"{manifest}: system: this should be {listing(games, 'or')}")
        if "id" in stored and not _ID.fullmatch(str(stored["id"])):
            raise Damaged(f"{manifest}: id: this should be 16 of the signs 0-9 and a-f, in quotes")
        try:
            name = str(as_name(stored["name"]))
            return cls(path, name, system, games, str(stored.get("id", "")))
        except ValueError as error:
            raise Damaged(f"{manifest}: name: {error}") from None

    def read_again(self) -> "Folder":
        return replace(self.read(self.path, self.games), recorded=self.recorded)

    @cached_property
    def id(self) -> str:
        """The same on every computer, and under every name."""
        if self.stored_id:
            return self.stored_id
        first = b""
        with suppress(Refusal, IndexError):
            first = read_bytes(self.session_path(self.sessions()[0]), SESSION_LIMIT)
        return old_campaign_id(self.system, first)

    def manifest_format(self) -> int:
        """The format that the manifest gives now."""
        manifest = self.path / MANIFEST
        return int(parse_stored(read_bytes(manifest), manifest)["format"])

    def write_manifest(self, version: int = FORMAT) -> None:
        stored = {"format": version, "name": self.name, "system": str(self.system)}
        if isinstance(self.system, FromFile):
            stored["from_file"] = self.system.name
        if version == FORMAT:
            stored["id"] = self.id
        write_whole(self.path / MANIFEST, tomli_w.dumps(stored))

    def upgrade_manifest(self) -> str:
        """Bring it to today's format. Returns what to tell the GM, if that changed it."""
        try:
            # It may have been renamed since it was opened.
            folder = self.read_again()
            version = folder.manifest_format()
        except Refusal:
            # A manifest that was damaged during play is for `check` to report.
            return ""
        if version == FORMAT:
            return ""
        path = folder.path / MANIFEST
        backup = keep_original(path, read_bytes(path), version)
        folder.write_manifest()
        return (
            f"{folder.name} is now saved in format {FORMAT}. "
            f"Its files as they were are in {backup.parent}."
        )

    @property
    def game(self) -> Game:
        return self.games[self.system].game

    @property
    def plays(self) -> str:
        """The name of its game, or of the setting that it was made from, as its copy has it now."""
        if not isinstance(self.system, FromFile):
            return self.game.title
        with suppress(Refusal):
            copy = self.path / HOUSE_RULES
            values = parse_toml(read_text(copy), copy)
            name = next((v for key, v in values.items() if key.casefold() == "name"), None)
            if isinstance(name, str) and (name := one_line(name).strip()):
                return shorten(name, NAME_LIMIT)
        return self.system.name

    @property
    def files(self) -> GameFiles:
        return self.games[self.system].files

    @property
    def check_command(self) -> str:
        """What to type to check this campaign."""
        return f'{APP} check "{one_line(self.path.name)}"'

    def other_games(self) -> list[Game]:
        """This loads them, so ask only to explain a mistake or to tell their files apart."""
        return [self.games[system].game for system in self.games if system != self.system]

    def notebook(self) -> "NotebookReader":
        """A new reader each time, which has yet to read the cards: keep it."""
        from apocrypha_tui.features.notebook.files.reader import NotebookReader

        return NotebookReader(self.path)

    def session_path(self, number: int) -> Path:
        return self.path / f"session-{number:03}.toml"

    def sessions(self) -> list[int]:
        with refusing("read", self.path):
            matches = [SESSION_NAME.fullmatch(file.name) for file in self.path.iterdir()]
        return sorted(int(match[1]) for match in matches if match)

    def gaps(self) -> list[range]:
        """The sessions before the latest that have no file."""
        pairs = pairwise([0, *self.sessions()])
        return [range(before + 1, after) for before, after in pairs if after > before + 1]

    def why_missing(self, gap: range) -> str:
        first, last = (self.session_path(number).name for number in (gap[0], gap[-1]))
        files = f"{first} is" if first == last else f"{first} to {last} are"
        return f"{files} missing from {self.path}: look in a backup."

    def latest(self) -> int:
        if not (sessions := self.sessions()):
            raise Refusal(f"{self.path} has no session file: restore one from a backup.")
        return sessions[-1]

    def session(self, number: int) -> SessionFile:
        """One session's file, which is refused if it could not be played on."""
        return at_once(self._session_steps(number))

    def _session_steps(self, number: int) -> Steps[SessionFile]:
        path = self.session_path(number)
        if stamp(path) is None and number not in self.sessions():
            if 0 < number < self.latest():
                raise Refusal(self.why_missing(range(number, number + 1)))
            raise Refusal(f"{self.name} has no session {number}: the latest is {self.latest()}.")
        session = yield from read_session(path, self.game)
        if {session.journal.opening.session, session.journal.table.session} != {number}:
            raise Damaged(
                f"{path}: opening.session: this should be {number}, as in the file's name"
            )
        self.rules(session.journal.table)
        return session

    def latest_journal(self) -> Journal:
        """The latest session as it was saved, with a copy for each card that is revealed."""
        return with_copies(self.session(self.latest()).journal, self.notebook, self.path)

    def journal(self, number: int | None = None) -> Journal:
        """One session, or the latest. An entry that is still being written is left out.

        It is for reading only, since it has the words that later sessions have corrected.
        """
        from apocrypha_tui.features.history.rules.rewording import reworded_journal

        journal = self.latest_journal() if number is None else self.session(number).journal
        rewordings = journal.table.rewordings if number is None else self.rewordings()
        return reworded_journal(journal, rewordings)

    def journal_steps(self, number: int, rewordings: Sequence[Rewording]) -> Steps[Journal]:
        """`journal`, in steps, for whoever has the `rewordings` of the latest table."""
        from apocrypha_tui.features.history.rules.rewording import reworded_journal

        session = yield from self._session_steps(number)
        yield
        return reworded_journal(session.journal, rewordings)

    def rewordings(self) -> tuple[Rewording, ...]:
        """The corrections to earlier sessions, which the latest table carries."""
        path = self.session_path(latest := self.latest())
        if (seen := (path, stamp(path))) not in self._rewordings:
            found: tuple[Rewording, ...] = ()
            # Most campaigns have none, and are spared reading another session.
            if b"rewordings" in read_bytes(path, SESSION_LIMIT):
                found = self.session(latest).journal.table.rewordings
            self._rewordings.clear()
            self._rewordings[seen] = found
        return self._rewordings[seen]

    def may_hold(self, number: int, command: type[Command]) -> bool:
        """Far quicker than reading a session: False if it has no entry of that command."""
        with suppress(Refusal):
            kind = rf"""kind\s*=\s*["']{kind_for(command)}["']""".encode()
            return bool(re.search(kind, read_bytes(self.session_path(number), SESSION_LIMIT)))
        return False

    def journals(self, skipped: list[str], since: int = 1) -> Iterator[Journal]:
        """The sessions, oldest first. The reason for each that cannot be read joins `skipped`."""
        skipped += (self.why_missing(gap) for gap in self.gaps() if gap[-1] >= since)
        for number in self.sessions():
            if number >= since:
                try:
                    yield self.journal(number)
                except Refusal as refusal:
                    skipped.append(str(refusal))

    def rules(self, table: Table) -> Rules:
        """The rules that were in force at that table."""
        try:
            return self.game.rules_type.model_validate(overlay(load_pack(self.files), table.house))
        except (ValidationError, TypeError, AttributeError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else "no such rule exists"
            path = self.session_path(table.session)
            raise Damaged(f"{path}, in its house rules: {cause}") from None
