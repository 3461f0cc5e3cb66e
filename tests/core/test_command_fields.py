"""A command's typed form and its dialog both come from its fields."""

import dataclasses
import re
from contextlib import suppress
from typing import Annotated, Literal

import pytest

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.decider import Parser, always_one
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted, split_line
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.reading import (
    NOT_TYPED,
    Ask,
    Clause,
    Number,
    read_fields,
    reads_name,
    reads_text,
    slots_of,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.apocrypha.rules.keywords import OwnKeyword
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import WrongAnswer
from apocrypha_tui.ui.form_state import FormState


class Crate(Model):
    name: Annotated[str, reads_name("the crate's name")]
    weight: Annotated[int, Number("the weight", 1, 9)] = 1


class Sail(Command):
    days: Annotated[int, Number("the days", 1, 30), Clause(), Ask("Days")]
    pace: Annotated[Literal["slow", "fast"], Ask("Pace")] = "slow"
    crew: tuple[Who, ...] = ()
    port: Annotated[str | None, reads_text("the port"), Clause("to"), Ask("Port")] = None
    wind: Annotated[int, Number("the wind", -9, 9), Clause(bare=True)] = 0
    crates: Annotated[tuple[Crate, ...], Clause("crate")] = ()
    secret: Annotated[bool, Clause(once=True), Ask("Secret")] = False
    settled: Annotated[bool, NOT_TYPED] = False


class Boast(Command):
    who: Who
    keyword: Annotated[OwnKeyword, Ask("Keyword")]
    faces: Annotated[tuple[int, ...], Number("a face", 1, 6), Ask("Dice")] = ()


book = Rulebook()
book.rule(Sail, "sail", "")(lambda context, command: None)


def parser(game, line):
    return Parser(book.of_kind("sail"), split_line(line), lambda: game.bus.context(always_one))


def form(game, command_type, **values):
    made = CommandFields(lambda: game.bus.context(always_one), command_type, **values)
    return FormState(Form("", made.fields, made.build)), {f.label: f for f in made.fields}


def test_clauses_come_in_any_order_after_the_fields_that_have_a_place(apocrypha):
    mira, ode = (who.id for who in apocrypha.table.characters[:2])
    line = 'sail fast Mira Ode crate Rum 3 secret -2 days 4 crate Tea to "Far Isle" days 4 -- Away'
    assert parser(apocrypha, line).command() == Sail(
        pace="fast", crew=(mira, ode), days=4, port="Far Isle", wind=-2, secret=True, text="Away",
        crates=(Crate(name="Rum", weight=3), Crate(name="Tea")),
    )  # fmt: skip
    assert parser(apocrypha, "sail days 1").command() == Sail(days=1)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("sail", 'Missing: the days, as "days N"'),
        ("sail days 31", "31 is out of range: the days is from 1 to 30"),
        ("sail days 1 days 2", '"days" is given twice'),
        ("sail days 1 secret secret", '"secret" is given twice'),
        ("sail days 1 +1 +2", "The wind is given twice"),
        ("sail days 1 settled", '"settled" does not fit here'),
        ("sail days 1 to", "Missing: the port"),
    ],
)
def test_a_line_that_does_not_fit_the_fields_is_refused_with_the_cause(apocrypha, line, refusal):
    with pytest.raises(Refusal, match=refusal):
        parser(apocrypha, line).command()


def test_completion_offers_all_that_may_follow_and_no_clause_that_is_used_up(apocrypha):
    offered = {word.text for word in parser(apocrypha, "sail").expected()}
    party = {who.name for who in apocrypha.table.characters}
    assert offered == {"slow", "fast", *party, "days", "to", "crate", "secret"}
    offered = {word.text for word in parser(apocrypha, "sail days 1 secret").expected()}
    assert offered == {"days", "to", "crate"}


def test_a_form_asks_for_the_marked_fields_and_keeps_the_rest(apocrypha):
    mira, ode = apocrypha.table.characters[:2]
    was = Sail(days=2, crew=(ode.id,), port="Home", wind=3, text="Away")
    state, fields = form(apocrypha, Sail, start=dict(was))
    assert state.submit() == was
    for label, answer in {"Pace": "fast", mira.name: "yes", "Port": "", "Secret": "yes"}.items():
        state.set(fields[label], answer)
    changed = {"pace": "fast", "crew": (ode.id, mira.id), "port": "", "secret": True}
    assert state.submit() == was.model_copy(update=changed)


