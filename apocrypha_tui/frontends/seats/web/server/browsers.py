"""The browsers that have been let in, and how one is let in."""

import secrets
from collections.abc import Callable
from typing import Protocol

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.seats.admission.places import (
    NEWCOMER,
    SPECTATOR,
    TV,
    Ending,
    Place,
    TurnedAway,
    character_of,
)
from apocrypha_tui.frontends.seats.admission.rate_limit import PeerLimits, RateLimit
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.admission.tokens import STRANGER, UNKNOWN, Holder, digest_of
from apocrypha_tui.frontends.seats.web.messages.from_page import Join
from apocrypha_tui.frontends.seats.web.messages.to_page import Update
from apocrypha_tui.frontends.seats.web.pages.phone import Phone
from apocrypha_tui.frontends.seats.web.pages.tv import Tv

TOKEN_LIMIT = 64
# A join costs a whole view of the table, and perhaps a write to the disk.
JOIN_BURST, _JOINS_PER_SECOND = 40, 1
# Seconds of processor time that a browser's messages may take at once, and in each second after.
_WORK_BURST, _WORK_PER_SECOND = 1.0, 0.25
_WRONG_CODE = Ending("code", "That is not a code of this table: check it with the GM.")
_NOT_FOR_A_TV = Ending("code", "That is a player's code: ask the GM for the TV's.")
_ONLY_FOR_A_TV = Ending("code", "That is the TV's code: add /tv to this page's address.")
_GUESSING = Ending("code", "Too many wrong codes have been tried: wait ten seconds, and try again.")
_JOINING_TOO_FAST = Ending("wait", "This device has joined too often: wait a moment.", retry=True)
_REPLACED = Ending("replaced", "This seat is open in another tab.", heading="Open in another tab")
# The first that a User-Agent holds. The GM is shown these words, and nothing that was sent.
_DEVICES = {
    "TV": "TV",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Page(Protocol):
    """What turns a seat's controller into messages, and messages into actions."""

    def receive(self, message: object) -> None: ...
    def update(self) -> Update | None: ...
    def reconnected(self) -> None: ...
    def close(self) -> None: ...


class Socket(Protocol):
    """What a browser needs of its WebSocket."""

    @property
    def is_lagging(self) -> bool: ...

    def changed(self) -> None: ...
    def end(self, ending: Ending | None) -> None: ...


_PAGES: dict[str, Callable[[SeatController, Callable[[], None]], Page]] = {"phone": Phone, "tv": Tv}


def device_of(user_agent: str) -> str:
    return next((name for word, name in _DEVICES.items() if word in user_agent), "browser")


class Browser:
    """One token's page. It outlives its sockets, so a dialog is still open after a sleep."""

    def __init__(self, seating: Seating, digest: str, kind: str) -> None:
        self.digest: str | None = digest
        self.place, self.device = seating.tokens.holders[digest]
        self.kind, self.peer = kind, ""
        self.epoch = secrets.token_hex(4)
        """Tells the page's script whether this is the page that it last spoke to."""
        self.work_limit = RateLimit(_WORK_BURST, _WORK_PER_SECOND)
        self._seating = seating
        self._socket: Socket | None = None
        self._controller = seating.join(self)
        try:
            self.page = _PAGES[kind](self._controller, self._changed)
        except Exception:
            self._leave()
            raise

    @property
    def is_seated(self) -> bool:
        return self._socket is not None

    @property
    def is_lagging(self) -> bool:
        return self._socket is not None and self._socket.is_lagging

    def attach(self, socket: Socket, peer: str) -> None:
        if self._socket:
            self._socket.end(_REPLACED)
        if self.peer:
            self.page.reconnected()
        self._socket, self.peer = socket, peer
        self._seating.show_change()

    def detach(self, socket: Socket) -> None:
        if self._socket is socket:
            self._socket = None
            self._seating.show_change()

    def dismiss(self, ending: Ending) -> None:
        if self._socket:
            self._socket.end(ending)
        self._leave()
        self.page.close()

    def _leave(self) -> None:
        self._controller.close()
        self._seating.leave(self)

    def _changed(self) -> None:
        if self._socket:
            self._socket.changed()


class Browsers:
    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self._joins = PeerLimits(JOIN_BURST, _JOINS_PER_SECOND)

    def admit(self, join: Join, peer: str, device: str) -> tuple[Browser, str]:
        """The browser that a code or a token stands for, and its token. Raises `TurnedAway`."""
        tokens = self.seating.tokens
        token = join.tokens.get(self.seating.campaign, "")
        digest = digest_of(token)
        holder = tokens.holders.get(digest)
        if join.code:
            place = self._place_of(join.code, peer, holder)
        elif holder:
            place = holder.place
        elif token:
            raise TurnedAway(tokens.why_revoked(digest))
        else:
            raise TurnedAway(STRANGER if join.tokens else _WRONG_CODE)
        if join.page == "tv" and place not in (TV, SPECTATOR):
            raise TurnedAway(_NOT_FOR_A_TV)
        if join.page != "tv" and place == TV:
            raise TurnedAway(_ONLY_FOR_A_TV)
        if not self._joins.take(peer):
            raise TurnedAway(_JOINING_TOO_FAST)
        if holder and holder.place == place:
            self.seating.make_room(place, digest)
        else:
            self.seating.make_room(place)
            self._make_way_for_token(digest)
            token = tokens.issue(Holder(place, device))
            digest = digest_of(token)
        browser = self._find(digest)
        if browser and browser.kind != join.page:
            browser.dismiss(_REPLACED)
            browser = None
        return browser or Browser(self.seating, digest, join.page), token

    def _place_of(self, code: str, peer: str, holder: Holder | None) -> Place:
        """A player who opens the link that they once scanned is back at their own seat.

        By then its code may be from before a restart, or be the one they made a character with.
        """
        codes = self.seating.codes
        refused = _GUESSING if codes.must_wait(peer) else _WRONG_CODE
        place = codes.admit(code, peer)
        if place is None:
            if holder is None:
                raise TurnedAway(refused)
            return holder.place
        if place == NEWCOMER and holder and self.seating.is_in_play(holder.place):
            return holder.place
        return place

    def _find(self, digest: str) -> Browser | None:
        browsers = (each for each in self.seating.occupants if isinstance(each, Browser))
        return next((each for each in browsers if each.digest == digest), None)

    def _make_way_for_token(self, replaced: str) -> None:
        """Drop the token that this browser had, unless another of its tabs is using it.

        And a shared code can make any number of tokens, so past a limit the oldest of those goes.
        """
        here = {each.digest for each in self.seating.seated()}
        held = self.seating.tokens.holders
        away = [digest for digest in held if digest not in here]
        shared = [digest for digest in away if character_of(held[digest].place) is None]
        if replaced in away:
            self.seating.revoke([replaced], UNKNOWN)
        elif len(shared) >= TOKEN_LIMIT:
            self.seating.revoke(shared[:1], UNKNOWN)
