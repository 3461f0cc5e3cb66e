"""Every view can be read by everyone, fits its screen, and shows people's words as typed."""

import re
from html import escape

import pytest

from apocrypha_tui.frontends.seats.web.pages import room_parts, seat_parts
from apocrypha_tui.ui.views import Meter
from tests.exchange.chronicle.pages import chronicle_of
from tests.frontends.seats.web.browsing import PHONE, SIDEWAYS, SMALL_PHONE, SMALL_TV, TV
from tests.frontends.seats.web.gm import whisper
from tests.frontends.seats.web.inspector import Inspector

SCRIPT = "<script>alert(1)</script>"
IMAGE = "<img src=x onerror=alert(2)>"
# Raw HTML in a card never leaves the notebook. These are the same letters, written as Markdown.
KNOWN = f"{escape(SCRIPT)} {escape(IMAGE)} [link](javascript:alert(3)) <b onclick=alert(4)>b</b>"
SCRIPTS = {
    "apocrypha": [
        f'pc add "Zed {SCRIPT}" "Sly {SCRIPT} +2" "Old {IMAGE} +1" "Third +1"',
        f'foe add "Foe {SCRIPT}" minor vs 14 threshold 3 "Claws +1"',
        "fear 6",
        "hope Zed 3",
        f"stress Zed Old deep -- {SCRIPT}",
        f"call all vs 14 -- {SCRIPT}",
    ],
    "aprpg": [
        f'pc add "Zed {SCRIPT}" strong 2 swift 1 smooth -2 sharp 0 strange -1 '
        f'trait "{SCRIPT}" trait "{IMAGE}" flaw Rash',
        f'foe add "Foe {SCRIPT}" takes 9 deals 1',
        "harm Zed 5",
        f'condition Zed "Old {IMAGE}" physical 1',
        f"call all -- {SCRIPT}",
    ],
}
SHARED = [
    f"scene start -- {SCRIPT}",
    f'clock add "Clock {SCRIPT}" 6',
    f"note -- {SCRIPT} {IMAGE}",
    f'ally add "Ally {SCRIPT}" role "{IMAGE}" boxes 4',
    f'card add "Card {SCRIPT}" person known "{KNOWN}"',
]


@pytest.mark.long
@pytest.mark.parametrize("system", SCRIPTS)
def test_a_phones_views(serve, device, system):
    table = serve(system, *SHARED, *SCRIPTS[system], "card reveal Card")
    phone = device(f"{table.url}/#aaaa-aaaa").shows("", ".trouble")
    inspector = Inspector(phone, [SIDEWAYS, SMALL_PHONE, PHONE])
    look = inspector.look
    look("joining")
    phone.open(table.link("Zed"))
    look("play", f"Zed {SCRIPT}", f"Old {IMAGE}")
    phone.choose("").shows(SCRIPT, ".stakes")
    look("the next roll")
    phone.tap("Real dice")
    look("real dice")
    phone.enter_dice(2, 1)
    look("a result")
    phone.tap(phone[".amend"].first)
    look("a menu")
    phone.tap("Back", "Done").tab("Party")
    look("the party", f"Foe {SCRIPT}", f"Clock {SCRIPT}", f"Ally {SCRIPT}")
    phone.tab("Log")
    look("the log", f"{SCRIPT} {IMAGE}")
    phone.tab("Cards")
    look("the cards", f"Card {SCRIPT}")
    phone.tap(phone[".card"].filter(has_text="Card")).shows(f"{SCRIPT} {IMAGE}", ".sheet .prose")
    look("a card")
    whisper(table, "Zed", SCRIPT)
    phone.tap("Close", "Whispers").shows(SCRIPT, ".bubble")
    look("whispers")
    phone.tap("Close").tab("More")
    look("more")
    phone.tap("Read your whole sheet").shows(SCRIPT, ".paragraph")
    look("the sheet")
    phone.tap("Change").choose("Edit the name")
    assert phone[".sheet input"].first.input_value() == f"Zed {SCRIPT}"
    look("a form")
    phone.tap("Back", "Close", "Loose dice").fill("The dice to roll", f"{SCRIPT}\n")
    phone.shows("", ".sheet .trouble")
    look("loose dice, refused")
    phone.tap("Clear", "Add a d100").roll()
    look("loose dice, thrown")
    phone.tap("Done", "Rules").fill("Search", "roll").shows("", ".fold[open]")
    look("the rules")
    phone.tap("Close", "Pause the game").tab("Play")
    look("paused")
    table.do("resume")
    # A browser that has a character would be sent back to it by the newcomers' code.
    phone.page.evaluate("localStorage.clear()")
    phone.open(table.link("newcomer")).shows("", ".stage.roomy")
    look("a newcomer")
    phone.tap("Your character").fill("Name", "Wren").tap("Next")
    look("a step of a character")
    table.quit()
    look("offline", "The table is closed")
    assert inspector.faults == []


@pytest.mark.long
@pytest.mark.parametrize("system", SCRIPTS)
def test_the_tvs_views(serve, device, system):
    table = serve(system, *SHARED, *SCRIPTS[system])
    tv = device(table.link("tv"), TV)
    inspector = Inspector(tv, [SMALL_TV, TV])
    inspector.look("a call", f"Zed {SCRIPT}", f"Foe {SCRIPT}", "The GM calls")
    table.do(f"roll Zed {'Sly' if system == 'apocrypha' else 'strong'} dice 6 5")
    tv.shows("13", ".result-total")
    inspector.look("a roll")
    table.do("card reveal Card")
    tv.shows(f"{SCRIPT} {IMAGE}", ".tv-handout")
    inspector.look("a handout")
    table.do("pause")
    tv.shows("Paused")
    table.quit()
    inspector.look("paused and offline", "Paused", "This is how it last stood.")
    assert inspector.faults == []


