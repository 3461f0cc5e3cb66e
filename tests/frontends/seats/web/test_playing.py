"""An evening on a phone, in each game: join, make a character, roll, amend, drop out, leave."""

import re

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from tests.frontends.seats.web.gm import whisper
from tests.frontends.seats.web.wifi import Wifi


def make_a_hero(phone):
    phone.fill("Name", "Wren").tap("Next")
    for label, keyword in [("Ability", "Ferryman"), ("Survived", "The Flood"), ("Drive", "Home")]:
        phone.fill(label, keyword).tap("Next")


def make_an_adventurer(phone):
    phone.fill("Name", "Wren").tap("Next")
    phone["fieldset"].filter(has_text="Strong").get_by_label("-2").tap()
    phone.tap("Next")
    for label, aspect in [("Trait", "Brave"), ("Trait", "Quick"), ("Flaw", "Rash")]:
        phone.fill(label, aspect).tap("Next")


def make_a_bearer(phone):
    phone.fill("Name", "Wren").tap("Next")
    phone["fieldset"].filter(has_text="Nerve").first.get_by_label("1").tap()
    phone.tap("Next")


def reroll(phone):
    phone.tap("Reroll").choose("real Hope die").enter_dice(12)
    phone.shows("Success with Hope", ".result")


def spend_luck(phone):
    phone.tap("Spend Luck").shows("1 Luck", ".price").choose("make the roll a 12")
    phone.shows("Full Success", ".result")


def refill(phone):
    phone.tap("Done").choose("Refill").tap("Do it").is_told("Refill").tap(phone[".latest"])


EVENINGS = {
    "apocrypha": (make_a_hero, ["hope Wren 3", "call vs 14"], "Ferryman", (2, 5), reroll, "Hope"),
    "aprpg": (make_an_adventurer, [], "Strong", (3, 5), spend_luck, "Luck 7 of 8"),
    "lanterns": (make_a_bearer, [], "Wits", (1, 2, 1), refill, "Oil 3 of 3"),
}
GAMES = [
    "apocrypha",
    *(pytest.param(name, marks=pytest.mark.long) for name in ("aprpg", "lanterns")),
]
"""The pages know no game, so the sweep over the others is among the long tests."""


@pytest.mark.parametrize("system", GAMES)
def test_a_newcomer_plays_a_whole_evening_by_touch(serve, device, system):
    make, preparation, row, faces, amend, meter = EVENINGS[system]
    table = serve(system)
    with Wifi(table) as wifi:
        phone = device(wifi.url)
        phone.fill("The code on the GM's screen", f" {table.code('newcomer').upper()}").tap("Join")
        make(phone.tap("Your character"))
        phone.tap("Send it to the GM").shows("with the GM")
        table.do("approve", *preparation)

        phone.shows("Wren", "h1").choose(row).tap("Real dice").enter_dice(*faces)
        roll = table.entries[-1].roll
        assert (roll.name, roll.using, roll.dice) == ("Wren", row, faces)
        assert not table.controller.bus.game.outcomes[roll.outcome].success
        amend(phone)
        phone.shows("", f".top .meter[aria-label^='{meter}']").tap("Done")

        wifi.drop()
        phone.shows("Offline", ".status")
        table.do("note -- The bell rang while you were away.")
        wifi.restore()
        phone.tab("Log").shows("The bell rang while you were away.", ".entry").lacks(".offline")

        table.remove("Wren")
        phone.shows("The GM has removed this seat", ".join")
        phone.page.reload()
        phone.shows("Take your seat").lacks(".phone")


@pytest.mark.slow
def test_a_call_shows_its_terms_and_a_keyword_its_scope_and_odds(serve, device):
    table = serve("apocrypha", 'keyword edit Mira Smuggler applies "Boats and tides"')
    phone = device(table.link("Mira")).choose("Smuggler").shows("Boats and tides", ".scope")
    assert phone[".sheet .button.large"].is_disabled()
    assert "#" not in phone.page.url

    table.do("call all vs 17 -- The tide turns.")
    phone.shows("Against 17", ".called").shows("The tide turns.", ".stakes")
    phone.shows("38% to succeed", ".odds").roll().lacks(".called")
    assert phone[".result-total b"].inner_text() == str(table.entries[-1].roll.total)


@pytest.mark.slow
def test_a_call_that_names_a_skill_leaves_no_other_to_roll(serve, device):
    table = serve("aprpg", "call all with swift -- The doors close.")
    phone = device(table.link("Dell")).shows("Swift", ".row.wanted")
    phone.choose("Strong").is_told("The call says what this roll is made with.").lacks(".sheet")
    phone.choose("Swift").roll()
    assert table.entries[-1].roll.using == "Swift"


