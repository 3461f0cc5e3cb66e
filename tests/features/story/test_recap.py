import random
import re
from contextlib import suppress

import pytest

from apocrypha_tui.core.entry import Highlight
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.story.rules.statements import Statement, sentences
from apocrypha_tui.features.story.views.recap import recap_text, retrospective_text
from tests.games.play import OPENING, fill, moves
from tests.support import Game, cli

CRAB = 'foe add Crab minor vs 12 threshold 2 "Pincers +1" "Shell +2"'


def recap(game, session=None):
    return recap_text(game.folder, game.table, session)


def retrospective(game):
    return retrospective_text(game.folder, game.table)


def test_a_session_is_told_scene_by_scene_and_then_what_is_still_open(apocrypha):
    apocrypha.do(
        "scene start -- Do they cross?",
        CRAB,
        "roll Mira Smuggler at Crab dice 9 9 -- Ram it.",
        "foe defeat Crab fled",
        "scene end -- Yes",
        "scene start -- Who rang the bell?",
        "stress Ode Pardon deep free -- He did",
        "note -- The rope is cut",
        "clock add Dawn 4",
        "clock tick Dawn",
        "session start",
    )
    assert recap(apocrypha).split("\n\n") == [
        "Previously, in session 1:",
        "Mira Voss and Brother Ode joined the party.",
        "It began with a question: Do they cross? Mira Voss had a critical success with Smuggler "
        "(“Ram it”). Crab fled. The answer: Yes.",
        "Then: Who rang the bell? Brother Ode took deep stress on Seeks Pardon: He did. "
        "The rope is cut.",
        "Still open:\n- The scene's question: Who rang the bell?\n"
        "- Brother Ode carries deep stress on Seeks Pardon: He did.\n"
        "- The clock “Dawn” stands at 1 of 4.",
    ]


def test_crises_and_level_ups_are_told(apocrypha):
    apocrypha.do("stress Mira Keeper deep free", "stress Mira Owes deep free")
    apocrypha.do("levelup Mira new Bold -- The flood", "levelup Ode new Calm -- The flood")
    assert "fell into crisis" in recap(apocrypha)
    assert "reached level 2: The flood." in recap(apocrypha)


def test_an_aprpg_recap_has_luck_defeats_and_open_conditions(aprpg):
    aprpg.do("foe add Ghoul takes 1 deals 0", "attack Dell strong at Ghoul dice 3 3")
    aprpg.do("harm Kit 3", "luck Kit wound -- A soft landing", "condition Dell Limp physical 2")
    aprpg.do("foe add Wight takes 3 deals 1")
    told, still_open = recap(aprpg).split("Still open:")
    assert "Ghoul was defeated. Kit spent Luck on a wound: A soft landing." in told
    assert "Limp" in still_open
    assert "Wight is still to be dealt with" in still_open
    assert "Ghoul" not in still_open


def test_what_was_undone_or_rerolled_away_is_not_told(apocrypha):
    apocrypha.do("note -- A slip", "undo", "roll Mira dice 2 2", "reroll hope 11")
    apocrypha.do("scene start -- Wrong question?", "undo", "note -- Kept", "undo", "redo")
    assert recap(apocrypha).endswith("joined the party. Kept.")


def test_a_critical_that_came_from_a_reroll_keeps_the_stakes_of_the_roll(apocrypha):
    apocrypha.do("roll Mira dice 2 11 -- Jump the gap", "reroll hope 11")
    assert "Mira Voss had a critical success (“Jump the gap”)." in recap(apocrypha)


def test_a_scene_that_spans_two_sessions_is_picked_up_again(apocrypha):
    apocrypha.do("scene start -- Do they cross?", "session start", "scene end -- No.")
    assert "where we had left off: Do they cross? The answer: No." in recap(apocrypha, 2)


SECRETS = {
    "apocrypha": [
        'foe add Crab minor vs 12 threshold 735 "XYZZY shell +1" "XYZZY claw +1" '
        'ability "XYZZY pinch" 1 light notes "XYZZY"',
        'foe add "XYZZY queen" minor vs 12 threshold 2 "XYZZY +1" waiting -- XYZZY',
        'roll Mira at Crab "XYZZY claw" dice 9 9',
        'foe edit Crab notes "XYZZY again" -- XYZZY',
        "foe edit Crab threshold 1 -- XYZZY",
    ],
    "aprpg": [
        'foe add Ghoul takes 735 deals 1 notes "XYZZY"',
        'foe add "XYZZY queen" takes 1 deals 1 waiting -- XYZZY',
        "attack Dell strong at Ghoul dice 6 6",
        'foe edit Ghoul notes "XYZZY again" -- XYZZY',
    ],
}


