"""The big screen in a process of its own, which follows a campaign's files."""

import asyncio

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.files import Stamp, stamp
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.tui.cells import Row, hints, text
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.keymap import Keymap
from apocrypha_tui.tui.players.actions import next_theme
from apocrypha_tui.tui.players.kit import load_kit
from apocrypha_tui.tui.players.stage import stage
from apocrypha_tui.tui.players.view import PublicView
from apocrypha_tui.tui.table.presenter import load_presenter
from apocrypha_tui.tui.table.sight import Cursor

_SECONDS_BETWEEN_LOOKS = 0.1


class Watch(Layer):
    covers = True

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._presenter, self._kit = load_presenter(folder.system), load_kit(folder.system)
        self._trouble = ""
        self._view = self._read()

    def _stamps(self) -> list[Stamp | None]:
        """A new session changes the folder itself."""
        folder = self._folder.path
        return [stamp(path) for path in (folder, folder / MANIFEST, self._session)]

    def _read(self) -> PublicView:
        try:
            self._session = self._folder.session_path(self._folder.latest())
            self._seen = self._stamps()
            folder = Folder.read(self._folder.path)
            return PublicView(folder, folder.journal())
        except Refusal:
            # The cause may quote the save, secrets and all.
            raise Refusal(
                f'{self._folder.name} cannot be read: "apocrypha-tui check" says why.'
            ) from None

    def opened(self) -> None:
        self._look_out()

    def closed(self) -> None:
        self._next_look.cancel()

    def _look_out(self) -> None:
        if (stamps := self._stamps()) != self._seen:
            self._seen = stamps
            self.desk.host.later(self._catch_up)
        loop = asyncio.get_running_loop()
        self._next_look = loop.call_later(_SECONDS_BETWEEN_LOOKS, self._look_out)

    def _catch_up(self) -> None:
        try:
            self._view, self._trouble = self._read(), ""
        except Refusal as refusal:
            self._trouble = f" {refusal} This is how it last stood."

    def key(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.desk.host.leave()
        elif key == "ctrl+t":
            next_theme(self)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        sight = self._view.sight(Keymap(()), Cursor())
        status = "stopped" if self._trouble else "live"
        return stage(sight, self._presenter, self._kit, status, self.desk.look, (width, height))

    def footer(self, width: int) -> Row:
        if self._trouble:
            return text(self._trouble, "bad bold")
        return hints(("ctrl+t", "theme"), ("q", "quit"))
