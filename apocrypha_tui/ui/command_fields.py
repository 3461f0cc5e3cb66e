"""The fields of a form for any command, from the `Ask` marks on the command's own fields.

An answer is read by the function that reads the typed command, so it gets the same refusals, and
the options of a choice are the words that completion would offer.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import Word, quoted, require_short
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.reading import Ask, Number, Slot, slots_of
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, WrongAnswer, blaming

_Command = TypeVar("_Command", bound=Command)
_Values = Mapping[str, object]


class _Reading:
    """A command that has been read as far as some field."""

    def __init__(self, context: BaseContext, values: _Values) -> None:
        self.context, self.values = context, dict(values)

    def args(self, *words: Word) -> Args:
        args = Args(words, join="whole", synonyms=self.context.rules.synonyms())
        args.fields = self.values
        return args


_ReadChoices = Callable[[Answers | None], _Reading]
"""Reads a form's choices as they are answered, or else as they start."""


class _Question:
    """One field of a command in a form. This one is answered by typing."""

    def __init__(self, slot: Slot, ask: Ask, before: _ReadChoices, whole: _ReadChoices) -> None:
        """`before` reads the choices that come earlier in the form, and `whole` all of them."""
        self.slot, self.ask, self._before, self._whole = slot, ask, before, whole
        reading = before(None)
        self.start = reading.values.get(slot.name)
        self.label = ask.label if isinstance(ask.label, str) else ask.label(reading.context)
        self.question = reading.context.rules.worded(ask.question)
        self.fields = self._make_fields(reading)

    def _make_fields(self, reading: _Reading) -> list[Field]:
        values = self.start if self.slot.several and isinstance(self.start, tuple) else [self.start]
        typed = " ".join(self._typed(reading, value) for value in values if value is not None)
        return [self._field(self.label, typed)]

    def _field(self, label: str, value: str, options: tuple[str, ...] = ()) -> Field:
        ask, when = self.ask, self.shows if self.ask.when else None
        multiline = "\n" in value
        usual = partial(self._usual, ask.usual) if ask.usual else None
        return Field(
            label, value, self.question, options, multiline, when, usual=usual, seldom=ask.seldom
        )

    def _usual(self, usual: Callable[[BaseContext, _Values], object], answers: Answers) -> object:
        reading = self._whole(answers)
        return usual(reading.context, reading.values)

    def _typed(self, reading: _Reading, value: object) -> str:
        reads = self.slot.value
        return reads.show(reading.context, value) if reads and reads.show else str(value)

    @property
    def has_no_alternative(self) -> bool:
        return self.start is not None and len(self.fields[0].options) == 1

    def shows(self, answers: Answers) -> bool:
        if self.ask.when is None:
            return True
        reading = self._before(answers)
        return bool(self.ask.when(reading.context, reading.values))

    def choose(self, reading: _Reading, answers: Answers | None) -> None:
        """Make known to later fields what is chosen here."""

    def answer(self, reading: _Reading, answers: Answers) -> object:
        (field,), slot = self.fields, self.slot
        if slot.required:
            answers.required(field, slot.called(reading.context))
        if not answers[field]:
            return self._emptied(reading) if self.start else slot.default
        with blaming(field):
            typed = require_short(answers[field])
            mark = slot.value
            whole = (
                not mark.presets if isinstance(mark, Number) else mark and mark.answer == "phrase"
            )
            words = [quoted(typed)] if whole and not slot.several else map(Word, typed.split())
            args = reading.args(*words)
            values = [slot.read_one(reading.context, args)]
            while slot.several and args.more:
                values.append(slot.read_one(reading.context, args))
            args.end()
        return tuple(values) if slot.several else values[0]

    def _emptied(self, reading: _Reading) -> object:
        """What an empty text is read as, such as no states. If it is refused, the default."""
        with suppress(Refusal):
            return self.slot.read_one(reading.context, reading.args(quoted("")))
        return self.slot.default


