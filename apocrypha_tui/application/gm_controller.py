"""The GM's place at the table of an open campaign."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.waiting_commands import WaitingCommands
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.kinds import RequestEntry, Trait, load_rules
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import counted, listing, one_line, shorten
from apocrypha_tui.features.history.views.receipts import Receipts, is_corrected, receipt_of
from apocrypha_tui.features.rolls.views.call_status import progress
from apocrypha_tui.features.rolls.views.set_up import roll_command
from apocrypha_tui.features.story.rules.prep import is_long_break, is_prep
from apocrypha_tui.features.story.rules.scenes import EndScene, StartScene
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.table.views.waiting import (
    Task,
    Waiting,
    first_request,
    interrupts,
    waiting_for,
)
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.players.whispers import Whisper, Whispers
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed, Notice
from apocrypha_tui.ui.phrases import Hint
from apocrypha_tui.ui.views import Cue, Receipt

GLANCE = 1.0
"""Seconds that a player's action must be on screen before undo, a reroll or the cue's key
may touch it."""


class Hosting(Protocol):
    """A server through which players join this table."""

    def status(self) -> str:
        """What the GM's header says about it."""

    def claimed(self) -> set[CharacterId]:
        """The characters that have a player of their own, even one whose phone is asleep."""

    async def tell_players(self, text: str) -> None:
        """Returns once every seat has been sent it."""

    def close(self) -> None: ...


