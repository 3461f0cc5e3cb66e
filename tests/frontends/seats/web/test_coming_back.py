"""A phone sleeps, reloads and loses its Wi-Fi, and others act while its player is typing."""

import pytest

from tests.frontends.seats.web.wifi import Wifi
from tests.support import APRPG_PARTY, Game

A_LONG_SLEEP = 20_000


@pytest.fixture
def table(serve):
    return serve("aprpg")


@pytest.fixture
def wifi(table):
    with Wifi(table) as relay:
        yield relay


@pytest.fixture
def phone(device, wifi):
    return device(wifi.link("Dell")).shows("Dell", "h1")


def rolls(table):
    return [entry for entry in table.entries if entry.kind == "roll"]


def start_a_note(phone):
    phone.tab("More").tap("Write a note").fill(phone[".sheet textarea"], "Half a thought")


@pytest.mark.slow
def test_a_socket_that_died_without_closing_is_replaced(table, wifi, phone):
    wifi.go_silent()
    table.do("harm Dell 2")
    phone.pass_time(A_LONG_SLEEP).shows("", ".top .meter[aria-label^='Harm 2 of']")


@pytest.mark.slow
def test_a_tap_whose_answer_was_lost_counts_once_and_shows_its_result(table, wifi, phone):
    phone.choose("Strong").pass_time(1000)
    wifi.go_silent(to_table=False)
    phone[".sheet .button.large"].tap()
    table.wait_until(lambda: rolls(table))
    phone.pass_time(A_LONG_SLEEP).shows("", ".result")
    assert len(rolls(table)) == 1


@pytest.mark.slow
def test_a_tap_that_never_arrived_is_said_to_be_lost_and_is_not_sent_later(table, wifi, phone):
    phone.choose("Strong").pass_time(1000)
    wifi.go_silent()
    phone[".sheet .button.large"].tap()
    phone.pass_time(6500).is_told("Your last tap did not reach the table")
    assert not rolls(table)


@pytest.mark.slow
def test_a_tap_while_offline_says_that_nothing_was_sent(table, wifi, phone):
    phone.choose("Strong")
    wifi.drop()
    phone.shows("Offline", ".status").tap(phone[".sheet .button.large"]).is_told("nothing was sent")
    wifi.restore()
    phone.lacks(".offline")
    assert not rolls(table)


@pytest.mark.slow
def test_a_double_tap_rolls_once_and_leaves_the_result_open(table, phone):
    box = phone.choose("Strong").pass_time(1000)[".sheet .button.large"].bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.stop_time()
    phone.page.touchscreen.tap(*spot)
    phone.shows("", ".result").page.touchscreen.tap(*spot)
    assert phone[".result"].is_visible() and len(rolls(table)) == 1


@pytest.mark.slow
def test_others_actions_move_no_row_and_leave_typing_alone(table, phone):
    before = phone[".row"].first.bounding_box()
    stakes = "The doors close on whoever is last. " * 6
    table.do("roll Kit swift", "harm Dell 5", 'condition Dell "Bad Knee" physical 1')
    table.do(f"call all -- {stakes}")
    assert phone.shows("The doors close", ".called")[".row"].first.bounding_box() == before

    start_a_note(phone)
    table.do("roll Kit swift", "stress Dell 1")
    phone.shows("", ".top .meter[aria-label^='Stress 1 of']").page.keyboard.type(", finished.")
    assert phone[".sheet textarea"].input_value() == "Half a thought, finished."


@pytest.mark.slow
def test_a_reload_keeps_the_seat_and_what_was_typed(phone):
    start_a_note(phone)
    phone.page.reload()
    assert phone.shows("Dell", "h1")[".sheet textarea"].input_value() == "Half a thought"


