"""A phone says what can be done and what was missed, and loses nothing to a stray tap."""

import pytest

from apocrypha_tui.frontends.seats.admission import address
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.frontends.seats.web.server import web_server
from tests.exchange.chronicle.pages import chronicle_of
from tests.frontends.seats.web.test_messages import choose, said
from tests.frontends.seats.web.wifi import Wifi

ENEMIES = "foe add Ghoul takes 9 deals 1", "foe add Rat takes 2 deals 1"
VEX = 'card add Vex person known "A tall smuggler."'


def labels(rows):
    return [row["label"] for row in rows]


def test_an_attack_is_an_enemy_and_then_a_skill_and_the_next_roll_is_plain(serve):
    table = serve("aprpg")
    phone = table.browse("Dell")
    assert said(phone.tap("take", label="Attack")) == [STALE]
    table.do(*ENEMIES, "foe add Lurker takes 3 deals 1 waiting")
    phone.catch_up().tap("take", label="Attack")
    assert labels(phone.parts["dialog"]["choices"]) == ["Ghoul", "Rat"]
    choose(choose(choose(phone, 0), 1), 0)
    assert (table.entries[-1].roll.target, table.entries[-1].roll.using) == ("Ghoul", "Swift")
    choose(phone.tap("select", row=0, label="Strong"), 0)
    assert (table.entries[-1].roll.target, table.entries[-1].roll.using) == ("", "Strong")


def test_a_call_settles_whom_there_is_to_attack(serve):
    table = serve("aprpg", *ENEMIES, "call Dell with swift")
    phone = table.browse("Dell")
    assert "Attack" not in labels(phone.parts["shortcuts"])
    table.do("call Dell with swift at Rat")
    assert labels(phone.catch_up().tap("take", label="Attack").parts["dialog"]["choices"]) == [
        "Rat"
    ]
    assert choose(phone, 0).parts["dialog"]["title"] == "Swift"


def test_the_play_tab_lists_the_enemies_and_shows_an_option_that_is_owed(serve, device):
    table = serve("aprpg", *ENEMIES, "attack Dell strong at Ghoul dice 6 6")
    phone = device(table.link("Dell")).shows("Rat", ".listing").shows("an option", ".stage")
    phone.tap("Pick an option").choose("Deal +1").lacks(".stage.cued")
    assert table.entries[-1].kind == "pick"


def test_a_total_that_luck_has_replaced_is_not_passed_off_as_the_sum(serve, device):
    table = serve("aprpg", "roll Dell strange dice 1 3", "luck Dell roll")
    phone = device(table.link("Dell"))
    phone.tap(phone[".latest"]).shows("1 + 3 − 1 = 3", ".result-sum.replaced")


def test_a_second_tap_on_roll_leaves_the_result_open(serve, device):
    phone = device(serve("aprpg").link("Dell")).choose("Strong").stop_time()
    box = phone[".sheet .button.large"].bounding_box()
    phone.roll().pass_time(900)
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert phone[".result"].is_visible()
    phone.tap("Done").lacks(".result")


def test_back_returns_to_the_play_tab_from_any_other(serve, device):
    phone = device(serve("aprpg").link("Dell")).tab("Log")
    phone.page.go_back()
    phone.shows("Play", ".tab[aria-current]").shows("Pause", ".top button")


@pytest.mark.parametrize("how", ["closed", "asleep", "restarted"])
def test_what_happened_meanwhile_is_announced_until_it_is_put_away(serve, device, how):
    table = serve("apocrypha", VEX)
    with Wifi(table) as wifi:
        phone = device(wifi.link("Mira")).shows("", ".row")
        if how == "asleep":
            wifi.go_silent()
        else:
            phone.open("about:blank")
        if how == "restarted":
            table.restart()
        table.do("card reveal Vex")
        phone.pass_time(17_000) if how == "asleep" else phone.open(wifi.url)
        phone.shows("The GM reveals Vex", ".missed").tap("See the cards").shows("Vex", ".card")
        phone.lacks(".missed")
        wifi.drop()
        wifi.restore()
        phone.open(wifi.url).shows("", ".row").lacks(".missed")


def test_the_log_has_every_session_and_its_search_finds_cards(serve, device):
    evenings = [f"note -- Evening {n}.\nsession end\nsession start".split("\n") for n in (1, 2)]
    table = serve("apocrypha", VEX, "card reveal Vex", *evenings[0], *evenings[1])
    phone = device(table.link("Mira")).tab("Log").fill("Search the log", "tall smuggler")
    phone.shows("Vex", ".card").fill("Search the log", " ")["select"].select_option("1")
    assert "Evening 2" not in phone.shows("Evening 1", ".entries")[".entries"].inner_text()


