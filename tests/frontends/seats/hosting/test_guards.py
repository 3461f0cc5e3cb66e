"""What a browser cannot do. Everything here is aimed at the test's own server."""

import json
import socket

import aiohttp
import pytest

from apocrypha_tui.frontends.seats.admission import seating
from apocrypha_tui.frontends.seats.web.pages.phone import Phone
from apocrypha_tui.frontends.seats.web.server import (
    browser_socket,
    browsers,
    connection,
    web_server,
)
from apocrypha_tui.frontends.seats.web.server.static_files import static_files
from tests.frontends.seats.hosting.serving import Served
from tests.support import APOCRYPHA_PARTY


def dial(table):
    return socket.create_connection(table.hosting.web.address, timeout=60)


def is_hung_up_on(line):
    try:
        return line.recv(1) == b""
    except ConnectionError:
        return True


def test_without_a_code_nothing_of_the_campaign_is_sent(table):
    sent = [table.get(path).content_bytes.decode("latin-1") for path in static_files()]
    for join in (
        {},
        {"code": "aaaa-aaaa"},
        {"tokens": {table.seating.campaign: "a" * 32}},
        {"code": "--", "page": "tv"},
    ):
        refused = table.ask(**join)
        assert refused.ending and len(refused.messages) == 1
        sent.append(refused.text)
    assert not [text for text in sent if "Mira" in text or "Salt" in text]
    assert table.seating.occupants == []


def test_wrong_codes_make_even_the_right_one_wait_but_not_a_phone_that_comes_back(table):
    mira = table.browse("Mira")
    for _ in range(6):
        assert "not a code of this table" in table.ask(code="aaaa-aaaa").ending["text"]
    assert "Too many wrong codes" in table.ask(code=table.code("Brother")).ending["text"]
    table.browse(tokens=mira.tokens)


def test_a_seated_phone_guesses_no_faster_than_a_stranger(table):
    tokens = table.browse("Mira").tokens
    for _ in range(6):
        table.browse(code="aaaa-aaaa", tokens=tokens)
    table.browse(code=table.code("Brother"), tokens=tokens)
    assert [each.place for each in table.seating.seated()] == [table.place("Mira")]


@pytest.mark.parametrize("host", ["table.example", "127.0.0.1.example", "a@127.0.0.1", "1; a"])
def test_a_name_that_is_not_this_machines_is_refused(table, host):
    page = table.get("/", headers={"Host": host})
    assert page.status == 403 and host not in page.headers["Content-Security-Policy"]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        table.open_socket(headers={"Host": host}, origin=f"http://{host}")


@pytest.mark.parametrize("host", ["localhost:8420", "LOCALHOST", "192.168.1.5:8420", "[::1]:8420"])
def test_an_address_in_numbers_or_localhost_is_answered(table, host):
    assert table.get("/", headers={"Host": host}).status == 200


