"""Seating players at one table, by SSH, by browser or both. It needs no screen."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.address import (
    LOOPBACK,
    SSH_PORT,
    WEB_PORT,
    Address,
    named_url,
    parse_address,
    parse_public_url,
    reachable_at,
    url_of,
)
from apocrypha_tui.frontends.seats.admission.places import (
    CLOSED,
    SHARED_PLACES,
    STOPPED,
    TV,
    Ending,
    Place,
)
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.admission.server import Server
from apocrypha_tui.frontends.seats.hosting.last_hosting import LastHosting, StoredToken
from apocrypha_tui.frontends.seats.hosting.remembered import forget
from apocrypha_tui.storage.sync.forks import find_forks
from apocrypha_tui.storage.sync.hiding_forks import HIDES, hiding_fork, require_no_hiding_fork
from apocrypha_tui.ui.events import Notice

if TYPE_CHECKING:
    from apocrypha_tui.frontends.seats.ssh.server import SshServer
    from apocrypha_tui.frontends.seats.web.server.web_server import WebServer

PUBLIC_URL_VARIABLE = "APOCRYPHA_WEB_URL"
_SECONDS_BETWEEN_RENEWALS = 3600
AnyServer = TypeVar("AnyServer", bound=Server)


class Invitation(NamedTuple):
    """What someone needs to take a place. It belongs in no log."""

    place: Place
    name: str
    code: str
    link: str
    """With the code in its fragment, which a browser sends to nobody. Empty without `web`."""


class Hosting:
    def __init__(self, gm: GmController, data_dir: Path) -> None:
        # Before the seats subscribe, so that they are closed before they hear of it.
        self._unsubscribe = gm.campaign.bus.subscribe(self._close_if_hiding_is_lost)
        self.seating = Seating(gm)
        self.ssh: SshServer | None = None
        self.web: WebServer | None = None
        self._gm, self._data_dir = gm, data_dir
        self._renewal: asyncio.TimerHandle | None = None
        self._last = LastHosting.read(gm.campaign.folder)
        # Even with no web server, so that removing a seat now also holds when one starts.
        for digest, holder in (self._last.holders(gm.table) if self._last else {}).items():
            self.seating.tokens.put(digest, holder)
        self.seating.tokens.changed = self._remember

    def _close_if_hiding_is_lost(self, entry: Entry | None) -> None:
        """A sync tool has replaced the session during play. Phones keep their tokens."""
        gm, folder = self._gm, self._gm.campaign.folder
        if entry is None and hiding_fork(folder, find_forks(folder).open):
            gm.hosting = None
            self.close()
            gm.campaign.notices.append(
                f"{HIDES}. The seats are closed: choose a side, and open them again."
            )

    def status(self) -> str:
        """What the GM's header says."""
        seated, lagging = f"{len(self.seating.seated())} seated", self.seating.lagging
        return f"{seated}, {lagging} lagging" if lagging else seated

    def claimed(self) -> set[CharacterId]:
        return self.seating.claimed()

    @property
    def servers(self) -> list[Server]:
        return [server for server in (self.web, self.ssh) if server]

    def invitations(self) -> list[Invitation]:
        """For each character who is in play or has a player, and then the shared places."""
        claimed = self.seating.claimed()
        names: dict[Place, str] = {
            Seat(who.id): who.name
            for who in self._gm.table.characters
            if who.status == "active" or who.id in claimed
        }
        urls, invitations = self.urls(), []
        for place, name in (names | SHARED_PLACES).items():
            code = self.seating.codes[place]
            if urls:
                link = f"{urls[0]}/{'tv' if place == TV else ''}#{code}"
                invitations.append(Invitation(place, name, code, link))
            elif place != TV:
                invitations.append(Invitation(place, name, code, ""))
        return invitations

    def urls(self) -> list[str]:
        """Where a browser finds the table, with the likeliest first."""
        if self.web is None:
            return []
        own = [url_of(host, self.web.address.port) for host in reachable_at(self.web.address)]
        if named := named_url(self.web.address):
            own.insert(1, named)
        return [self.web.public_url, *own] if self.web.public_url else own

    # Starting. Each server's library is slow to import, so it is loaded on first use.

    def serve_ssh(self, typed: str = "") -> None:
        """Listen on `[ADDRESS:]PORT`, or with none typed, on loopback."""
        from apocrypha_tui.frontends.seats.ssh.server import SshServer

        self.ssh = _started(
            lambda address: SshServer(self.seating, address, self._data_dir),
            typed,
            Address(LOOPBACK, SSH_PORT),
        )

    def serve_web(self, typed: str = "") -> None:
        """As `serve_ssh`. The usual port is the one that this evening's phones know."""
        from apocrypha_tui.frontends.seats.web.server.web_server import WebServer

        last = self._last
        public = os.environ.get(PUBLIC_URL_VARIABLE) or (last.public_url if last else "")
        public = parse_public_url(public)
        usual = Address(LOOPBACK, last.address.port if last else WEB_PORT)
        self.web = _started(lambda address: WebServer(self.seating, address, public), typed, usual)
        if self.seating.tokens.holders and self.web.address.port != usual.port:
            moved = f"The port was {usual.port} and is {self.web.address.port}: phones scan again."
            self._gm.notify(moved, "mixed")
        self._remember()

    # Changing

    async def tell_players(self, text: str) -> None:
        """Returns once it has been sent to every seat that is keeping up."""
        self._gm.shared_events.publish(Notice(text, "mixed"))
        await self.seating.scheduler.finished()

    def move(self, server: Server, address: Address) -> None:
        server.move(address)
        self._remember()

    def set_public_url(self, typed: str) -> None:
        if self.web:
            self.web.public_url = parse_public_url(typed)
            self._remember()

    def _remember(self) -> None:
        gm, before = self._gm, self._last
        if (where := self.web or before) is None:
            return
        holders = self.seating.tokens.holders.items()
        self._last = LastHosting(
            campaign=gm.campaign.folder.path.absolute().as_uri(),
            address=where.address,
            public_url=where.public_url,
            tokens=[StoredToken.of(digest, holder, gm.table) for digest, holder in holders],
        )
        if self._last != before:
            self._write()

    def _write(self) -> None:
        """Also each hour, since the file expires by its age."""
        self._stop_renewing()
        folder = self._gm.campaign.folder
        if self._gm.demo or not (self._last and self._last.tokens):
            forget(folder)
            return
        try:
            self._last.write(folder)
        except Refusal as trouble:
            # The older file may hold a token that has just been revoked.
            forget(folder)
            self._gm.notify(f"After a restart, phones will have to scan again. {trouble}", "mixed")
        if self.web:
            loop = asyncio.get_running_loop()
            self._renewal = loop.call_later(_SECONDS_BETWEEN_RENEWALS, self._write)

    def _stop_renewing(self) -> None:
        if self._renewal:
            self._renewal.cancel()

    # Ending

    def close(self) -> None:
        """The table closes. If it is hosted again this evening, the phones come back."""
        self._end(CLOSED)

    def stop(self) -> None:
        """Withdraw every code and token."""
        self._gm.hosting = None
        self._end(STOPPED)
        forget(self._gm.campaign.folder)

    def stop_one(self, server: Server) -> None:
        """Stop one of two servers, and send its players away. The codes stay, for the other."""
        server.close()
        if server is self.web:
            self.web = None
            self.seating.revoke([*self.seating.tokens.holders], STOPPED)
        else:
            self.ssh = None
            for terminal in [each for each in self.seating.occupants if each.digest is None]:
                terminal.dismiss(STOPPED)

    def _end(self, ending: Ending) -> None:
        unsubscribe, self._unsubscribe = self._unsubscribe, lambda: None
        unsubscribe()
        self._stop_renewing()
        self.seating.tokens.changed = lambda: None
        for server in self.servers:
            server.close()
        self.seating.close(ending)


