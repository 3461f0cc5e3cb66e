import pytest

from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.features.tracks.rules.defining import EditTrack
from apocrypha_tui.storage.checking.check import examine
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.form_state import FormState
from tests.features.tracks.looking import held


def text_of(game):
    return [*state_lines(game.bus.game, game.table, game.bus.rules)]


def test_a_table_that_adds_nothing_has_empty_lists_and_no_more_text(either_game):
    either_game.do(f"foe add Ghoul {either_game.foe_numbers}")
    state, nothing = either_game.state, {"tracks": [], "items": []}
    assert (state["party"], state["groups"], state["gm"]) == (nothing, [], {"tracks": []})
    assert all(each | nothing == each for each in (*state["characters"], *state["foes"]))
    assert not [line for line in text_of(either_game) if "party" in line or "Gear" in line]


@pytest.mark.parametrize(
    ("whose", "holders"),
    [
        ("", ["party"]),
        ("for the party", ["party"]),
        ("for gm", ["gm"]),
        ("for Mira", ["Mira"]),
        ("for everyone", ["Mira", "Ode"]),
        ("for Ilka", ["Ilka"]),
        ("for Ghoul", ["Ghoul"]),
        ("for adversaries", ["Ghoul"]),
        ("for Kestrel", ["Kestrel"]),
    ],
)
def test_a_track_is_added_for_any_holder_and_saved_and_undone(crew, whose, holders):
    before = crew.table
    crew.do(f'track add "Jump fuel" {whose} max 8 start 3', f"track set jump of {holders[0]} +2")
    crew.reopen()
    assert held(crew, "Jump fuel") == dict.fromkeys(holders, 3) | {holders[0]: 5}
    crew.do("undo", "undo")
    assert crew.table == before


def test_newcomers_get_the_tracks_of_their_kind(crew):
    crew.do("track add Rage for adversaries start 2", "track set Oxygen of Mira 0")
    crew.do("pc add Kit strong 2 swift 1 smooth -2 sharp 0 strange -1 trait A trait B flaw C")
    crew.do(f"foe add Wight {crew.foe_numbers}")
    assert (held(crew, "Oxygen")["Kit"], held(crew, "Rage")["Wight"]) == (6, 2)


def test_the_json_and_the_text_give_each_holders_tracks_and_gear(crew):
    crew.do("track set Oxygen of Mira 1", "item add Rope to Mira count 2", "item add Skiff")
    crew.do("track add Doom for gm max 4 hidden", "track add Gold for Ghoul start 7")
    mira, text = crew.pc("Mira"), text_of(crew)
    assert mira["tracks"] == [{"name": "Oxygen", "value": 1, "max": 6}]
    assert mira["items"] == [{"name": "Rope", "count": 2}]
    assert crew.state["party"] == {
        "tracks": [{"name": "Credits", "value": 100, "max": None}],
        "items": [{"name": "Skiff", "count": 1}],
    }
    assert crew.state["gm"] == {"tracks": [{"name": "Doom", "value": 0, "max": 4, "hidden": True}]}
    assert {
        "The party's Credits 100",
        "The GM's Doom 0/4 (hidden)",
        "The party's gear: Skiff",
        "  Gear: Rope ×2",
        "Group: Kestrel · Hull 10/10 left",
    } <= {*text}
    assert any(line.endswith("Oxygen 1/6 left · GASPING") for line in text)
    assert any(line.startswith("Ghoul") and line.endswith("Gold 7") for line in text)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("track add HARM", "one of the game's own"),
        ("track add xp for Mira", "one of the game's own"),
        ("track add Experience", "one of the game's own"),
        ("track edit Credits name luck", "one of the game's own"),
        ("track hide Harm", "one of the game's own"),
        ("track add credits", "already"),
        ("track add Credits for gm", "already"),
        ("track add Oxygen for Mira", "already"),
        ("track edit Credits name oxygen", "already a track"),
        ("track add Fuel max 3 start 4", "keep that from 0 to 3"),
        ("track add Fuel start -1", "keep that from 0"),
        ("track add Fuel max 0", "out of range"),
        ("track add Fuel start 1000000000", "out of range"),
        ("track add Fuel states Dry", "is not a state"),
        ('track add Fuel states "Dry at least 3 at most 1"', "could never hold"),
        ('track add Fuel states "Dry at most 1, dry at most 2"', "given twice"),
        ("track edit Oxygen start 7", "keep that from 0 to 6"),
        ("track edit Oxygen max 6", "Nothing would change"),
        ("track edit Hull of Mira max 3", "There is no Hull for Mira"),
        ("track reveal Hull", "can see Hull already"),
    ],
)
def test_a_definition_that_makes_no_sense_is_refused_with_its_cause(crew, line, why):
    assert why in crew.refused(line)


def test_an_ally_or_adversary_cannot_get_a_second_track_named_as_its_own_boxes(either_game):
    either_game.do("ally add Ilka", f"foe add Ghoul {either_game.foe_numbers}")
    for line in ("track add Harm for Ilka", "track add Stress for Ghoul"):
        assert "one of the game's own" in either_game.refused(line)


def test_states_begin_and_end_with_the_value(game):
    game.do('track add Heat max 9 states "Too cold at_most 0; Warm at least 2 and at most 4"')
    assert game.do("track set Heat 3").endswith("Heat is no longer Too cold · Heat is WARM")
    game.do('track edit Heat states ""')
    assert game.do("track set Heat 0") == "The party's Heat 3→0"


