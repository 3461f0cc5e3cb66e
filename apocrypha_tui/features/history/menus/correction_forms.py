"""The forms that correct the commands which every game has, or which a game has no form for."""

from collections.abc import Callable, Mapping

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.model import LARGEST, Json, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.notes import Note, SecretNote
from apocrypha_tui.features.party.rules.party import RenameCharacter
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.clocks import SEGMENTS, AddClock, ClockCommand, TickClock
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, whole_number

_KEEP_SECRET = "Keep it from the players?"


def shared_form(then: Table, command: Command) -> CorrectionForm | None:
    """`then` is the table before the entry. A command that has only a text has no form."""
    match command:
        case Note() | SecretNote():
            return _note(command)
        case LooseDice():
            return _loose_dice(command)
    parts = _Parts(command)
    parts.choice("who", "Who", {who.name: who.id for who in then.characters})
    parts.choice("foe", "Adversary", {foe.name: foe.id for foe in then.foes})
    if isinstance(command, ClockCommand):
        parts.choice("clock", "Clock", {clock.name: clock.id for clock in then.clocks})
    if isinstance(command, AddClock | RenameCharacter):
        parts.add("name", Field("Name", command.name, "What is the name?"), str)
    if isinstance(command, TickClock):
        ticks = Field("Ticks", str(command.steps), "How many? Below 0 winds it back.")
        parts.add("steps", ticks, lambda typed: whole_number(typed, SEGMENTS, -99, 99))
    if isinstance(command, AddClock):
        size = Field("Segments", str(command.segments), "How many ticks?")
        parts.add("segments", size, lambda typed: whole_number(typed, SEGMENTS, 1, 99))
        hidden = Field("Hidden", NO_YES[command.hidden], _KEEP_SECRET, NO_YES)
        parts.add("hidden", hidden, lambda typed: typed == NO_YES[True])
    if not parts.fields:
        return None
    if command.text:
        parts.add("text", _text_field(command), _words)
    return CorrectionForm(parts.fields, parts.build)


class _Parts:
    """Fields that each stand for one field of a command. The rest of it stays as it was."""

    def __init__(self, command: Command) -> None:
        self._command, self._values = command, dict(command)
        self._readers: dict[Field, tuple[str, Callable[[str], object]]] = {}

    @property
    def fields(self) -> list[Field]:
        return [*self._readers]

    def add(self, name: str, field: Field, read: Callable[[str], object]) -> None:
        self._readers[field] = name, read

    def choice(self, name: str, label: str, ids: Mapping[str, object]) -> None:
        """Only if the command has such a field, and there is another to choose."""
        chosen = next((word for word, each in ids.items() if each == self._values.get(name)), "")
        if chosen and len(ids) > 1:
            self.add(name, Field(label, chosen, "Which was meant?", [*ids]), lambda word: ids[word])

    def build(self, answers: Answers) -> Command:
        new: Json = {name: read(answers[field]) for field, (name, read) in self._readers.items()}
        return self._command.model_validate(self._values | new)


def _text_field(command: Command) -> Field:
    return Field("Text", command.text, "Its words.", multiline="\n" in command.text)


def _words(typed: str) -> str:
    if not typed:
        raise Refusal("Fill in the text.")
    return require_short(typed)


def _note(command: Note | SecretNote) -> CorrectionForm:
    secret = Field("Secret", NO_YES[isinstance(command, SecretNote)], _KEEP_SECRET, NO_YES)
    text = _text_field(command)

    def build(answers: Answers) -> Command:
        return (SecretNote if answers.yes(secret) else Note)(text=_words(answers[text]))

    return CorrectionForm([secret, text], build)


def _loose_dice(command: LooseDice) -> CorrectionForm:
    secret = Field("Secret", NO_YES[command.secret], _KEEP_SECRET, NO_YES)
    groups = [
        Field(str(group), " ".join(map(str, faces)), "The faces, with spaces.")
        for group, faces in zip(command.dice.groups, command.faces, strict=False)
    ]

    def faces_in(field: Field, answers: Answers) -> tuple[int, ...]:
        typed = answers[field].split()
        return tuple(whole_number(face, "a die's face", -LARGEST, 2 * LARGEST) for face in typed)

    def build(answers: Answers) -> Command:
        faces = tuple(faces_in(field, answers) for field in groups)
        return replace(command, faces=faces, secret=answers.yes(secret))

    return CorrectionForm([secret, *groups], build)
