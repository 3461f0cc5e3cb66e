"""A menu, question, form or page while it is open on a phone: what to draw, and what was typed."""

from collections.abc import Mapping, Sequence

from apocrypha_tui.application.menus.reference import NOTHING_MATCHES
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import clean, one_line
from apocrypha_tui.frontends.seats.web.messages.to_page import (
    ChoiceRow,
    Dialog,
    DialogPlace,
    FormDialog,
    FormField,
    MenuDialog,
    PageDialog,
    Prose,
    QuestionDialog,
    Review,
)
from apocrypha_tui.frontends.seats.web.pages.list_parts import html_of
from apocrypha_tui.ui.dialogs import Choice, Form, MarkdownText, Menu, Page, Question, Step
from apocrypha_tui.ui.fields import Field
from apocrypha_tui.ui.form_state import FormState

STALE = "That has changed since you saw it. Look, then try again."


class OpenDialog:
    id = 0
    """Its number on this phone. It gets a new one whenever its choices change."""
    path: tuple[str, ...] = ()
    """The action that led to it, and the labels of the choices after that."""
    choices: Sequence[Choice] = ()
    stays = False
    """It stays open beneath whatever one of its choices opens, and after it is submitted."""
    ends_with_roll = False

    def terms(self) -> object:
        """What a tap on one of its choices agrees to."""
        return [(choice.label, choice.price, choice.command) for choice in self.choices]

    def refresh(self) -> None:
        """Bring its choices up to date with the table."""

    def fill(self, values: Mapping[int, str]) -> None:
        """Take in what has been typed so far."""

    def submit(self) -> Step:
        raise Refusal("There is nothing to send here.")

    def back(self) -> Step:
        raise Refusal("There is no step before this one.")

    def discard(self) -> None:
        """It is closed without being submitted."""

    def layout(self, place: DialogPlace) -> Dialog:
        raise NotImplementedError

    def review(self) -> Review:
        return Review()

    @property
    def choice_rows(self) -> list[ChoiceRow]:
        return [ChoiceRow(c.label.strip(), c.price, c.preview, c.why_not) for c in self.choices]


class OpenMenu(OpenDialog):
    def __init__(self, menu: Menu) -> None:
        self._menu, self.choices, self.stays = menu, menu.choices, menu.refresh is not None

    def refresh(self) -> None:
        if self._menu.refresh:
            self._menu = self._menu.refresh()
            self.choices = self._menu.choices

    def layout(self, place: DialogPlace) -> MenuDialog:
        menu = self._menu
        return MenuDialog(
            **place,
            kind="menu",
            title=menu.title,
            caption=menu.caption,
            searchable=menu.searchable,
            choices=self.choice_rows,
        )


class OpenQuestion(OpenDialog):
    def __init__(self, question: Question) -> None:
        self._question, self._typed = question, question.value

    def fill(self, values: Mapping[int, str]) -> None:
        self._typed = values.get(0, self._typed)

    def submit(self) -> Step:
        tidy = clean if self._question.kind == "text" else one_line
        return self._question.answer(tidy(self._typed).strip())

    def layout(self, place: DialogPlace) -> QuestionDialog:
        question = self._question
        return QuestionDialog(
            **place,
            kind="question",
            title=question.prompt.removesuffix(":"),
            value=question.value,
            multiline=question.kind == "text",
            dice=question.dice,
            most=question.most,
        )


class OpenForm(OpenDialog):
    def __init__(self, form: Form) -> None:
        self._form, self._state = form, FormState(form)
        self._start = {field: self._state.value(field) for field in form.fields}

    def fill(self, values: Mapping[int, str]) -> None:
        """In the form's own order, since one choice can narrow the next."""
        state = self._state
        for place, field in enumerate(self._form.fields):
            if (value := values.get(place)) is None or value == state.value(field):
                continue
            if not field.options:
                state.set(field, clean(value) if field.multiline else one_line(value))
            elif value in state.options(field):
                state.set(field, value)

    def submit(self) -> Step:
        return self._state.submit()

    def back(self) -> Step:
        return self._form.back() if self._form.back else super().back()

    def discard(self) -> None:
        self._state.discard()

    def layout(self, place: DialogPlace) -> FormDialog:
        form, shown = self._form, self._state.shown
        fields = [self._field(at, field) for at, field in enumerate(form.fields) if field in shown]
        return FormDialog(
            **place,
            kind="form",
            title=form.title,
            fields=fields,
            step=form.only is not None,
            goes_on=form.only is not None and form.review is None,
            goes_back=form.back is not None,
        )

    def _field(self, place: int, field: Field) -> FormField:
        return FormField(
            place=place,
            label=field.label.strip(),
            under=field.label.startswith(" "),
            question=field.question,
            options=tuple(self._state.options(field)),
            value=self._state.value(field) if field.options else self._start[field],
            placeholder=self._state.placeholder(field),
            multiline=field.multiline,
            digits=field.digits,
            pool=tuple(field.pool),
        )

    def review(self) -> Review:
        try:
            caption = self._state.caption
        except Refusal:
            caption = ""
        return Review(self._state.verdict, caption)


class OpenPage(OpenDialog):
    stays = True

    def __init__(self, page: Page) -> None:
        self._page, self.choices, self._words = page, page.choices, ""

    def fill(self, values: Mapping[int, str]) -> None:
        self._words = one_line(values.get(0, "")[:200])

    def layout(self, place: DialogPlace) -> PageDialog:
        page = self._page
        # That block speaks of a key, so the page says it in its own words.
        blocks = (block for block in page.content(self._words) if block != NOTHING_MATCHES)
        return PageDialog(
            **place,
            kind="page",
            title=page.title,
            searchable=page.searchable,
            blocks=[Prose(html_of(b.source)) if isinstance(b, MarkdownText) else b for b in blocks],
            choices=self.choice_rows,
        )

    def review(self) -> Review:
        return Review(words=self._words)


def opened(dialog: Menu | Question | Form | Page) -> OpenDialog:
    match dialog:
        case Menu():
            return OpenMenu(dialog)
        case Question():
            return OpenQuestion(dialog)
        case Form():
            return OpenForm(dialog)
        case Page():
            return OpenPage(dialog)
