"""A campaign that is open for play: the bus, wired to its files."""

import os
import random
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Self, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.context import RuleContext, Services
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import UNFINISHED, Stamp, read_bytes, refusing, stamp
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.game_files import FromFile, improvising_tables, load_pack
from apocrypha_tui.storage.lock import Lock, Role
from apocrypha_tui.storage.record.file_versions import Versions
from apocrypha_tui.storage.session_writer import NotSaved, SessionWriter
from apocrypha_tui.storage.sessions.endings import Ending
from apocrypha_tui.storage.sessions.file_format import SESSION_LIMIT, Damaged, Steps, session_text
from apocrypha_tui.storage.settings import house_rules
from apocrypha_tui.storage.sync.fork_watch import ForkWatch
from apocrypha_tui.storage.sync.forks import Fork, Keep
from apocrypha_tui.storage.upgrade.reveals import waiting_for_copies

if TYPE_CHECKING:
    from apocrypha_tui.features.history.views.summaries import Index
    from apocrypha_tui.features.notebook.files.notebook import CardNotebook
    from apocrypha_tui.features.notebook.rules.interface import Notebook
    from apocrypha_tui.features.pictures.files.publisher import CampaignPictures
    from apocrypha_tui.features.pictures.rules.interface import Pictures
    from apocrypha_tui.storage.restoring.lost_files import LostFiles

_UNREAD: Stamp = (0, 0, 0)


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def make_die(seed: int | None) -> Callable[[int], int]:
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


class _OnFirstUse:
    """Stands in for a campaign's notebook or pictures, so that opening it loads neither."""

    def __init__(self, load: Callable[[], object]) -> None:
        self._load = load

    def __getattr__(self, name: str) -> object:
        return getattr(self._load(), name)


