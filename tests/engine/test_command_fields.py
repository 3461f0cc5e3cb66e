"""A command's typed form and its dialog both come from its fields."""

from typing import Annotated, Literal

import pytest

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.parser import Parser
from apocrypha_tui.core.reading import NOT_TYPED, Ask, Clause, Number, reads_name, reads_text
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.apocrypha.rules.stress import OwnKeyword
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
    wind: Annotated[int, Number("the wind", -9, 9, signed=True), Clause(bare=True)] = 0
    crates: Annotated[tuple[Crate, ...], Clause("crate")] = ()
    secret: Annotated[bool, Clause(once=True, gm_only=True), Ask("Secret")] = False
    settled: Annotated[bool, NOT_TYPED] = False


class Boast(Command):
    who: Who
    keyword: Annotated[OwnKeyword, Ask("Keyword")]
    faces: Annotated[tuple[int, ...], Number("a face", 1, 6), Ask("Dice")] = ()


book = Rulebook()
book.rule(Sail, "sail", "")(lambda context, command: None)


def parser(game, line, seat=None):
    return Parser(
        book.of_kind("sail"), split_line(line), lambda: game.bus.context(always_one, seat)
    )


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


def test_completion_offers_all_that_may_follow_but_not_the_gms_clauses_to_a_seat(apocrypha):
    offered = {word.text for word in parser(apocrypha, "sail").expected()}
    party = {who.name for who in apocrypha.table.characters}
    assert offered == {"slow", "fast", *party, "days", "to", "crate", "secret"}
    seat = Seat(apocrypha.table.characters[0].id)
    offered = {word.text for word in parser(apocrypha, "sail days 1", seat).expected()}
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
