"""The setting's own name, and the names of the game's skills and tracks."""

from collections.abc import Iterator

from apocrypha_tui.application.setting.file import Change, SettingFile
from apocrypha_tui.application.setting.forms import text_field
from apocrypha_tui.application.setting.typed_lists import Named
from apocrypha_tui.core.refusal import usable_name
from apocrypha_tui.features.setting.state import OwnName
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field, blaming


def _name_in(answers: Answers, field: Field) -> str:
    with blaming(field):
        return usable_name(answers.required(field, "a name"), field.label)


def title(file: SettingFile) -> Form:
    heading = file.sound(file.text).heading
    name = Field(
        "Name", heading.name or "", "What another GM will see it as, such as The Long Haul."
    )
    about = text_field("About", heading.about, "What it is about, in a line. Optional.")

    def submit(answers: Answers) -> None:
        file.change(
            Change(("name",), heading.name, _name_in(answers, name) if answers[name] else None),
            Change(("about",), heading.about or None, answers[about] or None),
        )

    return Form("The setting's name", [name, about], submit)


class _NameFields:
    def __init__(self, file: SettingFile, own: OwnName) -> None:
        self.own = own
        self._written = {place: file.value_at(place) for place in (own.name_key, own.about_key)}
        asks = "What your table calls it. Characters keep their values, and moves follow."
        renamed = own.name != own.usual
        self.name = Field(own.usual, own.name if renamed else "", asks, usual=lambda _: own.usual)
        self.about = Field(
            "  meaning",
            str(self._written[own.about_key] or ""),
            "What it is for, in a few words.",
            when=lambda answers: renamed or self.is_renamed(answers),
        )

    def is_renamed(self, answers: Answers) -> bool:
        return (answers[self.name] or self.own.usual) != self.own.name

    def changes(self, answers: Answers) -> Iterator[Change]:
        own, is_renamed = self.own, self.is_renamed(answers)
        if is_renamed:
            name = _name_in(answers, self.name)
            yield self._change(own.name_key, None if name == own.usual else name)
        if (is_renamed or own.name != own.usual) and answers.changed(self.about) is not None:
            yield self._change(own.about_key, answers[self.about])

    def _change(self, place: tuple[str, ...], new: str | None) -> Change:
        return Change(place, self._written[place], new)


def own_names(file: SettingFile) -> Form:
    every = [_NameFields(file, own) for own in file.rules.own_names()]

    def submit(answers: Answers) -> None:
        changed = (each.own for each in every if each.is_renamed(answers))
        changes = (change for each in every for change in each.changes(answers))
        file.change(*changes, renamed=[Named(own.id, own.name) for own in changed])

    fields = [field for each in every for field in (each.name, each.about)]
    return Form(f"{file.gm.bus.game.title} in your own words", fields, submit)
