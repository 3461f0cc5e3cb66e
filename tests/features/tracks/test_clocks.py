import pytest

from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_log, public_table
from apocrypha_tui.storage.campaign import Campaign
from tests.storage.upgrade.earlier_formats import copy_into


def filled(game, *lines):
    game.do(*lines)
    return game.table.clocks[0].filled


def test_a_clock_ticks_by_one_or_by_n_and_stops_at_either_end(aprpg):
    assert filled(aprpg, "clock add Tide 4", "clock tick Tide") == 1
    assert "1→4/4 · it has run out" in aprpg.do("clock tick Tide 9")
    assert "nothing to tick" in aprpg.refused("clock tick Tide")
    assert filled(aprpg, "clock tick Tide -9") == 0


def test_a_hidden_clock_is_secret_until_it_is_revealed(aprpg):
    def seen():
        lines = [e.line for e in public_log(aprpg.bus.journal) if e.kind.startswith("clock")]
        return len(public_table(aprpg.bus.game, aprpg.table, aprpg.bus.rules).clocks), lines

    aprpg.do("clock add Tide 4 hidden", "clock tick Tide 4")
    assert seen() == (0, [])
    aprpg.do("clock reveal Tide")
    assert seen() == (1, ["Clock Tide is revealed, at 4/4"])
    aprpg.do("clock hide Tide")
    assert seen()[0] == 0


def test_a_clock_made_smaller_is_never_overfull(aprpg):
    lines = ["clock add Tide 6", "clock tick Tide 5", "clock edit Tide name Ebb segments 3"]
    assert filled(aprpg, *lines) == 3
    aprpg.do("clock remove Ebb")
    assert aprpg.state["clocks"] == []


@pytest.mark.parametrize(("words", "cause"), [("tide 6", "already a clock"), ("Ebb 0", "1 to 99")])
def test_a_clock_has_its_own_name_and_at_least_one_segment(aprpg, words, cause):
    aprpg.do("clock add Tide 4")
    assert cause in aprpg.refused(f"clock add {words}")


def told(campaign):
    """All that the players can read of every session."""
    folder, today = campaign.folder, campaign.bus.table
    return repr(
        [
            (recap_text(folder, today, n), [e.line for e in public_log(folder.journal(n), today)])
            for n in folder.sessions()
        ]
    )


def test_hiding_a_clock_takes_it_out_of_every_session_until_it_is_revealed(aprpg):
    aprpg.do("clock add Poison 2", "clock tick Poison 2", "clock tick Poison -1", "session start")
    aprpg.do("recap -- We met. The clock “Poison” ran out. We left.", "clock hide Poison")
    assert "Poison" not in told(aprpg) and "We met. We left." in told(aprpg)
    aprpg.do("clock reveal Poison")
    assert "Clock Poison starts" in told(aprpg)


@pytest.mark.parametrize(
    "then", [["clock remove Poison"], ["clock edit Poison name Dawn", "clock reveal Dawn"]]
)
def test_a_name_that_goes_while_it_is_hidden_does_not_come_back(aprpg, then):
    aprpg.do("clock add Poison 6", "session start", "clock hide Poison", *then, "session start")
    assert "Poison" not in told(aprpg)
    aprpg.do("clock add Poison 3")
    assert "0/3" in told(aprpg) and "starts at 0/6" not in told(aprpg)


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_hiding_a_clock_reaches_sessions_saved_in_format_1(library, system):
    with Campaign(copy_into(library, system), library) as campaign:
        name = next(clock.name for clock in campaign.bus.table.clocks if not clock.hidden)
        assert f"Clock {name} starts" in told(campaign)
        campaign.send(f'clock hide "{name}"')
        assert f"Clock {name}" not in told(campaign) and f"“{name}”" not in told(campaign)
