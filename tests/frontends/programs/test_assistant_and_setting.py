"""An assistant at a table that has tracks, gear, a ship, moves and playbooks."""

import re

from apocrypha_tui.frontends.programs.mcp.setting import guidance
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.programs.test_assistant_rights import refused
from tests.frontends.programs.test_mcp_tools import tools_for
from tests.holdings import PARTY, set_sail
from tests.support import Game


def job(assistant):
    return assistant.run(assistant.client.get_prompt, "game_master").messages[0].content.text


def test_an_assistant_is_taught_them_sees_them_and_uses_them(library):
    with Game(library, "aprpg", "Reach", PARTY["aprpg"]) as game:
        set_sail(game)
    with assistant_at(library.data_dir, "Reach") as assistant:
        taught = job(assistant)
        assert all(word in taught for word in ("track pass", "item add", '"move"', "from PLAYBOOK"))
        shown = assistant.call("show")
        assert all(word in shown for word in ("Kestrel", "Medkit", "Vent the hold", "The Pilot"))
        assert "Hull 7 of 10 left" in assistant.call("show", name="Kestrel")
        assert "Heat 2 of 6 hidden" in assistant.call("show", name="party")
        assert "Lantern" in assistant.call("show", name="Tam")
        assert "Blaster" in assistant.call("show", name="Drone")
        assert "Rope ×2 · Twenty metres." in assistant.call("show", name="Dell")
        assert 'pc add NAME from "The Pilot" (Has never' in assistant.call("options")
        # Dell cannot pay for a bribe, so that is not offered.
        moves = re.findall(r"(?m)^  (move .+?) \(", assistant.call("options", name="Dell"))
        assert moves == ['move Dell "Vent the hold"']
        assert "Oxygen 1→0" in assistant.send(*moves)
        assistant.send(
            "track pass Credits 20 from Dell to Kit", "item pass Rope from Dell to Kestrel"
        )
        assert "Rope" in assistant.call("show", name="Kestrel")


def test_an_assistant_at_a_plain_table_is_told_nothing_of_them(library):
    with Game(library, "aprpg", "Plain", PARTY["aprpg"]) as game, tools_for(game) as tools:
        replies = tools.show() + tools.show("Dell") + tools.options() + tools.options("Dell")
        assert guidance(tools.table.bus) == ""
    assert not [word for word in ("Moves", "Ready-made", "Gear", "Tracks") if word in replies]


def test_a_seated_players_move_that_is_not_rolled_is_left_to_them_and_not_to_a_call(library):
    with Game(library, "aprpg", "Reach", PARTY["aprpg"]) as game:
        set_sail(game)
        assert "If not, tell them that they can make it" in refused(
            game, "move Dell vent", seated=["Dell"]
        )
        assert "its player just makes it" in refused(game, "call Dell move vent", seated=["Dell"])
