"""A player's seat. It draws the public view, and the bus decides what it may do."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module

from apocrypha_tui.engine.bus import Bus
from apocrypha_tui.engine.command import Command, Word, command, parse, quoted
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.turn import Seat
from apocrypha_tui.tui.cells import Row, fit, text
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.dialogs.prompt import Prompt
from apocrypha_tui.tui.keymap import Keymap
from apocrypha_tui.tui.players.actions import FOR_ALL, FOR_PLAYERS, ROLLING
from apocrypha_tui.tui.players.kit import Offer, load_kit
from apocrypha_tui.tui.players.spotlight import PAUSED
from apocrypha_tui.tui.players.stage import stage
from apocrypha_tui.tui.players.view import PublicView
from apocrypha_tui.tui.table.presenter import load_presenter
from apocrypha_tui.tui.table.sight import AnySight, Cursor
from apocrypha_tui.tui.table.view import Cue, TableView


class SeatScreen(TableView):
    def __init__(
        self, view: PublicView, bus: Bus, seat: Seat, send: Callable[[Command, int], Entry]
    ) -> None:
        """`bus` is asked only for refusals and completions, always as this seat."""
        super().__init__(load_presenter(view.game.id))
        self.kit = load_kit(view.game.id)
        self.cursor = Cursor(seat.character)
        self.big = False
        self._view, self._bus, self._seat, self._send = view, bus, seat, send
        self._playing_keys = Keymap([*ROLLING, *self.kit.actions, *FOR_PLAYERS, *FOR_ALL])
        self._watching_keys = Keymap(FOR_ALL)
        self._history: list[str] = []
        self._seen = view.position

    @property
    def playing(self) -> bool:
        """A spectator only watches, and so does a player whose character is out of play."""
        party = self._view.sight(self._watching_keys, self.cursor).party
        return any(who.id == self._seat.character for who in party)

    @property
    def sight(self) -> AnySight:
        keys = self._playing_keys if self.playing else self._watching_keys
        return self._view.sight(keys, self.cursor)

    @property
    def name(self) -> Word:
        return quoted(self.sight.who.name)

    # Acting

    def send(self, order: Command | str) -> None:
        session, seen = self._seen
        order = parse(order) if isinstance(order, str) else order
        entry = self._send(order, seen if session == self._view.position[0] else 0)
        self.log_anchor = None
        if entry.roll:
            self._seen = self._view.position

    def offer(self, title: str, offers: Iterable[Offer], caption: str = "") -> None:
        def item(offer: Offer) -> Item:
            trial = command(*offer.words, *["1"] * bool(offer.ask))
            why_not = self._bus.why_not(trial, self._seat).partition(" Type: ")[0]
            take = partial(self._take, offer)
            return Item(offer.label, take, offer.aside, about=offer.about, why_not=why_not)

        items = [*map(item, offers)]
        if all(item.why_not for item in items):
            raise Refusal(items[0].why_not)
        self.desk.open(Menu(title, items, caption))

    def _take(self, offer: Offer) -> None:
        def answered(answer: str) -> None:
            words = (*offer.words, quoted(answer)) if offer.ask else offer.words
            self.send(command(*words, text=answer if offer.tell else ""))

        if question := offer.tell or offer.ask:
            self.desk.open(Ask(question, answered))
        else:
            answered("")

    def prompt(self) -> None:
        self.desk.open(Prompt(self._bus, self.send, self._history, seat=self._seat))

    def _do(self, name: str) -> None:
        if action := self.sight.keys.actions.get(name):
            module, function = action.run.split(":")
            getattr(import_module(f"apocrypha_tui.{module}"), function)(self)

    def key(self, key: str) -> None:
        if action := self.sight.keys.by_key.get(key):
            self._do(action.name)
        elif key == "escape":
            self.log_anchor, self.big = None, False
        elif key in self._playing_keys.by_key:
            raise Refusal(f"This seat only watches: {self.status()}.")

    def click(self, token: str) -> None:
        kind, _, value = token.partition(":")
        if kind == "do":
            self._do(value)
        elif kind == "row":
            self.cursor.rows[self.cursor.who] = int(value)

    # Drawing

    def status(self) -> str:
        own = [c for c in self.sight.table.characters if c.id == self._seat.character]
        if not own:
            return "you are a spectator"
        name = shorten(own[0].name, 20)
        return f"you play {name}" if self.playing else f"{name} is {own[0].status}"

    def cue(self) -> Cue:
        sight = self.sight
        if sight.table.paused:
            return Cue(PAUSED)
        for request in sight.table.requests:
            if request.who == sight.who.id:
                return Cue(f"You have asked the GM to {request.asks}…")
        if sight.table.locked:
            return Cue("The GM has locked rolling for now.")
        return Cue(self.kit.advice(sight))

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        sight = self.sight
        # What comes in under a menu or a prompt is not what the player is answering.
        if self.desk.top is self:
            self._seen = self._view.position
        if self.big or not self.playing:
            look = self.desk.look
            return stage(sight, self.presenter, self.kit, self.status(), look, (width, height))
        rows, roll = super().paint(below, width, height), sight.table.open_roll
        if roll and roll.who != sight.who.id:
            rows[-1] = fit(text(f" {roll.name} can still amend this roll.", "dim"), width)
        return rows
