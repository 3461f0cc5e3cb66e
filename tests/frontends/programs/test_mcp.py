"""`apocrypha-tui mcp`, through a real subprocess and the SDK's client.

A server takes seconds to start, so each test goes through several steps.
"""

import json
import subprocess
import sys

import pytest
from mcp import MCPError

from apocrypha_tui.frontends.programs.mcp.replies import REPLY_LIMIT
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.programs.headless_app import headless_app
from tests.support import APRPG_PARTY, Game, cli

DUALITY = [{"n": 1, "d": 12, "label": "hope"}, {"n": 1, "d": 12, "label": "fear"}]


def logged(folder):
    return [entry.line for entry in folder.journal().entries[2:]]


def rules(gm):
    return gm.run(gm.client.read_resource, "table://rules").contents[0].text


def prompt(gm):
    return gm.run(gm.client.get_prompt, "game_master").messages[0].content.text


def test_an_assistant_runs_a_scene_of_apocrypha_with_no_app_open(library, salt):
    with assistant_at(library.data_dir) as gm:
        tools = {tool.name: tool for tool in gm.run(gm.client.list_tools).tools}
        assert {"send", "show", "roll_dice"} <= set(tools)
        assert all(len(tool.description) > 50 for tool in tools.values())
        assert tools["show"].annotations.read_only_hint
        assert not tools["send"].annotations.read_only_hint
        assert '"Salt"' in gm.client.instructions
        assert rules(gm) in prompt(gm)
        assert "you cannot give the dice's faces" in prompt(gm)

        gm.send("scene start -- Who rang the bell?", "clock add Tide 4 hidden")
        assert "Mira Voss rolls" in gm.send("roll Mira Smuggler vs hard")
        assert "without --trust" in gm.refused("send", command="undo")
        assert "Who rang the bell?" in gm.call("show")
        assert "Tide" in gm.call("briefing")
        assert "Mira Voss rolls" in gm.call("search_log", character="Mira")
        assert "Any success" in gm.call("odds", modifier=2, difficulty=14)

        thrown = json.loads(gm.call("roll_dice", groups=DUALITY, modifier=2, threshold=13))
        faces = [group["faces"] for group in thrown["groups"]]
        assert thrown["total"] == faces[0][0] + faces[1][0] + 2
        assert (thrown["met"], bool(thrown["outcome"])) == (thrown["total"] >= 13, True)
        assert salt.journal().entries[-1].command["faces"] == faces

        # It holds the campaign only for the length of a command.
        assert cli(library, "run", "Salt", stdin="note -- The GM looks in.").returncode == 0
        assert "The GM looks in." in gm.call("show")
        assert "The GM looks in." not in gm.call("show")
    assert ["(by assistant)" in line for line in logged(salt)] == [True] * 4 + [False]


def test_a_trusted_assistant_runs_aprpg_for_a_client_of_the_older_protocol(library):
    with Game(library, "aprpg", "Night", APRPG_PARTY) as night:
        pass
    with assistant_at(library.data_dir, "Night", "--trust", mode="legacy") as gm:
        assert "This table trusts you" in prompt(gm)
        gm.send("roll Dell strong dice 1 1", "overrule Dell full_success -- A slip.")
        assert "outside the campaign" in gm.refused("send", command="bestiary save Rat")
        assert "Full success" in gm.call("odds", modifier=1)
    assert night.folder.journal().table.last_roll.outcome == "full_success"


def test_the_app_may_come_and_go_and_even_die_while_an_assistant_plays(library, salt):
    with assistant_at(library.data_dir) as gm:
        gm.send("note -- before")
        with headless_app(library, how="dies-after"):
            gm.send("note -- meanwhile")
            assert "--trust" in gm.refused("send", command="roll Mira dice 12 12")
            gm.call("write_card", name="Orsolya", text="She lies.", kind="person")
            gm.call("write_card", name="Orsolya", known="A ferrywoman.")
            assert "it had saved this" in gm.send("note -- fatal")
        gm.send("note -- after")
        assert "A ferrywoman." in gm.call("read_card", name="Orsolya")
    notes = [line for line in logged(salt) if line.startswith("Note")]
    assert notes == [
        f"Note (by assistant) — {text}" for text in ("before", "meanwhile", "fatal", "after")
    ]


def test_calls_that_come_at_once_are_carried_out_in_order(library, salt):
    with assistant_at(library.data_dir) as gm:
        replies = [gm.begin("send", command=f"note -- {number}") for number in range(12)]
        assert not any(reply.result().is_error for reply in replies)
        waiting = gm.begin("wait", seconds=50)
        cli(library, "run", "Salt", stdin="note -- 12")
        assert "Note — 12" in waiting.result().content[0].text
        assert "Nobody has acted" in gm.call("wait", seconds=0)
    assert [int(entry.text) for entry in salt.journal().entries[2:]] == [*range(13)]


