"""Who may sit down at a table and who is seated, by SSH and by browser together."""

from typing import Protocol

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatController, SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.frontends.crash_log import log_crash
from apocrypha_tui.frontends.seats.admission.codes import Codes
from apocrypha_tui.frontends.seats.admission.places import (
    CHARACTER_GONE,
    NEWCOMER,
    REMOVED,
    TAKEN,
    Ending,
    Place,
    TurnedAway,
    character_of,
)
from apocrypha_tui.frontends.seats.admission.rate_limit import RateLimit
from apocrypha_tui.frontends.seats.admission.scheduler import Scheduler
from apocrypha_tui.frontends.seats.admission.tokens import Tokens, digest_of
from apocrypha_tui.ui.events import Changed, Listeners, Notice

SEAT_LIMIT = 16
# Each action is a write to the GM's disk and a line in everyone's log.
ACTION_BURST, _ACTIONS_PER_SECOND = 12, 1


class Occupant(Protocol):
    """A terminal or a browser that has been let in."""

    place: Place
    peer: str
    """Its network address."""
    device: str
    digest: str | None
    """That of its token, if it has one."""

    @property
    def is_seated(self) -> bool:
        """False while a browser is away, when it does not count towards the limit."""

    @property
    def is_lagging(self) -> bool: ...

    def dismiss(self, ending: Ending) -> None:
        """Say why, hang up, and call `Seating.leave`, all without waiting."""


class Seating:
    def __init__(self, gm: GmController) -> None:
        self.codes, self.tokens, self.scheduler = Codes(), Tokens(), Scheduler()
        self.service = SeatService(gm)
        self.campaign = digest_of(gm.campaign.folder.path.absolute().as_uri())[:12]
        """What browsers know this campaign by, since one address can serve several in turn."""
        self.occupants: list[Occupant] = []
        self.names: dict[CharacterId, str] = {}
        """The characters who can have a player."""
        self._gm = gm
        self._action_limits: dict[Place, RateLimit] = {}
        self._crash_reports = RateLimit(5, 1 / 60)
        self.lagging = 0
        """How many of the seated have stopped reading."""
        self._follow_party(None)
        self._unsubscribe = gm.bus.subscribe(self._follow_party)

    def close(self, ending: Ending) -> None:
        self._unsubscribe()
        for occupant in [*self.occupants]:
            occupant.dismiss(ending)
        self.service.close()
        # A connection that was about to sit down finds its code withdrawn.
        self.codes.withdraw_all()

    # Who is here

    def seated(self, place: Place | None = None) -> list[Occupant]:
        """Those who are connected: in one place, or in all."""
        return [each for each in self.occupants if each.is_seated and place in (None, each.place)]

    def claimed(self) -> set[CharacterId]:
        """The characters that have a player of their own, even one whose phone is asleep."""
        places = [each.place for each in self.occupants]
        places += [holder.place for holder in self.tokens.holders.values()]
        return {who for who in map(character_of, places) if who is not None}

    def is_in_play(self, place: Place) -> bool:
        """Whether it is the seat of a character who is neither dead nor benched."""
        own = character_of(place)
        return any(who.id == own and who.status == "active" for who in self._gm.table.characters)

    # Coming and going

    def make_room(self, place: Place, digest: str | None = None) -> None:
        """Before someone sits down. `digest` is that of the token which they already hold."""
        alone = character_of(place) is not None
        staying = [
            each
            for each in self.seated()
            if not (alone and each.place == place) and not (digest and each.digest == digest)
        ]
        if len(staying) >= SEAT_LIMIT:
            full = f"All {SEAT_LIMIT} seats are taken: ask the GM to free one."
            raise TurnedAway(Ending("full", full, retry=True))
        if alone:
            # The earlier connection is most often this same player's, and dead.
            self._clear(place, TAKEN, but=digest)

    def join(self, occupant: Occupant, events: Listeners | None = None) -> SeatController:
        """The occupant closes the controller when it leaves."""
        controller = self.service.join(
            Seat(character_of(occupant.place)),
            may_act=lambda: self._action_limit(occupant).left >= 1,
            acted=lambda: self._action_limit(occupant).take(),
            events=events,
            newcomer=occupant.place == NEWCOMER,
            seated=lambda seat: self._move(occupant, seat),
            device=occupant.digest or occupant.peer,
            shared_device=occupant.digest is None,
        )
        self.occupants.append(occupant)
        self.show_change()
        return controller

    def leave(self, occupant: Occupant) -> None:
        self.occupants.remove(occupant)
        self.show_change()

    def remove(self, place: Place) -> None:
        """Hang up on a place, and withdraw its code and tokens so that nobody simply comes back."""
        self.codes.renew(place)
        self._clear(place, REMOVED)

    def revoke(self, digests: list[str], ending: Ending) -> None:
        """Send away the browsers that hold these tokens. The codes stay."""
        self.tokens.revoke(digests, ending)
        for occupant in [*self.occupants]:
            if occupant.digest in digests:
                occupant.dismiss(ending)

    def show_change(self) -> None:
        self.lagging = self._count_lagging()
        self._gm.events.publish(Changed())

    def check_lag(self) -> None:
        """An occupant may have fallen behind, or caught up."""
        if self.lagging != self._count_lagging():
            self.show_change()

    def _count_lagging(self) -> int:
        return sum(each.is_lagging for each in self.seated())

    def report_crash(self, error: Exception) -> None:
        # A browser comes back by itself, perhaps to the same fault.
        if self._crash_reports.take():
            news = f"A player's screen crashed, and they can join again. {log_crash(error)}"
            self._gm.events.publish(Notice(news, "bad"))

    def _action_limit(self, occupant: Occupant) -> RateLimit:
        fresh = RateLimit(ACTION_BURST, _ACTIONS_PER_SECOND)
        return self._action_limits.setdefault(occupant.place, fresh)

    def _move(self, occupant: Occupant, seat: Seat) -> str:
        """The GM has approved a newcomer's character, or undone that. Says how to come back."""
        occupant.place = seat if seat.character else NEWCOMER
        if occupant.digest and (holder := self.tokens.holders.get(occupant.digest)):
            self.tokens.put(occupant.digest, holder._replace(place=occupant.place))
        self.show_change()
        if occupant.digest or not seat.character:
            return ""
        if seat not in self.codes:
            self.codes.renew(seat)
        return f"Your own code, which brings you back to this seat, is {self.codes[seat]}."

    def _clear(self, place: Place, ending: Ending, but: str | None = None) -> None:
        held = self.tokens.holders.items()
        self.tokens.revoke([d for d, holder in held if holder.place == place and d != but], ending)
        for occupant in [*self.occupants]:
            if occupant.place == place and not (but and occupant.digest == but):
                occupant.dismiss(ending)

    def _follow_party(self, entry: Entry | None) -> None:
        """Without an entry the files were read again, and an id may be someone else's by now."""
        before = self.names
        self.names = {who.id: who.name for who in self._gm.table.characters}
        if self.names == before:
            return
        for who, name in before.items():
            if who not in self.names or (entry is None and self.names[who] != name):
                self.codes.renew(Seat(who))
                self._clear(Seat(who), CHARACTER_GONE)
        self.codes.follow(self.names)
        # A token is stored with its character's name.
        self.tokens.changed()
