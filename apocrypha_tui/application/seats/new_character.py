"""A newcomer's way through the game's questions: a few at a time, and then the whole sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from pydantic import ValidationError

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.newcomer import Newcomer
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.party.menus.sheets import new_character as character_form
from apocrypha_tui.features.party.menus.sheets import sheet_after
from apocrypha_tui.features.playbooks.menus import naming_form, picker
from apocrypha_tui.features.playbooks.rules.sheets import ReadyMade, ready_made
from apocrypha_tui.storage.players.character_drafts import CharacterDraft
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Block,
    Choice,
    Form,
    Heading,
    Menu,
    Page,
    Paragraph,
    Step,
)
from apocrypha_tui.ui.fields import Answers, Field, blaming
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import phrase

_TITLE = "Your character"


def new_character(seat: SeatController) -> Step:
    if seat.may_make_another:
        seat.make_another()
    newcomer = seat.newcomer
    if newcomer is None or not seat.is_newcomer:
        raise Refusal("Only someone who joins with the newcomers' code makes a character.")
    if not newcomer.draft.answers and (begun := newcomer.begun_before()):
        choices = [
            Choice(f"Go on with {_name_in(draft)}", partial(_take_up, seat, newcomer, draft))
            for draft in begun
        ]
        other = Choice("Make another", partial(_begin, seat, newcomer))
        return Menu("Begun from this computer", [*choices, other])
    return _begin(seat, newcomer)


def _name_in(draft: CharacterDraft) -> str:
    return shorten(next(filter(None, draft.answers.values()), "a character"), 40)


def _take_up(seat: SeatController, newcomer: Newcomer, draft: CharacterDraft) -> Step:
    newcomer.take_up(draft)
    seat.follow_newcomer()
    return _begin(seat, newcomer) if seat.is_newcomer else None


def _begin(seat: SeatController, newcomer: Newcomer) -> Step:
    """Go on from where the draft stands. One whose playbook has gone starts again."""
    draft = newcomer.draft
    chosen = next((each for each in ready_made(seat.rules) if each.id == draft.playbook), None)
    if (draft.playbook and not chosen) or not (draft.answers or draft.steps_done):
        return _pick(seat, newcomer)
    return _ask(seat, newcomer, chosen)


def _pick(seat: SeatController, newcomer: Newcomer) -> Step:
    return picker(seat, partial(_ask, seat, newcomer), partial(_ask, seat, newcomer, None))


def _ask(seat: SeatController, newcomer: Newcomer, chosen: ReadyMade | None) -> Step:
    draft, playbook = newcomer.draft, chosen.id if chosen else ""
    if playbook != draft.playbook:
        # Only the name is at the same place in every form.
        draft.answers = {place: text for place, text in draft.answers.items() if place == 0}
        draft.playbook, draft.steps_done = playbook, 0
    form = naming_form(seat, chosen) if chosen else character_form(seat)
    questions = _Questions(seat, newcomer, replace(form, draft=draft.answers))
    return questions.summary() if draft.steps_done else questions.step(0)


class _Questions:
    def __init__(self, seat: SeatController, newcomer: Newcomer, form: Form) -> None:
        self._seat, self._newcomer, self._form = seat, newcomer, form
        self._draft = newcomer.draft

    def _steps(self) -> list[tuple[str, list[Field]]]:
        """One answer can add steps: a seasoned character has more to say."""
        shown = set(FormState(self._form).shown)
        steps = [(name, [*fields]) for name, fields in groupby(self._form.fields, lambda f: f.step)]
        return [(name, fields) for name, fields in steps if shown.intersection(fields)]

    def step(self, place: int, *, alone: bool = False) -> Form:
        """One that is opened `alone`, to change an answer, leads back to the summary."""
        steps = self._steps()
        name, fields = steps[min(place, len(steps) - 1)]

        def submit(answers: Answers) -> Step:
            shown = FormState(self._form).shown
            for field in fields:
                if field.check and field in shown:
                    with blaming(field):
                        field.check(answers)
            first_time = place >= self._draft.steps_done
            self._draft.steps_done = max(self._draft.steps_done, place + 1)
            self._newcomer.save()
            if first_time and self._draft.playbook and len(steps) == 1:
                return self._send()
            more = (first_time or not alone) and place + 1 < len(self._steps())
            return BackToTable(self.step(place + 1) if more else self.summary())

        back = None if alone else self._before(place)
        if self._draft.playbook and len(steps) == 1:
            return replace(self._form, submit=submit, only=fields, back=back)
        return replace(
            self._form,
            title=f"{_TITLE}: {name}" if name else _TITLE,
            submit=submit,
            review=None,
            caption=lambda _: f"step {place + 1} of {len(self._steps())}",
            only=fields,
            back=back,
        )

    def _before(self, place: int) -> Callable[[], Step] | None:
        if place:
            return partial(self.step, place - 1)
        return partial(_pick, self._seat, self._newcomer) if self._seat.rules.playbooks else None

    def summary(self) -> Page:
        done, change = self._draft.steps_done, Choice("change an answer", self._choose_step, "e")
        if done < len(self._steps()):
            choices = [Choice("next question", partial(self.step, done), "enter"), change]
        else:
            again = self._newcomer.standing.waiting or self._newcomer.standing.sent_back is not None
            label = "send it again" if again else "send it to the GM"
            choices = [Choice(label, self._send, "enter"), change]
        return Page(_TITLE, lambda _: self._blocks(), choices)

    def _choose_step(self) -> Menu:
        answers = FormState(self._form).answers
        choices = [
            Choice(
                name or fields[0].label,
                partial(self.step, place, alone=True),
                preview=" · ".join(filter(None, (answers[field] for field in fields))),
            )
            for place, (name, fields) in enumerate(self._steps()[: self._draft.steps_done + 1])
        ]
        if self._seat.rules.playbooks:
            choices.append(
                Choice("Pick another character", partial(_pick, self._seat, self._newcomer))
            )
        return Menu("Change which?", choices)

    def _send(self) -> Step:
        state, table = FormState(self._form), self._seat.table
        if self._form.command and self._seat.is_newcomer:
            sent = (r.command for r in table.requests if r.newcomer == self._draft.id)
            if self._seat.saved(self._form.command(state.answers)) in sent:
                raise Refusal("The GM has it already, just as it is here.")
        state.submit()
        self._seat.notify("Sent. You will be seated as soon as the GM approves.", "good")
        return BackToTable()

    def _blocks(self) -> list[Block]:
        standing, state = self._newcomer.standing, FormState(self._form)
        if not self._seat.is_newcomer:
            raise Refusal(f"The GM has approved it: {self._seat.status}.")
        blocks: list[Block] = []
        if standing.sent_back is not None:
            word = phrase(standing.sent_back, italic=True)
            blocks += Paragraph(phrase("The GM sends it back. ", "mixed") + word), Paragraph()
        elif standing.waiting:
            blocks += Paragraph(phrase("It is with the GM.", "good")), Paragraph()
        if self._draft.steps_done < len(self._steps()) or self._form.command is None:
            return [*blocks, *self._so_far(state)]
        try:
            command = self._form.command(state.answers)
            self._seat.preview(command)
            return [*blocks, *sheet_after(self._seat, command)]
        except ValidationError as error:
            fault = does_not_fit(error).brief
        except Refusal as refusal:
            fault = refusal.brief
        blocks += Paragraph(phrase(f"Not ready: {fault}", "bad")), Paragraph()
        return [*blocks, *self._so_far(state)]

    def _so_far(self, state: FormState) -> list[Block]:
        answers, begun = state.answers, self._steps()[: self._draft.steps_done]
        given = (field for _, fields in begun for field in fields if answers[field])
        lines = (Paragraph(phrase(answers[f]), term=phrase(f.label.strip(), "dim")) for f in given)
        return [Heading("So far"), *lines]