@pytest.mark.long
def test_the_views_of_a_game_that_the_pages_have_never_heard_of(serve, device):
    table = serve("lanterns", f'pc add "Zed {SCRIPT}" wits 3')
    phone, tv = device(table.link("Zed")), device(table.link("tv"), TV)
    on_phone, on_tv = Inspector(phone, [SMALL_PHONE, PHONE]), Inspector(tv, [SMALL_TV])
    on_phone.look("play", f"Zed {SCRIPT}")
    phone.choose("Wits")
    on_phone.look("the next roll")
    phone.roll()
    on_phone.look("a result")
    tv.shows("", ".result")
    on_tv.look("a roll", f"Zed {SCRIPT}")
    assert on_phone.faults + on_tv.faults == []


@pytest.mark.slow
def test_thirty_dice_and_a_track_with_no_maximum_are_drawn_and_fit(serve, device, monkeypatch):
    meters = (
        *(Meter(label, 2, 6, "bad") for label in ("Harm", "Stress", "Oxygen", "Fuel", "Heat")),
        Meter("Credits", 12_500, None, "resource"),
    )
    member = room_parts._member
    monkeypatch.setattr(seat_parts, "character_meters", lambda *_: meters)
    monkeypatch.setattr(room_parts, "_member", lambda *of: member(*of)._replace(meters=meters))
    table = serve("lanterns", "correct Wick wits 30")
    phone, tv = device(table.link("Wick")), device(table.link("tv"), SMALL_TV)
    on_phone, on_tv = Inspector(phone, [SMALL_PHONE]), Inspector(tv, [SMALL_TV])
    credits = phone[".top .meter[aria-label='Credits 12500']"]
    assert credits.inner_text().split() == ["CREDITS", "12,500"]
    assert credits.locator(".marks").count() == 0

    phone.choose("Wits").tap("Real dice")
    on_phone.measure("real dice")
    assert phone[".all-dice .die"].count() == 30
    phone.tap("Back").roll().shows("highest", ".result-sum")
    on_phone.measure("a result")
    tv.shows("12,500", ".tv-member").shows("", ".result").lacks("[data-long]")
    on_tv.measure("a roll")
    assert phone[".result .die"].count() == tv[".result .die"].count() == 30
    phone.tap("Done").shows("30 dice", ".latest")
    on_phone.measure("play")
    assert on_phone.faults + on_tv.faults == []


def write_chronicle(table):
    folder = table.controller.campaign.folder
    return table.call(chronicle_of, table.library, folder).path.as_uri()


@pytest.mark.long
@pytest.mark.parametrize("system", SCRIPTS)
def test_the_chronicle_on_a_phone(serve, device, system):
    best = f"roll Zed {'Sly dice 12 12' if system == 'apocrypha' else 'strong dice 6 6'}"
    link = write_chronicle(serve(system, *SHARED, *SCRIPTS[system], "card reveal Card", best))
    reader = (
        device(link, watch=True)
        .shows(f"Zed {SCRIPT}", ".sheet")
        .shows(f"{SCRIPT} {IMAGE}", ".card")
    )
    reader["details"].evaluate_all("(folds) => folds.forEach((fold) => fold.open = true)")
    inspector = Inspector(reader, [SMALL_PHONE, SIDEWAYS])
    inspector.look("the chronicle", f"Ally {SCRIPT}", f"Clock {SCRIPT}")
    assert inspector.faults == [] and {request.url for request in reader.requests} <= {link}


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_of_the_chronicle_prints_on_one_page_of_its_own(serve, device, paper):
    def pages(reader):
        return len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper)))

    reader = device(write_chronicle(serve("apocrypha", *SCRIPTS["apocrypha"])))
    with_three = pages(reader)
    reader[".sheet"].last.evaluate("(sheet) => sheet.remove()")
    assert pages(reader) == with_three - 1


@pytest.mark.slow
def test_a_call_and_its_latest_roll_fit_on_the_tv_together(serve, device):
    call = "call all vs 15 -- Across before the tide, or the bell is lost."
    tv = device(serve("apocrypha", call, "roll Mira Smuggler").link("tv"), TV)
    tv.shows("Across before the tide", ".tv-stakes").shows("", ".result").lacks("[data-long]")
    assert "Across" not in tv[".tv-call p"].first.inner_text()
    assert float(tv[".tv-roll"].evaluate("(box) => box.style.getPropertyValue('--fit')")) > 0.8


@pytest.mark.slow
def test_a_handout_too_long_for_the_tv_turns_its_own_pages(serve, device):
    known = "The tide comes in, and the tide goes out. " * 60
    table = serve("apocrypha", f'card add Tides clue known "{known}"', "card reveal Tides")
    tv = device(table.link("tv"), SMALL_TV).shows("The tide", ".tv-handout[data-long]")
    assert tv.pass_time(12_500)[".tv-handout"].evaluate("(box) => box.scrollTop") > 0


@pytest.mark.slow
@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_dice_tumble_unless_less_motion_is_asked_for(serve, device, motion, moves):
    phone = device(serve("aprpg").link("Dell"), motion=motion).choose("Strong").roll()
    name = phone[".result-dice svg"].first.evaluate("(die) => getComputedStyle(die).animationName")
    assert (name != "none") is moves


@pytest.mark.slow
def test_a_first_load_is_under_120_kb_and_all_from_the_table(serve, device):
    table = serve("aprpg")
    phone = device(table.link("Dell"), watch=True).shows("Dell", "h1")
    assert all(request.url.startswith(table.url) for request in phone.requests)
    sizes = [request.sizes() for request in phone.requests]
    files = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 10_000 < files < 120_000 - len(table.browse("Kit").text.encode())
