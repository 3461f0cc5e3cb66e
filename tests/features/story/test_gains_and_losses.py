"""What the recap, the briefing, the statistics and the log say of tracks and gear."""

import pytest

from apocrypha_tui.application.briefing import briefing_text
from apocrypha_tui.features.history.views.search import Search
from apocrypha_tui.features.history.views.statistics import StatisticsReader
from apocrypha_tui.features.history.views.summaries import Query
from apocrypha_tui.features.story.views.recap import recap_text
from tests.holdings import PARTY, SECRETS, STARSHIP, set_sail
from tests.support import Game


@pytest.fixture
def ship(library):
    """In its second session, in which nothing has happened yet."""
    with Game(library, "aprpg", "Far Reach", PARTY["aprpg"]) as game:
        set_sail(game).do("session end", "session start")
        yield game


def told(game, session=2):
    paragraphs = recap_text(game.folder, game.table, session).split("\n\n")
    return "".join(each for each in paragraphs if each.startswith("All told:"))


def test_the_recap_tells_the_net_of_what_was_gained_and_lost(ship):
    ship.do(
        'track set "Ship\'s fund" +1500',
        'track set "Ship\'s fund" -200',
        "item add Flare to party count 3",
        "item use Flare",
        "item use Medkit",
        "track set Hull -2",
        "track set Credits of Dell +40",
        "track set Credits of Kit +40",
        "track set Oxygen of Kit -2",
    )
    assert told(ship) == (
        "All told: The party gained 1,300 Ship's fund and 2 Flare, and lost Medkit. "
        "Kestrel lost 2 Hull. Dell and Kit each gained 40 Credits."
    )


def test_what_was_taken_back_renamed_or_brought_along_is_no_gain(ship):
    ship.do("item add Gem to Dell", "undo", "item add Coin to Kit", "item use Coin")
    ship.do("item edit Rope name Cable", "track add Scrap start 40", "item add Key to Kit")
    ship.do(f"retract {len(ship.bus.journal.entries)}")
    assert told(ship) == ""


def test_the_recap_tells_nothing_of_a_track_that_is_hidden_now_or_was_then(ship):
    ship.do("track set Stowaway +2", "track reveal Stowaway", "track set Fuel -1")
    ship.do("track set Hull -1", "session end", "session start")
    assert told(ship) == "All told: Kestrel lost 1 Fuel and 1 Hull."
    ship.do("track hide Fuel")
    assert told(ship) == "All told: Kestrel lost 1 Hull."
    assert not [secret for secret in SECRETS if secret in recap_text(ship.folder, ship.table, 1)]


def test_the_recap_ends_with_the_states_of_groups_and_characters(ship):
    ship.house_rules(STARSHIP.replace("6, start = 6 }", "6, start = 6, states.Dry.at_most = 0 }"))
    ship.do("track set Fuel 0")
    still_open = recap_text(ship.folder, ship.table, 2).partition("Still open:")[2]
    assert "- Dell is out of air." in still_open and "- Kestrel is dry." in still_open


def test_a_great_haul_is_still_short_to_read_aloud(ship):
    ship.do(*(f'item add "Crate {n}" to Dell' for n in range(12)))
    assert told(ship).endswith("Crate 2, Crate 3 and 8 other things.")


def test_the_briefing_says_what_the_party_holds(ship):
    ship.do(*(f'item add "Sealed crate {n}" to Kit' for n in range(12)))
    text = briefing_text(ship.folder)
    holds = text.partition("What the party holds:\n")[2].partition("\n\n")[0].splitlines()
    assert holds[:2] == [
        "- In common: Ship's fund 2,500, Medkit",
        "- Kestrel: Hull 7/10 left, Fuel 6/6 left, Stowaway 0 (hidden), Skiff",
    ]
    assert "Rope ×2" in holds[2] and holds[3].endswith(" more")
    assert "Your own tracks:\n- Heat 2/6 (hidden)" in text


def test_the_statistics_add_up_the_sessions_with_their_hidden_tracks(ship):
    ship.do("track set Hull -2", "track set Heat +1")
    reader = StatisticsReader(ship.campaign)
    reader.scope = None
    while reader.busy:
        reader.step()
    gains = {
        owner: {gain.name: gain.amount for gain in each} for owner, each in reader.view().gains
    }
    assert (gains["Kestrel"], gains["The GM"]) == ({"Hull": -5}, {"Heat": 1})
    assert gains["Dell"] == {"Oxygen": -5, "Rope": 2}


def test_the_log_finds_them_by_name_by_kind_and_by_either_character(ship):
    ship.do("item pass Rope from Dell to Kit", "track pass Credits 5 from Dell to Kit")
    search, kit = Search(ship.campaign), ship.table.characters[1].id
    for query, count in (
        (Query("rope", session=2), 1),
        (Query(kind="track", session=2), 1),
        (Query(who=kit, session=2), 2),
    ):
        search.ask(query)
        assert len(search.hits) == count