@pytest.mark.parametrize("origin", [None, "null", "http://table.example", "http://127.0.0.1:1"])
def test_only_the_tables_own_page_may_open_a_socket(table, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        table.open_socket(origin=origin)


@pytest.mark.parametrize("path", ["/", "/tv", "/TV/", "/missing", "/socket"])
def test_every_answer_forbids_inline_script_other_sites_and_frames(table, path):
    headers = table.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    own = table.hosting.web.address
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == "'self'"
    assert policy["connect-src"] == f"'self' ws://{own} wss://{own}"
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/static/../server.py", "/static/%2e%2e/server.py", "/static/"])
def test_no_path_reaches_a_file_but_the_pages_own(table, path):
    with dial(table) as line:
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert line.recv(99).startswith(b"HTTP/1.1 404")


def test_nothing_can_be_posted(table):
    assert table.get("/", "POST", data=b"x").status == 405


def test_a_file_is_sent_compressed_and_not_again_while_it_is_the_same(table):
    first = table.get("/")
    assert first.headers["Content-Encoding"] == "gzip"
    assert table.get("/", headers={"If-None-Match": first.headers["ETag"]}).status == 304
    plain = table.get("/", headers={"Accept-Encoding": "identity"})
    assert plain.content_bytes == first.content_bytes and "Content-Encoding" not in plain.headers


@pytest.mark.parametrize(
    "text",
    [
        "",
        "roll",
        "[]",
        "{}",
        '{"type":"join","code":7}',
        '{"type":"join","code":"\\ud800"}',
        "[" * 9_000,
    ],
    ids=lambda text: text[:30],
)
def test_a_first_message_that_is_no_join_ends_that_connection(table, text):
    assert table.open_socket().send(text).ending["why"] == "invalid"


def test_a_message_past_the_limit_ends_that_connection_and_the_phone_can_come_back(table):
    mira = table.browse("Mira").send(json.dumps({"do": "x" * browser_socket.MESSAGE_LIMIT}))
    assert mira.ending is None
    table.browse(tokens=mira.tokens).roll()


@pytest.mark.parametrize("kind", ["messages", "pings"])
def test_a_flood_ends_that_phone_alone(table, kind, monkeypatch):
    monkeypatch.setattr(browser_socket, "_MESSAGES_PER_SECOND", 0)
    mira, ode = table.browse("Mira"), table.browse("Brother")

    async def flood():
        for _ in range(browser_socket.MESSAGE_BURST):
            await (mira.ws.ping() if kind == "pings" else mira.ws.send_str("{}"))

    table.run(flood())
    assert mira.ending["why"] == "flood"
    ode.roll()
    assert table.entries[-1].by == "Brother Ode"


def test_coming_back_does_not_renew_a_seats_share_of_actions(library, monkeypatch):
    monkeypatch.setattr(seating, "ACTION_BURST", 1)
    monkeypatch.setattr(seating, "_ACTIONS_PER_SECOND", 0)
    with Served(library, "apocrypha", [*APOCRYPHA_PARTY, "call vs 14"]) as table:
        table.browse("Mira").roll()
        assert "too fast" in table.do("call vs 12").browse("Mira").roll().text


def test_joins_and_requests_from_one_address_are_throttled(library, monkeypatch):
    monkeypatch.setattr(browsers, "JOIN_BURST", 1)
    monkeypatch.setattr(browsers, "_JOINS_PER_SECOND", 0)
    monkeypatch.setattr(web_server, "REQUEST_BURST", 3)
    monkeypatch.setattr(web_server, "_REQUESTS_PER_SECOND", 0)
    with Served(library, "apocrypha") as table:
        assert table.ask(tokens=table.browse(None).tokens).ending["why"] == "wait"
        assert [table.get("/").status for _ in range(2)] == [200, 429]


def test_connections_that_never_sit_down_are_capped(table, monkeypatch):
    monkeypatch.setattr(connection, "WAITING_LIMIT_PER_PEER", 2)
    mira = table.browse("Mira")
    with dial(table), dial(table), dial(table) as third:
        assert is_hung_up_on(third) and len(table.hosting.web.connections) == 3
        mira.roll()
    table.wait_until(lambda: len(table.hosting.web.connections) == 1)
    table.browse("Brother")


def test_a_connection_that_never_sits_down_is_dropped_and_a_seat_is_not(table, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_SIT", 1)
    mira = table.browse("Mira")
    with dial(table) as slow:
        slow.sendall(b"GET / HT")
        assert table.open_socket().ending is None and is_hung_up_on(slow)
    mira.roll()
    assert table.entries[-1].by == "Mira Voss"


def test_a_connection_with_no_seat_may_send_only_a_little(table):
    stranger = table.open_socket().send(" " * 100_000 + json.dumps({"type": "join"}))
    assert stranger.ending is None


def long_notes(table):
    """Each step of this writes one, and waits until it has gone to whoever keeps up."""
    for number in range(2_000):
        yield table.do(f"note -- {number} {'word ' * 3_000}").run(table.delivered())


def test_a_phone_that_stops_reading_is_named_and_skipped_and_later_catches_up(table):
    stuck, ode, notes = table.browse("Mira"), table.browse("Brother"), long_notes(table)
    table.call(stuck.stop_reading)
    while "2 seated, 1 lagging" not in table.controller.status:
        next(notes)
    for _ in range(30):
        next(notes)
    table.do("note -- Play goes on.")
    ode.wait_for("Play goes on.")
    assert max(each.unsent for each in table.hosting.web.connections.values()) < 200_000
    table.call(stuck.read_on)
    assert len(stuck.wait_for("Play goes on.").frames) < len(ode.frames) - 10
    table.wait_until(lambda: table.controller.status == "2 seated · saved")


def test_a_phone_that_never_reads_again_is_dropped_and_can_come_back(table, monkeypatch):
    monkeypatch.setattr(browser_socket, "SECONDS_TO_TAKE_A_MESSAGE", 0.2)
    stuck, notes = table.browse("Mira"), long_notes(table)
    table.call(stuck.stop_reading)
    while table.seating.seated():
        next(notes)
    table.wait_until(lambda: not table.hosting.web.connections)
    assert table.controller.status == "0 seated · saved"
    assert table.browse(tokens=stuck.tokens).parts["me"]["name"] == "Mira Voss"


def test_a_page_that_crashes_ends_alone_and_only_the_gm_reads_why(table, monkeypatch, tmp_path):
    mira, ode = table.browse("Mira"), table.browse("Brother")
    with monkeypatch.context() as broken:
        broken.setattr(Phone, "receive", lambda *_: 1 / 0)
        assert mira.send({}).ending["why"] == "crashed" and "Zero" not in mira.text
    assert "A player's screen crashed" in table.notices[-1]
    crash_log = next(tmp_path.rglob("crash.log")).read_text("utf-8")
    assert "ZeroDivisionError" in crash_log and mira.token not in crash_log
    ode.roll(), table.browse(tokens=mira.tokens).roll()
    assert [entry.by for entry in table.entries[-2:]] == ["Brother Ode", "Mira Voss"]
