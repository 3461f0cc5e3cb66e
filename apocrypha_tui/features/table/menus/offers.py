"""Commands as choices, questions and forms.

Each is rehearsed on the bus, so what a dialog says will happen, or why it cannot, is the rule's
own answer. A `Pin` holds a dialog to the roll, wound or sheet that it showed.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.digits import NO_KEY
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Refreshed, Step, Verdict
from apocrypha_tui.ui.fields import Answers, Field

_SOME_TEXT = "…"


def ask_for(
    actor: Actor, prompt: str, build: Callable[[str], Command], value: str = ""
) -> Question:
    """A question whose answer makes a command."""

    def answer(typed: str) -> Step:
        try:
            command = build(require_short(typed))
        except ValidationError as error:
            raise does_not_fit(error) from None
        return actor.send(command)

    return Question(prompt, answer, value)


def ask_path(prompt: str, use: Callable[[Path], Step], value: str = "") -> Question:
    def answer(typed: str) -> Step:
        if not typed:
            raise Refusal("Type a path: tab completes it, and a dot is this folder.")
        return use(Path(typed))

    return Question(prompt, answer, value, kind="path")


def ask_text(actor: Actor, prompt: str, command: Command) -> Question:
    """Ask for a command's free text. One that would be refused is refused before the typing."""
    actor.preview(replace(command, text=_SOME_TEXT))
    return ask_for(actor, prompt, lambda text: replace(command, text=text))


def offer(
    actor: Actor,
    label: str,
    command: Command,
    key: str = "",
    price: str = "",
    *,
    ask: str = "",
    preview: str | None = None,
    run: Callable[[], Step] | None = None,
) -> Choice:
    """A choice that sends a command, after asking for its text if there is an `ask`.

    With `run`, the command only stands in for whatever that will send, to say if it can.
    """
    effect = why_not = ""
    try:
        effect = actor.preview(replace(command, text=_SOME_TEXT) if ask or run else command).text
    except Refusal as refusal:
        why_not = refusal.brief
    send = partial(ask_text, actor, ask, command) if ask else partial(actor.send, command)
    shown = effect if preview is None else preview
    return Choice(label, run or send, key, price, shown, why_not, ask, command)


def menu(actor: Actor, title: str, choices: Iterable[Choice], caption: str = "") -> Menu:
    """A menu for the GM or for a player.

    A player's leaves out the commands that only the GM may send, and is chosen from by number.
    If nothing in it can be had, they are told why instead.
    """
    if actor.is_gm:
        return Menu(title, [*choices], caption)
    own = [
        choice
        if choice.key.isdecimal() or choice.key == NO_KEY
        else dataclasses.replace(choice, key="")
        for choice in choices
        if choice.command is None or actor.may_send(choice.command)
    ]
    if all(choice.why_not for choice in own):
        raise Refusal(own[0].why_not if own else "There is nothing to choose from.")
    return Menu(title, own, caption)


def command_form(
    actor: Actor,
    title: str,
    fields: Sequence[Field],
    build: Callable[[Answers], Command],
    caption: Callable[[Answers], str] | None = None,
    then: Callable[[], Step] | None = None,
) -> Form:
    """A form that sends a command, and shows what that would do as it is filled in."""

    def submit(answers: Answers) -> Step:
        step = actor.send(build(answers))
        return then() if then else step

    def review(answers: Answers) -> Verdict:
        return actor.preview(build(answers))

    return actor.keeping_form(Form(title, fields, submit, review, caption, command=build))


def form_for(
    actor: Actor,
    title: str,
    command_type: type[Command],
    *,
    start: Mapping[str, object] | None = None,
    given: Mapping[str, object] | None = None,
) -> Form:
    """The form that a command's own fields describe. It does not ask for those that are `given`."""
    made = CommandFields(actor.new_context, command_type, start=start, given=given)
    return command_form(actor, title, made.fields, made.build)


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
        return [
            dataclasses.replace(choice, run=partial(self._run, choice.run)) for choice in choices
        ]

    def menu(self, menu: Menu) -> Menu:
        return dataclasses.replace(menu, choices=self.choices(menu.choices))

    def form(self, form: Form) -> Form:
        def submit(answers: Answers) -> Step:
            return self._run(partial(form.submit, answers))

        def review(answers: Answers) -> Verdict:
            if self._subject() != self._shown or form.review is None:
                return Verdict("This has changed meanwhile: sending it only refreshes it.", "mixed")
            return form.review(answers)

        return dataclasses.replace(form, submit=submit, review=form.review and review)

    def _run(self, act: Callable[[], Step]) -> Step:
        if self._subject() != self._shown:
            return self._refreshed()
        step = act()
        if isinstance(step, Question):
            answer = step.answer
            return dataclasses.replace(step, answer=lambda typed: self._run(partial(answer, typed)))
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
