"""Commands as menu items, questions and forms.

Each is rehearsed on the bus, so what a dialog says will happen, or why it cannot, is the rule's
own answer.
"""

from collections.abc import Callable, Sequence
from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.names import kind_of
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Foe
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.form import Field, Form, Values
from apocrypha_tui.tui.dialogs.menu import Item
from apocrypha_tui.tui.table.gm import GmTable

Words = Sequence[str | int | Word]


def preview(table: GmTable, order: Command) -> str:
    return " · ".join(table.bus.rehearse(order).lines)


def foe_digits(foes: Sequence[Foe]) -> dict[int, str]:
    """A menu key for each. Ghoul 2, in play, is on 2 however many of its group have fallen."""
    free, digits = [*"123456789"], {}
    for foe in foes:
        label = foe.name.removeprefix(kind_of(foe.name)).strip()
        if foe.status == "in_play" and label in free:
            digits[foe.id] = label
            free.remove(label)
    rest = iter(free)
    return {foe.id: digits.get(foe.id) or next(rest, " ") for foe in foes}


def tell(table: GmTable, question: str, words: Words, value: str = "") -> None:
    """Ask for a command's free text. One that would be refused is refused before the typing."""
    table.bus.rehearse(command(*words, text="?"))
    table.desk.open(Ask(question, lambda text: table.order(*words, text=text), value))


def ask_words(table: GmTable, question: str, words: Words, value: str = "") -> None:
    """Ask for the numbers that end a command."""
    table.desk.open(Ask(question, lambda more: table.order(*words, more), value))


def offer(
    table: GmTable,
    label: str,
    words: Words,
    key: str = "",
    aside: str = "",
    *,
    ask: str = "",
    about: str | None = None,
    run: Callable[[], object] | None = None,
) -> Item:
    """An item that sends a command, after asking for its text if there is an `ask`.

    With `run`, the command only stands in for whatever that will send, to say if it can.
    """
    why_not = ""
    try:
        effect = preview(table, command(*words, text="…" if ask or run else ""))
    except Refusal as refusal:
        effect, why_not = "", str(refusal)

    send = partial(tell, table, ask, words) if ask else partial(table.order, *words)
    return Item(label, run or send, aside, key, effect if about is None else about, why_not)


def open_form(
    table: GmTable,
    title: str,
    fields: Sequence[Field],
    build: Callable[[Values], Command],
    caption: Callable[[Values], str] = lambda _: "",
    then: Callable[[], object] = lambda: None,
) -> None:
    def submit(values: Values) -> None:
        table.send(build(values))
        then()

    table.desk.open(Form(title, fields, submit, lambda v: preview(table, build(v)), caption))


def labelled(values: Values, suffix: object, *labels: str) -> list[str | Word]:
    """`label "text"` for each field `label + suffix` that is filled in."""
    texts = ((label, values.get(f"{label}{suffix}")) for label in labels)
    return [word for label, text in texts if text for word in (label, quoted(text))]


def required(values: Values, name: str, what: str) -> Word:
    if not values[name]:
        raise Refusal(f"Fill in {what}.")
    return quoted(values[name])


def filled(name: str) -> Callable[[Values], object]:
    """For `Field.when`: shown once another field is filled in."""
    return lambda values: values.get(name, True)


REASON = Field("reason", "Reason", question="Why is it corrected? This goes in the log. Optional.")