@pytest.mark.slow
def test_a_restart_of_the_app_keeps_the_seat_and_what_was_typed(table, phone):
    phone.tab("More").tap("Change sheet").choose("Edit the name").fill("Concept", "An engineer")
    table.quit()
    phone.shows("The table is closed", ".status").fill("Concept", "An engineer, retired")
    table.restart()
    phone.lacks(".offline, .busy").shows("", ".sheet .field").tap("Done").lacks(".sheet")
    assert table.controller.table.characters[0].concept == "An engineer, retired"


@pytest.mark.slow
def test_going_back_asks_before_throwing_away_what_was_typed(table, phone):
    start_a_note(phone)
    phone.page.go_back()
    phone.shows("Throw away what you have typed?").tap("Keep writing")
    assert phone[".sheet textarea"].input_value() == "Half a thought"
    phone.tap("Close", "Throw away").lacks(".sheet")
    assert phone.tap("Write a note")[".sheet textarea"].input_value() == ""


@pytest.mark.slow
def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(wifi, phone):
    phone.new_tab().goto(wifi.url)
    phone.shows("Open in another tab").page.bring_to_front()
    phone.tap("Play here instead").shows("Dell", "h1")


@pytest.mark.slow
def test_a_wrong_code_says_so_and_can_be_corrected(table, device):
    phone = device(f"{table.url}/#aaaa-aaaa").shows("not a code of this table", ".trouble")
    assert phone["#code"].input_value() == "aaaa-aaaa"
    phone["#code"].fill(table.link("Kit"))
    phone.tap("Join").shows("Kit", "h1")


@pytest.mark.slow
@pytest.mark.parametrize("action", ["Private notes", "Whisper"])
def test_a_draft_opens_only_in_the_seat_where_it_was_typed(wifi, phone, action):
    phone.tab("More").tap(action).fill(phone[".sheet textarea"], "Dell's secret")
    phone.open(wifi.link("Kit")).shows("Kit", "h1").lacks(".busy").lacks(".sheet")
    assert phone.tab("More").tap(action)[".sheet textarea"].input_value() == ""
    phone.open(wifi.link("Dell")).shows("Dell", "h1")
    assert phone[".sheet textarea"].input_value() == "Dell's secret"


@pytest.mark.slow
def test_a_draft_stays_with_a_character_who_is_renamed(table, phone):
    start_a_note(phone)
    table.do("pc edit Dell name Della")
    phone.shows("Della", "h1").page.reload()
    assert phone.shows("Della", "h1")[".sheet textarea"].input_value() == "Half a thought"


@pytest.fixture
def take_turns(table, library):
    """Each call serves the other of two campaigns with the same party, on the same port."""
    with Game(library, "aprpg", "Other", APRPG_PARTY) as other:
        folders = [table.controller.campaign.folder, other.folder]
    address = str(table.hosting.web.address)

    def serve_the_other():
        folders.reverse()
        table.restart(address, folders[0])

    return serve_the_other


@pytest.mark.slow
def test_a_phone_has_a_seat_and_a_draft_for_each_campaign_on_one_port(table, device, take_turns):
    phone = device(table.link("Dell")).shows("Dell", "h1")
    start_a_note(phone)
    take_turns()
    phone.shows("seat is in another campaign", ".trouble")
    phone.open(table.link("Dell")).shows("Dell", "h1").lacks(".busy").lacks(".sheet")
    take_turns()
    assert phone[".sheet textarea"].input_value() == "Half a thought"
    take_turns()
    phone.lacks(".sheet").lacks(".offline").shows("Dell", "h1")
    assert len(table.seating.seated()) == 1


@pytest.mark.slow
def test_a_phone_that_was_turned_away_comes_back_by_itself_with_its_campaign(
    table, device, take_turns
):
    phone = device(table.link("Dell")).shows("Dell", "h1")
    take_turns()
    phone.shows("seat is in another campaign", ".trouble")["#code"].fill("abcd")
    assert phone.pass_time(A_LONG_SLEEP)["#code"].input_value() == "abcd"
    take_turns()
    phone.pass_time(A_LONG_SLEEP).shows("Dell", "h1")
