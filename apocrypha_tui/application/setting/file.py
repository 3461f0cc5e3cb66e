"""The campaign's house rules as the Setting screen reads and changes them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.setting.typed_lists import Named
from apocrypha_tui.core.kinds import kind_for
from apocrypha_tui.core.model import Json, Model
from apocrypha_tui.core.refusal import Place, Refusal, spelt
from apocrypha_tui.core.text import as_id, capital, shorten
from apocrypha_tui.features.notebook.files.disk.import_log import FileChange, ImportLog
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.house_rules import ReloadRules, take_up_edit
from apocrypha_tui.files import exact_text
from apocrypha_tui.storage.settings.house_rules import FILE, check_house_rules, starting_text
from apocrypha_tui.storage.settings.rules_file import CheckedFile
from apocrypha_tui.storage.typed_toml.editing import TomlEditor
from apocrypha_tui.storage.typed_toml.faults import FileFault
from apocrypha_tui.ui.events import Changed


class Change(NamedTuple):
    """None stands for no value."""

    place: Place
    old: object
    new: object

    @classmethod
    def of(cls, place: Place, old: Model | None, new: Model | None) -> "Change":
        return cls(place, old and as_written(old), new and as_written(new))


def as_written(model: Model) -> Json:
    """A definition as a file gives it: an item that has only a name is that name."""
    values = model.plain()
    if isinstance(items := values.get("items"), list):
        values["items"] = [item["name"] if [*item] == ["name"] else item for item in items]
    # The name comes first, and then whom it is for.
    return {key: values[key] for key in ("name", "for") if key in values} | values


def free_id(name: str, taken: Collection[str]) -> str:
    """An id outlasts its name, so a new name may find its own id taken."""
    plain = as_id(name) or "unnamed"
    ids = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
    return next(free for free in ids if free not in taken)


class SettingFile:
    def __init__(self, gm: GmController) -> None:
        self.gm = gm
        self.path = gm.campaign.folder.path / FILE
        self._read: tuple[str | None, object, CheckedFile] | None = None

    @property
    def text(self) -> str | None:
        """As it is on disk now, with any byte order mark. None if there is no file."""
        return exact_text(self.path)

    def _or_starting(self, text: str | None) -> str:
        return text if text and text.strip() else starting_text(self.gm.campaign.folder)

    def check(self, text: str | None) -> CheckedFile:
        known, table = self._read, self.gm.table
        if known is None or known[0] != text or known[1] is not table:
            checked = check_house_rules(self._or_starting(text), self.gm.campaign.folder, table)
            known = self._read = text, table, checked
        return known[2]

    def sound(self, text: str | None) -> CheckedFile:
        checked = self.check(text)
        if checked.faults:
            raise Refusal(
                f"{FILE} has a mistake, which has to be mended first: {checked.faults[0]}"
            )
        return checked

    @property
    def rules(self) -> Rules:
        """The file's. They are those in force, unless taking them up was undone."""
        rules = self.sound(self.text).rules
        assert rules is not None
        return rules

    def value_at(self, place: Place) -> object:
        return _meaning(self.sound(self.text))(place)

    def change(self, *changes: Change, renamed: Iterable[Named] = ()) -> None:
        """Make the changes in the file as it is now, so that an outside edit stays.

        `renamed` has the names that they take away, by which a typed file may still call things.
        """
        before = self.text
        now = _meaning(self.sound(before))
        editor = TomlEditor(self._or_starting(before))
        for each in renamed:
            if as_id(each.name) != each.id:
                _call_by_id(editor, each)
        for place, old, new in changes:
            values = _leaves(old, now(place), new)
            if any(was != ours and theirs not in (was, ours) for was, theirs, ours in values):
                raise Refusal(
                    f"Nothing was saved: {spelt(place)} has been changed in {FILE} since this "
                    "was opened. Close this, and open it again."
                )
            editor.change(place, old, new)
        if faults := self.check(editor.text).faults:
            raise Refusal(_in_a_form(faults[0], (change.place for change in changes)))
        after = _meaning(self.check(editor.text))
        for place, old, new in changes:
            if any(was == got != wanted for was, got, wanted in _leaves(old, after(place), new)):
                raise Refusal(f"A form cannot change {spelt(place)} as it is typed: edit the file.")
        if any(old != new for _, old, new in changes):
            self.save(before, editor.text)

    def save(self, before: str | None, text: str) -> None:
        """Put a sound text in force and write it, as one step that undo takes back whole."""
        campaign, house = self.gm.campaign, self.sound(text).house

        def decide(context: RuleContext) -> None:
            edit = FileChange(file=FILE, before=before, after=text)
            key = ImportLog(campaign.notebook.folder).add((), [edit])
            context.command = ReloadRules(edit=key, same_rules=house == context.table.house)
            take_up_edit(context, house, key)

        entry = campaign.perform(kind_for(ReloadRules), decide)
        campaign.notices.clear()
        self.gm.events.publish(Changed(log_to_end=True))
        self.gm.notify(shorten(entry.line, 150))


def _meaning(checked: CheckedFile) -> Callable[[Place], object]:
    def at(place: Place) -> object:
        node: object = checked.heading if place[0] in vars(checked.heading) else checked.rules
        for step in map(str, place):
            fields = vars(node) if isinstance(node, Model) else node
            node = fields.get(step) if isinstance(fields, Mapping) else None
        return as_written(node) if isinstance(node, Model) else node or None

    return at


def _leaves(old: object, other: object, new: object) -> Iterator[tuple[object, object, object]]:
    """Three versions of a definition, value by value."""
    if isinstance(old, dict) and isinstance(other, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _leaves(old.get(key), other.get(key), new.get(key))
    else:
        yield old, other, new


def _in_a_form(fault: FileFault, places: Iterable[Place]) -> str:
    """Without the keys, if it is about what the form shows."""
    if any(fault.place[: len(place)] == place for place in places):
        return capital(fault.cause.removeprefix(f"{spelt(fault.place)}: "))
    return f"That would break something else: {fault.cause}"


def _call_by_id(editor: TomlEditor, old: Named) -> None:
    name = as_id(old.name)
    for place, value in [*_values(editor.typed(()), ())]:
        if place[-1] in ("add", "pay", "at", "tracks") and isinstance(value, dict):
            if isinstance(value.get(name), int):
                editor.put((*place, old.id), value[name])
                editor.remove((*place, name))
        elif isinstance(value, str) and as_id(value) == name:
            key = place[-2] if isinstance(place[-1], int) else place[-1]
            if key in ("moves", "stat"):
                editor.put(place, old.id)


def _values(node: object, place: Place) -> Iterator[tuple[Place, object]]:
    inside = enumerate(node) if isinstance(node, list) else ()
    for step, value in node.items() if isinstance(node, dict) else inside:
        yield (*place, step), value
        yield from _values(value, (*place, step))
