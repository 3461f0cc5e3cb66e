"""A player who comes back is told what they missed, and nothing that has been withdrawn."""

import pytest

from apocrypha_tui.application.seats.missed import Bookmark
from apocrypha_tui.core.context import Seat


def away_during(table, *lines):
    """A function that gives the news as it stands."""
    seat = table.player().controller
    since = Bookmark.read(str(seat.bookmark))
    for line in lines:
        table.do(line)
    missed = seat.missed_since(since)
    return lambda: [news.text for news in missed.news(seat.seat)]


def test_a_card_is_announced_for_as_long_as_it_is_revealed(salt):
    salt.do("note -- Seen already.")
    news = away_during(salt, "card add Vex person", "card reveal Vex as Stranger", "note -- Rain.")
    assert news() == ["The GM reveals Stranger", "The log has 1 more line."]
    salt.do("card hide Vex")
    assert news() == []


@pytest.mark.parametrize(("answer", "told"), [("approve", "approves"), ("deny", "turns down")])
def test_the_answer_to_a_request_is_announced_unless_it_is_undone(salt, answer, told):
    salt.do("hope Mira +2", seat=Seat(1))
    news = away_during(salt, answer)
    assert [words.startswith(f"The GM {told} your request to") for words in news()] == [True]
    salt.do("undo")
    assert news() == []


def test_a_wound_is_announced_but_not_anothers_nor_a_secret(night):
    news = away_during(night, "harm Dell 2", "harm Kit 1", "secret -- The guard lies.")
    assert news() == ["Dell takes 2 Harm · Harm 0→2", "The log has 1 more line."]


def test_what_happens_after_coming_back_is_not_added(night):
    news = away_during(night, "harm Dell 2")
    night.do("harm Dell 1")
    assert news() == ["Dell takes 2 Harm · Harm 0→2"]


def test_the_end_of_the_last_session_is_not_missed(salt):
    salt.do("note -- We begin.")
    lines = "card add Vex person", "card reveal Vex", "session end", "session start"
    news = away_during(salt, *lines)()
    assert news[0] == "The GM reveals Vex" and "Session 2" in news[1]


def test_a_bookmark_says_nothing_of_secret_entries(salt):
    seat = salt.player().controller
    before = seat.bookmark
    salt.do("secret -- The ferryman lies.")
    assert seat.bookmark == before


def test_a_bookmark_that_is_garbled_or_from_the_future_brings_no_news(salt):
    seat = salt.player().controller
    assert Bookmark.read("1 soon") is None
    assert seat.missed_since(Bookmark.read("999999999999 inf 0")).news(seat.seat) == []


def test_a_terminal_that_sits_down_again_is_told_once(night):
    night.player().controller.close()
    night.do("harm Dell 2")
    back = night.player().controller
    assert [news.text for news in back.news_since_leaving()] == ["Dell takes 2 Harm · Harm 0→2"]
    assert back.news_since_leaving() == []
