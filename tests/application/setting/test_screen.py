import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.ui.fields import WrongAnswer
from apocrypha_tui.ui.form_state import FormState

TYPED = """\
# Our ship.

[Tracks.Oxygen]   # air
Name = "Air"
Max = 6
start = 6

[tracks.credits]
for = "party"
start = 500

# What we do.
[moves.jury_rig]
name = "Jury-rig"
stat = "Sharp"
pay = { credits = 20 }
on."Full success" = { text = "It holds." }
on.mixed_success = { text = "Choose one.", choose = [
    { text = "It leaks.", add = { Air = -1 } },  # the usual
    { text = "It burns you.", add = { harm = 1 } },
] }
on.failure = { text = "It blows.", add = { harm = 1, air = -2 } }

[playbooks.pilot]
moves = ["Jury-rig"]
items = [{ name = "Jacket", about = "Leather." }]
tracks = { air = 4 }

[groups.kestrel]
tracks.hull = { max = 10, start = 10 }
"""


@pytest.fixture
def typed(night):
    night.house_rules(TYPED)
    assert night.rules.moves
    return night


def differing(before, after):
    """The lines that have gone, and those that have come."""
    old, new = before.splitlines(), after.splitlines()
    return [each for each in old if each not in new], [each for each in new if each not in old]


def test_a_track_is_written_logged_and_in_force(night):
    night.open("Tracks").fill(Name="Oxygen", Starts_at="6", States="Gasping at most 1")
    assert night.bus.journal.entries[-1].kind == "rules_reload"
    assert night.pc("Dell")["tracks"] == [{"name": "Oxygen", "value": 6, "max": 6}]
    assert night.text.endswith(
        '[tracks.oxygen]\nname = "Oxygen"\nmax = 6\nstart = 6\nstates.Gasping = { at_most = 1 }\n'
    )
    assert "Oxygen" in night.open().reads()


def test_money_is_a_plain_count_of_the_partys(salt):
    salt.open("Money").fill(Name="Crowns", Starts_at="1500")
    assert salt.state["party"]["tracks"] == [{"name": "Crowns", "value": 1500, "max": None}]


def test_undo_takes_back_the_file_with_the_rules_and_redo_brings_both_back(typed):
    typed.open("Money", "Add money").fill(Name="Scrip")
    with_scrip = typed.text
    typed.open("Undo")
    assert typed.text == TYPED and "scrip" not in typed.rules.tracks
    assert "rules reload" not in typed.bus.journal.entries[-1].line
    typed.open("Redo")
    assert typed.text == with_scrip and "scrip" in typed.rules.tracks


def test_an_undone_change_does_not_come_back_with_the_next_or_on_reopening(night):
    night.open("Money").fill(Name="Scrip")
    night.do("undo")
    assert not night.path.exists()
    night.open("Money").fill(Name="Gold")
    night.reopen()
    assert [*night.rules.tracks] == ["gold"]


def test_the_screen_does_not_undo_play(typed):
    typed.do("roll Dell strong")
    with pytest.raises(Refusal, match="no change to the setting"):
        typed.open("Undo")


def test_correcting_earlier_play_leaves_a_later_change_as_it_is(night):
    night.do("note -- A slip")
    note = len(night.bus.journal.entries)
    night.open("Money").fill(Name="Gold")
    night.open("setting's name").fill(Name="The Long Haul")
    text = night.text
    night.do(f"retract {note}")
    assert night.text == text and [*night.rules.tracks] == ["gold"]
    assert night.open().step.title == "The setting: The Long Haul"


@pytest.mark.parametrize(
    "way",
    [
        ("Tracks", "Air", "Edit"),
        ("Moves", "Jury-rig", "Edit"),
        ("Ready-made", "Pilot", "Edit"),
        ("Groups", "Kestrel", "Edit"),
        ("Groups", "Kestrel", "Hull", "Edit"),
        ("Names of",),
        ("setting's name",),
    ],
    ids=lambda way: way[-2:][0],
)
def test_a_form_that_is_left_alone_changes_nothing(typed, way):
    entries = len(typed.bus.journal.entries)
    typed.open(*way).fill()
    assert (typed.text, len(typed.bus.journal.entries)) == (TYPED, entries)


def test_an_edit_changes_only_its_own_line(typed):
    typed.open("Tracks", "Air", "Edit").fill(Boxes="8")
    assert differing(TYPED, typed.text) == (["Max = 6"], ["Max = 8"])
    before = typed.text
    typed.open("Moves", "Jury-rig", "Edit").fill(choice_2="It scalds you.")
    assert typed.text == before.replace("burns", "scalds")


