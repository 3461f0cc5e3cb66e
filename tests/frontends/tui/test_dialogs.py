"""Menus, questions, the prompt, pages and the palette, each drawn from a `Step`."""

import pytest
from textual import events

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.dialogs.question import typed_path
from apocrypha_tui.frontends.tui.widgets.page_body import MOST_RENDERED_ROWS
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Choice,
    Copy,
    Form,
    Heading,
    MarkdownText,
    Menu,
    Page,
    Paragraph,
    Question,
    nothing,
)
from apocrypha_tui.ui.fields import Field
from apocrypha_tui.ui.phrases import phrase
from tests.frontends.tui.pilot import Screen, mouse, table_with
from tests.support import APOCRYPHA_PARTY


def show(screen, step):
    screen.call(screen.app.follow, step)
    return screen


def refuse(*_):
    raise Refusal("Not like that.")


def another_person_sends(screen, line):
    screen.call(screen.controller.campaign.send, line)
    return screen


def fruit(taken, **options):
    choices = [
        Choice("Apple", refuse, why_not="None is ripe."),
        Choice("Pear", lambda: taken.append("pear"), price="2 Fear", preview="It is eaten."),
        Choice("Juicy pear", lambda: taken.append("juicy"), "j"),
        Choice("Plum", lambda: taken.append("plum")),
    ]
    return Menu("Fruit", choices, **options)


# Menus


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ("<enter>", "pear"),
        ("<ctrl+j>", "pear"),
        ("3", "plum"),
        ("j", "juicy"),
        ("kk<enter>", "plum"),
        ("<tab><down><shift+tab><enter>", "juicy"),
    ],
)
def test_a_choice_is_taken_by_its_key_or_with_the_cursor(gm, keys, chosen):
    taken = []
    show(gm, fruit(taken)).press(keys)
    assert (taken, gm.at_table) == ([chosen], True)


def test_a_menu_previews_the_current_choice_or_says_why_not(gm):
    show(gm, fruit([]))
    assert "▸2 Pear" in gm.screen and "2 Fear" in gm.screen and "It is eaten." in gm.screen
    assert "None is ripe." in gm.press("k").screen
    assert (gm.press("<enter>").said, gm.at_table) == ("None is ripe.", False)


def test_a_choice_is_taken_by_a_click(gm):
    taken = []
    show(gm, fruit(taken)).click("Plum")
    assert taken == ["plum"]


def test_a_search_puts_first_what_begins_with_it(gm):
    taken = []
    assert "Nothing matches." in show(gm, fruit(taken, searchable=True)).press("jk<enter>").screen
    gm.press("<ctrl+u>PEA<enter>")
    show(gm, fruit(taken, searchable=True)).press("pear ju<enter>")
    assert taken == ["pear", "juicy"]


def test_a_long_menu_scrolls_and_says_where_the_cursor_is(gm):
    show(gm, Menu("Many", [Choice(f"Choice {n}", nothing) for n in range(1, 61)])).press("k")
    assert "60/60" in gm.screen and "▸  Choice 60" in gm.screen


def test_a_menu_that_stays_follows_its_choices_and_the_table(gm):
    told = []

    def menu():
        choices = [
            Choice(f"Told {len(told)}", lambda: Question("What?", told.append)),
            Choice("Form", lambda: Form("Form", [Field("It")], lambda _: told.append(""))),
            Choice(f"Fear {gm.controller.table.fear}", nothing, closes=True),
        ]
        return Menu("Stays", choices, refresh=menu)

    assert "Told 1" in show(gm, menu()).press("13<enter>").screen
    assert "Told 2" in gm.press("2<enter>").screen
    assert "Fear 5" in another_person_sends(gm, "fear 5").screen
    assert (gm.press("3").at_table, told) == (True, ["3", ""])


def test_back_to_the_table_closes_every_dialog(gm):
    inner = Menu("Inner", [Choice("Leave", lambda: BackToTable(Question("And?", refuse)))])
    show(gm, Page("Outer", lambda _: [], [Choice("more", lambda: inner, "m")])).press("m1")
    assert gm.lines[-1].startswith(" And? ") and "Next roll" in gm.screen


# Questions and the prompt


def test_a_refused_answer_stays_as_it_was_typed(gm):
    show(gm, Question("How many?", refuse)).press("12<left><enter>")
    assert (gm.lines[-2].strip(), gm.lines[-1].strip()) == ("Not like that.", "How many? 12")
    assert gm.press("0").lines[-1].strip() == "How many? 102"


