"""Pictures on a phone and on the TV, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.frontends.seats.web.browsing import PHONE, SIDEWAYS, SMALL_PHONE, SMALL_TV
from tests.frontends.seats.web.drawings import REVEAL, add_person, draw
from tests.frontends.seats.web.inspector import Inspector

pytestmark = pytest.mark.slow
LOADED = "img[src^=blob]"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def table(serve):
    return serve("aprpg")


@pytest.fixture
def phone(table, device):
    return device(table.link("Dell")).shows("Dell", "h1")


@pytest.fixture
def tv(table, device):
    return device(table.link("tv"), SMALL_TV).shows("Dell", "h2")


def show(table, caption="The marsh"):
    return table.do(f"picture show {draw(table, 'map')} -- {caption}")


def touch(phone, *steps):
    """Each step is where the fingers are. They are lifted after the last."""
    tools = phone.context.new_cdp_session(phone.page)
    for kind, fingers in zip(["touchStart"] + ["touchMove"] * len(steps), steps, strict=False):
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tools.detach()
    return phone[".viewer img"].bounding_box()


def test_a_picture_opens_over_a_half_typed_note_and_back_closes_only_the_picture(table, phone):
    phone.tab("More").tap("Write a note").fill(phone["textarea"], "Half a thought")
    show(table)
    phone.shows("The marsh", ".viewer").shows("", f".viewer {LOADED}").page.go_back()
    phone.lacks(".viewer").page.keyboard.type(" more")
    assert phone[".sheet textarea"].input_value() == "Half a thought more"


def test_a_picture_is_pinched_and_dragged_and_never_leaves_the_screen(table, phone):
    show(table)
    phone.shows("", f".viewer {LOADED}")
    pinched = touch(phone, [(150, 400), (210, 400)], [(120, 400), (240, 400)])
    assert (pinched["x"], pinched["width"]) == pytest.approx((-180, 720), abs=2)
    assert touch(phone, [(100, 400)], [(160, 400)])["x"] == pytest.approx(-120, abs=2)
    assert touch(phone, [(10, 400)], [(350, 400)])["x"] == pytest.approx(0, abs=2)
    shrunk = touch(phone, [(20, 400), (340, 400)], [(160, 400), (200, 400)])
    assert (shrunk["x"], shrunk["width"]) == pytest.approx((0, 360), abs=2)


def test_a_double_tap_enlarges_that_spot_and_another_shows_the_whole(table, phone):
    show(table)
    phone.shows("", f".viewer {LOADED}").stop_time()
    for left, width in ((-180, 1080), (0, 360)):
        phone.page.mouse.dblclick(90, 400)
        box = phone[".viewer img"].bounding_box()
        assert (box["x"], box["width"]) == pytest.approx((left, width), abs=2)


def test_words_rolls_and_a_call_get_through_a_picture(table, phone, tv):
    show(table)
    tv.shows("The marsh", "figcaption").shows("", LOADED).lacks(".tv-beside")
    assert tv[".tv-figure"].bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    table.do("say -- Fog rolls in.")
    tv.shows("Fog rolls in.", ".tv-beside"), phone.shows("Fog rolls in.", ".viewer")
    table.do("roll Kit strong")
    tv.shows("Kit", ".tv-beside .tv-roll"), phone.shows("Kit", ".viewer .happened")
    tv.pass_time(21_000).lacks(".tv-beside")
    table.do("call Dell -- Jump.")
    tv.shows("Jump.", ".tv-beside")
    phone.tap("The GM calls").lacks(".viewer").shows("Jump.", ".stage")
    table.do("roll Dell strong")
    tv.shows("Dell", ".tv-beside .tv-roll").pass_time(21_000).lacks(".tv-beside")


def test_a_new_scene_does_not_bring_an_old_roll_back_beside_the_picture(table, tv):
    show(table.do("roll Kit strong")).do("say -- Fog rolls in.")
    tv.shows("Fog rolls in.", ".tv-beside")
    table.do("scene start -- Who rang?")
    tv.lacks(".tv-beside")


def test_a_pause_takes_the_picture_off_every_screen(table, phone, tv):
    show(table)
    tv.shows("", LOADED)
    phone.shows("", ".viewer").tap("Pause").lacks("img")
    tv.shows("Paused").lacks("img")


def test_a_hidden_picture_leaves_the_screens_and_opens_from_the_gallery(table, phone, tv):
    show(table)
    phone.shows("", ".viewer"), tv.shows("", LOADED)
    table.do("picture hide")
    tv.lacks("img")
    phone.lacks(".viewer").tab("Cards").tap("The marsh").shows("", f".viewer {LOADED}")


def test_a_withdrawn_portrait_leaves_the_pages_and_their_memory(table, phone, tv):
    add_person(table)
    table.do(REVEAL)
    tv.shows("", f".tv-handout {LOADED}")
    table.do("say as Vex -- Two coins.")
    tv.shows("The Stranger", ".speaker").shows("", f".spoken {LOADED}")
    phone.shows("", f".spoken {LOADED}").tab("Cards").tap(phone[".card"], phone[".framed"])
    address = phone[f".viewer {LOADED}"].get_attribute("src")
    table.do("card hide Vex")
    tv.lacks("img"), phone.lacks("img").lacks(".viewer")
    loads = "(src) => Object.assign(new Image(), {src}).decode().then(() => true, () => false)"
    assert not phone.page.evaluate(loads, address)
    phone.errors[:] = [error for error in phone.errors if "ERR_FILE_NOT_FOUND" not in error]


def test_a_characters_portrait_is_wherever_they_are(table, phone, tv):
    table.do(f"pc picture Dell {draw(table, 'own')}", "say as Dell -- Here.")
    tv.shows("", f".tv-member {LOADED}").shows("", f".spoken {LOADED}")
    phone.shows("", f".top {LOADED}").shows("", f".spoken {LOADED}")
    phone.tab("Party").shows("", f".member {LOADED}")
    phone.tab("More").tap("Read your whole sheet").shows("", f".sheet {LOADED}")


def test_a_picture_is_fetched_once_with_no_token_in_its_address(table, device):
    phone = device(table.link("Dell"), watch=True).shows("Dell", "h1")
    show(table)
    phone.shows("", f".viewer {LOADED}").tap("Close the picture").tab("Cards").shows("", LOADED)
    [fetched] = [each for each in phone.requests if "/pictures/" in each.url]
    assert fetched.url == f"{table.url}/pictures/{table.controller.table.on_screens}"


def test_a_picture_that_does_not_arrive_is_asked_for_again(table, phone):
    phone.page.route("**/pictures/*", lambda route: route.fulfill(status=503), times=1)
    show(table)
    phone.shows("has not arrived", ".viewer").pass_time(5000).shows("", f".viewer {LOADED}")
    expect(phone[".viewer"]).not_to_contain_text("has not arrived")
    phone.errors[:] = [error for error in phone.errors if "503" not in error]


@pytest.mark.long
def test_pictures_and_words_fit_every_screen_and_stay_text(table, phone, tv):
    on_phone, on_tv = Inspector(phone, [SIDEWAYS, SMALL_PHONE, PHONE]), Inspector(tv, [SMALL_TV])
    add_person(table)
    table.do(REVEAL)
    on_tv.look("a card", "The Stranger")
    table.do(f'say as "Imp {MARKUP}" -- {"Ah" * 200}', "roll Kit strong")
    phone.tap(phone[".say textarea"]).fill(phone[".say textarea"], MARKUP).tap("Say")
    on_phone.look("words", MARKUP), on_tv.look("words", MARKUP)
    show(table, "a < b & c > d").do("say as Vex -- Two coins.")
    on_phone.look("a picture", "a < b & c > d"), on_tv.look("a picture", "a < b & c > d")
    phone.tap("Close the picture").tab("Cards")
    on_phone.look("the gallery")
    assert on_phone.faults + on_tv.faults == []