def test_a_newcomer_goes_back_a_step_and_gives_any_skill_any_value(serve, device):
    table = serve("aprpg")
    phone = device(table.link("newcomer")).tap("Your character").fill("Name", "Wran").tap("Next")
    phone["fieldset"].filter(has_text="Strange").get_by_label("+2").tap()
    phone.tap("Back").fill("Name", "Wren").tap("Next").shows("Skills", "h2").tap("Next")
    for label, aspect in [("Trait", "Brave"), ("Trait", "Quick"), ("Flaw", "Rash")]:
        phone.fill(label, aspect).tap("Next")
    phone.tap("Send it to the GM").shows("with the GM")
    wren = table.do("approve").controller.table.characters[-1]
    values = {skill.name: wren.value_of(skill) for skill in table.controller.table.skills}
    assert (wren.name, values["Strong"], values["Strange"]) == ("Wren", -2, 2)


def test_a_dead_characters_phone_becomes_the_seat_of_the_next(serve):
    table = serve("apocrypha", "pc die Mira -- The tide.")
    phone = table.do("undo").browse("Mira")
    table.do("redo")
    phone.catch_up().tap("take", label="Make another character")
    for answer in ("Wren", "Ferryman", "The Flood", "Home"):
        dialog = phone.parts["dialog"]
        phone.tap("submit", dialog=dialog["id"], values={dialog["fields"][0]["place"]: answer})
    choose(phone, 0)
    table.do("approve")
    assert table.browse(tokens=phone.tokens).parts["me"]["name"] == "Wren"


def test_each_way_of_losing_a_seat_has_its_own_heading(serve, device):
    table = serve("apocrypha")
    phone = device(table.link("Mira")).shows("", ".row")
    table.browse("Mira")
    phone.shows("Your seat was taken", "h1").open(table.link("Mira")).shows("", ".row")
    table.remove("Mira")
    phone.shows("Your seat was removed", "h1").open(table.link("Mira")).shows("", ".row")
    table.call(table.hosting.stop)
    phone.shows("The table is closed", "h1")


def test_a_wide_table_in_the_chronicle_scrolls_and_obsidians_marks_are_not_shown(
    serve, device, library
):
    row = "| Lighthouse " * 7 + "|"
    words = f"{row}\n{'| --- ' * 7}|\n{row}\n\n> [!quote]\n> The bell tolls. ^37066f"
    table = serve("apocrypha", "card add Tides place")
    [card] = table.controller.campaign.folder.path.rglob("Tides.md")
    card.write_text(f"## Known\n{words}\n", "utf-8")
    table.restart()
    page = chronicle_of(library, table.do("card reveal Tides").controller.campaign.folder)
    assert "The bell tolls." in page["cards"]
    assert "[!quote]" not in page["cards"] and "37066f" not in page["cards"]
    phone = device("about:blank")
    phone.page.set_content(page.source)
    assert phone[".prose table"].evaluate("(table) => table.scrollWidth > table.clientWidth")
    assert phone["html"].evaluate("(page) => page.scrollWidth") <= 360


def test_this_machines_name_is_answered_and_offered_only_to_the_room(serve, monkeypatch):
    monkeypatch.setattr(address.socket, "gethostname", lambda: "Adas-Laptop.lan")
    table = serve("apocrypha")
    assert table.get("/", headers={"Host": "adas-laptop.local:8420"}).status == 200
    assert table.get("/", headers={"Host": "other.local:8420"}).status == 403
    assert table.get("/by-name").content_bytes == b""
    assert address.named_url(address.Address("0.0.0.0", 8420)) == "http://adas-laptop.local:8420"


def test_a_browser_that_refuses_the_socket_is_offered_the_name(serve, device, monkeypatch):
    monkeypatch.setattr(web_server, "named_url", lambda _: "http://laptop.local:8420")
    table = serve("apocrypha")
    phone = device("about:blank", watch=True)
    phone.page.route_web_socket("**/socket", lambda socket: socket.close())
    phone.open(table.link("Mira")).shows("will not connect to it by numbers", ".trouble")
    assert phone["a"].get_attribute("href") == f"http://laptop.local:8420/#{table.code('Mira')}"
