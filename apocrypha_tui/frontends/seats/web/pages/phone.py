"""One phone at one seat: its messages become that seat's actions, and its views become updates.

A `Phone` outlives its connection, so a dialog stays open while the phone sleeps.
"""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from pydantic import ValidationError

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.missed import Bookmark, Missed
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.text import clean, shorten
from apocrypha_tui.features.gear.menus.gear import ask_for_something
from apocrypha_tui.features.gear.menus.items import item_menu
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.story.rules.speech import Say
from apocrypha_tui.features.tracks.menus.tracks import OwnedTrack, track_menu
from apocrypha_tui.features.tracks.rules.owners import is_within_reach
from apocrypha_tui.frontends.seats.web.messages import from_page
from apocrypha_tui.frontends.seats.web.messages.sending import Updates
from apocrypha_tui.frontends.seats.web.messages.to_page import DialogParts, PhoneParts, Update
from apocrypha_tui.frontends.seats.web.pages.dialog_stack import DialogStack
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.frontends.seats.web.pages.gear_parts import (
    gear_parts,
    tapped_owner,
    tapped_track,
)
from apocrypha_tui.frontends.seats.web.pages.list_parts import card_parts, gallery_parts, log_parts
from apocrypha_tui.frontends.seats.web.pages.phone_dialogs import OpenCard, OpenChat, OpenRoll
from apocrypha_tui.frontends.seats.web.pages.room_parts import room_parts
from apocrypha_tui.frontends.seats.web.pages.seat_parts import (
    move_choices,
    own_roll,
    seat_parts,
    touch_actions,
)
from apocrypha_tui.frontends.seats.web.pages.shortcuts import shortcuts
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Copy, Menu
from apocrypha_tui.ui.events import Event, Notice
from apocrypha_tui.ui.phrases import joined, plain_text

NOT_UNDERSTOOD = "The table did not understand that. Reload this page."
_NOT_NOW = "This seat cannot do that now."
_LONGEST_CONFIRMATION = 160
_PICTURES_AT_FIRST = 6


