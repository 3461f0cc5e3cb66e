"""A menu, question, form or page while it is open on a phone: what to draw, and what was typed."""

from collections.abc import Mapping, Sequence

from apocrypha_tui.application.dialogs import Choice, Form, Menu, Page, Question, Step
from apocrypha_tui.application.fields import Field
from apocrypha_tui.application.form_state import FormState
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import clean, one_line
from apocrypha_tui.frontends.web.view_json import block_json, filled


class OpenDialog:
    id = 0
    """Its number on this phone. It gets a new one whenever its choices change."""
    path: tuple[str, ...] = ()
    """The action that led to it, and the labels of the choices after that."""
    choices: Sequence[Choice] = ()
    stays = False
    """It stays open beneath whatever one of its choices opens."""

    def refresh(self) -> None:
        """Bring its choices up to date with the table."""

    def fill(self, values: Mapping[int, str]) -> None:
        """Take in what has been typed so far."""

    def submit(self) -> Step:
        raise Refusal("There is nothing to send here.")

    def layout(self) -> Json:
        raise NotImplementedError

    def review(self) -> Json | None:
        """What changes with each letter that is typed, kept apart so that it is sent alone."""
        return None


def _choices_json(choices: Sequence[Choice]) -> list[Json]:
    return [
        filled(label=c.label.strip(), price=c.price, preview=c.preview, why_not=c.why_not)
        for c in choices
    ]


class OpenMenu(OpenDialog):
    def __init__(self, menu: Menu) -> None:
        self._menu, self.choices, self.stays = menu, menu.choices, menu.refresh is not None

    def refresh(self) -> None:
        if self._menu.refresh:
            self._menu = self._menu.refresh()
            self.choices = self._menu.choices

    def layout(self) -> Json:
        menu = self._menu
        return filled(
            kind="menu",
            title=menu.title,
            caption=menu.caption,
            searchable=menu.searchable,
            choices=_choices_json(menu.choices),
        )


class OpenQuestion(OpenDialog):
    def __init__(self, question: Question) -> None:
        self._question, self._typed = question, question.value

    def fill(self, values: Mapping[int, str]) -> None:
        self._typed = values.get(0, self._typed)

    def submit(self) -> Step:
        tidy = clean if self._question.kind == "text" else one_line
        return self._question.answer(tidy(self._typed).strip())

    def layout(self) -> Json:
        question = self._question
        return filled(
            kind="question",
            title=question.prompt.removesuffix(":"),
            value=question.value,
            multiline=question.kind == "text",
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

    def layout(self) -> Json:
        shown = self._state.shown
        fields = [self._field_json(p, f) for p, f in enumerate(self._form.fields) if f in shown]
        return {"kind": "form", "title": self._form.title, "fields": fields}

    def _field_json(self, place: int, field: Field) -> Json:
        """A text has the value that it started with: what is typed since is the page's own."""
        return filled(
            place=place,
            label=field.label,
            question=field.question,
            options=[*self._state.options(field)],
            value=self._state.value(field) if field.options else self._start[field],
            placeholder=self._state.placeholder(field),
            multiline=field.multiline,
        )

    def review(self) -> Json:
        text, tone = self._state.verdict or ("", "")
        try:
            caption = self._state.caption
        except Refusal:
            caption = ""
        return filled(text=text, tone=tone, caption=caption)


class OpenPage(OpenDialog):
    stays = True

    def __init__(self, page: Page) -> None:
        self._page, self.choices, self._words = page, page.choices, ""

    def fill(self, values: Mapping[int, str]) -> None:
        self._words = one_line(values.get(0, "")[:200])

    def layout(self) -> Json:
        page = self._page
        return filled(
            kind="page",
            title=page.title,
            searchable=page.searchable,
            blocks=[*map(block_json, page.content(self._words))],
            choices=_choices_json(page.choices),
        )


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