@pytest.mark.parametrize("system", SECRETS)
def test_a_marker_in_every_secret_field_reaches_no_recap_or_retrospective(system, request):
    game = request.getfixturevalue(system)
    game.do("act start -- Why?", "scene start -- How?", "secret -- XYZZY", *SECRETS[system])
    game.do('clock add "XYZZY full" 2 hidden -- XYZZY', 'clock tick "XYZZY full" 2 -- XYZZY')
    game.do('clock add "XYZZY shy" 4', 'clock hide "XYZZY shy"', "note -- XYZZY", "undo")
    game.do("recap -- XYZZY", "undo", "note -- In plain sight", "session start")
    assert "XYZZY" in cli(game.library, "log", game.folder.name).stdout
    printed = cli(game.library, "recap", game.folder.name).stdout
    for told in (printed, recap(game, 1), recap(game, 2), retrospective(game)):
        assert not re.search("XYZZY|735", told), told
    assert "In plain sight." in printed


def test_the_recap_is_of_the_session_that_ended_or_else_of_the_one_before(apocrypha):
    apocrypha.do("note -- First", "session start", "note -- Second")
    assert "First." in recap(apocrypha)
    apocrypha.do("session end")
    assert "Second." in recap(apocrypha)


def test_an_edited_recap_is_kept_when_later_ones_are_edited(apocrypha):
    apocrypha.do("session start", "recap -- Our first telling", "session end")
    apocrypha.do("recap -- Our second telling", "session start", "session start")
    apocrypha.reopen()
    assert recap(apocrypha, 1) == "Our first telling"
    assert recap(apocrypha, 2) == "Our second telling"
    assert recap(apocrypha, 3) == "Previously, in session 3:\n\nNothing of note was logged."


def test_the_latest_amendment_wins(apocrypha):
    apocrypha.do("session end", "recap -- That night", "session start", "recap -- A week later")
    assert recap(apocrypha) == "A week later"
    apocrypha.do("undo")
    assert recap(apocrypha) == "That night"


def test_a_telling_made_halfway_does_not_hide_the_rest_of_the_session(apocrypha):
    apocrypha.do("recap -- So far, so good", "note -- Then it sank", "session start")
    assert recap(apocrypha) == "So far, so good\n\nThen it sank."


def test_a_note_corrected_in_an_editor_is_told_as_corrected(apocrypha):
    apocrypha.do("note -- Teh ferry", "session start")
    path = apocrypha.folder.session_path(1)
    path.write_text(path.read_text("utf-8").replace("Teh", "The"), "utf-8")
    assert "The ferry." in recap(apocrypha)


@pytest.mark.parametrize("session", [0, -1, 9])
def test_a_session_that_is_not_there_is_refused_with_the_latest(apocrypha, session):
    with pytest.raises(Refusal, match=f"no session {session}: the latest is 1"):
        recap(apocrypha, session)


def test_the_retrospective_covers_its_own_act_with_the_keywords_used_and_stressed_most(apocrypha):
    apocrypha.do("act start -- Old?", "roll Ode Bell dice 5 5", "act end -- Done")
    apocrypha.do("act start -- New?", "roll Mira Smuggler dice 1 2", "note -- Early")
    apocrypha.do("session start")
    apocrypha.do("roll Mira Smuggler dice 2 9", "roll Mira Owes dice 9 3")
    apocrypha.do("stress Ode Flood light free")
    assert retrospective(apocrypha).split("\n\n") == [
        "Act 2: New?",
        "Session 1. Early.",
        "The keywords used most:\n- Mira Voss's Smuggler, twice.\n"
        "- Mira Voss's Owes the Tollkeeper, once.",
        "The keywords stressed most:\n- Brother Ode's Survived the Flood, once.",
    ]


