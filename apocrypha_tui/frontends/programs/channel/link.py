"""A program's way to a campaign: through the app while that is open, and otherwise by itself."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Self

from apocrypha_tui.core.command import SavedCommand
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import clean
from apocrypha_tui.features.requests.rules.assistant_rights import Standing
from apocrypha_tui.frontends.programs.channel import answers
from apocrypha_tui.frontends.programs.channel.client import (
    SECONDS_TO_ANSWER,
    AppGone,
    Connection,
    connect,
)
from apocrypha_tui.frontends.programs.channel.messages import EditCard, Send, Sender, Sent, Whisper
from apocrypha_tui.frontends.programs.channel.saves import Saves
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.storage.players.whispers import Whispers

_SECONDS_BETWEEN_LOOKS = 0.1
"""Longer than the pause between two tries for a lock, so that whoever waits for it gets it."""


def _working_folder() -> str:
    """Empty if it has been deleted, or its name cannot be sent as JSON."""
    try:
        return str(Path.cwd()).encode().decode()
    except (OSError, UnicodeError):
        return ""


class Link:
    """With no app open, a script holds the campaign until the app or a visitor asks for it.

    A link that only `visits` holds it for one command at a time. Any thread may use a link.
    """

    def __init__(
        self,
        folder: Folder,
        library: CampaignLibrary,
        *,
        standing: Standing = "script",
        name: str | None = None,
        seed: int | None = None,
        visits: bool = False,
    ) -> None:
        """Without a `name`, a script is marked in the log only while the app is open."""
        self.folder, self._library = folder, library
        self.saves = Saves(folder)
        self.notices: list[str] = []
        """What happened to the campaign's files. Whoever shows a notice removes it."""
        self.held: Campaign | None = None
        self.closed = Event()
        self.id = os.urandom(4).hex()
        """How its tickets begin."""
        self._standing = standing
        self._name = "" if name is None else usable_name(str(name), "the sender")
        self._visits = visits
        self._dice = answers.seeded_dice(seed)
        self._numbers = count(1)
        self._using = RLock()

    def open(self) -> Self:
        """Refuses now if the campaign can be neither reached nor held."""
        with self._reach():
            return self

    def send(self, line: str | SavedCommand, *, with_state: bool = False) -> Sent:
        """Carry out a table command exactly once, or raise `Refusal` and change nothing."""
        if isinstance(line, str):
            split_line(line)
            line = clean(line)
        with self._using:
            sender = self._sender()
            sent = self._once(
                Send(line=line, sender=sender, dice=self._dice, with_state=with_state)
            )
            self._dice = sent.dice or self._dice
            return sent

    def send_from(self, seat: Seat | None, seen: int, command: SavedCommand) -> Sent:
        """`send`, with a player's powers. No two tickets are alike, so a pause stays nameless."""
        sender = Sender(ticket=os.urandom(8).hex(), seat=seat, seen=seen)
        return self._once(Send(line=command, sender=sender))

    def edit_card(self, edit: EditCard) -> None:
        # The card is written before its entry, so to send it again might add the text twice.
        if self._try(replace(edit, sender=self._sender())) is None:
            raise Refusal("The app ended meanwhile: read the card before you change it again.")

    def whisper(self, request: Whisper) -> None:
        with self._reach() as table:
            if isinstance(table, Campaign):
                answers.whisper(table, Whispers(table.folder, lambda: table.bus.journal), request)
                return
            try:
                table.ask(request)
            except AppGone:
                raise Refusal("The app ended meanwhile: look whether that was sent.") from None

    def _sender(self) -> Sender:
        ticket = f"{self.id}-{next(self._numbers):x}"
        name, folder = self._name or "script", _working_folder()
        return Sender(standing=self._standing, name=name, ticket=ticket, folder=folder)

    def _once(self, request: Send) -> Sent:
        with self._using:
            if sent := self._try(request):
                return sent
            self.notices.append("The app ended before it saved this, so it is sent again.")
            if sent := self._try(request):
                return sent
            raise Refusal("Not saved, so not done. The app did not answer: look at it.")

    def _try(self, request: Send | EditCard) -> Sent | None:
        """None if the app went without saving it."""
        with self._reach() as table:
            if isinstance(table, Campaign):
                if not (self._name or request.sender.seat):
                    request = request.model_copy(update={"sender": Sender()})
                return answers.send(table, request, ())
            with suppress(AppGone):
                return Sent.model_validate(table.ask(request))
        if (found := self.saves.find(request.sender.ticket)) is None:
            return None
        self.notices.append("The app ended before it answered, but it had saved this.")
        with_state = isinstance(request, Send) and request.with_state
        return replace(Sent.of(*found), state=self.saves.state() if with_state else None)

    @contextmanager
    def _reach(self) -> Iterator[Campaign | Connection]:
        """The app, or else the campaign itself, for one request."""
        with self._using:
            if self.closed.is_set():
                raise Refusal(f"{self.folder.name} is closed: open it again.")
            self._give_way()
            table = self.held or self._find_table()
            try:
                yield table
            finally:
                self.notices += table.notices
                table.notices.clear()
                if isinstance(table, Connection):
                    table.close()
                elif self._visits:
                    self._give_way()
                    self._let_go()

    def _find_table(self) -> Campaign | Connection:
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while (connection := connect(self.folder)) is None:
            try:
                return self._hold()
            except InUse as in_use:
                # An app listens only once it has drawn its screen, and stops before it lets go.
                if in_use.role != "app" or time.monotonic() > deadline:
                    raise
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        return connection

    def _hold(self) -> Campaign:
        campaign = Campaign(self.folder, self._library, role="visit" if self._visits else "script")
        self.held = campaign
        if not self._visits:
            Thread(target=self._give_way_when_asked, args=[campaign], daemon=True).start()
        return campaign

    def _give_way_when_asked(self, campaign: Campaign) -> None:
        while self.held is campaign and not self.closed.wait(_SECONDS_BETWEEN_LOOKS):
            with self._using:
                self._give_way()

    def _give_way(self) -> None:
        if self.held and self.held.lock.wanted:
            self._let_go()
            time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _let_go(self) -> None:
        held, self.held = self.held, None
        if held:
            held.close()

    def close(self) -> None:
        with self._using:
            self.closed.set()
            self._let_go()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
