"""What the pages are sent of tracks, gear and moves, and what taps on them do. No browser."""

import json

import pytest
from pydantic import TypeAdapter

from apocrypha_tui.frontends.seats.web.messages.room import TvParts
from apocrypha_tui.frontends.seats.web.messages.to_page import PhoneParts
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.frontends.seats.web.server import browser_socket
from tests.frontends.seats.web.test_messages import choose, said
from tests.tools.page_lint.message_schema import as_sent

SECRET_RULES = """
[tracks.zzrot]
max = 7771
hidden = true
states = { Zzdoomed = { at_least = 1 } }
[groups.base]
tracks.zzbomb = { start = 7772, hidden = true }
[moves.delve]
stat = "Sharp"
add = { zzrot = 1 }
on.mixed_success = { text = "Deeper.", add = { zzrot = 2 }, choose = [
    { text = "Press on.", add = { zzrot = 3 } },
    { text = "Turn back.", add = { oxygen = -1 } },
] }
"""
SECRETS = [
    "ally add Ilka role Guide boxes 4",
    "foe add Raider takes 9 deals 1",
    *(
        f"track add Zz{owner.lower()} for {owner} start 7773 hidden"
        for owner in ("Dell", "party", "Kestrel", "Ilka", "Raider", "everyone")
    ),
    "item add Zzloot to Raider",
    "card add Zzrelic thing",
    "card give Zzrelic Dell",
    "track set Zzdell +1",
    "track pass Zzparty 1 from party to Kit",
]


@pytest.fixture
def table(serve):
    return serve("starship")


@pytest.fixture
def phone(table):
    return table.browse("Dell")


def on(phone, do, whose, name, **more):
    holder = [each["name"] for each in phone.parts["holders"]].index(whose)
    return phone.tap(do, holder=holder, whose=whose, name=name, **more)


def add_rules(table, text):
    path = table.controller.campaign.folder.path / "house-rules.toml"
    path.write_text(path.read_text("utf-8") + text, "utf-8")
    table.do("note -- The rules have grown.")


def test_nothing_hidden_is_in_any_message_to_any_page(table, monkeypatch):
    monkeypatch.setattr(browser_socket, "MESSAGE_BURST", 1000)
    phone, *others = [table.browse(place) for place in ("Dell", "Kit", "tv", "newcomer", None)]
    add_rules(table, SECRET_RULES)
    table.do(*SECRETS, "move Dell Delve dice 4 4")
    assert len(phone.catch_up().parts["move_choices"]) == 2
    phone.tap("act", action="moves").tap("pick", choice=0, label="Press on.").tap("ask")
    for place, row in enumerate(phone.parts["grid"]["rows"]):
        phone.tap("select", row=place, label=row["label"])
    for action in ("sheet", "edit_sheet", "moves", "gear", "recap", "reference", "amend"):
        phone.tap("act", action=action)
    for whose, name in [("Dell", "Scrip"), ("The party", "Credits"), ("Kestrel", "Hull")]:
        on(phone, "track", whose, name)
    others.append(table.browse("tv"))
    assert table.controller.table.characters[0].tracks["zzrot"] == 6
    for page in (phone, *others):
        text = page.catch_up().text
        assert "Deeper." in text and "Kestrel" in text
        tokens = [page.token, *(m["parts"].get("ticket", "") for m in page.of_type("update"))]
        for random in filter(None, (*tokens, *page.first("joined").values())):
            text = text.replace(random, "")
        assert "zz" not in text.lower().replace("puzzl", "") and "777" not in text


def test_a_hidden_track_and_a_missing_one_get_the_same_answer(table, phone):
    table.do("track add Zzrot for Dell max 4 hidden")
    before = len(table.entries)
    for name in ("Zzrot", "Nothing"):
        on(on(phone.catch_up(), "step", "Dell", name, by=1), "track", "Dell", name)
    assert said(phone) == [STALE] * 4 and len(table.entries) == before


def test_hiding_a_track_takes_it_off_the_pages(table, phone):
    tv = table.browse("tv")
    table.do("track hide Hull", "track hide Credits")
    for page in (phone, tv):
        parts = page.catch_up().parts
        assert parts["party_meters"] == []
        assert [meter["label"] for meter in parts["groups"][0]["meters"]] == ["Fuel"]


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_a_table_with_no_gear_or_moves_is_shown_none(serve, system):
    table = serve(system)
    parts = table.browse(table.controller.table.characters[0].name).parts
    assert not any(parts[name] for name in ("holders", "gear", "groups", "party_meters"))
    assert not {"gear", "moves"} & {action["name"] for action in parts["actions"]}