class Campaign:
    def __init__(
        self,
        folder: Folder,
        library: CampaignLibrary,
        *,
        seed: int | None = None,
        now: Callable[[], datetime] = local_time,
        take_over: bool = False,
        role: Role = "",
    ) -> None:
        self.folder = folder
        self.game = folder.game
        self.notices: list[str] = []
        """What happened to the files, for the GM. Whoever shows a notice removes it."""
        self._house_path = folder.path / house_rules.FILE
        self._house_stamp: Stamp | None = _UNREAD
        self._closed = False
        self._library = library
        self._notebook: CardNotebook | None = None
        self.forks = ForkWatch(self.notices)
        self.versions = Versions(folder)
        self.lock = Lock(folder.path, folder.name, take_over=take_over, role=role)
        try:
            self._writer = SessionWriter(folder, self.notices)
            services = Services(
                store=self._writer,
                die=make_die(seed),
                now=now,
                bestiary=BestiaryFile(library.data_dir, folder),
                house_rules=lambda table: house_rules.read_house_rules(folder, cast(Table, table)),
                earlier_session=folder.journal,
                notebook=cast("Notebook", _OnFirstUse(lambda: self.notebook)),
                pictures=cast("Pictures", _OnFirstUse(lambda: self.pictures)),
                improvising=improvising_tables,
                id_salt=os.urandom(8).hex() if seed is None else str(seed),
            )
            pack, journal = load_pack(folder.files), self._writer.load()
            self.bus: Bus = Bus(self.game, pack, journal, services, folder.other_games)
            if (folder.path / UNFINISHED).exists():
                self.notices += self.notebook.recover(lambda n: folder.journal(n).table.card_edits)
            self.forks.follow(folder, journal.opening.session)
            # Rules that came from a file are in the log, whatever has become of the copy.
            if isinstance(folder.system, FromFile):
                self._follow_or_keep_house_rules()
            else:
                self._follow_house_rules()
        except BaseException:
            self.close()
            raise

    @property
    def notebook(self) -> "CardNotebook":
        if self._notebook is None:
            from apocrypha_tui.features.notebook.files.notebook import CardNotebook

            self._notebook = CardNotebook(self.folder.path, self.versions.wrote)
        return self._notebook

    @cached_property
    def pictures(self) -> "CampaignPictures":
        from apocrypha_tui.features.pictures.files.publisher import CampaignPictures

        return CampaignPictures(self.folder.path, lambda: self.notebook)

    @cached_property
    def lost_files(self) -> "LostFiles":
        from apocrypha_tui.storage.restoring.lost_files import LostFiles

        return LostFiles(self.folder, self.versions, self.notebook)

    def journal_steps(self, session: int) -> Steps[Journal]:
        return self.folder.journal_steps(session, self.bus.table.rewordings)

    def index_steps(self, session: int) -> "Steps[Index]":
        from apocrypha_tui.storage.search_index import index_steps

        return index_steps(self.folder, session, self.bus.table.rewordings)

    def send(
        self, command: Command | str, seat: Seat | None = None, seen: int | None = None
    ) -> Entry:
        """Carry out a command or a typed line, or raise `Refusal`. See `Bus.send`."""
        if isinstance(command, str):
            line = split_line(command)
            self.follow_files()
            return self.bus.send_line(line, seat, seen)
        self.follow_files()
        return self.bus.send(command, seat, seen)

    def perform(self, kind: str, decide: Callable[[RuleContext], None]) -> Entry:
        self.follow_files()
        return self.bus.perform(kind, decide)

    def follow_files(self) -> None:
        """Catch up with whatever an editor or a sync tool has done to the campaign's files."""
        if self._closed:
            raise Refusal(f"{self.folder.name} is closed: open it again.")
        if self._notebook:
            self._notebook.expire()
        try:
            with refusing("read", self.folder.path):
                if self._writer.changed_elsewhere:
                    self._require_folder()
                    self.forks.forget()
                    self._read_again()
                self._give_waiting_copies()
        finally:
            self.forks.follow(self.folder, self.bus.table.session)
        self._follow_or_keep_house_rules()

    def _follow_or_keep_house_rules(self) -> None:
        try:
            self._follow_house_rules()
        except NotSaved:
            raise
        except Refusal as refusal:
            self.notices.append(f"{refusal} The rules in force stay as they were.")

    def _give_waiting_copies(self) -> None:
        """Once a vault that was away at the upgrade can be read."""
        if any(self.notebook.get(card.id) for card in waiting_for_copies(self.bus.table)):
            self.bus.restart(self._writer.load(self.bus.table.copies))

    def look_for_forks(self) -> None:
        """While nobody acts. It repairs no file, since a sync tool may be writing one."""
        if not self._closed:
            changed = self._writer.changed_elsewhere
            self.forks.follow_idly(self.folder, self.bus.table.session, changed_elsewhere=changed)

    def open_forks(self) -> list[Fork]:
        """What there is to choose between, as the files are now."""
        self.follow_files()
        return self.forks.look(self.folder, self.bus.table.session)

    def settle(self, fork: Fork, keep: Keep) -> None:
        """Settle the first of `open_forks`, and go on from the table that this leaves."""
        from apocrypha_tui.storage.sync.settling import plan, settle

        told = settle(self.folder, plan(self.folder, fork, keep), self.notices)
        self.folder = self.folder.read_again()
        self.bus.restart(self._writer.load(self.bus.table.copies))
        self.notices.append(told)
        self._house_stamp = _UNREAD
        self.forks.forget()
        self.follow_files()

    def _require_folder(self) -> None:
        """A deleted folder is written again, but one that lives on must stay the only one."""
        path, name = self.folder.path, self.folder.name
        if path.is_dir():
            return
        moved = next((item.path for item in self._library.everything() if item.name == name), None)
        if moved or self.lock.still_on_disk:
            raise Refusal(
                f"Not done: the folder of {name} has been renamed or moved, from {path}"
                f"{f' to {moved}' if moved else ''}. Put it back, or open the campaign again."
            )

    def _read_again(self) -> None:
        writer, ours, follows = self._writer, self.bus.journal, self._writer.follows
        path = self.folder.session_path(ours.opening.session)
        if not path.exists():
            if not (self.folder.path / MANIFEST).exists():
                self.folder.write_manifest()
            writer.write_again(ours)
            self.notices.append(f"{path.name} had vanished, and is written again from the table.")
            if not writer.later_session_exists:
                return
        try:
            theirs = writer.load(ours.table.copies)
        except Damaged as damage:
            if self.folder.latest() != ours.opening.session:
                raise
            backup = writer.back_up(read_bytes(path, SESSION_LIMIT), path)
            writer.write_again(ours)
            self.notices.append(
                f"{path.name} was damaged from outside, and is written again from the table. "
                f"The damaged file is kept as {backup}. ({damage.cause})"
            )
            return
        self._adopt(ours, follows, theirs)

    def _adopt(self, ours: Journal, follows: Ending | None, theirs: Journal) -> None:
        """Go on from what is on disk. What was played here and is not there is kept first."""
        name = self._writer.path.name
        same_play = Ending.of(theirs.entries, self._writer.follows) == Ending.of(
            ours.entries, follows
        )
        if theirs.table == ours.table and same_play:
            self.bus.restart(theirs)
            if theirs.entries != ours.entries:
                self.notices.append(f"{name} was edited outside the app, and has been read again.")
            return
        try:
            backup = self._writer.back_up(
                session_text(ours.opening, ours.entries, follows),
                self.folder.session_path(ours.opening.session),
            )
        except Refusal:
            self._writer.require_reload()
            raise
        self._house_stamp = _UNREAD
        self.bus.restart(theirs)
        raise Refusal(
            f"Not done: {name} was changed outside the app, and the table now shows it. "
            f"What was here is kept as {backup}. Look, then go on."
        )

    def _follow_house_rules(self) -> None:
        seen, self._house_stamp = self._house_stamp, stamp(self._house_path)
        if seen == self._house_stamp:
            return
        warnings: list[str] = []
        wanted = house_rules.read_house_rules(self.folder, self.bus.table, warnings)
        # Rules that were taken up and then undone stay undone until the file changes again.
        if wanted == self.bus.table.house or (
            seen == _UNREAD and wanted == house_rules.last_taken_up(self.bus.journal)
        ):
            return
        self.versions.notice(self._house_path)
        try:
            self.notices += self.bus.send(ReloadRules()).line, *warnings
        except NotSaved:
            self._house_stamp = seen
            raise

    def close(self) -> None:
        self._closed = True
        if self._notebook:
            self._notebook.close()
        self.versions.close()
        self.lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