@pytest.mark.parametrize(("answer", "refusal"), [("", "Fill in the days"), ("x", "whole number")])
def test_a_wrong_answer_is_blamed_on_its_field(apocrypha, answer, refusal):
    state, fields = form(apocrypha, Sail)
    state.set(fields["Days"], answer)
    with pytest.raises(WrongAnswer, match=refusal):
        state.submit()
    assert state.at_fault is fields["Days"]


def test_the_options_of_a_choice_follow_an_earlier_choice(apocrypha):
    ode = apocrypha.table.characters[1]
    state, fields = form(apocrypha, Boast)
    state.set(fields["Who"], ode.name)
    state.set(fields["Dice"], "2 5")
    assert state.options(fields["Keyword"]) == [keyword.name for keyword in ode.keywords]
    assert state.submit() == Boast(who=ode.id, keyword=ode.keywords[0].id, faces=(2, 5))


def test_a_field_that_is_given_is_not_asked_but_later_choices_follow_it(apocrypha):
    ode = apocrypha.table.characters[1]
    state, fields = form(apocrypha, Boast, given={"who": ode.id})
    assert [*fields] == ["Keyword", "Dice"]
    assert state.submit() == Boast(who=ode.id, keyword=ode.keywords[0].id)


def own_words(model, context):
    """Each of the grammar's words that the fields declare, and whether it has to be typed."""
    for slot in slots_of(model):
        if slot.word:
            yield slot.word, slot.required
        # A field's own function may have further words, after a name or a number.
        for typed in ((), ("Name +1",), ("Name", "1")):
            args = Args([*map(quoted, typed)])
            args.fields = {"foe": context.foes[0].id}
            with suppress(Refusal, KeyError):
                slot.read_one(context, args)
            yield from ((word.text, None) for word in args.expected if not word.quoted)
        if inner := getattr(slot.value and slot.value.read, "args", None):
            yield from ((word, None) for word, _ in own_words(inner[0], context))


def with_a_foe(game):
    game.bus.send_line(split_line(game.bus.game.rulebook.of_kind("foe_add").example))
    return game.bus


def usage_faults(rule, context):
    if getattr(rule.read, "func", None) is not read_fields:
        return
    usage = " ".join(rule.usage.split(" -- ")[0].split()[len(rule.verb) :])
    outside_brackets, shown = usage, set(re.findall(r"\b[a-z]+\b", usage))
    while "[" in outside_brackets:
        outside_brackets = re.sub(r"\[[^\[\]]*\]", "", outside_brackets)
    required = {name for name, info in rule.command_type.model_fields.items() if info.is_required()}
    unread = required - {slot.name for slot in slots_of(rule.command_type)}
    yield from (f"nothing reads {name}" for name in unread)
    declared = [*own_words(rule.command_type, context)]
    for word, required in declared:
        if required is not None and word not in shown:
            yield f'it leaves out "{word}"'
        elif required is not None and required != (word in re.findall(r"\w+", outside_brackets)):
            yield f'"{word}" is {"required" if required else "optional"}'
    yield from (f'no field has "{word}"' for word in shown - {word for word, _ in declared})


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_each_usage_line_agrees_with_its_commands_fields(request, system):
    bus = with_a_foe(request.getfixturevalue(system))
    rules = bus.game.rulebook.rules.values()
    found = [(r.usage, fault) for r in rules for fault in usage_faults(r, bus.context(always_one))]
    assert found == []


def test_a_usage_line_that_differs_from_the_fields_is_found(apocrypha):
    usage = "sail [slow|fast] [WHO ...] [days N] to PORT [crate NAME]... [secert]"
    wrong = dataclasses.replace(book.of_kind("sail"), usage=usage)
    assert [*usage_faults(wrong, with_a_foe(apocrypha).context(always_one))] == [
        '"days" is required', '"to" is optional', 'it leaves out "secret"', 'no field has "secert"',
    ]  # fmt: skip
