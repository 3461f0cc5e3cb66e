"""A form: moving among its fields, choosing, and never losing what was typed."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.dialogs.fields.field_row import FieldRow
from apocrypha_tui.ui.dialogs import Form, Verdict
from apocrypha_tui.ui.fields import Field

NAME = Field("Name", question="What is it called?")
KIND = Field("Kind", options=("minion", "major", "+2", "boss"))
TITLE = Field("Title", when=lambda a: a[KIND] == "boss", usual=lambda a: f"Lord {a[NAME]}")
NOTES = Field("Notes", multiline=True)
COUNT = Field("Count", "12")
FIELDS = (NAME, KIND, TITLE, NOTES, COUNT)


@pytest.fixture
def sent():
    return []


@pytest.fixture
def form(gm, sent):
    def review(answers):
        return Verdict(f"Adds {answers.required(NAME, 'the name')}.", "good")

    def submit(answers):
        if answers[NAME] == "Nobody":
            raise Refusal("Nobody is not a name.")
        sent.append({field: answers[field] for field in FIELDS})

    gm.call(gm.app.follow, Form("New", FIELDS, submit, review))
    return gm


def test_enter_goes_through_the_fields_and_submits_at_the_last(form, sent):
    form.press("Hag<enter><enter>one<enter>two<tab>3<enter>")
    assert [*sent[0].values()] == ["Hag", "minion", "", "one\ntwo", "3"]
    assert form.at_table


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ("<right>", "major"),
        ("<left>", "boss"),
        ("  ", "+2"),
        ("ma", "major"),
        ("2", "+2"),
        ("mab", "boss"),
    ],
)
def test_an_option_is_chosen_by_arrows_space_or_typing(form, sent, keys, kind):
    form.press(f"<down>{keys}<ctrl+s>")
    assert sent[0][KIND] == kind


def test_a_field_appears_in_its_place_and_goes_again(form, sent):
    assert "Lord Hag" in form.press("Hag<tab>b").lines[form.find("Kind")[1] + 1]
    assert "Title" not in form.press("<tab>Queen<up>m").screen
    form.press("b<tab> Bee<ctrl+s>")
    assert sent[0][TITLE] == "Queen Bee"


@pytest.mark.parametrize(("keys", "count"), [("34", "34"), ("<backspace>5", "15"), ("", "12")])
def test_an_offered_number_is_replaced_by_typing(form, sent, keys, count):
    form.press(f"<up>{keys}<enter>")
    assert sent[0][COUNT] == count


def test_arrows_move_within_notes_and_leave_at_their_edges(form, sent):
    form.press("<down><down>a<enter>b<up>c<down><down>7<ctrl+s>")
    assert (sent[0][NOTES], sent[0][COUNT]) == ("ac\nb", "7")


def test_the_verdict_follows_the_typing(form):
    assert "Not ready: Fill in the name." in form.screen and "What is it called?" in form.screen
    assert "Adds Hag." in form.press("Hag").screen


def test_a_refused_form_stays_as_it_was(form, sent):
    assert form.press("Nobody<ctrl+s>").said == "Nobody is not a name."
    form.press(" Else<ctrl+s>")
    assert sent[0][NAME] == "Nobody Else"


def test_what_was_typed_is_thrown_away_only_by_two_escapes_together(form):
    assert form.press("Hag<escape>").said.startswith("Escape again")
    assert not form.press("<left><escape>").at_table
    assert form.press("<escape>").at_table


def test_an_untouched_form_closes_at_once(form):
    assert form.press("<tab><tab><tab><escape>").at_table


def test_a_click_goes_to_a_field_and_chooses_an_option(form, sent):
    form.click("Count").press("5").click("minion").click("major").press("<ctrl+s>")
    assert (sent[0][COUNT], sent[0][KIND]) == ("5", "major")


def test_only_the_fields_that_show_are_mounted(gm):
    fields = [NAME, *(Field(f"Hidden {n}", when=lambda _: False) for n in range(120))]
    gm.call(gm.app.follow, Form("New", fields, lambda _: None))
    assert len(gm.app.screen.query(FieldRow)) == 1


def test_a_long_form_scrolls_to_its_current_field(gm):
    gm.call(gm.app.follow, Form("New", [Field(f"Field {n}") for n in range(40)], lambda _: None))
    gm.press("<up>last").wait_for("▸Field 39")
    assert "40/40" in gm.screen and "last" in gm.screen