def test_a_player_cannot_step_or_spend_what_is_anothers(table, phone):
    table.do("item add Torch to Kit")
    before = table.controller.table
    on(phone.catch_up(), "step", "Kit", "Oxygen", by=-1)
    on(on(phone, "track", "Kit", "Scrip"), "item", "Kit", "Torch")
    assert len(said(phone)) == 3 and phone.parts["dialog"] is None
    assert table.controller.table == before


def test_a_tap_on_a_row_whose_holder_has_moved_does_nothing(table, phone):
    holder = phone.parts["own_holder"]
    table.do("group add Base")
    phone.tap("step", holder=holder, whose="Dell", name="Oxygen", by=-1)
    assert said(phone) == [STALE] and table.entries[-1].kind == "group_add"


def test_an_amendment_takes_back_the_choices_and_a_late_tap_on_one_does_nothing(table, phone):
    table.do("move Dell Jury-rig dice 4 4")
    assert phone.catch_up().parts["move_choices"][0] == {
        "label": "It leaks.",
        "preview": "Dell's Oxygen 6→5",
    }
    assert table.browse("Kit").parts["move_choices"] == []
    table.do("luck Dell roll")
    before = len(table.entries)
    phone.tap("pick", choice=0, label="It leaks.")
    assert said(phone) == [STALE] and len(table.entries) == before
    roll = phone.parts["own_result"]["roll"]
    assert phone.parts["move_choices"] == [] and roll["text"] == "It holds."


def test_a_move_that_is_not_rolled_is_made_with_one_button(table, phone):
    dialog = phone.tap("select", row=7, label="Breathe").parts["dialog"]
    assert len(dialog["choices"]) == 1 and dialog["odds"] is None
    assert "Sweet air." in said(choose(phone, 0))[-1] and phone.parts["dialog"] is None


def test_moves_past_the_fiftieth_row_are_found_by_name_or_by_a_call(table, phone):
    moves = (f'[moves.trick{n}]\non.failure.text = "No."\n' for n in range(100))
    add_rules(table, "".join(moves))
    assert phone.catch_up().parts["more_moves"] == 58
    listed = phone.tap("act", action="moves").parts["dialog"]["choices"]
    assert choose(phone, len(listed) - 1).parts["dialog"]["title"] == "Trick99"
    table.do("call Dell move Trick98")
    called = phone.catch_up().parts["called"]
    dialog = phone.tap("select", row=called["row"], label=called["label"]).parts["dialog"]
    assert dialog["title"] == "Trick98"


@pytest.mark.parametrize(
    ("lines", "news"),
    [
        (["track share Credits 51"], ["You get 25 Credits."]),
        (["item add Rope to Dell count 2"], ["You get Rope ×2."]),
        (["item add Rope to Kit", "track set Scrip of Dell -5"], []),
        (["card add Relic thing", "card give Relic Dell"], []),
    ],
)
def test_a_player_is_told_of_what_they_are_given_and_can_see(table, phone, lines, news):
    table.do(*lines)
    assert said(phone.catch_up()) == news


def test_paying_for_a_move_sends_no_gear_again(table, phone):
    table.do(*(f"item add Crate{n} to Dell" for n in range(100)))
    before = len(phone.catch_up().text)
    table.do("move Dell Jury-rig dice 6 6")
    sent = phone.catch_up().text[before:]
    assert "It holds." in sent and "Crate1" not in sent and len(sent.encode()) < 6000


@pytest.mark.parametrize(("place", "parts"), [("Dell", PhoneParts), ("tv", TvParts)])
def test_a_settings_parts_have_the_types_that_the_scripts_are_checked_against(table, place, parts):
    table.do("item add Rope to Dell -- Long.", "move Dell Jury-rig dice 4 4")
    # The scripts' types have one word for all of a game's own actions.
    blank = {"actions": [], "amendments": []}
    sent = json.dumps({k: blank.get(k, v) for k, v in table.browse(place).parts.items()})
    assert TypeAdapter(as_sent(parts)).validate_json(sent, strict=True, extra="forbid")["groups"]


def test_the_text_of_a_move_that_is_not_rolled_is_in_the_conversation(table):
    table.do("move Dell breathe")
    for place in ("Kit", "tv"):
        [told] = table.browse(place).parts["talk"].values()
        assert (told["speaker"], told["words"]) == ("Dell uses Breathe", "Sweet air.")
