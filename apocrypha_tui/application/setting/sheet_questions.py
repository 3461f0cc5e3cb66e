"""The game's questions about a new character, as a part of a playbook's form."""

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.menus.sheets import own_questions
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.form_state import FormState


class SheetQuestions:
    """Whatever they leave open is asked of the player who picks the playbook."""

    def __init__(self, gm: Gm, ready: Json) -> None:
        """`ready` is the playbook's part of a sheet as it stands."""
        self._gm, self._ready, self._questions = gm, ready, own_questions(gm, {})
        self.fields = [*self._questions.fields]
        self.start = dict(self._questions.filled(ready)) if self._questions.filled else {}
        if any(f.options and self._begun()[f] != value for f, value in self.start.items()):
            # A seasoned character's numbers are none that a new one can choose, so they stay.
            self.fields = [field for field in self.fields if not field.options]
        self._before = self._begun()

    def _begun(self) -> Answers:
        return FormState(Form("", self.fields, lambda _: None, start=self.start)).answers

    def _sheet(self, answers: Answers) -> Json:
        if self._questions.as_sheet:
            return self._questions.as_sheet(answers)
        known = self._gm.bus.game.character_type.model_fields.keys() - {"name"}
        given = self._questions.build(answers, "Anyone").plain()
        return {key: value for key, value in given.items() if key in known}

    def _is_changed(self, field: Field, answers: Answers) -> bool:
        return answers[field] != self._before[field]

    def changes(self, answers: Answers) -> Json:
        """The playbook's keys that the answers change. None takes a key out."""
        if not any(self._is_changed(field, answers) for field in self.fields):
            return {}
        shown, now = self._sheet(self._before) if self.start else {}, self._sheet(answers)
        return {
            key: _merged(self._ready.get(key), shown.get(key), now.get(key))
            for key in shown | now
            if shown.get(key) != now.get(key) or key not in self._ready
        }


def _merged(whole: object, shown: object, now: object) -> object:
    """`now`, with whatever the playbook has there that the questions could not show."""
    if isinstance(whole, dict) and isinstance(shown, dict) and isinstance(now, dict):
        return now | {key: value for key, value in whole.items() if key not in shown | now}
    if not (isinstance(whole, list) and isinstance(shown, list) and isinstance(now, list)):
        return now
    had, seen = ({_name(part): part for part in parts} for parts in (whole, shown))
    kept = (_merged(had.get(_name(part)), seen.get(_name(part)), part) for part in now)
    return [*kept, *(part for name, part in had.items() if name not in seen)]


def _name(part: object) -> str:
    return identity(str(part.get("name") if isinstance(part, dict) else part))
