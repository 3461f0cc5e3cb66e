"""What the assistant's tools say and do, called in this process."""

import re
from contextlib import contextmanager

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.frontends.programs.mcp import guide
from apocrypha_tui.frontends.programs.mcp.manual import RULES_LIMIT, rules_text
from apocrypha_tui.frontends.programs.mcp.replies import REPLY_LIMIT
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.tools import Tools
from apocrypha_tui.storage.players.seat_marks import SeatMark
from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.wiring import GAMES
from tests.games.play import OPENING
from tests.support import APRPG_PARTY, WINDOWS, Game


@contextmanager
def tools_for(game, **how):
    """The game is closed, so that the assistant can have the campaign."""
    game.campaign.close()
    table = AssistantTable(GAMES[game.folder.system], game.folder, game.library, seed=1, **how)
    with table.link:
        tools = Tools(table)
        tools.table = table
        yield tools


def offered(tools, name=""):
    """The commands that `options` lists as ready to send."""
    now = tools.options(name).partition("Now: ")[2]
    lines = re.findall(r"(?m)^  (?!and more)(.+?)(?: \(.*)?$", now)
    return [line for line in lines if f"{line} (only its player" not in now]


@pytest.mark.parametrize(
    ("system", "play", "expected"),
    [
        (
            "apocrypha",
            ["hope Mira 4", "fear 6", "stress Mira Smuggler light", "roll Mira vs 20 dice 5 2"],
            {'reroll "Mira Voss" hope', 'soothe "Mira Voss" Smuggler', "complicate"},
        ),
        ("aprpg", ["roll Dell strong dice 1 1"], {"luck Dell roll", "invoke Dell Brave raise"}),
        (
            "aprpg",
            ["foe add Ogre takes 9 deals 1", "attack Dell strong at Ogre dice 6 6"],
            {"pick vicious by Dell", "pick guard by Dell", "pick reveal Kit by Dell"},
        ),
    ],
)
def test_every_option_that_is_offered_can_be_sent_as_it_is(library, system, play, expected):
    with Game(library, system, "Now", [*OPENING[system], *play]) as game, tools_for(game) as tools:
        lines = offered(tools)
        assert expected <= {line.partition(" -- ")[0] for line in lines}
        game.reopen()
        for line in lines:
            game.bus.send_for(tools.table.program(), split_line(line))
            game.do("undo")


def test_options_leave_no_character_out_and_give_all_of_ones_own_by_name(aprpg):
    sheet = APRPG_PARTY[0].removeprefix("pc add Dell")
    aprpg.do(f"pc add Ash{sheet}", f"pc add Zed{sheet}", "harm Zed 1")
    with tools_for(aprpg) as tools:
        invoking = {line.split()[1] for line in offered(tools) if line.startswith("invoke")}
        assert invoking == {"Dell", "Kit", "Ash", "Zed"}
        aspects = [f"invoke Zed {name}" for name in ("Brave", "Loyal", "Rash")]
        assert offered(tools, "zed") == [*aspects, "luck Zed wound"]
        assert "Luck 8→7" in tools.options("Zed")


def test_a_call_waits_only_until_it_is_answered_and_says_who_must_roll(aprpg):
    seat = SeatMark(aprpg.folder.path, aprpg.table.characters[0].id)
    with tools_for(aprpg) as tools:
        assert tools.send("call all swift -- Or fall.").endswith("send their roll: Kit.")
        assert tools.send("roll Kit swift").endswith('Use the tool "wait".')
        assert "no seat" in tools.whisper("Kit", "Psst.")
        assert "no seat" not in tools.whisper("Dell", "Psst.")
        seat.release()
        assert "Waiting" not in tools.send("roll Dell swift")
        assert "The call is answered" in tools.show()


def test_a_second_command_is_never_taken_for_the_first_ones_text(apocrypha):
    with tools_for(apocrypha) as tools:
        with pytest.raises(Refusal, match="one at a time"):
            tools.send("note -- They land.\nsecret -- She lies.")
        assert "Rest comes hard." in tools.send("note -- They land.\nRest comes hard.")
    assert len(apocrypha.folder.journal().entries) == 3


@pytest.mark.parametrize("system", GAMES)
def test_help_lists_all_that_can_be_summoned(library, system):
    with Game(library, system, "Empty") as game, tools_for(game) as tools:
        listed = re.findall(r"(?m)^- (.+?) · ", tools.help("bestiary"))
        assert listed == [foe.name for foe in tools.table.bus.services.bestiary.entries()]
        assert f"{listed[-1]} enters play" in tools.send(f'foe summon "{listed[-1]}"')


