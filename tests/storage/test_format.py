"""What a session file looks like, and what a person may do to it in an editor."""

import tomllib

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.notes import Note


def test_a_campaign_is_a_manifest_and_one_file_a_session(apocrypha):
    apocrypha.do("session start")
    path = apocrypha.folder.path
    assert sorted(file.name for file in path.glob("[!.]*")) == [
        "campaign.toml",
        "session-001.toml",
        "session-002.toml",
    ]
    manifest = tomllib.loads((path / "campaign.toml").read_text("utf-8"))
    assert manifest == {
        "format": 4,
        "name": "Salt",
        "system": "apocrypha",
        "id": apocrypha.folder.id,
    }


def test_an_action_appends_one_entry_and_rewrites_nothing(apocrypha):
    path = apocrypha.folder.session_path(1)
    before, inode = path.read_bytes(), path.stat().st_ino
    apocrypha.do("roll Mira Smuggler dice 10 4")
    assert path.stat().st_ino == inode
    added = path.read_bytes().removeprefix(before).decode()
    [entry] = tomllib.loads(added)["entry"]
    assert (entry["n"], entry["kind"], entry["roll"]["dice"]) == (3, "roll", [10, 4])
    assert entry["changes"] == [{"path": "characters.0.hope", "before": 1, "after": 2}]
    assert entry["command"].items() >= {"who": 1, "faces": [10, 4]}.items()
    assert added.endswith('of = "entry 3"\n')


def test_an_entry_is_synced_before_anyone_hears_of_it(apocrypha, monkeypatch):
    happened = []
    monkeypatch.setattr("os.fsync", lambda _: happened.append("synced"))
    apocrypha.bus.subscribe(lambda _: happened.append("heard"))
    apocrypha.do("note -- x")
    assert happened == ["synced", "heard"]


def test_opening_a_campaign_reads_the_latest_session_only(apocrypha):
    apocrypha.do("hope Mira 4", "session start")
    apocrypha.folder.session_path(1).write_text("not TOML")
    apocrypha.reopen()
    assert apocrypha.pc("Mira")["hope"] == 4


def test_sessions_past_999_keep_their_order(apocrypha):
    first = apocrypha.folder.session_path(1)
    apocrypha.folder.session_path(999).write_text(
        first.read_text("utf-8").replace("session = 1\n", "session = 999\n"), "utf-8"
    )
    apocrypha.reopen()
    apocrypha.do("session start")
    apocrypha.reopen()
    assert apocrypha.state["session"] == 1000


def test_undo_and_redo_reach_across_a_restart(apocrypha):
    apocrypha.do("fear 5", "fear 7", "undo")
    apocrypha.reopen()
    apocrypha.do("undo")
    assert apocrypha.state["fear"] == 1
    apocrypha.reopen()
    apocrypha.do("redo", "redo")
    assert apocrypha.state["fear"] == 7


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(min_size=1).map("x{}x".format))
def test_any_text_comes_back_as_it_was_kept(apocrypha, text):
    entry = apocrypha.campaign.send(Note(text=text))
    assert apocrypha.folder.journal().entries[-1] == entry


EDITORS = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
    "blank lines at the end": lambda text: text + "\n \n\n",
    "a comment at the end": lambda text: text + "# [[entry]] to do",
    "a comment at the top": lambda text: "# Our first evening\n" + text,
    "indented": lambda text: text.replace("\n", "\n  "),
    "single quotes": lambda text: text.replace('"entry 3"', "'entry 3'"),
    "written again by a library": lambda text: tomli_w.dumps(tomllib.loads(text)),
}


@pytest.mark.parametrize("editor", EDITORS)
def test_a_note_corrected_in_an_editor_is_read_and_play_goes_on(apocrypha, editor):
    apocrypha.do("note -- The bel rang")
    path = apocrypha.folder.session_path(1)
    path.write_bytes(
        EDITORS[editor](path.read_text("utf-8").replace("bel rang", "bell rang")).encode()
    )
    apocrypha.reopen()
    assert apocrypha.campaign.notices == []
    apocrypha.do("note -- Twice")
    assert [e.text for e in apocrypha.folder.journal().entries[2:]] == ["The bell rang", "Twice"]


def test_control_characters_typed_into_a_save_never_reach_the_log(apocrypha):
    apocrypha.do("note -- MARK")
    path = apocrypha.folder.session_path(1)
    escape = r"\u001b[2J\u202e"
    path.write_text(
        path.read_text("utf-8").replace("MARK", escape).replace('"Note"', f'"Note{escape}"'),
        "utf-8",
    )
    assert apocrypha.folder.journal().entries[-1].line == "Note[2J — [2J"


@pytest.fixture
def long_session(apocrypha, monkeypatch):
    """A file that is parsed in as many pieces as it has entries."""
    monkeypatch.setattr("apocrypha_tui.storage.sessions.file_format._PIECE", 1)
    apocrypha.do("note -- one", "roll Mira dice 10 4", "note -- two", "undo")
    return apocrypha.folder.session_path(1)


def test_a_session_read_in_pieces_is_the_same_session(apocrypha, long_session):
    assert apocrypha.folder.journal(1).entries == apocrypha.bus.journal.entries


def test_a_piece_never_ends_inside_an_edited_note(apocrypha, long_session):
    long_session.write_text(
        long_session.read_text("utf-8").replace('"one"', '"""a\n[[entry]]\nb"""'), "utf-8"
    )
    assert apocrypha.folder.journal(1).entries[2].text == "a\n[[entry]]\nb"


def test_a_fault_in_a_later_piece_is_named_by_its_line_in_the_file(apocrypha, long_session):
    text = long_session.read_text("utf-8").replace('"two"', '"two')
    long_session.write_text(text, "utf-8")
    line = text.splitlines().index('text = "two') + 1
    with pytest.raises(Refusal, match=f"line {line} "):
        apocrypha.folder.journal(1)