def _started(start: Callable[[Address], AnyServer], typed: str, usual: Address) -> AnyServer:
    if typed.strip():
        return start(parse_address(typed, usual.port))
    try:
        return start(usual)
    except Refusal:
        # The usual port is taken, and any will do.
        return start(usual._replace(port=0))


def start_hosting(
    gm: GmController, data_dir: Path, *, web: str | None = None, ssh: str | None = None
) -> Hosting:
    """Start those servers that are not running, in the running loop. `gm.close()` ends them.

    Each address is `[ADDRESS:]PORT`, or is empty for the usual port on loopback. If one server
    is refused, the other still runs.
    """
    if gm.hosting is None:
        require_no_hiding_fork(gm.campaign.folder, gm.campaign.forks.open)
    hosting = gm.hosting if isinstance(gm.hosting, Hosting) else Hosting(gm, data_dir)
    refusals = []
    for typed, running, serve in (
        (web, hosting.web, hosting.serve_web),
        (ssh, hosting.ssh, hosting.serve_ssh),
    ):
        try:
            if typed is not None and running is None:
                serve(typed)
        except Refusal as refusal:
            refusals.append(refusal)
    if hosting.servers:
        gm.hosting = hosting
    else:
        hosting.close()
    if refusals:
        raise refusals[0]
    return hosting
