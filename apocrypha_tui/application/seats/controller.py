"""A player's place at the table. It sees the public view, and the bus decides what it may do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.seats.drafts import Drafts
from apocrypha_tui.application.seats.history import LogHit
from apocrypha_tui.application.seats.missed import Bookmark, Missed, bookmark_of
from apocrypha_tui.application.seats.newcomer import Newcomer
from apocrypha_tui.application.seats.news import (
    GIVING,
    NEWSWORTHY,
    WHISPERED,
    gift_news,
    lapsed_news,
    newcomer_cue,
    news_of,
    out_of_play_cue,
    player_cue,
)
from apocrypha_tui.application.seats.shared import SharedBySeats
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import TypedLine, require_short
from apocrypha_tui.core.kinds import RequestEntry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character, Request
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.requests.rules.pausing import Pause, Resume
from apocrypha_tui.features.requests.rules.requests import Answer, Approve, Deny
from apocrypha_tui.features.rolls.rules.dice import Throw
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.views.table_view import BigScreenView
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.storage.players.files import NotesFile
from apocrypha_tui.storage.players.whispers import Whisper, whisper_text
from apocrypha_tui.ui.dialogs import Form, Question
from apocrypha_tui.ui.events import Changed, Event, Listeners, Notice
from apocrypha_tui.ui.views import Cue, Receipt

_ABOUT_A_NEWCOMER = (RequestEntry, Approve, Deny, Undo, Redo)


class SeatService(SharedBySeats):
    """Where a front end gets a seat."""

    def join(
        self,
        seat: Seat,
        *,
        may_act: Callable[[], bool] = lambda: True,
        acted: Callable[[], object] = lambda: None,
        events: Listeners | None = None,
        newcomer: bool = False,
        seated: Callable[[Seat], str | None] = lambda _: None,
        device: str = "",
        shared_device: bool = False,
    ) -> "SeatController":
        """`may_act` is asked before each write but a pause, and `acted` is told after one.

        The controller publishes to `events`, if the front end has its own way to deliver them.
        A `newcomer` may make a character: `seated` is told when the GM approves it, and may say how
        to come back to that seat. It is given `Seat(None)` if that is undone. A character that was
        begun on the same `device` is taken up again, at once unless several people may share that.
        """
        controller = SeatController(self, seat, may_act, acted, events or Listeners())

        def arrive() -> Newcomer:
            new = Newcomer(self.host, self.new_characters, device, seated)
            if not shared_device and (begun := new.begun_before()):
                new.take_up(begun[0])
            return new

        controller.as_newcomer = arrive if device else None
        if seat.character:
            self.new_characters.seat_taken(seat.character)
        elif newcomer:
            controller.newcomer = arrive()
            controller.follow_newcomer()
        return controller


class SeatController(Controller):
    plugin: GamePlugin

    seat: Seat

    def __init__(
        self,
        service: SharedBySeats,
        seat: Seat,
        may_act: Callable[[], bool],
        acted: Callable[[], object],
        events: Listeners,
    ) -> None:
        super().__init__(service.host.plugin, service.host.bus, seat)
        self.service, self.events = service, events
        self.newcomer: Newcomer | None = None
        """If they came as one. It stays once they are seated, since the GM may undo that."""
        self.as_newcomer: Callable[[], Newcomer] | None = None
        """For a seat that can pass to another character."""
        self._former: tuple[Seat, Newcomer | None] | None = None
        """What they were, while they make a character in place of one who is out of play."""
        self.ends_any_pause = False
        """For a seat on the table's own computer, where there may be no GM to end one."""
        self._host, self._view = service.host, service.view
        self._may_act, self._acted = may_act, acted
        self._seen = self._view.position
        self._asked: int | None = None
        """The number of the request that their last command became."""
        self.thrown: Throw | None = None
        """The loose dice that their last command threw."""
        self._at_seat = ExitStack()
        self._move_to(seat)
        self._closers = [
            self._at_seat.close,
            service.events.subscribe(self._heard),
            self._host.shared_events.subscribe(self._heard_aside),
        ]

    def close(self) -> None:
        if self._closers and self.seat.character:
            self.service.left_at[self.seat] = self.bookmark
        while self._closers:
            self._closers.pop()()

    def _move_to(self, seat: Seat) -> None:
        self._at_seat.close()
        self.seat, self.selection.who = seat, seat.character
        self._unread, self._requests = self.unread_whispers, self._own_requests()
        if seat.character:
            self._at_seat.callback(self._host.sit(seat.character))

    def follow_newcomer(self) -> None:
        if self.newcomer is None:
            return
        self.newcomer.follow()
        was, seat = self.seat, self.newcomer.seat
        if seat != was:
            self._move_to(seat)
        if seat.character and not was.character:
            self._former = None
            welcome = f"The GM approves: {self.status}. {self.newcomer.way_back}"
            self.notify(welcome.strip(), "good")

    @property
    def may_make_another(self) -> bool:
        return bool(self.as_newcomer and self.seat.character and not self.playing)

    def make_another(self) -> None:
        """Become a newcomer. The old seat stays theirs until the GM approves the new character."""
        if self.as_newcomer:
            self._former, self.newcomer = (self.seat, self.newcomer), self.as_newcomer()
            self.follow_newcomer()

    @property
    def former_character(self) -> Character | None:
        """The one that they can go back to, unless their new one is with the GM."""
        if self._former is None or (self.newcomer and self.newcomer.standing.waiting):
            return None
        return next((c for c in self.state.characters if c.id == self._former[0].character), None)

    def back_to_former(self) -> None:
        if self._former:
            (seat, self.newcomer), self._former = self._former, None
            self._move_to(seat)

    def _heard(self, event: Event) -> None:
        entry = self.service.latest
        self._drop_target_after(entry)
        if entry is None or entry.is_a(*_ABOUT_A_NEWCOMER) or entry.revision:
            self.follow_newcomer()
        if (former := self.former_character) and former.status == "active":
            self.back_to_former()
            self.notify(f"{former.name} is back in play.", "good")
        self._follow_requests(entry)
        # Most entries bring no news, and are spared working out the players' table here.
        if entry and entry.is_a(*NEWSWORTHY):
            self._tell(news_of(entry, self.state, self.plugin.views, self.seat))
        if entry and entry.is_a(*GIVING) and (who := self.seat.character):
            self._tell(gift_news(entry, self.state, *self.service.tables, who))
        self.events.publish(event)

    def _tell(self, news: Notice | None) -> None:
        if news:
            self.events.publish(news)

    def _own_requests(self) -> list[Request]:
        return [r for r in self._bus.table.requests if r.who == self.seat.character]

    def _follow_requests(self, entry: Entry | None) -> None:
        before, self._requests = self._requests, self._own_requests()
        waiting = {request.number for request in self._requests}
        if not (gone := [request for request in before if request.number not in waiting]):
            return
        command = self._bus.command_of(entry) if entry else None
        answered = [r for r in gone if isinstance(command, Answer) and command.is_for(r)]
        for request in gone:
            approved = isinstance(command, Approve) and request in answered
            self._drafts.settled(request.number, approved=approved)
        if lapsed := [request for request in gone if request not in answered]:
            self.events.publish(lapsed_news(lapsed))

    def _heard_aside(self, event: Event) -> None:
        before, self._unread = self._unread, self.unread_whispers
        if self._unread > before:
            self.events.publish(WHISPERED)
        self.events.publish(event)

    # Seeing

    @property
    def state(self) -> ViewState:
        return self._view.state(self.selection)

    @property
    def playing(self) -> bool:
        """A spectator only watches, and so does a player whose character is out of play."""
        return self.state.who is not None

    @property
    def is_newcomer(self) -> bool:
        """They may make a character, and have none yet."""
        return bool(self.seat.newcomer)

    @property
    def status(self) -> str:
        own = next((c for c in self.state.characters if c.id == self.seat.character), None)
        if own is None:
            return "you are new here" if self.is_newcomer else "you are a spectator"
        name = shorten(own.name, 20)
        return f"you play {name}" if self.playing else f"{name} is {own.status}"

    def cue(self) -> Cue | None:
        if self.newcomer and self.is_newcomer:
            return newcomer_cue(self.newcomer, ready_made=bool(self.rules.playbooks))
        whispered = self.unread_whispers > 0
        cue = player_cue(self.state, self.plugin.views, self.seat, whispered=whispered)
        own = (who for who in self.state.characters if who.id == self.seat.character)
        if cue is None and (who := next(own, None)):
            return out_of_play_cue(who, may_make_another=self.may_make_another)
        return cue

    def receipts(self) -> Sequence[Receipt]:
        return self._view.receipts()

    def big_screen(self) -> BigScreenView:
        return self._view.big_screen(self.selection, self.plugin.views, self.status)

    def cards(self) -> Sequence[RevealedCard]:
        """The revealed cards, the latest first."""
        return tuple(reversed(self._view.cards().values()))

    def recap(self) -> str:
        return self.service.history.recap()

    def search_log(self, words: str, limit: int, session: int = 0) -> list[LogHit]:
        """Newest first. A `Changed` follows once the earlier sessions have all been read."""
        return self.service.history.search(words, limit, session)

    @property
    def bookmark(self) -> Bookmark:
        return bookmark_of(self._view)

    def missed_since(self, since: Bookmark) -> Missed:
        return Missed(self._host, self._view, since)

    def news_since_leaving(self) -> list[Notice]:
        """What has happened since this character's player last left the table."""
        since = self.service.left_at.pop(self.seat, None)
        return self.missed_since(since).news(self.seat) if since else []

    def mark_seen(self) -> None:
        self._seen = self._view.position

    # What is this player's alone. None of it takes a character's id, so none can be another's.

    @property
    def _own(self) -> CharacterId:
        if self.seat.character is None:
            raise Refusal("That is for a player who has a character.")
        return self.character(self.seat.character).id

    @property
    def unread_whispers(self) -> int:
        who = self.seat.character
        return len(self._host.whispers.waiting(who, for_gm=False)) if who else 0

    def whispers(self) -> Sequence[Whisper]:
        """This player's conversation with the GM, oldest first."""
        who = self._own
        with self._host.using_files():
            return self._host.whispers.conversation(who)

    def read_whispers(self) -> None:
        if self.unread_whispers:
            self._host.read_whispers(self._own)

    def whisper(self, text: str) -> None:
        who, text = self._own, whisper_text(text)
        with self._limited():
            self._host.whisper(who, text)

    def private_notes(self) -> str:
        who = self._own
        with self._host.using_files():
            stored = self.service.notes.read(who)
        return stored.text if stored else ""

    def write_private_notes(self, text: str) -> None:
        who, text = self._own, require_short(text)
        with self._limited(), self._host.using_files():
            self.service.notes.write(who, lambda owner: NotesFile(owner=owner, text=text))

    @property
    def _drafts(self) -> Drafts:
        return self.service.drafts[self.seat.character] if self.seat.character else Drafts()

    def keeping_form(self, form: Form) -> Form:
        return self._drafts.form(form, lambda: self._asked)

    def keeping_question(self, question: Question) -> Question:
        return self._drafts.question(question)

    # Acting

    @contextmanager
    def _limited(self, *, exempt: bool = False) -> Iterator[None]:
        if not exempt and not self._may_act():
            raise Refusal("That is too fast for the table: wait a second, and try again.")
        self._asked = None
        yield
        self._acted()

    def _send(self, command: Command | TypedLine) -> None:
        if self._type_of(command) is Resume:
            self._resume()
            return
        session, seen = self._seen
        # A pause must always get through, and cannot be repeated until it is ended.
        with self._limited(exempt=self._type_of(command) is Pause):
            entry = self._host.send(
                command, self.seat, seen if session == self.table.session else 0
            )
        self.thrown = None
        if entry.is_a(Pause):
            self.service.paused_by = self._player
        if entry.is_a(RequestEntry) and self.seat.character:
            made = self.table.requests_made(self.seat.character)
            self._asked = made[-1].number if made else None
        if entry.is_a(LooseDice):
            loose = LooseDice.model_validate(entry.command)
            self.thrown = Throw(loose.dice, [*map(list, loose.faces)])
        if entry.roll:
            self.mark_seen()
        self.events.publish(Changed(log_to_end=True))

    def _type_of(self, command: Command | TypedLine) -> type[Command] | None:
        if isinstance(command, TypedLine):
            rule = self._bus.game.rulebook.get(command.words)
            return rule.command_type if rule else None
        return type(command)

    @property
    def _player(self) -> "CharacterId | SeatController":
        """Someone with no character is known only while they stay connected."""
        return self.seat.character or self

    def _resume(self) -> None:
        """It is sent as the GM's, or the log would give away who had asked for the pause."""
        if self.table.paused and not self.ends_any_pause and self.service.paused_by != self._player:
            raise Refusal("Only the GM, or whoever asked for the pause, can end it.")
        with self._limited():
            self._host.send(Resume(), None, self._seen[1])
        self.events.publish(Changed(log_to_end=True))
