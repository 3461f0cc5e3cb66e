"""The GM's seat at the table: keys become actions, and actions send commands."""

import time
from collections.abc import Callable
from datetime import timedelta
from importlib import import_module
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.text import listing, shorten
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.tui.actions import catalogue
from apocrypha_tui.tui.cells import Row
from apocrypha_tui.tui.keymap import Keymap
from apocrypha_tui.tui.table.presenter import load_presenter
from apocrypha_tui.tui.table.sight import AnySight, Cursor, Sight
from apocrypha_tui.tui.table.view import Cue, TableView

if TYPE_CHECKING:
    from apocrypha_tui.tui.flows.play import Play
    from apocrypha_tui.tui.lobby import Lobby

GLANCE = 1.0
"""Seconds that a player's action must be on screen before undo or a reroll may touch it."""


class GmTable(TableView):
    def __init__(self, campaign: Campaign, lobby: "Lobby", *, demo: bool = False) -> None:
        super().__init__(load_presenter(campaign.game.id))
        self.campaign, self.bus, self.lobby, self.demo = campaign, campaign.bus, lobby, demo
        self.keys = Keymap(catalogue(campaign.game.id), lobby.config.keys)
        self.cursor = Cursor()
        self.history: list[str] = []
        self.closers: list[Callable[[], object]] = [self.bus.subscribe(self._heard)]
        """Run, last first, when the table closes."""
        self.openers: list[Callable[[], object]] = []
        """Run once the app is up."""
        self.hosting: Callable[[], str] | None = None
        """While players can join: what the header says about it."""
        self._unseen: dict[int, float | None] = {}
        self._acting = False
        entries = self.bus.journal.entries
        pause = timedelta(hours=self.bus.rules.story.long_break_hours)
        self._long_break = bool(entries) and not demo and lobby.now() - entries[-1].at > pause
        if roll := self.bus.table.last_roll:
            self._pick_up(roll)

    def _pick_up(self, roll: Any) -> None:
        """Set the next roll up like the last, so that a scene goes on where it was left."""
        self.cursor.who = roll.who
        if (who := self.sight.who) and who.id == roll.who:
            options = self.bus.game.roll_options(who, self.bus.table)
            self.cursor.rows[who.id] = [*options, roll.using].index(roll.using)
        self.cursor.target = next(
            (f.id for f in self.bus.table.foes if f.name == roll.target), None
        )
        self.cursor.aim = roll.aim
        self.cursor.amount = None if roll.target else roll.difficulty

    @property
    def sight(self) -> AnySight:
        journal = self.bus.journal
        return Sight(
            self.bus.game,
            self.campaign.folder.name,
            journal.table,
            self.bus.rules,
            lambda: ((entry, entry.n in journal.undone) for entry in reversed(journal.entries)),
            self.keys,
            self.cursor,
        )

    @property
    def table(self) -> Any:
        return self.bus.table

    @property
    def play(self) -> "Play":
        """This game's own forms and commands."""
        play: Play = import_module(f"apocrypha_tui.tui.games.{self.bus.game.id}.play").PLAY
        return play

    @property
    def who(self) -> Any:
        if not self.sight.who:
            raise Refusal(
                f"The party is empty: {self.keys.key('new_character')} makes a character."
            )
        return self.sight.who

    @property
    def name(self) -> Word:
        """The selected character, as a word of a command."""
        return quoted(self.who.name)

    @property
    def open_roll(self) -> Roll:
        roll: Roll | None = self.table.open_roll
        if roll is None:
            raise Refusal("No roll is open: one can be amended until the next action in the rules.")
        return roll

    def opened(self) -> None:
        self.show_notices()
        self.desk.host.later(self._warm_up, 0.05)
        for opener in self.openers:
            opener()

    def _warm_up(self) -> None:
        """Load the rules while the GM is still looking at the table, so the first roll is quick."""
        if self.sight.who and self in self.desk.layers:
            import_module("apocrypha_tui.tui.flows.rolling")
            self.bus.why_not(self.play.roll(self, ()))

    def closed(self) -> None:
        while self.closers:
            self.closers.pop()()
        self.campaign.close()

    def status(self) -> str:
        parts = [self.hosting() if self.hosting else "", "locked" * self.table.locked]
        return " · ".join([*filter(None, parts), "demo" if self.demo else "saved"])

    def cue(self) -> Cue | None:
        table = self.table
        if table.paused:
            return Cue("Someone asks for a pause. Resume when everyone is ready", "resume")
        if table.requests:
            request = table.requests[0]
            told = f": {request.command.text}" if request.command.text else ""
            return Cue(f"{request.name} asks to {request.asks}{told}", "answer_request")
        if growing := self.presenter.must_grow(self.sight):
            names = listing(who.name for who in growing)
            return Cue(f"Play waits for a level-up: {names}", "level_up")
        if not table.characters:
            return Cue("Make your first character", "new_character")
        if table.story.ended or self._long_break:
            why = "This session has ended" if table.story.ended else "It has been a while"
            return Cue(f"{why}: start session {table.session + 1}, with a recap", "start_session")
        if choice := self.presenter.owed(self.sight):
            return Cue(choice, "amend")
        if foe := self.just_defeated():
            return Cue(f"Say how {foe.name} is defeated", "name_defeat")
        return None

    def just_defeated(self) -> Any:
        """An adversary that the open roll or the last action defeated, in a manner not yet said."""
        fallen = [f for f in self.table.foes if f.status == "defeated" and not f.manner]
        if not fallen:
            return None
        done = self.bus.journal.done
        since = self.table.open_since or (done[-1].entry.n if done else 0)
        steps = takewhile(lambda step: step.entry.n >= since, reversed(done))
        lines = [line for step in steps for line in step.entry.lines]
        return next((foe for foe in fallen if f"{foe.name} is DEFEATED" in lines), None)

    def stay(self) -> None:
        """Go on with this session, however long the break was."""
        self._long_break = False

    def aim_at(self, foe_id: int | None, part: str = "") -> None:
        """A new target brings its own difficulty."""
        if foe_id != self.cursor.target:
            self.cursor.amount = None
        self.cursor.target, self.cursor.aim = foe_id, part

    def send(self, order: Command | str) -> Entry:
        """Send a command as the GM. A refusal is raised, and the desk shows it."""
        self._acting = True
        party = len(self.table.characters)
        try:
            entry = self.campaign.send(order, seen=self._seen())
        finally:
            self._acting = False
        self._long_break, self.log_anchor = False, None
        if len(self.table.characters) > party and entry.who:
            self.cursor.who = entry.who[0]
        if entry.kind in ("undo", "redo") or self.desk.top is not self:
            self.desk.say(shorten(entry.line, 150))
        elif entry.roll and self.table.story.ended:
            self.desk.say(f"Logged in session {self.table.session}, which has ended.", "mixed")
        self.show_notices()
        if entry.kind == "session_start":
            self.do("recap")
        return entry

    def order(self, *words: str | int | Word, text: str = "") -> Entry:
        return self.send(command(*words, text=text))

    def show_notices(self) -> None:
        if self.campaign.notices:
            self.desk.say(" ".join(self.campaign.notices), "mixed")
            self.campaign.notices.clear()

    def _heard(self, entry: Entry | None) -> None:
        if entry is None or entry.n == 1:
            self._unseen.clear()
            self.log_anchor = None
        if entry and not self._acting and (entry.by or entry.kind == "pause"):
            self._unseen[entry.n] = None
        self.desk.host.repaint()

    def _seen(self) -> int | None:
        now, done = time.monotonic(), self.bus.journal.done
        self._unseen = {n: at for n, at in self._unseen.items() if at is None or now - at < GLANCE}
        touched = {done[-1].entry.n, done[-1].rolled_at} & self._unseen.keys() if done else ()
        return max(touched) - 1 if touched else None

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        if self._unseen and self.desk.top is self and self.log_anchor is None:
            self._unseen = {n: at or time.monotonic() for n, at in self._unseen.items()}
        return super().paint(below, width, height)

    def do(self, name: str) -> None:
        module, function = self.keys.actions[name].run.split(":")
        getattr(import_module(f"apocrypha_tui.{module}"), function)(self)

    def key(self, key: str) -> None:
        if action := self.keys.by_key.get(key):
            self.do(action.name)
        elif key in (*"123456789",):
            party = self.sight.party
            if int(key) > len(party):
                raise Refusal(
                    f"There is no character {key}: {self.keys.key('new_character')} makes one."
                )
            self.cursor.who = party[int(key) - 1].id
        elif key == "escape":
            self.log_anchor = None
        elif len(key) == 1 and key != " ":
            raise Refusal(
                f'"{key}" does nothing here: {self.keys.key("show_help")} lists the keys.'
            )

    def click(self, token: str) -> None:
        kind, _, value = token.partition(":")
        if kind == "do":
            self.do(value)
        elif kind == "who":
            self.cursor.who = int(value)
        elif kind == "row":
            self.cursor.rows[self.who.id] = int(value)
        elif kind == "foe":
            self.aim_at(None if self.cursor.target == int(value) else int(value))