def test_a_comment_inside_a_result_stays_when_it_gains_an_effect(typed):
    state = typed.open("Moves", "Jury-rig", "Edit").type_in()
    state.set([field for field in state.shown if field.label == "  effect"][1], "luck -1")
    state.submit()
    assert typed.rules.moves["jury_rig"].on["mixed_success"].add == {"luck": -1}
    assert "  # the usual" in typed.text


def test_a_renamed_track_keeps_its_values_and_what_names_it_follows(typed):
    typed.do("track set Air of Dell 2")
    typed.open("Tracks", "Air", "Edit").fill(Name="Breath")
    assert typed.pc("Dell")["tracks"] == [{"name": "Breath", "value": 2, "max": 6}]
    assert typed.rules.moves["jury_rig"].on["failure"].add == {"harm": 1, "oxygen": -2}
    assert "# the usual" in typed.text
    typed.do("pc add Wren from pilot strong 2 swift 1 smooth 0 sharp -1 trait A trait B flaw C")
    assert typed.pc("Wren")["tracks"][0]["value"] == 4


def test_a_renamed_move_stays_with_those_who_have_it(typed):
    typed.open("Moves", "Jury-rig", "Edit").fill(Name="Patch")
    typed.open("Moves", "Patch", "Edit").fill(Name="Bodge")
    assert typed.rules.playbooks["pilot"].moves == ("jury_rig",)
    typed.open("Moves", "Add").fill(Name="Jury-rig", Failure="No.")
    assert [*typed.rules.moves] == ["jury_rig", "jury_rig_2"]


def test_removing_a_track_says_what_uses_it_and_takes_it_out_there(typed):
    gm = typed.open("Tracks", "Air", "Remove")
    assert "used by Jury-rig and Pilot" in gm.reads()
    gm.choose("Remove")
    move = typed.rules.moves["jury_rig"]
    assert (move.on["failure"].add, move.on["mixed_success"].choose[0].add) == ({"harm": 1}, {})
    assert "# What we do." in typed.text and [*typed.rules.tracks] == ["credits"]
    typed.do("undo")
    assert typed.text == TYPED


def test_removing_a_move_takes_it_from_its_playbooks(typed):
    gm = typed.open("Moves", "Jury-rig", "Remove")
    assert "taken from Pilot" in gm.reads()
    gm.choose("Remove")
    pilot = typed.rules.playbooks["pilot"]
    assert (typed.rules.moves, pilot.moves, pilot.tracks) == ({}, (), {"air": 4})


def test_a_group_is_made_with_its_tracks_and_gear_in_one_form(night):
    night.open("Groups").fill(Name="Kestrel", Tracks="Hull 10/10, Cargo 0", Gear="Skiff, Flare x3")
    night.open("Groups", "Kestrel", "Add a track").fill(Name="Heat", Hidden="yes")
    night.open("Groups", "Kestrel", "Cargo", "Remove", "Remove")
    [group] = night.state["groups"]
    assert [(t["name"], t["value"]) for t in group["tracks"]] == [("Hull", 10), ("Heat", 0)]
    assert group["items"] == [{"name": "Skiff", "count": 1}, {"name": "Flare", "count": 3}]


def test_starting_gear_that_is_edited_before_play_touches_it_reaches_the_group(night):
    night.open("Groups").fill(Name="Kestrel", Gear="Skiff")
    night.open("Groups", "Kestrel", "Edit").fill(Gear="Skiff, Map")
    assert [item.name for item in night.table.groups[0].items] == ["Skiff", "Map"]
    night.do("item use Map of Kestrel")
    night.open("Groups", "Kestrel", "Edit").fill(Gear="Skiff, Map, Rope")
    assert [item.name for item in night.table.groups[0].items] == ["Skiff"]


def test_a_move_with_a_price_effects_and_choices_can_be_made_at_once(typed):
    state = typed.open("Moves", "Add").type_in(
        Name="Burn", Rolled_with="Swift", Price="10 credits", Mixed_success="Pick.", choice_1="Hot."
    )
    effect = next(f for f in state.shown if f.label == "    effect")
    state.set(effect, "lose 2 hull and harm 1")
    assert "Mixed success: Hull -2, Harm +1" in state.verdict.text
    state.submit()
    typed.do("move Dell Burn dice 3 3", "choose Dell 1")
    assert (typed.pc("Dell")["harm"], typed.state["groups"][0]["tracks"][0]["value"]) == (1, 8)
    assert typed.state["party"]["tracks"][0]["value"] == 490


def test_a_move_can_be_made_unrolled_and_back(typed):
    gm = typed.open("Moves", "Jury-rig", "Edit")
    gm.fill(Rolled_with="no roll", What_happens="Done.", effect="air -1")
    move = typed.rules.moves["jury_rig"]
    assert (move.on, move.stat, move.text, move.add) == ({}, (), "Done.", {"oxygen": -1})
    typed.open("Moves", "Jury-rig", "Edit").fill(
        Rolled_with="several", which="sharp, swi", Failure="No."
    )
    move = typed.rules.moves["jury_rig"]
    assert (move.stat, [*move.on], move.add) == (("sharp", "swift"), ["failure"], {})