class Phone:
    def __init__(self, controller: SeatController, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `update` may have something to send."""
        self._seat, self._changed = controller, changed
        self._dialogs = DialogStack(controller, self._copy)
        self._updates = Updates()
        self._ticket = secrets.token_hex(6)
        self._behind = True
        """The table may have changed since the last update."""
        self._rolled = 0
        self._lists = {name: from_page.ReadList(do=name) for name in ("log", "cards")}
        self._lists["pictures"] = from_page.ReadList(do="pictures", length=_PICTURES_AT_FIRST)
        self._said_with = ""
        self._character = controller.seat.character
        self._notices: deque[Notice] = deque(maxlen=3)
        self._copied: Copy | None = None
        self._missed: Missed | None = None
        self._unsubscribe = controller.events.subscribe(self._heard)

    def receive(self, message: object) -> None:
        try:
            parsed = from_page.FROM_PHONE.validate_python(message)
        except ValidationError:
            # It may have been a tap, and the page waits for a new ticket after each of those.
            self._ticket = secrets.token_hex(6)
            self._notices.append(Notice(NOT_UNDERSTOOD, "bad"))
            return
        try:
            self._carry_out(parsed)
        except ValidationError as error:
            self._notices.append(Notice(does_not_fit(error).brief, "bad"))
        except Refusal as refusal:
            self._notices.append(Notice(refusal.brief, "bad"))

    def update(self) -> Update | None:
        seat, log, cards = self._seat, self._lists["log"], self._lists["cards"]
        pictures = self._lists["pictures"]
        if self._character != seat.seat.character:
            # A newcomer has been approved, and what they had open was for making a character.
            self._character = seat.seat.character
            self._dialogs.clear()
        parts: PhoneParts = {
            # First, since an open chat marks the whispers as read.
            **self._dialog_parts(),
            **room_parts(seat),
            **seat_parts(seat, shortcuts(seat, self._open_row)),
            **gear_parts(seat),
            **log_parts(seat, log.words, log.length, log.session),
            **card_parts(seat, cards.words, cards.length),
            **gallery_parts(seat, pictures.words, pictures.length),
            "ticket": self._ticket,
            "said_with": self._said_with,
            "rolled": self._rolled,
            "bookmark": str(seat.bookmark),
            "missed": self._missed.news(seat.seat) if self._missed else (),
        }
        update = self._updates.next(parts, tuple(self._notices), self._copied)
        self._notices.clear()
        self._copied, self._behind = None, False
        return update

    def reconnected(self) -> None:
        """What was announced meanwhile may have been withdrawn. The page asks what it missed."""
        self._updates.start_again()
        self._notices.clear()

    def close(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None

    def _dialog_parts(self) -> DialogParts:
        while True:
            try:
                return self._dialogs.parts()
            except Refusal as refusal:
                self._notices.append(Notice(refusal.brief, "mixed"))

    def _heard(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._notices.append(event)
        self._behind = True
        self._changed()

    def _copy(self, step: Copy) -> None:
        self._copied = step

    def _carry_out(self, message: from_page.FromPhone) -> None:
        match message:
            case from_page.Fill():
                self._dialogs.fill(message.dialog, message.values)
            case from_page.Close():
                self._dialogs.close(message.dialog)
            case from_page.ReadList():
                self._lists[message.do] = message
            case from_page.CatchUp():
                self._catch_up(Bookmark.read(message.since))
            case _ if message.ticket == self._ticket:
                self._ticket = secrets.token_hex(6)
                self._tapped(message)

    def _catch_up(self, since: Bookmark | None) -> None:
        """News that has not been put away stays, and is added to."""
        if since and self._missed:
            since = self._missed.since
        missed = self._seat.missed_since(since) if since else None
        self._missed = missed if missed and missed.news(self._seat.seat) else None

    def _tapped(self, tap: from_page.AnyTap) -> None:
        seat = self._seat
        if self._character != seat.seat.character:
            raise Refusal(STALE)
        if tap.seen == self._updates.number and not self._behind:
            seat.mark_seen()
        roll, thrown, logged = own_roll(seat.state), seat.thrown, len(seat.receipts())
        paused = seat.table.paused
        match tap:
            case from_page.Act():
                self._act(tap.action)
            case from_page.Take():
                self._take(tap.label)
            case from_page.Back():
                self._dialogs.back(tap.dialog, tap.values)
            case from_page.Choose():
                self._dialogs.choose(tap.dialog, tap.choice)
            case from_page.Submit():
                self._dialogs.submit(tap.dialog, tap.values)
            case from_page.Select():
                # An attack has a button of its own, so a row is a plain roll unless a call says.
                seat.selection.aim_at(None)
                self._open_row(tap.row, tap.label)
            case from_page.ReadCard():
                self._dialogs.open(OpenCard(seat, tap.name, tap.kind))
            case from_page.Speak():
                seat.send(Say(text=clean(tap.text).strip()))
                # The words appear in the conversation, which is all the answer that is needed.
                self._said_with = tap.ticket
                return
            case from_page.Pick():
                self._pick(tap.choice, tap.label)
            case from_page.AskFor():
                self._dialogs.follow(ask_for_something(seat))
            case from_page.OpenHolding():
                self._open_holding(tap)
            case from_page.StepTrack():
                seat.send(OwnedTrack.of(seat, *tapped_track(seat, tap)).moved(tap.by))
            case from_page.Reopen():
                self._reopen(tap.path)
            case _:
                assert_never(tap)
        # Setting out to make another character must not close its questions.
        self._character = seat.seat.character
        after = own_roll(seat.state)
        if (after != roll and after.roll) or (seat.thrown and seat.thrown is not thrown):
            self._rolled += 1
            self._dialogs.drop_rolls()
            if after.roll and after.roll.target:
                seat.selection.aim_at(None)
        # Whoever asks for a pause sees just what the others see, in case a neighbour is looking.
        elif len(seat.receipts()) > logged and seat.table.paused == paused and not self._notices:
            self._confirm()

    def _confirm(self) -> None:
        """A terminal has the log in view. A phone is told what its tap has written there."""
        receipt = self._seat.receipts()[-1]
        # The last detail says who sent it.
        words = joined([receipt.headline, *((detail,) for detail in receipt.details[:-1])])
        said = f"{plain_text(words)}: {receipt.text}" if receipt.text else plain_text(words)
        self._notices.append(Notice(shorten(said, _LONGEST_CONFIRMATION), "good"))

    def _act(self, name: str) -> None:
        seat = self._seat
        action = next((each for each in touch_actions(seat) if each.name == name), None)
        if action is None:
            raise Refusal(_NOT_NOW)
        if name == Common.WHISPER:
            self._dialogs.open(OpenChat(seat), (name,))
        elif name == Common.MOVES and not waiting_choice(seat.table, seat.who.id):
            self._dialogs.follow(self._all_moves())
        else:
            self._dialogs.run(lambda: action.run(seat), (name,))

    def _take(self, label: str) -> None:
        found = (each for each in shortcuts(self._seat, self._open_row) if each.label == label)
        if (shortcut := next(found, None)) is None:
            raise Refusal(STALE)
        self._dialogs.run(shortcut.run, (shortcut.action or label,))

    def _open_row(self, place: int, label: str) -> None:
        self._dialogs.open(OpenRoll(self._seat, place, label))

    def _all_moves(self) -> Menu:
        """In a terminal a move is only selected. Here it opens."""
        seat = self._seat
        choices = [
            Choice(row.label, partial(self._open_row, at, row.label), "", row.about, row.move.when)
            for at, row in enumerate(seat.plugin.views.grid(seat.state, seat.who).rows)
            if row.move
        ]
        if not choices:
            raise Refusal("You have no moves yet.")
        return Menu("Your moves", choices, searchable=True)

    def _pick(self, place: int, label: str) -> None:
        """An amendment may have brought other options since the page was drawn."""
        found = move_choices(self._seat)[place : place + 1]
        if not found or found[0].label != label:
            raise Refusal(STALE)
        self._dialogs.follow(found[0].run())

    def _open_holding(self, tap: from_page.OpenHolding) -> None:
        """Anyone's card can be read. All else is for what this player may draw on."""
        seat, owner = self._seat, tapped_owner(self._seat, tap)
        is_theirs = seat.playing and is_within_reach(seat.seat, owner)
        opens = partial(item_menu, seat, owner, tap.name)
        if tap.do == "held_card":
            choices = [Choice("Pass it on", opens)] if is_theirs else []
            self._dialogs.open(OpenCard(seat, tap.name, choices=choices))
        elif not is_theirs:
            raise Refusal("That is not yours or the party's.")
        elif tap.do == "item":
            self._dialogs.follow(opens())
        else:
            self._dialogs.follow(track_menu(seat, *tapped_track(seat, tap)))

    def _reopen(self, path: Sequence[str]) -> None:
        self._dialogs.clear()
        is_action = any(action.name == path[0] for action in touch_actions(self._seat))
        (self._act if is_action else self._take)(path[0])
        for label in path[1:]:
            top = self._dialogs.top
            labels = [choice.label for choice in top.choices] if top else []
            if top is None or label not in labels:
                raise Refusal(STALE)
            self._dialogs.choose(top.id, labels.index(label))
