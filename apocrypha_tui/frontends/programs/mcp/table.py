"""The campaign as one assistant has it. It reads the saves, and writes through a `Link`."""

import asyncio
from contextlib import suppress

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.features.table.views.view_state import Selection, ViewState
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.frontends.programs.channel.answers import end_of
from apocrypha_tui.frontends.programs.channel.link import Link
from apocrypha_tui.frontends.programs.channel.messages import Position, Sent
from apocrypha_tui.frontends.programs.channel.reading import TableReader
from apocrypha_tui.frontends.programs.channel.table_copy import TableCopy
from apocrypha_tui.frontends.programs.mcp.replies import LINE_LIMIT, entry_line
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.whispers import Whispers
from apocrypha_tui.storage.settings import house_rules

NAME = "assistant"
_LATEST_NEWS = 6
_SPEECH_LIMIT = 1_500
_ROOM_FOR_HEADING = 60


class AssistantTable:
    """Use it only while holding `in_use`."""

    def __init__(
        self,
        plugin: GamePlugin,
        folder: Folder,
        library: CampaignLibrary,
        *,
        trust: bool = False,
        seed: int | None = None,
    ) -> None:
        self.plugin, self.folder, self.trust = plugin, folder, trust
        self._program = Program("trusted assistant" if trust else "assistant", NAME)
        standing = self._program.standing
        self.link = Link(folder, library, standing=standing, name=NAME, seed=seed, visits=True)
        self._copy = TableCopy(self.link.saves)
        self.notebook = self._copy.notebook
        self._house_stamp: Stamp | None = None
        self.in_use = asyncio.Lock()
        self.told = end_of(self._copy.journal)
        """The assistant has been told what others did up to here."""

    @property
    def game(self) -> Game:
        return self.bus.game

    def catch_up(self) -> None:
        """Take in what has been saved since. All that is read until the next call agrees."""
        if (seen := stamp(self.folder.path / house_rules.FILE)) != self._house_stamp:
            self._house_stamp = seen
            # Opening the campaign takes them up. If it cannot, the next command says why.
            with suppress(Refusal):
                self.link.open()
        self._copy.catch_up()
        self.notebook.expire()

    @property
    def bus(self) -> Bus:
        """For looking and rehearsing."""
        return self._copy

    def send(self, line: str | Command) -> Sent:
        sent = self.link.send(line if isinstance(line, str) else self.bus.saved(line))
        # It is done, so a save that cannot be read just now must not look like a refusal.
        with suppress(Refusal):
            self.catch_up()
        return sent

    @property
    def whispers(self) -> Whispers:
        """As their files are now."""
        return Whispers(self.folder, lambda: self.bus.journal)

    @property
    def state(self) -> ViewState:
        digits = Digits(self.bus.journal.opening, self.bus.table)
        return ViewState.of_gm(self.bus, self.folder.name, Selection(), digits)

    def program(self) -> Program:
        """The assistant as the bus will see it."""
        return self._program._replace(seated=TableReader(self.link).seated())

    @property
    def is_hosted(self) -> bool:
        """Whether players can join by phone or by SSH."""
        return TableReader(self.link).is_hosted()

    def done_by_others(self, since: Position) -> list[Entry]:
        (session, n), journal = since, self.bus.journal
        entries = journal.entries[n if session == journal.opening.session else 0 :]
        return [entry for entry in entries if not entry.ticket.startswith(self.link.id)]

    def news(self, since: Position, room: int) -> list[str]:
        """Tell it the latest of what others have done, as much as fits in so many characters.

        Words that were said are not crowded out by other entries.
        """
        theirs, self.told = self.done_by_others(since), end_of(self.bus.journal)
        lines: list[str] = []
        for age, entry in enumerate(reversed(theirs)):
            if entry.speaker or age < _LATEST_NEWS:
                length = _SPEECH_LIMIT if entry.speaker else LINE_LIMIT
                line = f"  {entry_line(entry.n, entry.line, length)}"
                if (room := room - len(line) - 1) < _ROOM_FOR_HEADING:
                    break
                lines.insert(0, line)
        left_out = ' ("search_log" has the earlier ones)' if len(lines) < len(theirs) else ""
        return [f"Meanwhile{left_out}:", *lines] if theirs else []
