"""A table with seats and no front end: dialogs are gone through as data."""

from unittest.mock import patch

from apocrypha_tui.application import gm_controller
from apocrypha_tui.application.action_lists import gm_actions
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.actions import actions_now
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.ui.dialogs import BackToTable, Form, Menu, Page, Question
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.form_state import FormState
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, LANTERNS_PARTY, Game

PARTIES = {
    "apocrypha": APOCRYPHA_PARTY,
    "aprpg": APRPG_PARTY,
    "lanterns": LANTERNS_PARTY,
}


class Person:
    """The GM or a player, with the dialog that is in front of them and the notices they had."""

    def __init__(self, controller):
        self.controller, self.step, self.notices = controller, None, []
        controller.events.subscribe(self._heard)

    def _heard(self, event):
        if isinstance(event, Notice):
            self.notices.append(event.text)

    def follow(self, step):
        self.step = step.then if isinstance(step, BackToTable) else step
        return self

    @property
    def actions(self):
        controller = self.controller
        return gm_actions(controller.plugin) if controller.is_gm else actions_now(controller)

    def act(self, name):
        [action] = [action for action in self.actions if action.name == name]
        return self.follow(action.run(self.controller))

    def read_cue_and_follow(self):
        """As a GM who has taken the time to read it."""
        self.controller.cue()
        self.controller.mark_seen()
        with patch.object(gm_controller, "GLANCE", 0):
            return self.act("follow_cue")

    def choose(self, words):
        choice = next(choice for choice in self.step.choices if words in choice.label)
        if choice.why_not:
            raise Refusal(choice.why_not)
        return self.follow(choice.run())

    def answer(self, text):
        assert isinstance(self.step, Question)
        return self.follow(self.step.answer(text))

    def type_in(self, **values):
        """Into the fields with those labels, in which an underscore is a space."""
        state = FormState(self.step)
        for label, value in values.items():
            wanted = label.replace("_", " ")
            state.set(next(f for f in state.shown if f.label.strip().startswith(wanted)), value)
        return state

    def fill(self, **values):
        return self.follow(self.type_in(**values).submit())

    def fill_anything(self):
        """Each field that is empty when the form opens gets words of its own."""
        state = FormState(self.step)
        for field in state.shown:
            if not state.value(field):
                state.set(field, f"Answer {self.step.fields.index(field)}")
        return self.follow(state.submit())

    def make_character(self, name):
        """Up to the sheet that is ready to be sent."""
        self.act("new_character").fill(Name=name)
        while isinstance(self.step, Form):
            self.fill_anything()
        return self

    def send_character(self, name):
        return self.make_character(name).choose("send it")

    def reads(self, search=""):
        step = self.step
        if isinstance(step, Page):
            return repr(step.content(search))
        if isinstance(step, Menu):
            return repr([(c.label, c.price, c.preview, c.why_not) for c in step.choices])
        if isinstance(step, Form):
            return repr([FormState(step).value(field) for field in step.fields])
        return repr(step)

    @property
    def cue(self):
        return (cue := self.controller.cue()) and cue.words


class Seated(Game):
    def __init__(self, library, system):
        self.system, self.service = system, None
        super().__init__(library, system, "Salt", PARTIES[system])

    def reopen(self):
        """As when the GM restarts the app."""
        super().reopen()
        self.gm = Person(GmController(self.plugin, self.campaign))
        self.service = SeatService(self.gm.controller)

    def player(self, place=0, **how):
        return Person(self.service.join(Seat(self.table.characters[place].id), **how))

    def spectator(self):
        return Person(self.service.join(Seat(None)))

    def newcomer(self, device="", **how):
        return Person(self.service.join(Seat(None), newcomer=True, device=device, **how))

    @property
    def names(self):
        return [who.name for who in self.table.characters]
