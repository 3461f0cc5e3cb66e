"""Commands as choices, questions and forms.

Each is rehearsed on the bus, so what a dialog says will happen, or why it cannot, is the rule's
own answer.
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
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step, Verdict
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