@pytest.mark.slow
def test_another_players_result_leads_with_their_name_and_not_its_colour(serve, device):
    table = serve("aprpg", "call all with swift", "roll Dell swift dice 1 1")
    phone = device(table.link("Dell")).shows("Failure", ".latest-words b").lacks(".latest.others")
    table.do("roll Kit swift dice 6 6")
    phone.shows("Kit rolled", ".latest-words b").lacks(".latest[class*='tone-']")
    phone.shows("You have had your roll: failure.", ".stage")


@pytest.mark.slow
def test_an_attack_is_aimed_from_the_roll_that_is_being_set_up(serve, device):
    table = serve("aprpg", "foe add Ghoul takes 9 deals 1")
    phone = device(table.link("Dell")).choose("Strong").tap("Target").choose("Ghoul")
    phone.shows("attacks Ghoul", ".setup").roll()
    assert table.entries[-1].roll.target == "Ghoul"


@pytest.mark.slow
def test_meters_and_wounds_stay_in_view_above_the_tallest_sheet(serve, device):
    table = serve("aprpg", 'condition Dell "Bad Knee" physical 1')
    phone = device(table.link("Dell")).tab("More").tap("Rules").shows("", ".fold")
    wound = phone.shows("Bad Knee", ".wound")[".wound"].bounding_box()
    assert wound["y"] + wound["height"] < phone[".cover"].bounding_box()["y"]


@pytest.mark.slow
def test_a_player_chooses_their_level_up(serve, device):
    table = serve("aprpg", "correct Dell xp 5")
    phone = device(table.link("Dell")).shows("You have levelled up!", ".stage")
    phone.tap(phone[".stage .button"]).choose("Raise Sharp").lacks(".stage.cued")
    assert table.controller.table.characters[0].level == 2


