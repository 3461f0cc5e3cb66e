"""Joining by browser, going away and coming back."""

import pytest

from apocrypha_tui.frontends.seats.admission import seating
from apocrypha_tui.frontends.seats.web.server import browser_socket, browsers


def roller(table, phone):
    phone.roll()
    return table.entries[-1].by


def test_a_phone_joins_with_its_code_however_it_is_typed(table):
    mira = table.browse(code=f" {table.code('Mira').upper().replace('-', ' ')}\n")
    assert roller(table, mira) == "Mira Voss"


def test_what_one_phone_does_reaches_the_others_and_the_tv(table):
    others = table.browse("Brother"), table.browse(None), table.browse("tv")
    table.browse("Mira").roll()
    table.do("note -- The tide turns.")
    for other in others:
        assert "Smuggler" in other.wait_for("The tide turns.").text


def test_a_phone_that_was_away_comes_back_up_to_date_with_no_code(table):
    mira = table.browse("Mira")
    mira.close()
    table.wait_until(lambda: not table.seating.seated())
    table.do("note -- Meanwhile.").call(table.seating.codes.renew, table.place("Mira"))
    again = table.browse(tokens=mira.tokens)
    assert "Meanwhile." in again.text and again.first("joined") == mira.first("joined")
    assert roller(table, again) == "Mira Voss"


def test_a_phone_that_wakes_replaces_its_own_dead_connection(table):
    asleep = table.browse("Mira")
    table.browse(tokens=asleep.tokens)
    assert asleep.ending["why"] == "replaced" and len(table.seating.seated()) == 1


def test_a_phone_that_sleeps_frees_its_seat_and_one_that_is_idle_keeps_it(table, monkeypatch):
    monkeypatch.setattr(browser_socket, "SECONDS_BETWEEN_HEARTBEATS", 0.5)
    idle = table.browse("Mira")
    asleep = table.open_socket(autoping=False).send({"type": "join", "code": table.code("Brother")})
    assert asleep.token and asleep.ending is None
    table.wait_until(lambda: len(table.seating.seated()) == 1)
    assert roller(table, idle) == "Mira Voss"
    assert roller(table, table.browse(tokens=asleep.tokens)) == "Brother Ode"


def test_a_characters_code_takes_the_seat_from_the_phone_that_had_it(table):
    first, second = table.browse("Mira"), table.browse("Mira")
    assert "another terminal or phone" in first.ending["text"]
    assert table.ask(tokens=first.tokens).ending["why"] == "removed"
    assert roller(table, second) == "Mira Voss"


@pytest.mark.parametrize("scanned", ["from before a restart", "the table's"])
def test_opening_an_old_link_again_leads_to_ones_own_seat(table, scanned):
    code = table.code("newcomer") if scanned == "the table's" else "aaaa-aaaa"
    assert roller(table, table.browse(code=code, tokens=table.browse("Mira").tokens)) == "Mira Voss"


def test_the_tables_code_makes_a_newcomer_of_a_player_whose_character_is_out_of_play(table):
    mira = table.browse("Mira")
    mira.close()
    table.do("pc bench Mira").browse(code=table.code("newcomer"), tokens=mira.tokens)
    assert [each.place for each in table.seating.seated()] == ["newcomer"]


def test_a_phone_that_moves_to_another_seat_gives_up_the_first(table):
    phone = table.browse("Mira")
    phone.close()
    table.wait_until(lambda: not table.seating.seated())
    table.browse(code=table.code("Brother"), tokens=phone.tokens)
    assert table.seating.claimed() == {table.place("Brother").character}


def test_two_tabs_of_one_browser_can_hold_two_seats(table):
    mira = table.browse("Mira")
    ode = table.browse(code=table.code("Brother"), tokens=mira.tokens)
    assert [roller(table, tab) for tab in (mira, ode)] == ["Mira Voss", "Brother Ode"]


def test_the_tv_takes_no_players_code_and_its_own_opens_nothing_else(table):
    for name in ("Mira", "newcomer"):
        assert "the TV's" in table.ask(code=table.code(name), page="tv").ending["text"]
    assert "/tv" in table.ask(code=table.code("tv")).ending["text"]
    assert "/tv" in table.ask(tokens=table.browse("tv").tokens).ending["text"]


def test_a_seat_past_the_limit_is_told_the_limit_and_gets_in_when_one_is_free(table):
    watchers = [table.browse(None) for _ in range(seating.SEAT_LIMIT)]
    ending = table.ask(code=table.code("Mira")).ending
    assert "All 16 seats are taken" in ending["text"] and ending["retry"]
    table.browse(tokens=watchers[0].tokens)
    watchers[1].close()
    table.wait_until(lambda: len(table.seating.seated()) == 15)
    table.browse("Mira")


def test_a_shared_code_makes_only_so_many_tokens_and_pushes_out_no_players(table, monkeypatch):
    monkeypatch.setattr(browsers, "TOKEN_LIMIT", 2)
    for name in ("Mira", *[None] * 5):
        table.browse(name).close()
        table.wait_until(lambda: not table.seating.seated())
    assert len(table.seating.tokens.holders) == len(table.seating.occupants) == 3
    assert table.seating.claimed() == {table.place("Mira").character}


def test_a_removed_phone_is_told_even_if_it_was_asleep_and_cannot_come_back(table):
    code, mira, ode = table.code("Mira"), table.browse("Mira"), table.browse("Brother")
    ode.close()
    table.remove("Mira"), table.remove("Brother")
    for phone in (mira, table.ask(tokens=mira.tokens), table.ask(tokens=ode.tokens)):
        assert "The GM has removed this seat" in phone.ending["text"] and not phone.ending["retry"]
    assert table.ask(code=code).ending["why"] == "code"


def test_a_token_does_not_pass_to_a_new_character_with_an_undone_ones_id(table):
    tam = table.do('pc add Tam "A +2" "B +1" "C +1"').browse("Tam")
    table.do("undo", 'pc add Ysolde "A +2" "B +1" "C +1"')
    assert "has left the campaign" in tam.ending["text"]
    assert table.ask(tokens=tam.tokens).ending["why"] == "removed"