def test_the_retrospective_of_a_closed_act_stops_where_the_act_did(apocrypha):
    apocrypha.do("act start -- Old?", "act end -- Done", "note -- After", "session start")
    apocrypha.do("note -- Later")
    assert retrospective(apocrypha) == (
        "Act 1: Old?\n\nSession 1. Mira Voss and Brother Ode joined the party. "
        "The act came to its end: Done."
    )


def test_the_retrospective_says_when_a_session_is_left_out(apocrypha):
    apocrypha.do("act start -- Why?", "session start", "note -- Still here")
    apocrypha.folder.session_path(1).write_text("format = [")
    assert "Still here." in retrospective(apocrypha)
    assert "could not be read" in retrospective(apocrypha)


@pytest.mark.parametrize(
    ("statements", "told"),
    [
        ([("Al", "was Shaken", ""), ("Bo", "was Shaken", "")], ["Al and Bo were Shaken."]),
        ([("Al", "fell", ""), ("Al", "rose", "")], ["Al fell and rose."]),
        ([("Al Jr", "fell", ""), ("Al", "fell", "")], ["Al Jr and Al fell."]),
        ([("Al", "said", "Go!"), ("Al", "left", "")], ["Al said: Go!", "Al left."]),
        ([("", "Rain fell", "")] * 2, ["Rain fell.", "Rain fell."]),
    ],
)
def test_neighbouring_statements_are_joined_by_subject_or_by_deed(statements, told):
    facts = (Highlight(subject=who, deed=deed, words=words) for who, deed, words in statements)
    assert sentences(map(Statement.of, facts)) == told


@pytest.mark.parametrize("system", OPENING)
def test_any_evening_is_told_in_whole_sentences(library, system):
    chance = random.Random(5)
    with Game(library, system, "Any", OPENING[system]) as game:
        for _ in range(400):
            with suppress(Refusal):
                game.do(fill(chance.choice(moves(system)), game.bus, chance.random()))
        told = [retrospective(game), *(recap(game, n) for n in game.folder.sessions())]
    lines = [line for text in told for line in text.splitlines()[1:] if line]
    assert len(lines) > 20
    assert all(line.endswith((".", "?", "most:", "open:")) for line in lines), lines


def test_the_first_act_takes_in_what_came_before_it(apocrypha):
    apocrypha.do("note -- Early", "session start", "note -- Middle", "act start -- Why?")
    assert retrospective(apocrypha).endswith("party. Early.\n\nSession 2. Middle.")
    apocrypha.do("act end -- So.", "note -- Between", "act start -- Who?", "note -- Late")
    assert retrospective(apocrypha) == "Act 2: Who?\n\nSession 2. Late."


def test_an_act_does_not_come_between_a_question_and_its_answer(apocrypha):
    apocrypha.do("scene start -- Out?", "act start -- Why?", "scene end -- Yes.")
    assert "Out? The answer: Yes. A new act began, with a larger question: Why?" in recap(apocrypha)


def test_the_reason_for_an_overrule_is_no_part_of_the_story(apocrypha):
    apocrypha.do(CRAB, "roll Mira at Crab dice 2 1", "overrule success_hope -- My slip")
    apocrypha.do("foe defeat Crab fled")
    assert recap(apocrypha).endswith("joined the party. Crab fled.")


def test_a_defeat_is_told_once_however_its_roll_is_amended(apocrypha):
    apocrypha.do(CRAB, "hope Mira 3", "roll Mira at Crab dice 11 4", "foe defeat Crab fled")
    apocrypha.do("reroll hope 12")
    assert recap(apocrypha).endswith("joined the party. Crab fled.")
    apocrypha.do("reroll hope 1")
    assert "Crab fled and fought on after all." in recap(apocrypha)


def test_recoveries_are_told_and_what_follows_the_end_is_set_apart(aprpg):
    aprpg.do("scene start -- Safe?", "harm Dell 5", "stabilize Dell", "correct Kit xp 4")
    aprpg.do("session end yes 1", "advance Kit skill sharp")
    told = recap(aprpg)
    assert "Dell was left Unstable and was stabilized.\n\nKit reached level 2." in told
    assert "- Dell has 5 Harm." in told


