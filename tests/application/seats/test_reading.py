"""The recap, the log, the rules and the revealed cards, from a seat and on the big screen."""

import asyncio

import pytest

from apocrypha_tui.application.seats import history as seat_history
from apocrypha_tui.core.refusal import Refusal
from tests.frontends.tui.terminal.test_watch import is_large, piloted

ORSOLYA = 'card add Orsolya person known "She **rings** the bell." -- Xyzzy'


def found(person, words):
    return [(hit.session, hit.receipt.text) for hit in person.controller.search_log(words, 9)]


def rewrite(table, old, new):
    [path] = (table.folder.path / "notebook").rglob("Orsolya*.md")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_the_search_finds_what_is_public_in_every_session_newest_first(table):
    reader = table.spectator()
    table.do("note -- The café burns.", "secret -- The cafe is a front.")
    table.do("session end", "session start", "note -- A new CAFE opens.")
    assert found(reader, "cafe") == [(2, "A new CAFE opens."), (1, "The café burns.")]
    assert "Session 1" in reader.act("search_log").reads("burns café")
    assert "Nothing" in reader.reads("front")


def test_an_open_search_follows_undo_corrections_and_hiding(salt):
    reader = salt.player()
    old = salt.campaign.send("note -- Bell one.")
    salt.do("clock add Bellringing 4", "session end", "session start")
    new = salt.campaign.send("note -- Bell two.")
    salt.do("note -- Bell three.")
    assert found(reader, "bell three")
    salt.do("undo")
    assert "three" not in repr(found(reader, "bell"))
    salt.do(f"reword {new.n} -- Bell 2.", f"reword 1.{old.n} -- Bell 1.")
    assert {(2, "Bell 2."), (1, "Bell 1.")} <= set(found(reader, "bell"))
    assert not found(reader, "bell two") and not found(reader, "bell one")
    assert found(reader, "bellringing")
    salt.do("clock hide Bellringing")
    assert not found(reader, "bellringing")


def test_an_open_search_works_out_only_the_new_entry(salt, monkeypatch):
    reader, made, receipt_of = salt.player(), [], seat_history.receipt_of
    salt.do("session end", "session start", "note -- One.")
    found(reader, "two")
    monkeypatch.setattr(
        seat_history, "receipt_of", lambda *a, **k: made.append(a[1].text) or receipt_of(*a, **k)
    )
    salt.do("note -- Two.")
    assert found(reader, "two") == [(2, "Two.")] and made == ["Two."]


def test_earlier_sessions_are_read_between_other_work(salt):
    salt.do("note -- Long ago.", "session end", "session start")
    reader = salt.player().act("search_log")

    async def search():
        assert "Reading the earlier sessions" in reader.reads("long ago")
        async with asyncio.timeout(60):
            while salt.service.history.busy:
                await asyncio.sleep(0.01)

    asyncio.run(search())
    assert "Long ago." in reader.reads("long ago")


def test_a_damaged_session_is_left_out_of_the_search(salt):
    salt.do("note -- Bell one.", "session end", "session start", "note -- Bell two.")
    salt.do("session end", "session start")
    salt.folder.session_path(1).write_text("format = [")
    assert found(salt.player(), "bell") == [(2, "Bell two.")]


def test_the_recap_is_the_gms_and_follows_their_edit(table):
    table.do("scene start -- Do they cross?", "secret -- Xyzzy")
    reader = table.spectator().act("recap")
    assert reader.reads() == table.gm.act("recap").reads() and "Do they cross?" in reader.reads()
    table.do("session end", "session start")
    assert reader.reads() == table.gm.act("recap").reads()
    table.do("recap -- We crossed.")
    assert "We crossed." in reader.reads()


def test_anyone_reads_the_rules(table):
    assert "roll" in table.newcomer().act("reference").reads("roll")


def test_a_revealed_card_is_announced_read_and_put_away(table):
    reader = table.player()
    table.do(ORSOLYA)
    with pytest.raises(Refusal, match="not revealed any card"):
        reader.act("handouts")
    table.do("card reveal Orsolya")
    assert reader.notices == ["The GM reveals Orsolya"]
    assert "She rings the bell." in reader.act("handouts").reads()
    page = reader.choose("Orsolya").reads()
    assert "She **rings** the bell." in page and "Xyzzy" not in page
    table.do("card hide Orsolya")
    with pytest.raises(Refusal, match="put that card away"):
        reader.reads()


@pytest.mark.parametrize("then", ["roll Mira vs 10", "scene start -- On?", "card hide Ors", "undo"])
def test_a_handout_stands_until_play_goes_on(salt, then):
    screen = salt.spectator().controller
    salt.do(ORSOLYA, "card reveal Orsolya")
    assert screen.big_screen().handout.name == "Orsolya"
    salt.do(then)
    assert screen.big_screen().handout is None


def test_watch_shows_a_handout_and_follows_what_is_published(salt):
    salt.do("roll Mira vs 10 dice 10 4", ORSOLYA)
    with piloted(salt.folder) as tv:
        salt.do("card reveal Orsolya", "note -- They read it.")
        tv.wait_for("She rings the bell.")
        assert is_large("Orsolya", tv.screen) and "Xyzzy" not in tv.screen
        rewrite(salt, "the bell.", "[/] <b>no</b> bell &#27;.")
        salt.do("card reveal Orsolya")
        tv.wait_for("She rings [/] no bell &#27;.")
        salt.do("pause")
        tv.wait_until(lambda: is_large("PAUSED", tv.screen))
        salt.do("resume", "roll Mira vs 10 dice 10 4")
        tv.wait_until(lambda: is_large("14", tv.screen) and "She rings" not in tv.screen)


def test_a_long_handout_fits_any_screen_and_scrolls(salt):
    salt.do(ORSOLYA)
    rewrite(salt, "the bell.", "\n\n".join(f"Verse {n}." for n in range(14)))
    salt.do("card reveal Orsolya")
    with piloted(salt.folder, (80, 24), ascii=True) as tv:
        tv.wait_for("Verse 1.")
        assert "Verse 13." not in tv.screen and tv.screen.isascii()
        tv.press("j" * 30).wait_for("Verse 13.")
        for width, height in ((1, 1), (9, 3), (40, 12), (240, 67)):
            strips = tv.resize(width, height).strips
            assert [strip.cell_length for strip in strips] == [width] * height


def test_the_log_leads_to_each_earlier_session_and_finds_a_cards_words(salt):
    for line in ('card add Vex person known "A tall smuggler."', "card reveal Vex"):
        salt.do(line)
    for evening in ("First", "Second"):
        for line in (f"note -- {evening} evening.", "session end", "session start"):
            salt.do(line)
    mira = salt.player().act("search_log")
    assert "A tall smuggler." in mira.reads("tall")
    read = mira.choose("earlier session").choose("Session 1").reads()
    assert "First evening" in read and "Second evening" not in read
