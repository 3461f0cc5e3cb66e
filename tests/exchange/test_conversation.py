"""What was said, in the chronicle, the journal and a search."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.history.views.summaries import Query, summaries_of
from tests.exchange.chronicle.pages import chronicle_of
from tests.support import cli


@pytest.fixture
def talk(apocrypha):
    apocrypha.do("scene start -- Do they cross?", "say -- Fog rolls in. (GM: the rats wait)")
    apocrypha.do("say as Ferryman -- Two coins.", "roll Mira Smuggler", "say -- A slip.", "undo")
    apocrypha.do("say -- <b>One</b> coin.", seat=Seat(apocrypha.table.characters[0].id))
    apocrypha.do("note -- Paid.", "session start")
    return apocrypha


@pytest.mark.parametrize("session", [None, 1])
def test_the_chronicle_has_the_conversation_among_the_rolls(talk, session):
    page = chronicle_of(talk.library, talk.folder, session)
    played = page["story"].partition("As it was played")[2]
    parts = ("Do they cross?", "Fog rolls in.", "Ferryman", " vs ", "<b>One</b> coin.")
    assert [played.index(part) for part in parts] == sorted(map(played.index, parts))
    assert not any(words in page.source for words in ("the rats wait", "A slip.", "<b>One"))


def test_the_players_journal_has_it_without_what_was_withheld(talk, tmp_path):
    done = cli(talk.library, "export", "Salt", tmp_path / "out", "--players")
    assert done.returncode == 0, done.stderr
    text = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "out").rglob("*.md"))
    assert "Ferryman says\n  > Two coins." in text
    assert "the rats wait" not in text


def test_a_search_finds_it_by_its_words_its_speaker_or_its_kind(talk):
    summaries = summaries_of(talk.folder.journal(1))

    def found(**query):
        return [hit.text for hit in Query(undone=False, **query).hits(summaries)]

    assert found(text="ferryman") == found(text="coins") == ["Two coins."]
    assert len(found(kind="say")) == 3
    assert found(kind="note") == ["Paid."]