@pytest.mark.parametrize(
    ("fates", "told"),
    [
        (["dead", "", ""], "Crab 1, 2 and 3 were defeated: one of them died."),
        (["fled", "dead", "dead"], "Crab 1, 2 and 3 were defeated: two died and one fled."),
        (["fled", "fled", "fled"], "Crab 1, Crab 2 and Crab 3 fled."),
    ],
)
def test_a_group_that_fell_in_different_ways_is_told_as_a_group(apocrypha, fates, told):
    apocrypha.do(f"{CRAB} count 3")
    apocrypha.do(*(f'foe defeat "Crab {n}" {fate}' for n, fate in enumerate(fates, 1)))
    assert recap(apocrypha).endswith(told)


def test_a_defeat_in_someones_own_words_is_not_folded_into_its_group(apocrypha):
    apocrypha.do(f"{CRAB} count 3", 'foe defeat "Crab 1" dead', "note -- The tide turns")
    apocrypha.do('foe defeat "Crab 2" fled -- into the surf', 'foe defeat "Crab 3" surrendered')
    assert recap(apocrypha).endswith(
        "The tide turns. Crab 2 fled: into the surf. "
        "Crab 1 and 3 were defeated: one died and one surrendered."
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (
            "We met Vex\nShe lied\n\nWe left!\nIt rained",
            "We met Vex. She lied. We left! It rained.",
        ),
        ("We bought:\n- rope\n- oil\n3. A Map", "We bought: rope; oil. A Map."),
        ("met the ferryman\npaid him", "met the ferryman; paid him."),
        (
            f"{'Far, ' * 12}we rowed to the\nother side",
            f"{'Far, ' * 12}we rowed to the other side.",
        ),
    ],
)
def test_the_lines_of_a_note_do_not_run_together(apocrypha, typed, told):
    apocrypha.do(f"note -- {typed}")
    assert recap(apocrypha).endswith(f"joined the party. {told}")


def test_a_ship_that_joins_as_an_ally_is_told_of_once(apocrypha):
    apocrypha.do("card add Kestrel person", "card reveal Kestrel", "ally join Kestrel role Ship")
    assert recap(apocrypha).endswith("joined the party. We were joined by “Kestrel”.")


def test_a_spare_character_who_never_played_is_left_out(apocrypha):
    apocrypha.do('pc add Spare "Tall +2" "Slow +1" "Kind +1"', "item add Rope to Spare")
    apocrypha.do("pc bench Spare", "roll Ode", "pc bench Ode")
    assert "Spare" not in recap(apocrypha) and "Brother Ode joined" in recap(apocrypha)


def test_an_adversary_with_a_plural_name_gets_no_singular_verb(apocrypha):
    apocrypha.do("foe add Rats minor vs 12 threshold 2")
    assert recap(apocrypha).endswith("- We have yet to deal with Rats.")


def test_what_the_party_set_out_with_is_no_gain(apocrypha):
    apocrypha.do("item add Rope to Mira", "scene start -- Why?", "item add Key to Mira")
    assert "All told: Mira Voss gained Key.\n" in recap(apocrypha)


def test_what_was_said_and_the_tables_agreements_are_no_part_of_the_recap(apocrypha):
    before = recap(apocrypha)
    apocrypha.do("say -- Fog.", "say as Bob -- Hello.", "card add Agreements")
    apocrypha.do("card reveal Agreements")
    assert recap(apocrypha) == before


def test_a_scenes_cards_and_the_open_threads_each_take_one_sentence(apocrypha):
    for name, kind in (
        ("Vex", "person"),
        ("Debt", "thread"),
        ("Quay", "place"),
        ("Oath", "thread"),
    ):
        apocrypha.do(f"card add {name} {kind}", f"card reveal {name}")
    told = recap(apocrypha)
    assert "We learned of “Vex” and “Quay”. We took up the threads “Debt” and “Oath”." in told
    assert told.endswith("- The threads “Debt” and “Oath” are open.")
    apocrypha.do(f"recap -- {told}", "card hide Debt")
    assert recap(apocrypha).endswith("- The thread “Oath” is open.")


def test_one_with_words_of_their_own_does_not_part_those_who_did_the_same():
    told = [
        Highlight(subject=n, deed="grew", words=w)
        for n, w in zip("ABC", ("", "Why", ""), strict=True)
    ]
    assert sentences(map(Statement.of, told)) == ["A and C grew.", "B grew: Why."]
