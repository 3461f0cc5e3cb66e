"""What a player has typed and not sent. It outlives their connection, and the GM's refusal."""

from collections.abc import Callable
from dataclasses import replace

from apocrypha_tui.ui.dialogs import Form, Question, Step
from apocrypha_tui.ui.fields import Answers

_FORMS_KEPT = 8


class Drafts:
    def __init__(self) -> None:
        self._forms: dict[object, dict[int, str]] = {}
        self._questions: dict[str, str] = {}
        self._asked: dict[int, dict[int, str]] = {}
        """Those of the forms that became requests, by the request's number."""

    def form(self, form: Form, request_made: Callable[[], int | None]) -> Form:
        """The same form, with what was typed into it when it last started from these values.

        `request_made` gives the number of the request that submitting it has made, if any.
        """
        key = form.title, tuple((field.label, field.value) for field in form.fields)
        draft = self._forms[key] = self._forms.pop(key, {})
        self._forms = dict([*self._forms.items()][-_FORMS_KEPT:])

        def submit(answers: Answers) -> Step:
            step = form.submit(answers)
            if number := request_made():
                self._asked[number] = draft
            else:
                draft.clear()
            return step

        return replace(form, submit=submit, draft=draft)

    def question(self, question: Question) -> Question:
        prompt = question.prompt

        def typing(text: str) -> None:
            self._questions[prompt] = text

        def answer(text: str) -> Step:
            typing(text)
            step = question.answer(text)
            del self._questions[prompt]
            return step

        begun = self._questions.get(prompt, question.value)
        return replace(question, value=begun, answer=answer, typing=typing)

    def settled(self, number: int, *, approved: bool) -> None:
        draft = self._asked.pop(number, {})
        if approved:
            draft.clear()