class _Flag(_Question):
    def _make_fields(self, reading: _Reading) -> list[Field]:
        options = self.ask.no_yes or NO_YES
        return [self._field(self.label, options[bool(self.start)], options)]

    def answer(self, reading: _Reading, answers: Answers) -> object:
        (field,) = self.fields
        return answers[field] == field.options[True]


class _Choice(_Question):
    """Its options follow the earlier choices, as a character's keywords follow the character."""

    def _make_fields(self, reading: _Reading) -> list[Field]:
        self._known: dict[str, dict[str, tuple[Word, object]]] = {}
        ask, options = self.ask, self._options(None)
        chosen = next((name for name, (_, value) in options.items() if value == self.start), "")
        if not chosen and self.start not in (None, self.slot.default):
            return []  # What it holds is not among the options, so it stays as it is.
        names = self._names(None)
        return [
            Field(
                self.label, chosen or self._open(names), self.question, names,
                when=self.shows, narrow=self._names, seldom=ask.seldom,
            )
        ]  # fmt: skip

    def _options(self, answers: Answers | None) -> dict[str, tuple[Word, object]]:
        """By the name that is shown: the word that is typed for it, and its value."""
        reading = self._before(answers)
        key = repr({name: v for name, v in reading.values.items() if name != self.slot.name})
        if key not in self._known:
            self._known[key] = dict(self._find_options(reading, answers))
        return self._known[key]

    def _find_options(
        self, reading: _Reading, answers: Answers | None
    ) -> Iterator[tuple[str, tuple[Word, object]]]:
        args, reads = reading.args(), self.slot.value
        with suppress(Refusal):
            self.slot.read_one(reading.context, args)
        show = reads.show if reads else None
        if show and self.start is not None and not self.slot.several:
            with suppress(Refusal):
                args.expected.append(quoted(show(reading.context, self.start)))
        for word in dict.fromkeys(args.expected):
            with suppress(Refusal):
                trial = self._before(answers)
                value = self.slot.read_one(trial.context, trial.args(word))
                yield show(trial.context, value) if show else word.text, (word, value)

    def _names(self, answers: Answers | None) -> list[str]:
        options = self._options(answers)
        has_default = any(value == self.slot.default for _, value in options.values())
        if options and (self.slot.required or has_default or not self.ask.none):
            return [*options]
        none = self.ask.none
        while none in options:
            none = f"({none})"
        return [*options, none] if self.ask.none_last else [none, *options]

    def _open(self, names: list[str]) -> str:
        """The option that it starts with while nothing is chosen."""
        return next((name for name in names if name not in self._options(None)), names[0])

    def shows(self, answers: Answers) -> bool:
        return bool(self._options(answers)) and super().shows(answers)

    def choose(self, reading: _Reading, answers: Answers | None) -> None:
        if not self.fields:
            return
        name = answers[self.fields[0]] if answers else self.fields[0].value
        if option := self._options(answers).get(name):
            value = self.slot.read_one(reading.context, reading.args(option[0]))
            reading.values[self.slot.name] = value
        else:
            reading.values[self.slot.name] = self.slot.default

    def answer(self, reading: _Reading, answers: Answers) -> object:
        self.choose(reading, answers)
        if (value := reading.values[self.slot.name]) is None and self.slot.required:
            raise WrongAnswer(self.fields[0], f"There is no {self.label.lower()} to choose.")
        return value


class _Several(_Choice):
    """Each of its options is a question of yes or no."""

    def _make_fields(self, reading: _Reading) -> list[Field]:
        self._known = {}
        self._chosen = self.start if isinstance(self.start, tuple) else ()
        self._values = {
            self._field(name, NO_YES[value in self._chosen], NO_YES): value
            for name, (_, value) in self._options(None).items()
        }
        return [*self._values]

    def choose(self, reading: _Reading, answers: Answers | None) -> None:
        pass

    def answer(self, reading: _Reading, answers: Answers) -> object:
        now = [value for field, value in self._values.items() if answers.yes(field)]
        if self.slot.required and not now:
            raise Refusal("Say yes to at least one.")
        # Those that were chosen before keep their order.
        return tuple(dict.fromkeys([*(value for value in self._chosen if value in now), *now]))


