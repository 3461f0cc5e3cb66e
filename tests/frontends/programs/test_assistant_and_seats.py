"""An assistant whose players read only what it says at the table."""

import asyncio

import pytest
from PIL import Image

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.programs.mcp import guide
from apocrypha_tui.frontends.programs.mcp.replies import REPLY_LIMIT, paged
from apocrypha_tui.frontends.programs.mcp.setting import guidance
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.programs.test_mcp_tools import tools_for
from tests.frontends.seats.hosting.screens import GmProcess
from tests.frontends.tui.terminal.playing import campaign
from tests.support import APRPG_PARTY, Game

LONG = " ".join(f"word{n}" for n in range(2000))


def meanwhile(game, tools, *lines):
    """Mira's player sends these."""
    game.reopen()
    game.do(*lines, seat=Seat(game.table.characters[0].id))
    game.campaign.close()
    tools.table.catch_up()


def test_it_is_taught_to_speak_at_the_table_and_to_ask_what_the_table_wants():
    assert "cannot read this chat" in guide.INSTRUCTIONS
    wanted = ("see only what you say at the table", "setting", "tone", "limits", "oracle")
    assert all(words in guide.JOB for words in (*wanted, "track add", "item add"))


def test_wait_gives_all_that_players_said_and_an_answer_is_owed_until_it_speaks(apocrypha):
    with tools_for(apocrypha) as tools:
        meanwhile(apocrypha, tools, "say -- Who is there?", *["dice 1d6"] * 8, "say -- Hello?")
        reply = asyncio.run(tools.wait(5))
        assert "Who is there?" in reply and "Hello?" in reply
        assert "an answer to what Mira Voss said (entry 3 and 12)" in tools.send("note -- Hm.")
        assert "an answer" not in tools.send("say -- Nobody.")


def test_long_words_say_how_to_read_the_rest_and_can_be_read_to_their_end(apocrypha):
    with tools_for(apocrypha) as tools:
        meanwhile(apocrypha, tools, f"say -- {LONG}")
        assert '"search_log" with entry "3" has all of it' in tools.show()
        assert '"entry"' in tools.search_log("word1999")
        pages = [tools.search_log(entry="3", page=page) for page in range(1, 5)]
        assert all(len(page) <= REPLY_LIMIT for page in pages)
        assert LONG in "".join(page.rpartition("\n(Page")[0] for page in pages)
        with pytest.raises(Refusal, match="no page 5"):
            tools.search_log(entry="1.3", page=5)
        with pytest.raises(Refusal, match="no entry 99"):
            tools.search_log(entry="99")


def test_pages_leave_out_no_line():
    lines = [f"line {n}" for n in range(30)]
    pages = [paged(lines, page, 160).split("\n") for page in (1, 2, 3)]
    assert [line for page in pages for line in page[:-1]] == lines
    assert pages[0][-1] == "(Page 1 of 3: call again with page 2.)"


def test_the_briefing_asks_for_agreements_and_then_keeps_them_with_the_secrets(apocrypha):
    with tools_for(apocrypha) as tools:
        assert "No agreements are kept yet" in tools.briefing()
        tools.write_card("Agreements", known="- No spiders")
        tools.write_card("Agreements", known="- No fire")
        tools.send("secret -- The ledger is under the font.")
        tools.table.catch_up()
        told = tools.briefing()
    assert "- No spiders\n- No fire" in told and "under the font" in told
    assert "No agreements" not in told and "Edited the card" not in told


def test_a_planned_scenes_words_come_ready_to_send_without_their_secrets(apocrypha):
    plan = "## Question\nWho?\n\n## Read aloud\nThe bell swings. %%Vex rang it.%%"
    with tools_for(apocrypha) as tools:
        tools.write_card("Chapel", plan, kind="scene")
        assert tools.send("scene start from Chapel").endswith("Send: say -- The bell swings.")


def test_another_word_for_say_leads_to_it(apocrypha):
    with tools_for(apocrypha) as tools, pytest.raises(Refusal, match="say -- TEXT"):
        tools.send("narrate -- Rain.")


def test_it_is_told_of_the_campaigns_pictures(apocrypha):
    (folder := apocrypha.folder.path / "notebook").mkdir()
    Image.new("RGB", (4, 4)).save(folder / "old map.png")
    with tools_for(apocrypha) as tools:
        assert "picture show" in guidance(tools.table.bus)
        assert '"old map.png"' in tools.help("Pictures") and "1 picture" in tools.show()


@pytest.mark.slow
def test_it_plays_with_a_phone_and_a_new_connection_goes_on_from_the_briefing(library):
    campaign(library)
    with GmProcess.playing(library, "Salt", "--as", "spectator", "--web", "127.0.0.1:0") as host:
        host.at_seats()
        with assistant_at(library.data_dir) as gm:
            assert "Seats are open" in gm.call("show")
            mira = host.browse("Mira")
            gm.send("scene start -- Do they cross?", "say as Ferryman -- Two coins.")
            assert "has a seat" in gm.refused("send", command="say as Mira -- I pay.")
            waiting = gm.begin("wait", seconds=50)
            mira.wait_for("Two coins.").tap("say", text="I have one.")
            assert "I have one." in waiting.result().content[0].text
        with assistant_at(library.data_dir) as gm:
            assert "- Ferryman: Two coins.\n- Mira Voss: I have one." in gm.call("briefing")
            assert "an answer to what Mira Voss said" in gm.call("show")


def test_a_call_that_replaces_an_unanswered_one_says_whose_roll_was_withdrawn(aprpg):
    with tools_for(aprpg) as tools:
        assert "withdrew" not in tools.send("call Dell -- The ice.")
        assert "withdrew the call on Dell." in tools.send("call Kit -- The lock.")
        assert "withdrew" not in tools.send("call Kit Dell -- Both.")
        tools.send("roll Dell Sharp")
        assert "withdrew" not in tools.send("call Kit -- The lock again.")
        assert "withdrew" not in tools.send("call off")


def test_the_briefing_tells_a_new_chat_what_the_table_waits_for(apocrypha):
    with tools_for(apocrypha) as tools:
        assert "Waiting" not in tools.briefing()
        meanwhile(apocrypha, tools, "say -- What will you give for it?")
        assert "Waiting: an answer to what Mira Voss said" in tools.briefing()


def test_help_says_that_a_gift_needs_no_consent_and_where_the_closing_questions_are(aprpg):
    with tools_for(aprpg) as tools:
        assert "asked first if they would pay or lose" in tools.help("item add")
        assert "they are asked first." in tools.help("pc die")
        assert "under Experience" in tools.help("session end")
        assert "Was a mission completed?" in tools.help("Experience")


def test_a_newcomers_character_is_described_before_it_is_approved(library):
    with Game(library, "aprpg", "Empty", []) as game:
        game.do(APRPG_PARTY[0], seat=Seat(None, "new"))
        with tools_for(game) as tools:
            shown = tools.show()
            assert "Dell asks you to accept a new character (Strong +2, Swift +1" in shown
            assert "the party is empty" not in shown and not tools.table.bus.table.characters
