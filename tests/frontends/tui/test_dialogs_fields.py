"""Every text field edits alike: word keys, undo, selection, and what is pasted."""

import pytest
from textual import events

from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField

FIELDS = {
    "prompt": ":",
    "note": "n",
    "question": ";",
    "form": "P",
    "form's notes": "pe<up>",
    "page's search": "?",
    "menu's search": "B",
    "palette": "<ctrl+p>",
}


@pytest.fixture(params=FIELDS.values(), ids=FIELDS)
def typing(gm, request):
    return gm.press(request.param)


def typed(screen):
    field = screen.app.focused
    return field.value if isinstance(field, LineField) else field.text


EDITS = [
    ("<alt+backspace>", "one two's "),
    ("<ctrl+w><ctrl+w>", "one "),
    ("<alt+b>X", "one two's Xsix"),
    ("<ctrl+left><alt+left>X", "one Xtwo's six"),
    ("<ctrl+a><alt+f>X", "oneX two's six"),
    ("<ctrl+a><ctrl+right><alt+right>X<ctrl+e>Y", "one two'sX sixY"),
    ("<ctrl+a><alt+d>", " two's six"),
    ("<alt+b><ctrl+u>", "six"),
    ("<alt+b><ctrl+k>", "one two's "),
    ("<ctrl+b><ctrl+b><ctrl+f><ctrl+d>", "one two's si"),
    ("<shift+left><shift+left>X", "one two's sX"),
    ("<ctrl+t><ctrl+r><ctrl+g><ctrl+l><f5>", "one two's six"),
]


@pytest.mark.long
def test_the_keys_of_readline_and_macos_edit_and_never_leave_the_field(typing):
    field, entries = typing.app.focused, len(typing.controller.receipts())
    for keys, result in EDITS:
        typing.press("<ctrl+e><ctrl+u>").post(events.Paste("one two's six")).press(keys)
        assert (keys, typed(typing)) == (keys, result)
    assert (typing.app.focused, len(typing.controller.receipts())) == (field, entries)


def test_an_edit_is_undone_and_redone(typing):
    assert typed(typing.press("one two<ctrl+w><ctrl+z>")) == "one two"
    assert typed(typing.press("<ctrl+y>")) == "one "


def test_a_one_line_field_undoes_a_word_at_a_time(gm):
    assert typed(gm.press(":one two<ctrl+z>")) == "one "
    assert typed(gm.press("six<ctrl+y>")) == "one six"


@pytest.mark.parametrize("key", [":", "n", ";"])
def test_undo_does_not_reach_back_into_an_earlier_dialog(gm, key):
    assert typed(gm.press(f"{key}earlier<escape>{key}<ctrl+z><ctrl+z>")) == ""


def test_ctrl_c_copies_a_selection_and_is_otherwise_escape(typing):
    typing.press("abc<shift+left><shift+left><ctrl+c>")
    assert (typing.app.clipboard, typed(typing)) == ("bc", "abc")
    assert typing.press("<ctrl+e><ctrl+u><ctrl+c>").at_table
    assert typing.app.return_code is None


def test_an_emoji_keeps_its_joiner(typing):
    assert typed(typing.press("🧙‍♀️")) == "🧙‍♀️"


def test_a_paste_cannot_drive_the_terminal(typing):
    assert typed(typing.post(events.Paste("a\x1b[2J\u202e[/]b"))) == "a[2J[/]b"


def test_a_paste_that_is_too_long_is_refused(typing):
    typing.press("kept").post(events.Paste("x" * 8_000_000))
    assert typed(typing) == "kept"
    assert typing.said == "A text holds at most 20,000 characters: shorten it."


def test_lines_pasted_into_one_line_are_joined(gm):
    assert typed(gm.press(":").post(events.Paste("one\r\ntwo\nthree\n"))) == "one two three"


def test_a_note_keeps_its_lines_and_grows_to_show_them(gm):
    gm.press("n").post(events.Paste("one\rtwo")).press("<ctrl+n>three<shift+enter>four")
    assert [line.split()[-1] for line in gm.lines[-4:]] == ["one", "two", "three", "four"]
    gm.press("<ctrl+j>")
    assert gm.controller.bus.journal.entries[-1].text == "one\ntwo\nthree\nfour"
    assert gm.at_table