@pytest.mark.parametrize(
    ("way", "answers", "field", "words"),
    [
        (("Tracks", "Add"), {"Name": "air"}, "Name", "already a track"),
        (("Tracks", "Add"), {"Name": "Harm"}, "Name", "already a track"),
        (("Tracks", "Add"), {"Name": "A", "Starts_at": "7"}, "Starts at", "from 0 to 6"),
        (("Tracks", "Add"), {"Name": "A", "States": "Low"}, "States", "Gasping at most 1"),
        (("Groups", "Add"), {"Name": "A", "Tracks": "Hull"}, "Tracks", "Hull 6/6"),
        (("Moves", "Add"), {"Name": "A"}, "Full success", "one outcome at least"),
        (("Moves", "Add"), {"Name": "A", "effect": "fuel -1"}, "effect", "choose from Air"),
        (("Moves", "Add"), {"Name": "A", "Price": "credits"}, "Price", "a track and a number"),
        (("Ready-made", "Add"), {"Name": "A", "Own_moves": "Fly"}, "Own moves", "Jury-rig"),
    ],
)
def test_a_wrong_answer_is_blamed_on_its_field_and_writes_nothing(
    typed, way, answers, field, words
):
    with pytest.raises(WrongAnswer, match=words) as wrong:
        typed.open(*way).fill(**answers)
    assert (wrong.value.field.label.strip(), typed.text) == (field, TYPED)


def test_apocrypha_says_why_a_move_cannot_name_stress(salt):
    with pytest.raises(WrongAnswer, match="keyword"):
        salt.open("Moves").fill(Name="Push", effect="stress 1")


def test_an_outside_edit_made_while_a_form_is_open_stays(typed):
    gm = typed.open("Tracks", "Air", "Edit")
    typed.path.write_text(TYPED.replace("start = 6", "start = 5") + "# Mine.\n", "utf-8")
    gm.fill(Boxes="8")
    oxygen = typed.rules.tracks["oxygen"]
    assert (oxygen.max, oxygen.start, "# Mine." in typed.text) == (8, 5, True)


@pytest.mark.parametrize("outside", ["Max = 7", "Max = "])
def test_an_outside_edit_of_the_same_value_is_never_overwritten(typed, outside):
    gm, theirs = typed.open("Tracks", "Air", "Edit"), TYPED.replace("Max = 6", outside)
    typed.path.write_text(theirs, "utf-8")
    with pytest.raises(Refusal, match=r"has been changed|mistake"):
        gm.fill(Boxes="8")
    assert typed.text == theirs


def test_a_choice_of_something_that_an_outside_edit_removed_is_refused(typed):
    gm = typed.open("Groups")
    typed.path.write_text("", "utf-8")
    with pytest.raises(Refusal, match="taken out of the file"):
        gm.choose("Kestrel")


@pytest.mark.parametrize(
    "spelt",
    [
        "tracks.fuel.max = 4\n",
        '"tracks.fuel.max" = 4\n',
        "tracks = { fuel = { max = 4 } }",
        "tracks = {\n  fuel = { max = 4 },  # low\n}\n",
        "\ufeff[ TRACKS ]\r\n'Fuel'.MAX\xa0=\xa04\r\n",
        '[tracks]\r[tracks."fuel"]\r\tmax = "4"\r',
    ],
    ids=ascii,
)
def test_a_file_is_edited_however_it_is_spelt(night, spelt):
    night.path.write_bytes(spelt.encode())
    night.open("Tracks", "Fuel", "Edit").fill(Boxes="5", Hidden="yes")
    night.open("Money").fill(Name="Gold")
    assert [(t.max, t.hidden) for t in night.rules.tracks.values()] == [(5, True), (None, False)]
    assert ("# low" in night.text) == ("# low" in spelt)
    night.open("Tracks", "Fuel", "Remove", "Remove")
    assert [*night.rules.tracks] == ["gold"]
    night.do("undo", "undo", "undo")
    assert night.text == spelt


def test_a_mistake_is_shown_with_its_line_and_can_be_mended(typed):
    typed.house_rules(TYPED.replace("start = 500", "strat = 500"))
    gm = typed.open()
    assert "Line 10" in gm.reads() and "start" in gm.reads()
    edit = gm.choose("Mend").step.inside()
    assert [fault.line for fault in edit.faults(edit.text)] == [10]
    edit.save(edit.text.replace("strat = 500", "start = 400"))
    assert typed.rules.tracks["credits"].start == 400


