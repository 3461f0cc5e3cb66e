"""The fields that end the form of any game's adversary."""

from apocrypha_tui.features.adversaries.state import FOE_LIMIT, Foe
from apocrypha_tui.ui.fields import Answers, Field, reason_field, whole_number

_IN_PLAY, _WAITING = _WHERE = ("in play", "waiting")


class PlacingFields:
    """How many new adversaries there are, and whether they wait out of sight."""

    def __init__(self, *, waiting: bool) -> None:
        self._count = Field("How many", "1", "A group gets numbered labels.")
        where = _WAITING if waiting else _IN_PLAY
        self._where = Field("Where", where, "Players cannot see one that waits.", _WHERE)
        self.fields = [self._count, self._where]

    def count(self, answers: Answers) -> int:
        return whole_number(answers[self._count] or "1", "the count", 1, FOE_LIMIT)

    def waiting(self, answers: Answers) -> bool:
        return answers[self._where] == _WAITING


class ClosingFields:
    """The description and notes, then the placing of a new adversary or the reason for an edit."""

    def __init__(self, foe: Foe | None, *, waiting: bool) -> None:
        description, notes = (foe.description, foe.notes) if foe else ("", "")
        self.description = Field("Description", description, "Players can read it.")
        self.notes = Field("GM notes", notes, "For you alone. Optional.")
        self.reason = reason_field()
        self.placing = PlacingFields(waiting=waiting)
        last = [self.reason] if foe else self.placing.fields
        self.fields = [self.description, self.notes, *last]
