"""What an action puts in front of a person: menus, questions, forms and pages.

An action, a choice or an answer returns a `Step`, which tells the front end what to do next.
Any of them may raise `Refusal` instead, which the front end shows. A question or a form that is
refused stays open, with what was typed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.pictures import PictureView


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """Something that this person could do now."""

    label: str
    run: "Callable[[], Step]"
    key: str = ""
    """Its shortcut. Without one it gets the next free digit, and with a space, none."""
    price: str = ""
    """What it costs, or other figures to show beside the label."""
    preview: str = ""
    """What it would do."""
    why_not: str = ""
    """If it cannot be had, the reason. It is still listed, and `run` is not to be called."""
    asks: str = ""
    """The question that `run` puts before anything is sent."""
    command: Command | None = None
    """What it sends, but for the answer to that question."""
    closes: bool = False
    """It closes even a menu that stays open."""
    picture: PictureView | None = None
    """A terminal draws it while the cursor is on this choice."""


@dataclass(frozen=True, eq=False, repr=False)
class Menu:
    """A list of choices. It closes when one is taken, unless it has a `refresh`."""

    title: str
    choices: Sequence[Choice]
    caption: str = ""
    searchable: bool = False
    """Its choices are found by typing, and have no shortcuts."""
    selected: int | None = None
    """The choice to put the cursor on. By default, the first that can be had."""
    refresh: "Callable[[], Menu] | None" = None
    """With this the menu stays open, also beneath whatever a choice opens, and is made again
    after each choice and whenever it comes back into view."""
    typed: Callable[[str], Choice] | None = None
    """In a searchable menu, gives a last choice that takes what has been typed as it is."""

    @property
    def keys(self) -> list[str]:
        """Each choice's shortcut, or an empty string."""
        taken = {choice.key for choice in self.choices}
        digits = (digit for digit in "123456789" if digit not in taken)
        keys = ((choice.key or next(digits, "")).strip() for choice in self.choices)
        return ["" if self.searchable else key for key in keys]


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """One thing to type, with the table still in view."""

    prompt: str
    answer: "Callable[[str], Step]"
    """Given the answer without the spaces around it."""
    value: str = ""
    kind: Literal["line", "text", "path"] = "line"
    """A `text` may have several lines. A `path` is one on the GM's machine."""
    typing: Callable[[str], None] | None = None
    """Told what stands in it, whenever that changes."""
    dice: Sequence[DieKind] = ()
    """The answer is a face of each of these, with spaces between."""
    most: int | None = None
    """The answer is an amount, from 1 up to this. A phone asks for it with a number pad."""


class Verdict(NamedTuple):
    """What submitting a form would do, or why it is not ready."""

    text: str
    tone: Tone


@dataclass(frozen=True, eq=False, repr=False)
class Form:
    """Several things to fill in. `form_state.FormState` keeps track of one."""

    title: str
    fields: Sequence[Field]
    submit: "Callable[[Answers], Step]"
    review: Callable[[Answers], Verdict] | None = None
    caption: Callable[[Answers], str] | None = None
    begun: Answers | None = None
    """What was filled in before, for a form that is opened again."""
    command: Callable[[Answers], Command] | None = None
    """What submitting it would send."""
    draft: dict[int, str] | None = None
    """What stands in the fields, by their places. It is read on opening, and kept up to date."""
    only: Sequence[Field] | None = None
    """The fields to show, if this is one step of a longer form. Closing it keeps its draft."""
    start: Mapping[Field, str] | None = None
    """What some fields begin with, in place of their own values."""
    back: "Callable[[], Step] | None" = None
    """The step before this one."""


class Heading(NamedTuple):
    title: str
    caption: str = ""


class Paragraph(NamedTuple):
    """Text that wraps. An empty one is a blank line."""

    text: Phrase = ()
    indent: int = 0
    """Levels of indentation."""
    term: Phrase = ()
    """What stands in a column of its own before the text: a bullet, a key or a label."""


class MarkdownText(NamedTuple):
    """Prose that was written as Markdown, to be rendered. Its links lead nowhere."""

    source: str


Block = Heading | Paragraph | MarkdownText


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """A screenful of reading. It stays open beneath whatever its choices open."""

    title: str
    content: Callable[[str], Sequence[Block]]
    """Given the words searched for. It is asked again whenever the table has changed."""
    choices: Sequence[Choice] = ()
    """Each has a key, which may be "enter"."""
    searchable: bool = False
    pictures: Callable[[], Sequence[PictureView]] = tuple
    """A terminal draws them beside the content. It is asked whenever the content is."""


class CommandLine(NamedTuple):
    """The prompt for table commands, with some words typed already."""

    begun: str = ""


Dialog: TypeAlias = Menu | Question | Form | Page | CommandLine


class BackToTable(NamedTuple):
    """Close every dialog, and then perhaps open another."""

    then: Dialog | None = None


class Refreshed(NamedTuple):
    """A dialog had gone stale, so it did nothing. This is the same one as it is now."""

    dialog: Menu | Form


class Copy(NamedTuple):
    """Put text on the person's clipboard."""

    text: str
    what: str
    """Such as "The recap", for the message that says so."""


class LineFault(NamedTuple):
    line: int
    """0 if it is on no one line."""
    cause: str


@dataclass(frozen=True, eq=False, repr=False)
class TextEdit:
    """A whole file's text, for the app's own editor. One with a fault cannot be saved."""

    title: str
    text: str
    save: "Callable[[str], Step]"
    faults: Callable[[str], list[LineFault]] = lambda _: []


@dataclass(frozen=True, eq=False, repr=False)
class EditFile:
    """Hand a file to the GM's own editor. `then` is called if the editor ends well."""

    path: Path
    then: "Callable[[], Step]"
    inside: Callable[[], TextEdit] | None = None
    """For a GM who has named no editor, if the app's should do more than save and call `then`."""


Step: TypeAlias = Dialog | BackToTable | Refreshed | Copy | EditFile | None


def nothing() -> None:
    """The `run` of a choice that only closes its menu."""


def confirm(question: str, label: str, run: Callable[[], Step], preview: str = "") -> Menu:
    return Menu(question, [Choice(label, run, "y", preview=preview), Choice("No", nothing, "n")])
