"""Someone at the table who can send commands: the GM, or a player at a seat."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.context import BaseContext, Seat
from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.model import CharacterId, FoeId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Amendable, Roll
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co
from apocrypha_tui.features.table.views.view_state import Selection, ViewState
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Form, Question, Step, Verdict
from apocrypha_tui.ui.events import Listeners, Notice
from apocrypha_tui.ui.phrases import Hint, NotYet


class Actor(ABC, Generic[T_co, R_co, C_co, F_co]):
    """All that a game's choices need, so that one function can serve the GM and a player."""

    def __init__(self, bus: Bus[T_co, R_co, C_co, F_co], seat: Seat | None) -> None:
        self._bus = bus
        """Private, since it knows every secret: each call to it passes this actor's seat."""
        self.seat = seat
        self.selection = Selection(seat.character if seat else None, damage=bus.services.damage)
        self.events = Listeners()
        self.shared_events = Listeners()
        """Tells the seats when their share of the selection changes, since no entry does."""

    @property
    @abstractmethod
    def state(self) -> ViewState[T_co, R_co, C_co, F_co]: ...

    @abstractmethod
    def send(self, command: Command) -> Step:
        """Carry a command out, or raise `Refusal`. Returns whatever is to be shown next."""

    @property
    def is_gm(self) -> bool:
        return self.seat is None

    @property
    def table(self) -> T_co:
        return self.state.table

    @property
    def rules(self) -> R_co:
        return self.state.rules

    @property
    def who(self) -> C_co:
        """The selected character. Refuses if there is none."""
        if who := self.state.who:
            return who
        if self.is_gm:
            raise NotYet("The party is empty", Hint(Common.NEW_CHARACTER, "makes a character"))
        raise Refusal("This seat only watches.")

    @property
    def open_roll(self) -> Roll:
        """The selected character's latest roll. Name its `who` in a command that amends it."""
        if roll := self.state.open_roll:
            return roll
        raise self.nothing_open("roll")

    def nothing_open(self, what: str) -> Refusal:
        """Says that the selected character has no such thing, and how to reach another's."""
        state, name = self.state, self.who.name
        if not self.is_gm:
            return Refusal(f"You have no {what} to change in this scene.")
        others = [a for a in state.table.amendable if a.who != self.who.id]
        if not others:
            return Refusal(f"No {what} is open: {name} has none to amend in this scene.")
        last = max(others, key=lambda item: item.changed_at)
        whose = f"The last {last.what} is {self.character(last.who).name}'s"
        return Refusal(f"{name} has no {what} open. {whose}: {state.how_to_select(last.who)}.")

    def character(self, who: CharacterId) -> C_co:
        """The subject of a dialog, as they stand now."""
        for character in self.state.characters:
            if character.id == who:
                return character
        raise Refusal("That character is no longer in the campaign.")

    def foe(self, wanted: FoeId) -> F_co:
        for foe in self.state.foes:
            if foe.id == wanted:
                return foe
        raise Refusal("That adversary is no longer in the campaign.")

    def table_to_amend(self, item: Amendable) -> T_co:
        """The table while that roll or wound was the open one, as this person may see it."""
        from apocrypha_tui.features.table.rules.public import public_table

        table = self._bus.table_to_amend(item)
        return table if self.is_gm else public_table(self._bus.game, table, self._bus.rules)

    def may_send(self, command: Command) -> bool:
        """Whether commands of this kind are open to this person at all."""
        return self.is_gm or self._bus.rule_for(command).seats

    def new_context(self) -> BaseContext:
        """A fresh context in which to read what this person types."""
        return self._bus.context(always_one, self.seat)

    def why_not(self, command: Command) -> str:
        return self._bus.why_not(command, self.seat)

    def preview(self, command: Command) -> Verdict:
        """What a command would do, from running its rule. Raises the refusal that it would get."""
        result = self._bus.rehearse(command, self.seat)
        if self.is_gm:
            return Verdict(" · ".join(result.lines), "mixed" if result.warned else "good")
        # Whether a blow would defeat an adversary would tell a player how much it can take.
        reveals = result.table.foes != self._bus.table.foes
        return Verdict("" if reveals else " · ".join(result.public), "good")

    def state_after(
        self, command: Command
    ) -> tuple[ViewState[T_co, R_co, C_co, F_co], CharacterId | None]:
        """What this person would see after a command, and whom it is about.

        A newcomer can only ask, so theirs is carried out as the GM would.
        """
        from apocrypha_tui.features.table.rules.public import public_table

        seat = None if self.seat and self.seat.newcomer else self.seat
        result = self._bus.rehearse(command, seat)
        table = (
            result.table
            if self.is_gm
            else public_table(self._bus.game, result.table, self._bus.rules)
        )
        return replace(self.state, table=table), next(iter(result.who), None)

    def saved(self, command: Command) -> SavedCommand:
        return self._bus.saved(command)

    def keeping_form(self, form: Form) -> Form:
        """For someone whose connection can drop: a form that keeps what is typed into it."""
        return form

    def keeping_question(self, question: Question) -> Question:
        return question

    def notify(self, text: str, tone: Tone = "plain") -> None:
        self.events.publish(Notice(text, tone))