def test_a_new_start_moves_nobodys_value_and_a_lower_max_says_what_was_lost(crew):
    crew.do("track edit Credits start 5", "track set Oxygen of Ode 2", "track edit Oxygen max 9")
    assert (held(crew, "Credits"), held(crew, "Oxygen")) == ({"party": 100}, {"Mira": 6, "Ode": 2})
    assert "Mira's Oxygen 6→4: 2 lost" in crew.do("track edit Oxygen max 4")
    crew.do("track edit Oxygen max 0", "track set Oxygen of Mira +50")
    assert crew.pc("Mira")["tracks"] == [{"name": "Oxygen", "value": 54, "max": None}]


def test_one_character_can_have_a_larger_track_than_the_others_or_none(crew):
    crew.do("track edit Oxygen of Mira max 8", "track remove Oxygen of Ode")
    crew.do("track edit Oxygen name Air")
    assert [who["tracks"] for who in crew.state["characters"]] == [
        [{"name": "Air", "value": 6, "max": 8}],
        [],
    ]
    crew.do("track remove Air", "track add Oxygen for everyone max 3")
    assert held(crew, "Oxygen") == {"Mira": 0, "Ode": 0}


def test_a_new_name_holds_for_all_who_have_the_track_and_frees_the_old_one(crew):
    crew.do("track share Credits 20", "track edit Credits of Mira name Coins")
    crew.do("track add Credits for Ode start 1", "track pass Credits 1 from Ode to party")
    assert held(crew, "Coins") == {"party": 80, "Mira": 10, "Ode": 10}
    assert held(crew, "Credits") == {"party": 1, "Ode": 0}
    assert crew.do("correct Mira coins +1").endswith("Coins 10→11")


def test_removing_a_track_that_several_have_needs_to_say_whose_and_says_what_it_held(crew):
    crew.do("track share Credits 20")
    assert '"of" party, Mira or Ode' in crew.refused("track remove Credits")
    assert "Mira's Credits was at 10" in crew.do("track remove Credits of everyone")
    assert held(crew, "Credits") == {"party": 80}
    crew.do("track add Credits for Mira")
    assert held(crew, "Credits")["Mira"] == 0


@pytest.mark.parametrize("name", ["7", "a.0", "tracks", "影の子", "x of 1", "-"])
def test_any_name_is_saved_undone_and_checked(game, name):
    game.do(f'track add "{name}" for everyone', "session start", f'track set "{name}" of Ode +4')
    game.do(f'track pass "{name}" 3 from Ode to party', "undo", "redo")
    game.reopen()
    assert held(game, name) == {"party": 3, "Mira": 0, "Ode": 1}
    assert examine(game.folder, game.library.games).faults == []


def test_changing_one_track_stores_only_that_one(crew):
    crew.do("track add Fuel", "track set Fuel 3", "track set Credits -1", "track set Fuel +1")
    assert crew.bus.journal.entries[-1].changes == (
        {"path": "tracks.fuel", "before": 3, "after": 4},
    )


def test_a_holder_has_at_most_a_hundred_added_tracks(game):
    game.house_rules("".join(f"[tracks.t{n}]\n" for n in range(99)))
    game.do("track add Last for Mira", "track add Gold start 5")
    for line in ("track add More for Mira", "track add More for all", "track pass Gold 1 to Mira"):
        assert "Mira can have at most 100" in game.refused(line)


def test_a_copy_of_an_adversary_has_fresh_boxes_and_the_same_counts(crew):
    crew.do("track add Rage for Ghoul max 4", "track add Gold for Ghoul", "track set Rage 3")
    crew.do(
        "track set Gold 30", "bestiary save Ghoul replace", "foe copy Ghoul", "foe summon Ghoul"
    )
    assert [*held(crew, "Rage").values()] == [3, 0, 0]
    assert [*held(crew, "Gold").values()] == [30, 30, 30]


def test_check_finds_a_groups_value_that_was_edited_past_its_cap(crew):
    crew.do("track set Hull 7")
    crew.campaign.close()
    (save,) = crew.folder.path.rglob("session*.toml")
    save.write_text(save.read_text("utf-8").replace("after = 7", "after = 70"), "utf-8")
    (fault,) = examine(crew.folder, crew.library.games).faults
    assert "Kestrel's Hull is 70/10" in str(fault)


@pytest.mark.parametrize(
    "line",
    [
        'track add Fuel for Kestrel max 4 start 2 hidden states "Dry at most 0, Full at least 4"',
        "track add Fuel for gm",
        "track set Oxygen of everyone -1 -- Thin air.",
        "track set Hull 4",
        "track pass Credits 5 to Ghoul",
        "track share Credits 9",
        "track edit Oxygen of Mira name Air max 9",
        "track hide Oxygen",
        "track remove Hull of Kestrel",
        "group add Base -- A cave.",
        "group edit Kestrel name Merlin notes Old",
    ],
)
def test_a_correction_form_that_is_left_alone_gives_the_same_command(crew, line):
    crew.do(line)
    command = crew.bus.command_of(crew.bus.journal.entries[-1])
    crew.do("undo")
    form = correction_form(crew.bus, command)
    assert FormState(Form("Correct", form.fields, form.build)).submit() == command


def test_emptying_the_states_in_a_form_clears_them(crew):
    states = crew.table.added_tracks[-1].states
    made = CommandFields(
        lambda: crew.bus.context(None),
        EditTrack,
        given={"track": "oxygen"},
        start={"states": states},
    )
    state = FormState(Form("Edit", made.fields, made.build))
    (field,) = (field for field in made.fields if field.label == "States")
    assert field.value == "Gasping at most 1"
    state.set(field, "")
    assert state.submit().states == {}