def test_only_tools_that_merely_add_are_hinted_not_to_be_destructive(library, salt):
    with assistant_at(library.data_dir) as gm:
        hints = {tool.name: tool.annotations for tool in gm.run(gm.client.list_tools).tools}
    writing = {name: h.destructive_hint for name, h in hints.items() if not h.read_only_hint}
    assert writing == {"send": True, "write_card": True, "roll_dice": False, "whisper": False}


def test_show_answers_while_two_waits_are_pending_and_both_then_hear_the_news(library, salt):
    with assistant_at(library.data_dir) as gm:
        waits = [gm.begin("wait", seconds=50) for _ in range(2)]
        assert "Mira Voss" in gm.call("show")
        gm.send("note -- Its own note wakes nobody.")
        assert not any(wait.done() for wait in waits)
        cli(library, "run", "Salt", stdin="note -- The bell.")
        gm.call("show")
        assert all("The bell." in wait.result().content[0].text for wait in waits)


def test_a_call_that_is_wrong_changes_nothing_and_says_what_to_send(library, salt):
    wrong = [
        ("send", {"command": "roll Nobody"}, "choose from Mira Voss"),
        ("send", {"command": "rol Mira"}, '"roll". The tool "help"'),
        ("send", {"command": "show"}, "is a tool"),
        ("send", {"command": "note -- " + "x" * 200_000}, "at most"),
        ("send", {"command": "fear 9"}, '"complicate"'),
        ("send", {"line": "fear 9"}, "it takes command"),
        ("send", {}, "command"),
        ("send", {"command": 7}, "command"),
        ("shout", {}, "use send"),
        ("roll_dice", {"groups": DUALITY, "secrt": True}, "secret"),
        ("roll_dice", {"groups": [{"n": 1, "d": 12, "faces": [12]}]}, "faces"),
        ("roll_dice", {"groups": []}, "1 to 20 kinds of dice"),
        ("roll_dice", {"groups": [{"n": 10**9, "d": 6}]}, "groups"),
        ("odds", {"modifier": "much"}, "modifier"),
        ("show", {"name": "Zed"}, "choose from"),
        ("read_card", {"name": "Zed"}, "find_cards"),
        ("search_log", {"before": "last week"}, '"3.12"'),
        ("wait", {"seconds": 3600}, "50"),
    ]
    with assistant_at(library.data_dir) as gm:
        for tool, arguments, remedy in wrong:
            refusal = gm.refused(tool, **arguments)
            assert remedy in refusal, refusal
            assert len(refusal) < REPLY_LIMIT and "Error executing" not in refusal
    assert logged(salt) == []


def test_a_damaged_save_is_named_and_the_server_outlasts_it(library, salt):
    path = salt.session_path(1)
    whole = path.read_bytes()
    with assistant_at(library.data_dir) as gm:
        path.write_bytes(b"= nonsense\n" + whole)
        assert path.name in gm.refused("show")
        for read in (rules, prompt):
            with pytest.raises(MCPError, match=path.name):
                read(gm)
        path.write_bytes(whole)
        assert "Mira Voss" in gm.call("show")


def test_the_rules_are_the_campaigns_own_as_soon_as_its_file_says_so(library):
    with Game(library, "aprpg", "Night", APRPG_PARTY) as night:
        pass
    (night.folder.path / "house-rules.toml").write_text('[luck]\nname = "Grace"', "utf-8")
    with assistant_at(library.data_dir, "Night") as gm:
        assert "Grace" in rules(gm)


@pytest.mark.slow
@pytest.mark.parametrize("hidden", ["mcp", "mcp.server.mcpserver"], ids=["none", "too old"])
def test_without_the_sdk_one_sentence_says_how_to_install_it(library, salt, hidden):
    code = f"import sys; sys.modules[{hidden!r}] = None; import apocrypha_tui.__main__"
    if hidden != "mcp":
        code = f"import mcp.server; {code}"
    command = [sys.executable, "-c", code, "--data-dir", library.data_dir, "mcp", "Salt"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, input="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert 'pip install ".[mcp]"' in done.stderr


def test_the_server_ends_with_its_input_and_names_a_campaign_that_is_not_there(library, salt):
    assert (done := cli(library, "mcp", "Salt")).returncode == 0
    assert (done.stdout, done.stderr) == ("", "")
    assert "Salt" in (done := cli(library, "mcp", "Pepper")).stderr
    assert (done.returncode, done.stdout) == (1, "")