def test_text_that_meets_an_outside_edit_is_kept_beside_it(typed):
    edit = typed.open("Edit the file").step.inside()
    typed.path.write_text("# Theirs.\n", "utf-8")
    with pytest.raises(Refusal, match="Your text is kept"):
        edit.save(TYPED + "# Mine.\n")
    [kept] = typed.folder.path.glob("**/.drafts/*.toml")
    assert (typed.text, kept.read_text("utf-8")) == ("# Theirs.\n", TYPED + "# Mine.\n")


def test_an_outside_edit_that_was_undone_can_be_put_in_force_again(typed):
    typed.do("undo")
    typed.open("in force")
    assert "oxygen" in typed.rules.tracks


def test_a_renamed_skill_keeps_its_values_and_its_moves(typed):
    typed.open("Names of").fill(Sharp="Tech", Harm="Damage")
    typed.open("Moves", "Jury-rig", "Edit").fill(When="Often.")
    typed.open("Names of").fill(Sharp="Wits")
    typed.do("pc learn Dell Jury-rig")
    line = typed.do("move Dell Jury-rig dice 1 1")
    assert "Wits" in line and "Damage" in line
    typed.open("Names of").fill(Sharp="")
    assert typed.rules.skills.sharp.name == "Sharp" and "Wits" not in typed.text


def test_what_was_added_in_play_is_listed_and_changed_by_its_own_commands(night):
    night.do("track add Fuel max 4", "group add Crew")
    assert "Fuel" in night.open().reads() and "Crew" in night.open().reads()
    night.open("Tracks", "Fuel", "Edit").fill(Boxes="5")
    night.open("Groups", "Crew", "Edit").fill(Name="Gang")
    kinds = [entry.kind for entry in night.bus.journal.entries[-2:]]
    assert kinds == ["track_edit", "group_edit"] and not night.path.exists()


def test_a_hidden_track_made_here_is_not_told_to_players(night):
    night.open("Tracks").fill(Name="Doom", For="the GM", Hidden="yes")
    night.open("Tracks", "Doom", "Edit").fill(Boxes="8")
    player = night.player().controller
    assert "doom" not in repr([*player.receipts(), player.view()]).casefold()


def test_a_ready_made_character_is_made_through_the_games_questions(salt):
    salt.open("Ready-made", "Add").fill(
        Name="The Cook", Ability="Cook", Survived="Famine", Drive="Feasts", Gear="Ladle"
    )
    salt.open("Ready-made", "The Cook", "Edit").fill(Drive="Fame +1", Starts_with="hope 3")
    salt.do("pc add Wren from cook")
    wren = salt.table.characters[-1]
    assert [(k.name, k.modifier) for k in wren.keywords] == [
        ("Cook", 2),
        ("Famine", 1),
        ("Fame", 1),
    ]
    assert (wren.hope, wren.items[0].name) == (3, "Ladle")


def test_what_the_gm_leaves_empty_is_left_to_the_player(night):
    state = night.open("Ready-made", "Add").type_in(Name="The Cook")
    assert "fills in Skills" in state.verdict.text
    state = night.open("Ready-made", "Add").type_in(Name="The Cook", Strong="+1", Flaw="Greedy")
    assert "fills in Trait 1 and Trait 2" in state.verdict.text
    state.submit()
    night.do("pc add Wren from cook trait Kind trait Calm")
    assert night.table.characters[-1].skills.strong == 1


def test_a_seasoned_character_is_saved_and_edited_without_losing_anything(night):
    night.do("correct Dell strong 3 level 3", "aspect improve Dell Brave", "harm Dell 2")
    night.do("aspect add Dell trait Tall", "item add Rope to Dell count 2")
    night.open("Ready-made", "Save a character", "Dell").fill(Name="The Veteran")
    gm = night.open("Ready-made", "The Veteran", "Edit")
    assert not FormState(gm.step).changed
    gm.fill(Flaw="Weary")
    night.do("pc add Wren from veteran")
    wren = night.table.characters[-1]
    assert (wren.skills.strong, wren.level, wren.harm, wren.items[0].count) == (3, 3, 0, 2)
    assert {a.title for a in wren.aspects} == {"Brave (improved ×1)", "Loyal", "Tall", "Weary"}


def test_own_moves_can_be_ticked_and_gear_keeps_its_description(typed):
    typed.open("Ready-made", "Pilot", "Edit").fill(Gear='Jacket x2, "Rope, 50 ft"')
    typed.open("Ready-made", "Pilot", "Tick", "[x] Jury-rig")
    pilot = typed.rules.playbooks["pilot"]
    assert [(i.name, i.count, i.about) for i in pilot.items] == [
        ("Jacket", 2, "Leather."),
        ("Rope, 50 ft", 1, ""),
    ]
    assert pilot.moves == ()
