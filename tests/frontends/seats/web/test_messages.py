"""What a phone's messages do at the table, with no browser."""

import json

import pytest
from pydantic import TypeAdapter

from apocrypha_tui.frontends.seats.web.messages.room import TvParts
from apocrypha_tui.frontends.seats.web.messages.to_page import ToPage
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.frontends.seats.web.pages.phone import NOT_UNDERSTOOD
from apocrypha_tui.frontends.seats.web.server import browser_socket
from tests.tools.page_lint.message_schema import as_sent


def said(phone):
    return [notice["text"] for update in phone.messages for notice in update.get("notices", ())]


def choose(phone, place):
    return phone.tap("choose", dialog=phone.parts["dialog"]["id"], choice=place)


@pytest.fixture
def table(serve):
    return serve("apocrypha", "call all vs 14")


@pytest.fixture
def phone(table):
    return table.browse("Mira")


def test_a_tap_that_arrives_twice_acts_once(table, phone):
    tap = {"do": "act", "action": "loose_dice", "ticket": phone.parts["ticket"], "seen": 1}
    dialog = phone.send(tap).send(tap).catch_up().parts["dialog"]
    assert not dialog["nested"]
    answer = {"do": "submit", "dialog": dialog["id"], "values": {"0": "2d6"}, "seen": 2}
    answer["ticket"], before = phone.parts["ticket"], len(table.entries)
    phone.send(answer).send(answer).catch_up()
    assert len(table.entries) == before + 1


def test_a_roll_is_not_made_on_terms_that_the_player_has_not_seen(table, phone):
    shown = phone.tap("select", row=0, label="Smuggler").parts["dialog"]["id"]
    table.do("call all vs 20")
    phone.tap("choose", dialog=shown, choice=0)
    assert STALE in said(phone) and table.entries[-1].kind == "call"
    choose(phone, 0)
    assert table.entries[-1].roll.difficulty == 20 and phone.parts["dialog"] is None


@pytest.mark.parametrize(("row", "label"), [(0, "Sister's Keeper"), (99, "Smuggler")])
def test_a_row_that_is_not_the_one_that_was_tapped_is_not_selected(phone, row, label):
    assert said(phone.tap("select", row=row, label=label)) == [STALE]


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"do": "dance"},
        {"do": ["act"]},
        {"do": "act", "action": "roll"},
        {"do": "close", "dialog": -1},
        {"do": "close", "dialog": True},
        {"do": "fill", "dialog": 1, "values": {"x": "y"}},
        {"do": "fill", "dialog": 1, "values": {"0": None}},
        {"do": "log", "length": 10**30},
        {"do": "cards", "words": "x" * 5000},
    ],
)
def test_a_malformed_message_gets_a_clear_answer(table, phone, message):
    assert said(phone.send(message).catch_up()) == [NOT_UNDERSTOOD]
    assert not phone.of_type("ended") and not table.notices


@pytest.mark.parametrize("place", ["Mira", "newcomer", None])
def test_no_order_of_taps_breaks_a_seat(table, place, monkeypatch):
    # Tapping every action at once, with a ping after each, would count as a flood.
    monkeypatch.setattr(browser_socket, "MESSAGE_BURST", 200)
    phone = table.browse(place)
    taps = [
        ("act", {"action": "undo"}),
        ("choose", {"dialog": 7, "choice": 0}),
        ("submit", {"dialog": 7, "values": {}}),
        ("card", {"name": "Nobody", "kind": "person"}),
        ("reopen", {"path": ["recap", "No such choice"]}),
        ("select", {"row": 50, "label": ""}),
    ]
    for count, (do, fields) in enumerate(taps, 1):
        assert len(said(phone.tap(do, **fields))) == count
    for action in phone.parts["actions"]:
        if dialog := phone.tap("act", action=action["name"]).parts.get("dialog"):
            phone.tap("submit", dialog=dialog["id"], values={"0": "\x1b[2J\u202e", "900": "x"})
    assert not phone.of_type("ended") and not any("crashed" in each for each in table.notices)


def test_an_open_roll_closes_when_its_character_leaves_play(table, phone):
    phone.tap("select", row=0, label="Smuggler")
    table.do("pc bench Mira")
    assert phone.catch_up().parts["dialog"] is None and phone.parts["me"] is None


@pytest.mark.parametrize(
    ("system", "who", "row"), [("apocrypha", "Mira", "Smuggler"), ("aprpg", "Dell", "Strong")]
)
def test_a_roll_is_under_6_kb_for_whoever_makes_it_and_whoever_watches(serve, system, who, row):
    table = serve(system, *["note -- The road goes on."] * 30, "call all")
    phone, tv = table.browse(who).tap("select", row=0, label=row), table.browse("tv")
    before = len(phone.text.encode()), len(tv.text.encode())
    choose(phone, 0)
    assert table.entries[-1].roll
    assert 0 < len(phone.text.encode()) - before[0] < 6000
    assert 0 < len(tv.catch_up().text.encode()) - before[1] < 6000


def test_a_secret_note_sends_a_phone_nothing(table, phone):
    before = len(phone.catch_up().of_type("update"))
    table.do("secret -- The ferryman lies.")
    assert len(phone.catch_up().of_type("update")) == before


@pytest.mark.parametrize(
    ("system", "roll"), [("apocrypha", "roll Mira Smuggler vs 14"), ("aprpg", "roll Dell strong")]
)
def test_what_is_sent_has_the_types_that_the_scripts_are_checked_against(serve, system, roll):
    table = serve(system, "ally add Ilka role Guide boxes 4", "clock add Tide 6", roll)
    tv = table.browse("tv")
    parts = json.dumps(tv.parts)
    table.do(roll, "pause")
    TypeAdapter(as_sent(TvParts)).validate_json(parts, strict=True, extra="forbid")
    messages = TypeAdapter(as_sent(ToPage))
    read = [messages.validate_json(f, strict=True, extra="forbid") for f in tv.catch_up().frames]
    assert {message["type"] for message in read} == {"joined", "update", "pong"}


def test_after_the_first_update_the_log_is_sent_entry_by_entry(serve):
    table = serve("aprpg", *["note -- The road goes on."] * 10)
    tv = table.browse("tv")
    places = [*tv.parts["log"]]
    table.do("note -- It ends.")
    update = tv.catch_up().of_type("update")[-1]
    changes = {place: entry and entry["text"] for place, entry in update["log"].items()}
    assert changes == {places[0]: None, str(int(places[-1]) + 1): "It ends."}
    assert "log" not in update["parts"] and "party" not in update