@pytest.mark.parametrize("key", [":", "n", ";"])
def test_no_key_or_click_reaches_the_table_behind_a_question(gm, key):
    before = gm.controller.view(), gm.app.theme
    gm.press(f"{key}<down><pageup><ctrl+t><f1>").click("2 Brother Ode").press("rs")
    assert gm.lines[-1].rstrip().endswith("rs")
    assert (gm.controller.view(), gm.app.theme) == before


def test_tab_goes_through_the_completions_and_an_edit_ends_that(gm):
    assert gm.press(":roll <tab><tab>").lines[-1].strip() == ':roll "Brother Ode"'
    assert "roll WHO" in gm.screen
    assert gm.press("<shift+tab>").lines[-1].strip() == ':roll "Mira Voss"'
    assert "Smuggler" in gm.press("Sm<tab>").lines[-1]


def test_the_history_gives_back_the_line_that_was_being_typed(gm):
    gm.do("fear 1", "fear 2").press(":dra<up><up><up>")
    assert gm.lines[-1].strip() == ":fear 1"
    assert gm.press("<down><down>").lines[-1].strip() == ":dra"


def test_backspace_closes_an_empty_prompt(gm):
    assert not gm.press(":a<backspace>").at_table
    assert gm.press("<backspace>").at_table


@pytest.mark.parametrize("key", [":", "n", ";", "P", "B", "?"])
def test_another_persons_action_leaves_a_half_typed_dialog_alone(gm, key):
    place = gm.press(f"{key}half<left>").find("half")
    another_person_sends(gm, "clock add Dawn 4")
    assert gm.press("X").find("halXf") == place


@pytest.mark.parametrize("keys", [":note", "nhalf", ";half", "Phalf"])
def test_quitting_asks_before_it_loses_a_draft(gm, keys):
    assert "Quit and lose this draft?" in gm.press(f"{keys}<ctrl+q>").screen
    assert f"{keys[1:]}X" in gm.press("nX").screen


@pytest.mark.parametrize("keys", [":", "n", "P", "?roll", "f"])
def test_quitting_asks_nothing_when_nothing_would_be_lost(gm, keys):
    assert gm.press(f"{keys}<ctrl+q>").app.return_code == 0


def test_a_windows_path_keeps_its_backslashes():
    assert typed_path(r'"\\nas\share\a b"', windows=True) == r"\\nas\share\a b"


# Pages


def numbered(_):
    return [Paragraph(phrase(f"Line {n}.")) for n in range(1, 101)]


@pytest.mark.parametrize(
    ("keys", "place"),
    [("jj<down>k", "3-23"), (" <pagedown><pageup>", "22-42"), ("<end>", "80-100"), ("", "1-21")],
)
def test_a_page_scrolls_and_says_where_it_is(gm, keys, place):
    show(gm, Page("Long", numbered)).press(keys).wait_for(f"{place} of 100")
    assert f"Line {place.partition('-')[0]}." in gm.lines[2]


@pytest.mark.parametrize("key", ["q", "<enter>", "<escape>", "<ctrl+c>"])
def test_a_page_closes_with_any_of_its_keys(gm, key):
    assert show(gm, Page("Long", numbered)).press(key).at_table


def test_a_colon_on_a_page_goes_on_to_the_prompt(gm):
    assert show(gm, Page("Long", numbered)).press(":fear 3<enter>").state["fear"] == 3


def test_a_pages_text_is_selected_and_copied(gm):
    x, y = show(gm, Page("Long", numbered)).find("Line 2.")
    gm.drag((x, y), (x + 20, y + 1)).press("<ctrl+c>")
    assert (gm.app.clipboard, gm.at_table) == ("Line 2.\nLine 3.", False)


def test_markdown_is_rendered_and_its_links_open_nothing(gm, monkeypatch):
    opened = []
    monkeypatch.setattr(gm.app, "open_url", opened.append)
    source = "# Head\n**Bold** [a link](http://127.0.0.1/') <b>[/] &#x202e;\nnext\n\n- item"
    show(gm, Page("Prose", lambda _: [MarkdownText(source)])).click("a link")
    shown = [line.strip() for line in gm.lines[2:-1] if line.strip()]
    assert (shown, opened) == (["Head", "Bold a link <b>[/] &#x202e;", "next", "• item"], [])


def test_very_long_markdown_is_shown_as_written(gm):
    source = "- **item**\n" * (MOST_RENDERED_ROWS + 1)
    assert "- **item**" in show(gm, Page("Prose", lambda _: [MarkdownText(source)])).screen


@pytest.mark.parametrize(
    "block", [MarkdownText("The salt road"), Paragraph(phrase("The salt road"))]
)
def test_a_search_marks_what_it_finds(gm, block):
    def runs():
        return [segment.text for segment in gm.strips[2]]

    show(gm, Page("Prose", lambda _: [block], searchable=True)).press("SALT")
    assert "salt" in runs()
    gm.press("<ctrl+u>")
    assert "salt" not in runs()


