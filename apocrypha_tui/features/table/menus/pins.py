"""Dialogs that act only on what they showed: a roll, a wound, or a sheet that is to level up."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Refreshed, Step, Verdict
from apocrypha_tui.ui.fields import Answers

Again = Callable[[], Menu | Form]
"""Makes the dialog afresh."""


class Pin:
    """Once its subject has changed, a pinned choice does nothing but open its dialog afresh.

    The same goes for any question, menu or form that the choice has led to.
    """

    def __init__(
        self, actor: Actor, what: str, subject: Callable[[], object], again: Again
    ) -> None:
        """`what` is the subject in words, such as "the wound"."""
        self._actor, self._subject, self._again = actor, subject, again
        self._shown = subject()
        self._news = f"Nothing was done: {what} has changed."

    def choices(self, choices: Iterable[Choice]) -> list[Choice]:
        return [replace(choice, run=partial(self._run, choice.run)) for choice in choices]

    def menu(self, menu: Menu) -> Menu:
        return replace(menu, choices=self.choices(menu.choices))

    def form(self, form: Form) -> Form:
        def submit(answers: Answers) -> Step:
            return self._run(partial(form.submit, answers))

        def review(answers: Answers) -> Verdict:
            if self._subject() != self._shown or form.review is None:
                return Verdict("This has changed meanwhile: sending it only refreshes it.", "mixed")
            return form.review(answers)

        return replace(form, submit=submit, review=form.review and review)

    def _run(self, act: Callable[[], Step]) -> Step:
        if self._subject() != self._shown:
            return self._refreshed()
        step = act()
        if isinstance(step, Question):
            answer = step.answer
            return replace(step, answer=lambda typed: self._run(partial(answer, typed)))
        if isinstance(step, Menu):
            return self.menu(step)
        return self.form(step) if isinstance(step, Form) else step

    def _refreshed(self) -> Refreshed | None:
        try:
            fresh = self._again()
        except Refusal as refusal:
            self._actor.notify(f"{self._news} {refusal.brief}", "mixed")
            return None
        self._actor.notify(f"{self._news} Look, then choose again.", "mixed")
        return Refreshed(fresh)


def roll_pin(actor: Actor, again: Again) -> Pin:
    """For the selected character's latest roll."""
    who = actor.who.id
    return Pin(actor, "the roll", lambda: actor.table.roll_of(who), again)
