"""A player's place at the table. It sees the public view, and the bus decides what it may do."""

from collections.abc import Callable, Sequence

from apocrypha_tui.application.call_status import seat_cue, summons
from apocrypha_tui.application.controller import Controller
from apocrypha_tui.application.events import Changed, Event, Listeners, Notice
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.public_view import PublicView
from apocrypha_tui.application.table_view import PAUSED, big_screen_view
from apocrypha_tui.application.view_state import ViewState
from apocrypha_tui.application.views import BigScreenView, Cue, Receipt
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.commands.seating import Pause
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.words import TypedLine
from apocrypha_tui.storage.writer import NotSaved


class SeatService:
    """What all the seats at one table share, whichever way their players have joined."""

    def __init__(self, gm: GmController) -> None:
        self.gm = gm
        self.view = PublicView(gm.campaign.folder, gm.bus.journal, gm.digits)
        self.events = Listeners()
        self.latest: Entry | None = None
        """The entry that the seats are being told of."""
        self.close = gm.bus.subscribe(self._heard)

    def join(
        self,
        seat: Seat,
        *,
        may_act: Callable[[], bool] = lambda: True,
        acted: Callable[[], object] = lambda: None,
        events: Listeners | None = None,
    ) -> "SeatController":
        """`may_act` is asked before each command but a pause, and `acted` is told after one.

        The controller publishes to `events`, if the front end has its own way to deliver them.
        """
        return SeatController(self, seat, may_act, acted, events or Listeners())

    def _heard(self, entry: Entry | None) -> None:
        self.view.follow(self.gm.campaign.folder, self.gm.bus.journal)
        self.latest = entry
        self.events.publish(Changed(log_to_end=entry is None or entry.n == 1))

    def send(self, command: Command | TypedLine, seat: Seat, seen: int) -> Entry:
        try:
            self.gm.campaign.follow_files()
        except Refusal as trouble:
            raise self._kept_from_players(trouble) from None
        try:
            if isinstance(command, TypedLine):
                return self.gm.bus.send_line(command, seat, seen)
            return self.gm.bus.send(command, seat, seen)
        except NotSaved as trouble:
            raise self._kept_from_players(trouble) from None

    def _kept_from_players(self, trouble: Refusal) -> Refusal:
        """Trouble with the files names paths, and may quote a save: only the GM reads it."""
        self.gm.notify(f"A player's action failed. {trouble}", "bad")
        return Refusal("Not done: the GM's app has trouble with its files. The GM has been told.")


class SeatController(Controller):
    seat: Seat

    def __init__(
        self,
        service: SeatService,
        seat: Seat,
        may_act: Callable[[], bool],
        acted: Callable[[], object],
        events: Listeners,
    ) -> None:
        super().__init__(service.gm.plugin, service.gm.bus, seat)
        self.events = events
        self._service, self._view = service, service.view
        self._may_act, self._acted = may_act, acted
        self._seen = self._view.position
        self._closers = [
            service.events.subscribe(self._heard),
            service.gm.shared_events.subscribe(events.publish),
        ]

    def _heard(self, event: Event) -> None:
        entry = self._service.latest
        self._drop_target_after(entry)
        if entry and entry.kind == "call" and (called := summons(self.state, self.plugin.views)):
            self.events.publish(Notice(called, "mixed", only_if_covered=True))
        self.events.publish(event)

    def close(self) -> None:
        while self._closers:
            self._closers.pop()()

    @property
    def state(self) -> ViewState:
        return self._view.state(self.selection)

    @property
    def playing(self) -> bool:
        """A spectator only watches, and so does a player whose character is out of play."""
        return self.state.who is not None

    @property
    def status(self) -> str:
        own = next((c for c in self.state.characters if c.id == self.seat.character), None)
        if own is None:
            return "you are a spectator"
        name = shorten(own.name, 20)
        return f"you play {name}" if self.playing else f"{name} is {own.status}"

    def cue(self) -> Cue | None:
        state = self.state
        if state.table.paused:
            return Cue(PAUSED)
        for request in state.table.requests:
            if request.who == self.seat.character:
                return Cue(f"You have asked the GM to {request.asks}…")
        if state.table.locked:
            return Cue("The GM has locked rolling for now.")
        return seat_cue(state, self.plugin.views, state.who) if state.who else None

    def receipts(self) -> Sequence[Receipt]:
        return self._view.receipts()

    def big_screen(self) -> BigScreenView:
        return big_screen_view(self.state, self.plugin.views, self.status)

    def mark_seen(self) -> None:
        self._seen = self._view.position

    def _send(self, command: Command | TypedLine) -> None:
        # A pause must always get through, and cannot be repeated until the GM resumes.
        if not self._may_act() and not self._is_pause(command):
            raise Refusal("That is too fast for the table: wait a second, and try again.")
        session, seen = self._seen
        entry = self._service.send(command, self.seat, seen if session == self.table.session else 0)
        self._acted()
        if entry.roll:
            self.mark_seen()
        self.events.publish(Changed(log_to_end=True))

    def _is_pause(self, command: Command | TypedLine) -> bool:
        if isinstance(command, TypedLine):
            rule = self._bus.game.rulebook.get(command.words)
            return rule is not None and rule.command_type is Pause
        return isinstance(command, Pause)