class GmController(Gm):
    plugin: GamePlugin
    campaign: Campaign

    def __init__(self, plugin: GamePlugin, campaign: Campaign, *, demo: bool = False) -> None:
        super().__init__(plugin, campaign.bus, None)
        self.campaign, self.bus, self.demo = campaign, campaign.bus, demo
        self.digits = Digits(self.bus.journal.opening, self.bus.table)
        self.hosting: Hosting | None = None
        self.closers: list[Callable[[], object]] = [campaign.close, self.bus.subscribe(self._heard)]
        """Run, last first, when the table closes."""
        self._unseen: dict[int, float | None] = {}
        """Players' entries, each with the time at which it was first on screen."""
        self._cue_about: tuple[Task, int] | None = None
        self._cue_seen_at: float | None = -inf
        """When a cue that came unbidden was first on screen. None until it has been."""
        self._others_have_acted = False
        """Since the cue was last worked out."""
        self.seated: Counter[CharacterId] = Counter()
        """How many seats each character has just now."""
        self.whispers = Whispers(campaign.folder, lambda: self.bus.journal, self._whispered)
        self.waiting = WaitingCommands(self, self._carry_out)
        self.closers.append(self.waiting.close)
        self._acting = False
        now = self.bus.services.now()
        self.long_break = not demo and is_long_break(self.bus.journal, self.bus.rules, now)
        self.scene_left_open = False
        self.sides_put_off = False
        """The GM will choose between two sides of the saves later, so all else comes first."""
        self.waiting_seats: Callable[[], object] | None = None
        """Opens the seats, or offers them, once the GM has chosen a side."""
        self.losses_put_off = False
        """As `sides_put_off`, for the files that have lost something."""
        self._losses: list[str] = []
        self._record_trouble = ""
        if roll := self.bus.table.last_roll:
            self._set_up_like(roll)

    def _set_up_like(self, roll: Roll) -> None:
        """Set the next roll up like the last, so that a scene goes on where it was left."""
        selection = self.selection
        selection.who = roll.who
        if (who := self.state.who) and who.id == roll.who:
            options = self.bus.game.rolls.options(self.table, who)
            used = (o.id == roll.option if roll.option else o.name == roll.using for o in options)
            selection.rows[who.id] = [*used, True].index(True)
        selection.aim_at(self.table.target_of(roll), roll.aim)
        selection.difficulty = None if roll.target else roll.difficulty

    def look_for_forks(self) -> None:
        """Call now and then, so that the GM hears of one before playing on."""
        were_open = bool(self.campaign.forks.open)
        self.campaign.look_for_forks()
        self.show_notices()
        if bool(self.campaign.forks.open) != were_open:
            self._others_have_acted = True
            self.events.publish(Changed())

    def look_for_lost_files(self) -> None:
        """Call now and then. The GM is told once of each loss."""
        files, trouble = self.campaign.lost_files, self.campaign.versions.trouble
        try:
            files.follow()
        except Refusal as refusal:
            trouble = str(refusal)
        if trouble and not self._record_trouble:
            self._record_trouble = trouble
            self.notify(trouble, "mixed")
        before, self._losses = self._losses, [loss.headline for loss in files.open]
        if new := [headline for headline in self._losses if headline not in before]:
            self.losses_put_off = False
            more = f", and {counted(len(new) - 1, 'other file')} lost something" if new[1:] else ""
            waiting = self.waiting_for()
            in_cue = waiting is not None and waiting.task == Task.RESTORE_FILES
            when = "at the table" if in_cue else "after what waits now"
            words = f"{new[0]}{more}. You can restore that {when}."
            self.events.publish(Notice(words, "mixed", only_if_covered=in_cue))
        if before != self._losses:
            self._others_have_acted = True
            self.whispers.forget()
            self.events.publish(Changed())

    def warm_up(self) -> None:
        """Build what a roll needs while the GM is still looking at the table."""
        load_rules()
        if who := self.state.who:
            self.why_not(roll_command(self.state, who))

    def close(self) -> None:
        hosting, self.hosting = self.hosting, None
        if hosting:
            hosting.close()
        while self.closers:
            self.closers.pop()()

    # Seeing

    @property
    def state(self) -> ViewState:
        return ViewState.of_gm(self.bus, self.campaign.folder.name, self.selection, self.digits)

    @property
    def table(self) -> Table:
        return self.bus.table

    @property
    def status(self) -> str:
        parts = [self.hosting.status()] if self.hosting else []
        if self.bus.table.locked:
            parts.append("locked")
        if self.waiting.commands:
            parts.append("preparing a picture…")
        elif self.bus.table.on_screens:
            parts.append("picture shown")
        return " · ".join([*parts, "demo" if self.demo else "saved"])

    def waiting_for(self) -> Waiting | None:
        leftovers = self.scene_left_open and self._has_leftovers()
        waiting = waiting_for(
            self.state, self.plugin.views, long_break=self.long_break, leftovers=leftovers
        )
        asked = self.table.paused or self.table.requests_to_answer()
        comes_first = waiting and (self.sides_put_off or asked)
        if self.campaign.forks.open and not comes_first:
            return Waiting(Task.CHOOSE_SIDE, "The saves have two sides: look, and choose")
        if not interrupts(self.table) and (whispered := self._whisper_cue()):
            return Waiting(Task.READ_WHISPER, whispered)
        urgent = self.losses_put_off or interrupts(self.table)
        if (losses := self._losses) and not (waiting and urgent):
            what = f"{len(losses):,} files have lost something" if losses[1:] else losses[0]
            return Waiting(Task.RESTORE_FILES, f"{what}: look, and choose")
        return waiting

    def _whisper_cue(self) -> str:
        unread = self.whispers.unread()
        names = [who.name for who in self.table.characters if who.id in unread]
        if len(names) != 1:
            return f"Whispers from {listing(names)}" if names else ""
        latest = self.whispers.waiting(next(iter(unread)), for_gm=True)[-1]
        return f"{names[0]} whispers: {shorten(one_line(latest.text), 200)}"

    def _whispered(self, who: CharacterId, new: Whisper | None) -> None:
        if new and not new.from_gm:
            self._others_have_acted = True
            hint = Hint(Common.WHISPER, "reads it")
            in_cue = not interrupts(self.table)
            self.events.publish(
                Notice(f"{self.character(who).name} whispers", "mixed", in_cue, hint)
            )
        self.events.publish(Changed())
        self.shared_events.publish(Changed())

    def _has_leftovers(self) -> bool:
        if self.table.story.scene_question:
            return False
        return bool(self.state.foes_in_play or self.plugin.choices.scene_leftovers(self))

    def cue(self) -> Cue | None:
        if waiting := self._watch_cue():
            return Cue(waiting.words, followed=True)
        return Cue(tally) if (tally := progress(self.state)) else None

    def cue_to_follow(self) -> Waiting | None:
        """What the cue's key acts on. It refuses a cue that the GM has had no time to read."""
        waiting, now = self._watch_cue(), time.monotonic()
        if self._cue_seen_at is None:
            # It counts as seen from now, even if the log is scrolled back.
            self._cue_seen_at = now
        elif now - self._cue_seen_at >= GLANCE:
            return waiting
        if waiting is None:
            return None
        raise Refusal("Nothing was done: what waits has only just come in. Look, then go on.")

    def _watch_cue(self) -> Waiting | None:
        """Note when others replace the cue. Their pause counts even in place of no cue."""
        waiting, about = self.waiting_for(), None
        if waiting:
            is_request = waiting.task == Task.ANSWER_REQUEST
            about = waiting.task, first_request(self.table).number if is_request else 0
        if about != self._cue_about:
            unbidden = self._others_have_acted and (self._cue_about or self.table.paused)
            self._cue_about, self._cue_seen_at = about, None if unbidden else -inf
        self._others_have_acted = False
        return waiting

    def receipts(self) -> Sequence[Receipt]:
        game, journal = self.bus.game, self.bus.journal

        def receipt(entry: Entry) -> Receipt:
            retracted = entry.n in journal.retracted
            struck = retracted or entry.n in journal.undone
            made = receipt_of(game, journal.as_told(entry), undone=struck, for_gm=True)
            if (corrected := is_corrected(journal, entry)) or retracted:
                return made._replace(retracted=retracted, corrected=corrected)
            return made

        return Receipts(journal.entries, receipt)

    def mark_seen(self) -> None:
        self._unseen = {n: at or time.monotonic() for n, at in self._unseen.items()}
        self._cue_seen_at = self._cue_seen_at or time.monotonic()

    def _not_yet_seen(self) -> frozenset[int]:
        now = time.monotonic()
        self._unseen = {n: at for n, at in self._unseen.items() if at is None or now - at < GLANCE}
        return frozenset(self._unseen)

    def _heard(self, entry: Entry | None) -> None:
        from apocrypha_tui.features.requests.rules.pausing import Pause

        self.digits.follow(self.bus.table)
        restarted = entry is None or entry.n == 1
        if restarted:
            self._unseen.clear()
        if entry and entry.sender:
            self.long_break = False
        self._drop_target_after(entry)
        if entry and (entry.roll or entry.has(Trait.ENDS_SCENE)):
            self.scene_left_open = entry.is_a(EndScene) and self._has_leftovers()
        if entry and not self._acting and (entry.author or entry.is_a(Pause)):
            self._unseen[entry.n], self._others_have_acted = None, True
            if entry.is_a(Pause, RequestEntry):
                self.events.publish(Notice(f"{entry.lines[0]}.", "bad", only_if_covered=True))
        self.events.publish(Changed(log_to_end=restarted or self._acting))

    # Acting

    def _send(self, command: Command | TypedLine) -> Step:
        return self.waiting.send(command)

    def _carry_out(self, command: Command | TypedLine) -> Step:
        from apocrypha_tui.features.requests.rules.requests import Approve

        before = len(self.table.characters)
        self._acting = True
        try:
            self.campaign.follow_files()
            if isinstance(command, TypedLine):
                entry = self.bus.send_line(command, seen=self._not_yet_seen())
            else:
                entry = self.bus.send(command, seen=self._not_yet_seen())
        finally:
            self._acting = False
        if entry.n == 1 or not is_prep(entry):
            self.long_break = False
        if len(self.table.characters) > before and entry.who and not entry.is_a(Approve):
            self.selection.who = entry.who[0]
        self._confirm(entry)
        self.show_notices()
        if entry.is_a(StartScene):
            from apocrypha_tui.features.story.menus.speech import page_at_scene_start

            return page_at_scene_start(self, self.bus.command_of(entry))
        if entry.has(Trait.STARTS_SESSION):
            from apocrypha_tui.features.story.menus.recap import recap_page

            return recap_page(self, self.campaign)
        return None

    def edit_sheet_outside(self, who: CharacterId) -> Step:
        from apocrypha_tui.exchange.sheet_toml import apply_sheet, sheet_text
        from apocrypha_tui.ui.outside_editor import edit_text

        sheet, exchange = self.character(who), self.plugin.exchange()

        def apply(edited: str) -> None:
            self.notify(apply_sheet(self.campaign, exchange, who, edited, since=sheet).line)

        return edit_text(
            sheet_text(exchange, sheet, self.bus.game.tracks(self.rules, self.table)), apply
        )

    def _confirm(self, entry: Entry) -> None:
        if entry.roll and self.table.story.ended:
            self.notify(f"Logged in session {self.table.session}, which has ended.", "mixed")
        elif not entry.has(Trait.STARTS_SESSION):
            in_the_log = not entry.has(Trait.UNDOING)
            self.events.publish(Notice(shorten(entry.line, 150), only_if_covered=in_the_log))

    def show_notices(self) -> None:
        """Pass on whatever has happened to the campaign's files."""
        if self.campaign.notices:
            self.notify(" ".join(self.campaign.notices), "mixed")
            self.campaign.notices.clear()
