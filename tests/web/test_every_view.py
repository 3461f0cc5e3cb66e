"""Every view can be read by everyone, fits its screen, and shows people's words as typed."""

from html import escape

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.browsing import SIDEWAYS, SMALL_PHONE, SMALL_TV, TV
from tests.web.gm import whisper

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
_OVERFLOWING = """() =>
    [...document.querySelectorAll("html, .top, .tab-body, .sheet, .sheet-body, .tv")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


class Inspector:
    def __init__(self, device, sizes):
        self.device, self.sizes, self.faults = device, sizes, []

    def look(self, view, *typed):
        page = self.device.page
        for words in typed:
            self.device.shows(words)
        self.device.lacks("body script, body img, a[href^=javascript]")
        for theme in ("dark", "light"):
            page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
            # The markup is the same in both themes, so the second needs only its colours checked.
            only = {"runOnly": ["color-contrast"]} if theme == "light" else {}
            found = Axe().run(page, options={"resultTypes": ["violations"], **only})
            self.faults += [
                (view, theme, fault["id"], [node["html"] for node in fault["nodes"]])
                for fault in found.response["violations"]
                if fault["impact"] in ("serious", "critical")
            ]
        for size in self.sizes:
            self.device.resize(size)
            self.faults += [(view, size, box) for box in page.evaluate(_OVERFLOWING)]


@pytest.mark.parametrize("system", SCRIPTS)
def test_a_phones_views(serve, device, system):
    table = serve(system, *SHARED, *SCRIPTS[system], "card reveal Card")
    phone = device(f"{table.url}/#aaaa-aaaa").shows("", ".trouble")
    inspector = Inspector(phone, [SIDEWAYS, SMALL_PHONE, (360, 740)])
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
    phone.tap(phone[".amend"])
    look("a menu")
    phone.tap("Back", "Done").tab("Party")
    look("the party", f"Foe {SCRIPT}", f"Clock {SCRIPT}", f"Ally {SCRIPT}")
    phone.tab("Log")
    look("the log", f"{SCRIPT} {IMAGE}")
    phone.tab("Cards")
    look("the cards", f"Card {SCRIPT}")
    phone.tap(phone[".card"]).shows(f"{SCRIPT} {IMAGE}", ".sheet .prose")
    look("a card")
    whisper(table, "Zed", SCRIPT)
    phone.tap("Close", "Whispers").shows(SCRIPT, ".bubble")
    look("whispers")
    phone.tap("Close").tab("More")
    look("more")
    phone.tap("Read your whole sheet").shows(SCRIPT, ".paragraph")
    look("the sheet")
    phone.tap("Change").choose("Edit the name")
    assert phone["input"].first.input_value() == f"Zed {SCRIPT}"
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
    phone.open(table.link("newcomer")).shows("", ".stage.roomy")
    look("a newcomer")
    phone.tap("Your character").fill("Name", "Wren").tap("Next")
    look("a step of a character")
    table.quit()
    look("offline", "The table is closed")
    assert inspector.faults == []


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
    table.quit()
    inspector.look("paused and offline", "Paused", "This is how it last stood.")
    assert inspector.faults == []


def test_a_handout_too_long_for_the_tv_turns_its_own_pages(serve, device):
    known = "The tide comes in, and the tide goes out. " * 60
    table = serve("apocrypha", f'card add Tides clue known "{known}"', "card reveal Tides")
    tv = device(table.link("tv"), SMALL_TV).shows("The tide", ".tv-handout[data-long]")
    assert tv.pass_time(12_500)[".tv-handout"].evaluate("(box) => box.scrollTop") > 0


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_dice_tumble_unless_less_motion_is_asked_for(serve, device, motion, moves):
    phone = device(serve("aprpg").link("Dell"), motion=motion).choose("Strong").roll()
    name = phone[".result-dice svg"].first.evaluate("(die) => getComputedStyle(die).animationName")
    assert (name != "none") is moves


def test_a_first_load_is_under_100_kb_and_all_from_the_table(serve, device):
    table = serve("aprpg")
    phone = device(table.link("Dell")).shows("Dell", "h1")
    assert all(request.url.startswith(table.url) for request in phone.requests)
    sizes = [request.sizes() for request in phone.requests]
    files = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 10_000 < files < 100_000 - len(table.browse("Kit").text.encode())