def test_every_card_is_reached_a_page_at_a_time(apocrypha):
    (cards := apocrypha.folder.path / "notebook").mkdir()
    for name in (names := [f"Card {n:02}" for n in range(60)]):
        (cards / f"{name}.md").write_text("Salt.", "utf-8")
    with tools_for(apocrypha) as tools:
        pages = "\n".join(tools.find_cards(page=page) for page in (1, 2, 3))
        assert re.findall(r"Card \d+", pages) == names
        assert re.findall(r"ask for page (\d)", pages) == ["2", "3"]
        with pytest.raises(Refusal, match="no page 4"):
            tools.find_cards(page=4)


def test_a_seated_players_spends_are_marked_and_refused_until_they_leave(aprpg):
    aprpg.do("roll Dell strong dice 1 1")
    seat = SeatMark(aprpg.folder.path, aprpg.table.characters[0].id)
    with tools_for(aprpg) as tools:
        assert "luck Dell roll (only its player can" in tools.options()
        assert "Players with seats: Dell" in tools.show()
        with pytest.raises(Refusal, match="has a seat"):
            tools.send("luck Dell roll")
        seat.release()
        assert "Luck" in tools.send("luck Dell roll")


def test_each_reply_recalls_what_waits_with_the_command_that_answers_it(apocrypha):
    mira = Seat(apocrypha.table.characters[0].id)
    apocrypha.do("hope Mira 4")
    apocrypha.do("declare Mira -- A skiff", "pause", seat=mira)
    with tools_for(apocrypha) as tools:
        assert 'approve "Mira Voss"' in tools.show()
        assert "If Mira Voss's request is approved" in tools.options()
        assert "someone asks for a pause" in tools.send("note -- Hm.")
        assert "Now: " not in tools.options()
    with tools_for(apocrypha, trust=True) as tools:
        tools.send("resume")
        assert "Waiting" not in tools.send('approve "Mira Voss"')


def test_each_of_several_requests_is_listed_with_the_command_that_answers_just_it(apocrypha):
    mira = Seat(apocrypha.table.characters[0].id)
    apocrypha.do("hope Mira 4")
    apocrypha.do("declare Mira -- A skiff", "declare Mira -- A rope", seat=mira)
    with tools_for(apocrypha) as tools:
        skiff, rope = re.findall(r"Send: (approve .*?),", tools.show())
        assert "approved by the GM (by Mira Voss) — A rope" in tools.send(rope)
        assert skiff in tools.options() and rope not in tools.options()


def test_help_marks_what_this_assistant_may_not_send(apocrypha):
    with tools_for(apocrypha) as tools:
        assert "overrule" not in tools.help()
        assert "Refused: the roll stands" in tools.help("overrule")
        assert "Give no faces" in tools.help("roll")
        assert "foe add NAME TIER" in tools.help("Foe  add")
    with tools_for(apocrypha, trust=True) as tools:
        assert "overrule" in tools.help()


@pytest.mark.parametrize("system", GAMES)
def test_the_guide_names_only_tools_and_commands_that_exist(library, system):
    with Game(library, system, "Empty") as game, tools_for(game) as tools:
        names = {tool.__name__ for tool in (*tools.reading, *tools.writing)}
        names |= {" ".join(verb) for verb in game.bus.game.rulebook.rules}
        assert set(re.findall(r'"([a-z][a-z_ ]+)"', guide.INSTRUCTIONS + guide.JOB)) <= names
        assert "the party is empty" in tools.show()
        assert len(rules_text(tools.table)) < RULES_LIMIT - 2000


def test_the_log_is_searched_through_every_session_a_page_at_a_time(apocrypha):
    for session in range(3):
        apocrypha.do(*(f"note -- gull {session}/{n}" for n in range(9)), "session start")
    apocrypha.do("note -- gull, taken back", "undo")
    found, before = [], ""
    with tools_for(apocrypha) as tools:
        while before is not None:
            page = tools.search_log("gull", before=before)
            found += re.findall(r"(?m)^\d+\.\d+ Note — gull(.*)", page)
            before = next(iter(re.findall(r'before "(.+)"', page)), None)
    assert found[::-1] == [f" {session}/{n}" for session in range(3) for n in range(9)]


