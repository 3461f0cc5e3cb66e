"""What the GM says and what players answer, on the Play tab and on the TV."""

import pytest
from playwright.sync_api import expect

from tests.frontends.seats.web.browsing import PHONE, SIDEWAYS, SMALL_TV
from tests.frontends.seats.web.wifi import Wifi

BOX = ".say textarea"
LONG = f"It begins. {'The tide comes in over the flats. ' * 60}It ends."


@pytest.fixture
def table(serve):
    return serve("aprpg")


@pytest.fixture
def phone(table, device):
    return device(table.link("Dell")).shows("Dell", "h1")


def said(table):
    return [(entry.speaker.name, entry.text) for entry in table.entries if entry.speaker]


def test_the_conversation_is_words_and_the_rolls_since_and_no_other_entry(table):
    table.do("roll Kit swift", "say -- Fog.", "harm Dell 1", "roll Kit strong", "secret -- Hush.")
    table.do("say as Dell -- Who is there?", "say as Imp -- Oops.", "undo")
    fog, roll, dell = table.browse("tv").parts["talk"].values()
    assert fog == {"words": "Fog."}
    assert "Strong" in str(roll["headline"])
    assert (dell["speaker"], dell["remark"], dell["in_party"]) == ("Dell", "voiced by the GM", True)


def test_the_log_too_says_when_the_gm_spoke_for_a_character(table):
    *_, last = table.do("say as Dell -- Who is there?").browse("Kit").parts["log"].values()
    assert [detail["text"] for detail in last["details"]] == ["voiced by the GM"]


def test_a_new_line_is_sent_alone(table):
    phone = table.do("say -- One.").browse("Dell")
    table.do("say -- Two.")
    assert [*phone.catch_up().of_type("update")[-1]["talk"].values()] == [{"words": "Two."}]


def test_a_long_conversation_is_cut_to_its_newest_words(table):
    table.do(*(f"say -- {number} {LONG}" for number in range(10)))
    numbers = [line["words"][0] for line in table.browse("Dell").parts["talk"].values()]
    assert numbers == [*"456789"]


@pytest.mark.parametrize(("place", "text"), [(None, "Boo."), ("newcomer", "Boo."), ("Dell", " ")])
def test_only_a_character_speaks_and_only_with_words(table, place, text):
    phone = table.browse(place).tap("say", text=text)
    assert phone.of_type("update")[-1]["notices"][0]["tone"] == "bad"
    assert (said(table), phone.parts["said_with"]) == ([], "")


@pytest.mark.slow
def test_a_player_answers_from_the_play_tab_and_the_room_reads_it(table, phone, device):
    tv = device(table.link("tv"), SMALL_TV)
    phone.fill(phone[BOX], "<b>I pay")
    table.do("say as The Ferryman -- Two coins each.")
    phone.shows("Two coins each.", ".talk").page.keyboard.type("</b>\n")
    expect(phone[BOX]).to_have_value("")
    expect(phone[BOX]).to_be_focused()
    phone.shows("<b>I pay</b>", ".talk")
    tv.shows("Two coins each.", ".tv-talk").shows("<b>I pay</b>", ".tv-talk")
    assert said(table)[-1] == ("Dell", "<b>I pay</b>")
    table.do("roll Kit strong")
    tv.shows("Kit", ".tv-roll")


@pytest.mark.slow
def test_new_words_come_into_view_from_their_start_unless_earlier_ones_are_being_read(table, phone):
    def is_at_the_top(words):
        line, talk = phone[".spoken"].filter(has_text=words), phone[".talk"]
        return 0 <= line.bounding_box()["y"] - talk.bounding_box()["y"] < 20

    table.do(f"say -- First. {LONG}", f"say -- Second. {LONG}")
    assert phone.shows("Second.", ".talk") and is_at_the_top("Second.")
    phone[".talk"].evaluate("(list) => list.scrollTop = 0")
    table.do("say -- Third.")
    assert phone.shows("Third.", ".talk") and is_at_the_top("First.")
    phone.fill(phone[BOX], "Fourth.").tap("Say")
    expect(phone[".spoken"].filter(has_text="Fourth.")).to_be_in_viewport()


@pytest.mark.slow
def test_the_newest_words_and_the_box_stay_in_view_as_the_room_changes(table, phone):
    table.do(f"say -- {LONG}", "say -- Jump!")
    phone.shows("Jump!").resize(SIDEWAYS)
    expect(phone[".spoken"].last).to_be_in_viewport()
    expect(phone.resize(PHONE)[".spoken"].last).to_be_in_viewport()
    box = phone.tap("More room")[BOX].bounding_box()
    assert box["y"] + box["height"] < phone[".quick"].bounding_box()["y"]


@pytest.mark.slow
def test_long_words_on_the_tv_wait_to_be_read_and_then_turn_their_page(table, device):
    tv = device(table.link("tv"), SMALL_TV).shows("Dell", "h2").pass_time(11_000)
    table.do(f"say -- {LONG}")
    words = tv.shows("It begins.", ".tv-talk")[".tv-talk"]
    assert tv.pass_time(5000) and words.evaluate("(box) => box.scrollTop") == 0
    for _ in range(13):
        tv.pass_time(5000)
    assert words.evaluate("(box) => box.scrollTop") > 0


@pytest.mark.slow
def test_a_call_leaves_the_newest_words_and_the_first_row_in_view(table, phone):
    table.do(f"say -- {LONG}", "roll Kit strong", "say -- Jump!", "call Dell")
    phone.shows("", ".stage.called")
    expect(phone[".spoken"].last).to_be_in_viewport(ratio=1)
    assert phone[".row"].first.bounding_box()["y"] + 50 < phone[".quick"].bounding_box()["y"]


@pytest.mark.slow
def test_words_that_come_while_another_tab_is_open_mark_the_play_tab(table, phone):
    phone.tab("Party")
    table.do("say -- Fog.")
    phone.shows("New", ".tab .badge").tab("Play").tab("Party").lacks(".tab .badge")


@pytest.mark.slow
def test_unsaid_words_outlast_a_new_name_and_a_reload_and_keep_to_their_seat(table, phone):
    phone.fill(phone[BOX], "Dell's secret")
    table.do("pc edit Dell name Della")
    phone.shows("Della", "h1").open(table.link("Kit")).shows("Kit", "h1")
    assert phone[BOX].input_value() == ""
    phone.open(table.link("Della")).shows("Della", "h1").page.reload()
    expect(phone[BOX]).to_have_value("Dell's secret")


@pytest.mark.slow
@pytest.mark.parametrize("arrives", [True, False])
def test_words_leave_the_box_only_if_the_table_has_them(table, device, arrives):
    with Wifi(table) as wifi:
        phone = device(wifi.link("Dell"))
        phone.fill(phone[BOX], "Wait!")
        wifi.go_silent(to_table=not arrives)
        phone[BOX].press("Enter")
        table.wait_until(lambda: bool(said(table)) == arrives)
        phone.pass_time(20_000).lacks(".busy").lacks(".offline")
        expect(phone[BOX]).to_have_value("" if arrives else "Wait!")
        assert len(said(table)) == arrives
