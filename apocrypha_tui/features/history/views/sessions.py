"""The saved sessions of a campaign, as the features read them. `storage.Folder` provides this."""

from collections.abc import Iterator
from typing import Protocol

from apocrypha_tui.core.command import Command
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal, Table


class Sessions(Protocol):
    """Whatever cannot be read raises `Refusal`."""

    @property
    def name(self) -> str: ...

    @property
    def game(self) -> Game: ...

    def sessions(self) -> list[int]: ...

    def gaps(self) -> list[range]:
        """The sessions before the latest that have no file."""

    def why_missing(self, gap: range) -> str: ...

    def journal(self, number: int | None = None) -> Journal: ...

    def may_hold(self, number: int, command: type[Command]) -> bool:
        """Far quicker than reading a session: False if it has no entry of that command."""

    def journals(self, skipped: list[str], since: int = 1) -> Iterator[Journal]:
        """Oldest first. The reason for each that cannot be read joins `skipped`."""

    def rules(self, table: Table) -> Rules:
        """The rules that were in force at that table."""