@pytest.mark.parametrize("system", GAMES)
def test_no_reply_outgrows_its_limit_however_crowded_the_campaign(library, system):
    long, first = "lorem ipsum " * 700, OPENING[system][0]
    sheet = first.split('" ', 1)[1] if '"' in first else first.split(" ", 3)[3]
    crowd = [f'pc add "P{n} {"x" * 30}" {sheet} -- {long}' for n in range(14)]
    clocks = [f'clock add "Clock {n} {"y" * 30}" 8 hidden' for n in range(12)]
    play = [*OPENING[system], *crowd, *clocks, f"scene start -- {long}"]
    with Game(library, system, "Crowd", play) as game:
        game.do(*(f"foe copy {game.table.foes[0].name.split()[-1]} count 20",))
        (cards := game.folder.path / "notebook").mkdir()
        for n in range(200):
            text = f"---\nkind: thread\n---\n[[Card 0]] {long * (30 if n == 0 else 1)}"
            (cards / f"Card {n}.md").write_text(text, "utf-8")
        with tools_for(game) as tools:
            game.reopen()
            game.do(*[f"note -- {long}"] * 20)
            game.campaign.close()
            tools.table.catch_up()
            replies = [
                *(tools.show(), tools.show("P3"), tools.options(), tools.options("P3")),
                tools.briefing(),
                *(tools.help(), tools.help("the"), tools.search_log(), tools.find_cards("lorem")),
                *(tools.read_card("Card 0"), tools.send(f"note -- {long}")),
            ]
            assert "Page 2 of" in tools.read_card("Card 0", 2)
    assert all(0 < len(reply) <= REPLY_LIMIT for reply in replies), [*map(len, replies)]


def test_what_is_added_to_a_revealed_card_reaches_players_only_if_given_as_known(apocrypha):
    def known():
        return next(iter(revealed_cards(tools.table.bus.table).values())).known

    with tools_for(apocrypha) as tools:
        tools.write_card("Orsolya", "She lies.", "A ferrywoman.", "person")
        tools.send("card reveal Orsolya")
        tools.write_card("Orsolya", "She drowned him.")
        assert known() == "A ferrywoman."
        assert '"card reveal" again' in tools.write_card("orsolya", known="She limps.")
        tools.write_card("Orsolya", "She sings.", replacing="She lies.")
        assert known() == "A ferrywoman."
        assert "She limps." in tools.send("card reveal Orsolya")
        assert known() == "A ferrywoman.\n\nShe limps."
        card = tools.read_card("Orsolya")
        assert ("She sings." in card, "drowned" in card, "lies" in card) == (True, True, False)
        assert '"She lies." is now "She sings."' in tools.search_log("Edited")
        with pytest.raises(Refusal, match="in the card 0 times"):
            tools.write_card("Orsolya", "x", replacing="She flies.")
    assert apocrypha.folder.journal().entries[-2].players == ()


def test_editing_a_card_keeps_its_front_matter_its_mark_and_its_line_ends(apocrypha):
    path = apocrypha.folder.path / "notebook" / "Inn.md"
    path.parent.mkdir()
    path.write_bytes(before := b"\xef\xbb\xbf---\r\ntags: [a]\r\n---\r\nWarm.\r\n")
    with tools_for(apocrypha) as tools:
        tools.write_card("Inn", "Dry.")
    assert path.read_bytes() == before + b"\r\nDry.\r\n"


def test_no_tool_reads_or_writes_a_file_outside_the_campaign(apocrypha, tmp_path):
    def outside():
        files = (path for path in tmp_path.rglob("*") if path.is_file())
        own = {apocrypha.folder.path, find_record(apocrypha.folder)}
        return {f: f.read_bytes() for f in files if own.isdisjoint(f.parents)}

    (diary := tmp_path / "diary.md").write_text("My own business.", "utf-8")
    (cards := apocrypha.folder.path / "notebook").mkdir()
    if not WINDOWS:
        (cards / "Linked.md").symlink_to(diary)
        (cards / "up").symlink_to(tmp_path)
    apocrypha.do('foe add Homebrew minor vs 9 threshold 2 "A +1" "B +1"', "bestiary save Homebrew")
    before = outside()
    with tools_for(apocrypha, trust=True) as tools:
        for name in (
            str(diary)[-50:],
            "../../../../diary",
            "../../../../diary.md",
            "Linked",
            "up/diary",
        ):
            with pytest.raises(Refusal):
                tools.read_card(name)
            tools.write_card(name, "![[../../../../diary]]")
            assert "business" not in tools.read_card(name)
            tools.send(f'card remove "{name}"')
        assert "No card matches" in tools.find_cards("business")
        with pytest.raises(Refusal):
            tools.send("foe summon Homebrew")
        assert "Wisp" in tools.send("foe summon Wisp")
    assert outside() == before