def test_a_page_whose_subject_has_gone_closes_and_says_so(gm):
    def content(_):
        return refuse() if gm.controller.table.fear == 5 else []

    another_person_sends(show(gm, Page("Sheet", content)), "fear 5")
    assert (gm.at_table, gm.said) == (True, "Not like that.")


def test_a_page_that_cannot_be_made_says_why(gm):
    show(gm, Page("Sheet", refuse))
    assert (gm.at_table, gm.lines[-1].strip()) == (True, "Not like that.")


def test_markdown_further_down_is_rendered_by_the_time_it_is_read(gm):
    blocks = [MarkdownText(f"**Part {n}**\n\ntext") for n in range(40)]
    show(gm, Page("Prose", lambda _: blocks)).press("<pagedown><pagedown>")
    assert "Part 12" in gm.screen and "**" not in gm.screen
    gm.press("<end>").wait_for("Part 39")
    assert "**" not in gm.screen


def test_a_copy_goes_to_the_clipboard(gm):
    show(gm, Copy("We swam.", "The recap"))
    assert (gm.app.clipboard, gm.said) == ("We swam.", "The recap is copied.")


# The palette


def test_the_palette_runs_the_hit_under_the_cursor_even_in_a_burst(gm):
    assert gm.press("<ctrl+p>: clock<down><enter>Dawn").lines[-1].strip() == ":clock tick Dawn"


def test_the_palette_runs_a_hit_that_is_clicked(gm):
    gm.press("<ctrl+p>lock rolling").wait_for("Lock or unlock")
    gm.click("Lock or unlock").wait_until(lambda: gm.controller.table.locked)
    assert gm.at_table


def test_the_palette_has_none_of_textuals_own_commands(gm):
    gm.press("<ctrl+p>screenshot<enter>").wait_for("No matches")
    assert gm.press("<escape>").at_table


# All of them

MARKUP = "[b]x[/] [/]"
STEPS = {
    "menu": Menu(MARKUP, [Choice(MARKUP, nothing, price=MARKUP, preview=MARKUP)], MARKUP),
    "question": Question(MARKUP, refuse, MARKUP),
    "note": Question(MARKUP, refuse, MARKUP, "text"),
    "form": Form(
        MARKUP,
        [Field(MARKUP, question=MARKUP, usual=lambda _: MARKUP), Field("B", options=[MARKUP])],
        refuse,
    ),
    "page": Page(MARKUP, lambda _: [Heading(MARKUP), MarkdownText(f"- {MARKUP}\n" * 40)]),
}


@pytest.mark.parametrize(("kind", "times"), zip(STEPS, (5, 2, 2, 5, 22), strict=True))
def test_users_text_is_never_taken_for_markup(gm, kind, times):
    assert show(gm, STEPS[kind]).screen.count(MARKUP) == times


def test_dialogs_keep_to_ascii_and_sixteen_colours(library):
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), colours=16, ascii=True) as gm:
        for keys in ("f", ":ro", "n", "P<tab>", "R", "?", "<ctrl+p><down>"):
            assert gm.press(keys).screen.isascii(), gm.screen
            styles = [segment.style for strip in gm.strips for segment in strip if segment.style]
            colours = {colour for style in styles for colour in (style.color, style.bgcolor)}
            assert all(c is None or c.is_default or c.is_system_defined for c in colours), keys
            gm.press("<escape>")


@pytest.mark.parametrize(("keys", "words"), [("f", "A complication"), ("<ctrl+p>", "real dice")])
def test_without_colour_the_cursor_of_a_list_is_in_reverse_video(library, keys, words):
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), colours=0) as gm:

        def reversed_text():
            return "".join(run.text for row in gm.strips for run in row if run.style.reverse)

        gm.do("fear 5").press(keys).wait_for(words)
        assert words not in reversed_text()
        gm.press("jj" if keys == "f" else "<down>")
        assert words in reversed_text()


@pytest.mark.long
@pytest.mark.parametrize("size", [(1, 1), (12, 4), (40, 12), (200, 60)])
def test_a_dialog_survives_any_size_of_screen(gm, size):
    for keys in ("f", ":half", "nhalf", "Phalf", "?half", "Bhalf", "<ctrl+p>half"):
        gm.press(keys).resize(*size).press("<down><up>").resize(80, 24)
        assert ("half" if "half" in keys else "▸") in gm.screen, keys
        assert gm.press("<escape><escape>").at_table


def test_the_wheel_moves_a_menus_cursor(gm):
    place = show(gm, fruit([])).find("Plum")
    assert "▸j Juicy" in gm.post(mouse(events.MouseScrollDown, *place, button=0)).screen