class CommandFields(Generic[_Command]):
    """`fields` go into a form, and `build` makes the command from its answers."""

    def __init__(
        self,
        new_context: Callable[[], BaseContext],
        command_type: type[_Command],
        *,
        start: _Values | None = None,
        given: _Values | None = None,
    ) -> None:
        """`start` is what the questions begin with, and `given` is not asked at all."""
        self._new_context, self._type, self._given = new_context, command_type, given or {}
        model_fields = command_type.model_fields
        self._start: Json = {
            name: info.get_default(call_default_factory=True)
            for name, info in model_fields.items()
            if not info.is_required()
        }
        self._start |= {**(start or {}), **self._given}
        if unknown := self._start.keys() - model_fields.keys():
            raise TypeError(f"{command_type.__name__} has no field {unknown.pop()}.")
        self._questions: list[_Question] = []
        whole = partial(self._read_choices, self._questions)
        for slot in slots_of(command_type):
            if slot.ask and (question_type := self._question_type(slot)):
                before = partial(self._read_choices, tuple(self._questions))
                self._questions.append(question_type(slot, slot.ask, before, whole))
        self._asked = [q for q in self._questions if q.fields and q.slot.name not in self._given]
        while self._asked and self._asked[0].has_no_alternative:
            del self._asked[0]
        self._text = self._text_field()
        self.fields = [field for question in self._asked for field in question.fields]
        self.fields += [self._text] if self._text else []

    @property
    def offers_a_change(self) -> bool:
        """Whether anything but the free text could be answered differently."""
        return bool(self._asked)

    def choices(self, answers: Answers) -> Json:
        """The values of the fields that are choices. These can be read from a half-filled form."""
        return self._read_choices(self._questions, answers).values

    def _question_type(self, slot: Slot) -> type[_Question] | None:
        is_choice = bool(
            slot.value and not isinstance(slot.value, Number) and slot.value.answer == "choice"
        )
        if slot.name in self._given:
            return _Choice if is_choice and not slot.several else None
        if slot.ask and slot.ask.no_yes:
            return _Flag
        if is_choice:
            return _Several if slot.several else _Choice
        return _Question if slot.value else _Flag

    @property
    def _text_mark(self) -> Ask | None:
        marks = self._type.model_fields["text"].metadata
        return next((mark for mark in reversed(marks) if isinstance(mark, Ask)), None)

    def _text_field(self) -> Field | None:
        """The free text is asked for if it is marked, or if there is some to change."""
        ask, text = self._text_mark, str(self._start["text"])
        if "text" in self._given or not (ask or text):
            return None
        ask = ask or Ask("Text", "Its words.")
        label = ask.label if isinstance(ask.label, str) else ask.label(self._new_context())
        return Field(label, text, ask.question, multiline="\n" in text)

    def _read_choices(self, questions: Sequence[_Question], answers: Answers | None) -> _Reading:
        reading = _Reading(self._new_context(), self._start)
        for question in questions:
            question.choose(reading, answers if answers and question in self._asked else None)
        return reading

    def build(self, answers: Answers) -> _Command:
        reading = _Reading(self._new_context(), self._start)
        for question in self._questions:
            name, slot = question.slot.name, question.slot
            if question not in self._asked:
                question.choose(reading, None)
                reading.values[name] = self._start.get(name)
            elif slot.required or question.shows(answers):
                reading.values[name] = question.answer(reading, answers)
            else:
                reading.values[name] = slot.default
        if self._text:
            if self._text_mark is None:
                answers.required(self._text, "the text")
            reading.values["text"] = require_short(answers[self._text])
        return self._type.model_validate(reading.values)