@pytest.mark.slow
def test_whispers_private_notes_and_notes_for_everyone(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira"))
    phone.tap("Whispers").fill("Your whisper", "I pocket the key.").tap("Send")
    assert phone.shows("I pocket the key.", ".bubble.own")[".sheet textarea"].input_value() == ""
    phone.tap("Close")
    whisper(table, "Mira", "It is warm.")
    phone.tap("Whispers, 1 new").shows("It is warm.", ".bubble").tap("Close").lacks(".top .badge")

    phone.tab("More").tap("Private notes").fill("Notes", "Ode lies.\nWatch him.").tap("Done")
    assert phone.tap("Private notes")[".sheet textarea"].input_value() == "Ode lies.\nWatch him."
    phone.tap("Close", "Write a note").fill(phone[".sheet textarea"], "We camp.").tap("Send")
    phone.is_told("We camp.")
    assert table.entries[-1].text == "We camp."


@pytest.mark.slow
def test_a_notice_leaves_a_sheets_buttons_in_view_and_goes_at_the_next_tap(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira")).tab("More").tap("Rules").shows("", ".fold").stop_time()
    whisper(table, "Mira", "Psst.")
    notice = phone.shows("whispers to you", ".notice")[".notice"].bounding_box()
    assert notice["x"] + notice["width"] <= phone.button("Close").bounding_box()["x"]
    phone.tap("Close", "Whispers").lacks(".notice")
    whisper(table, "Mira", "Again.")
    assert phone.shows("Again.", ".bubble")[".notice"].count() == 0


@pytest.mark.slow
def test_loose_dice_are_tapped_or_typed_and_drawn(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira")).tab("More").tap("Loose dice")
    phone.tap("Add a d4", "Clear", "Add a d6", "Add 1", "Add a d20", "Add a d6", "Add 1")
    assert phone["#notation"].input_value() == "2d6+1d20+2"
    phone.roll()
    (six, other), (twenty,) = table.entries[-1].command["faces"]
    assert phone[".result-total b"].inner_text() == str(six + other + twenty + 2)
    assert phone[".result .die"].count() == 3

    phone.tap("Done", "Loose dice").fill("The dice to roll", "d8 + 1").tap("Subtract 1", "Add a d8")
    assert phone["#notation"].input_value() == "2d8"
    phone.fill("The dice to roll", "4dF\n").shows("4dF", ".result").lacks(".die.blank")


@pytest.mark.slow
def test_a_phone_is_offered_the_sum_and_the_count(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira")).tab("More").tap("Loose dice")
    phone.fill("The dice to roll", "5d6>=5\n").shows("Add the dice up").choose("Count those")
    phone.shows("5d6 count 5+", ".result")
    (faces,) = table.entries[-1].command["faces"]
    assert phone[".result-total b"].inner_text() == str(sum(face >= 5 for face in faces))


@pytest.mark.slow
def test_changing_a_number_is_a_request_and_its_answer_comes_back(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira")).tab("More").tap("Change sheet").choose("Correct your Hope")
    phone.fill("Hope", "5").tap("Done").is_told("asks the GM")
    phone.tab("Play").shows("You have asked the GM", ".stage")
    table.do("deny -- Nice try.")
    phone.is_told("Nice try.").shows("", ".top .meter[aria-label^='Hope 1 of']")


@pytest.mark.slow
def test_a_player_answers_an_assistant_even_while_called_to_roll(serve, device):
    table = serve("apocrypha", "call Mira vs 14")
    phone = device(table.link("Mira")).shows("The GM calls", ".stage")
    assistant = Program("assistant", "assistant", "1", [1])
    for line in ("pc die Mira -- Holding the door.", "levelup Mira new Pilot -- The crossing."):
        table.call(table.controller.bus.send_for, assistant, split_line(line))
    phone.shows("1 of 2: The GM asks you", ".stage").tap("Answer").shows("Holding the door.")
    phone.tap("On to the next").shows("Pilot", ".sheet").tap("Accept")
    phone.shows("Mira Voss dies", ".sheet").tap("Turn it down", "Send")
    phone.shows("The GM calls", ".stage")
    mira = table.controller.table.characters[0]
    assert (mira.level, mira.status, table.controller.table.requests) == (2, "active", ())


@pytest.mark.slow
def test_only_the_phone_that_paused_can_go_on(serve, device):
    table = serve("apocrypha")
    mira, ode = (device(table.link(name)) for name in ("Mira", "Brother"))
    mira.tap("Pause the game")
    ode.tap("Resume").choose("End the pause").is_told("whoever asked")
    mira.tap("Resume").choose("End the pause").lacks(".stage.paused")
    assert table.entries[-1].line == "Play resumes"


@pytest.mark.slow
def test_the_rules_open_as_a_list_and_a_search_opens_what_it_finds(serve, device):
    phone = device(serve("apocrypha").link(None)).tab("More").tap("Rules").lacks(".fold[open]")
    phone.tap(phone["summary"].first).shows("Routine: 10", ".fold[open]")
    phone.fill("Search", "montage").shows("Montage: days", ".fold[open]")
    phone.shows("Recovery", ".fold[open] summary")


@pytest.mark.slow
def test_allies_travel_with_the_party(serve, device):
    table = serve("aprpg", "ally add Ilka role Guide boxes 4")
    device(table.link("Dell")).tab("Party").shows("Ilka Guide", ".ally")
    device(table.link("tv"), (1280, 720)).shows("Ilka Guide", ".ally")


@pytest.mark.slow
def test_the_log_is_searched_over_every_session(serve, device):
    old = ["note -- The herons left.", "session end", "session start"]
    table = serve("apocrypha", *old, *(f"note -- Step {n}." for n in range(30)))
    phone = device(table.link("Mira")).tab("Log").shows("Step 29.", ".entry")
    assert "Step 0." not in phone[".entries"].inner_text()
    phone.tap("Show earlier").shows("Step 0.", ".entry")
    phone.fill("Search the log", "HERON").shows("The herons left.").shows("Session 1", "li.label")
    assert phone[".entry"].count() == 1
    phone.fill("Search the log", "").tap("The story so far").shows("Previously", ".sheet")


@pytest.mark.slow
def test_a_revealed_card_is_on_the_phone_and_the_tv_until_it_is_hidden(serve, device):
    table = serve("apocrypha", 'card add Orsolya person known "She rings the **bell**." -- A spy.')
    phone, tv = device(table.link("Mira")).tab("Cards"), device(table.link("tv"), (1280, 720))
    phone.shows("once the GM reveals them").tab("Play")
    table.do("card reveal Orsolya")
    phone.shows("New", ".tab .badge").tab("Cards").tab("Log").lacks(".tab .badge").tab("Cards")
    tv.shows("bell", ".tv-handout strong")
    phone.shows("She rings the bell.", ".card").tap("Orsolya").shows("bell", ".sheet strong")
    table.do("card hide Orsolya")
    phone.is_told("no longer revealed").lacks(".sheet, .card")
    tv.lacks(".tv-handout")


@pytest.mark.slow
def test_a_pause_shows_everywhere_names_nobody_and_keeps_a_half_typed_note(serve, device):
    table = serve("apocrypha")
    phone, tv = device(table.link("Mira")), device(table.link("tv"), (1280, 720))
    phone.tab("More").tap("Write a note")[".sheet textarea"].fill("Half a thought")
    phone.tap("Pause the game").shows("The table is paused", ".status")
    tv.shows("Someone has asked for a pause", ".tv-paused")
    assert not table.entries[-1].by and phone[".sheet textarea"].input_value() == "Half a thought"


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
def test_nothing_on_a_phone_speaks_of_keys(serve, device, system):
    table = serve(system)
    phone = device(table.link(table.controller.table.characters[0].name))
    said = [phone.shows("", ".row")["body"].inner_text(), phone.tab("More")["body"].inner_text()]
    phone.tap("Rules").fill("Search", "xylophone").shows("Nothing matches")
    said.append(phone["body"].inner_text())
    assert not re.search(r"[↑↓⏎]|\b(press|backspace|ctrl|esc|tab to)\b", " ".join(said), re.I)
