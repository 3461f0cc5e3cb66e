import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.history.views.receipts import receipt_of
from apocrypha_tui.features.story.rules.speech import Say, Someone
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.ui.views import Speech
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, LANTERNS_PARTY, Game

VEX = 'card add "Vex the Traitor" person -- She opened the sluice.'
STRANGER = 'card reveal "Vex the Traitor" as "The Stranger" known "Tall."'


def heard(game):
    """The conversation, as the players have it."""
    entries = public_log(game.bus.journal)
    receipts = (receipt_of(game.bus.game, e, undone=False, for_gm=False) for e in entries)
    return [receipt.speech for receipt in receipts if receipt.speech]


def all_that_players_have(game):
    return " ".join(entry.model_dump_json() for entry in public_log(game.bus.journal))


def seat_of(game, place=0):
    return Seat(game.table.characters[place].id)


@pytest.mark.parametrize(
    ("system", "party"),
    [("apocrypha", APOCRYPHA_PARTY), ("aprpg", APRPG_PARTY), ("lanterns", LANTERNS_PARTY)],
)
def test_the_gm_narrates_or_speaks_as_anyone_and_a_player_as_their_character(
    library, system, party
):
    with Game(library, system, "Talk", party) as game:
        game.do("say -- Fog rolls in.", "say as an old ferryman -- Two coins.")
        game.do("say -- We have one.", seat=seat_of(game))
        game.reopen()
        assert heard(game) == [
            Speech("", "narrator", "Fog rolls in."),
            Speech("an old ferryman", "other", "Two coins."),
            Speech(game.table.characters[0].name, "player", "We have one."),
        ]


@pytest.mark.parametrize("name", ["Ode", '"Brother Ode"', "GM", "narrator", "Ferryman", "Vex"])
def test_a_player_cannot_pass_as_anyone_else(apocrypha, name):
    apocrypha.do(VEX)
    refusal = apocrypha.refused(f"say as {name} -- Trust me.", seat=seat_of(apocrypha))
    assert refusal == "You speak as Mira Voss: leave out the name."


def test_a_player_may_name_their_own_character_and_a_spectator_cannot_speak(apocrypha):
    apocrypha.do("say as mira -- Here.", seat=seat_of(apocrypha))
    assert heard(apocrypha) == [Speech("Mira Voss", "player", "Here.")]
    assert "has no character" in apocrypha.refused("say -- Boo.", seat=Seat(None))


def test_a_players_words_are_kept_as_typed_and_tell_them_nothing_of_the_notebook(apocrypha):
    apocrypha.do(VEX)
    words = "GM: is [[Vex the Traitor]] <b>here</b>, or [[Nobody]]?"
    apocrypha.do(f"say -- {words}", seat=seat_of(apocrypha))
    assert heard(apocrypha)[0].words == words


def test_words_that_the_gm_gives_a_players_character_are_marked(apocrypha):
    assert apocrypha.do("say as Mira -- Aye.") == "Mira Voss says · voiced by the GM — Aye."
    assert heard(apocrypha) == [Speech("Mira Voss", "for_player", "Aye.", "voiced by the GM")]


@pytest.mark.parametrize("name", ["Vex", '"Vex the Traitor"', "stranger", "[[Vex the Traitor]]"])
def test_a_revealed_person_speaks_under_their_published_name(apocrypha, name):
    apocrypha.do(VEX, STRANGER, f"say as {name} -- Follow me.")
    assert heard(apocrypha) == [Speech("The Stranger", "other", "Follow me.")]
    assert "Vex" not in all_that_players_have(apocrypha)


def test_their_words_follow_a_new_published_name_and_are_withdrawn_with_the_card(apocrypha):
    apocrypha.do(VEX, STRANGER, "say as Vex -- Follow me.", "card reveal Vex as Vexa")
    assert heard(apocrypha) == [Speech("Vexa", "other", "Follow me.")]
    assert "Stranger" not in all_that_players_have(apocrypha)
    apocrypha.do("card hide Vex")
    assert heard(apocrypha) == []


def test_part_of_a_secret_name_is_not_completed(apocrypha):
    apocrypha.do(VEX, 'foe add "Pyre Eater" minor vs 12 threshold 2 waiting')
    apocrypha.do("say as Vex -- Hello.", "say as Pyre -- Grr.", "say as [[Vex the Traitor]] -- Hi.")
    assert [each.speaker for each in heard(apocrypha)] == ["Vex", "Pyre", "Someone"]
    offered = apocrypha.bus.expected_after(split_line("say as"))
    assert [word.text for word in offered] == ["Mira Voss", "Brother Ode"]


def test_the_gm_is_told_the_first_time_that_a_typed_name_is_a_secret_one(apocrypha):
    apocrypha.do(VEX)
    assert "Vex the Traitor is still secret" in apocrypha.do("say as Vex the Traitor -- Ha.")
    assert "secret" not in apocrypha.do("say as Vex the Traitor -- Ha ha.")
    assert "secret" not in all_that_players_have(apocrypha)


def test_secrets_and_links_are_withheld_and_the_gm_is_told(apocrypha):
    apocrypha.do(VEX)
    told = apocrypha.do("say -- You see [[Vex the Traitor]] wave. (GM: a signal) %%to the rats%%")
    assert heard(apocrypha)[0].words == "You see someone wave."
    for part in ("a signal", "to the rats", "Vex the Traitor is not revealed"):
        assert part in told
        assert part not in all_that_players_have(apocrypha)


def test_words_of_which_nothing_passes_are_refused(apocrypha):
    assert "All of it is withheld" in apocrypha.refused("say -- Secret: he lies")
    assert "after ' -- '" in apocrypha.refused("say as Bob")


def test_line_breaks_and_stage_directions_stay(apocrypha):
    apocrypha.do("say -- *sighs* Orc [boss]\nfrowns.\n\nIt is **late**.")
    assert heard(apocrypha)[0].words == "*sighs* Orc [boss]\nfrowns.\n\nIt is late."


def test_speaking_leaves_the_open_roll_open(apocrypha):
    apocrypha.do("roll Mira Smuggler vs 14 dice 5 2")
    since = apocrypha.table.open_since
    apocrypha.do("say -- It slips.")
    apocrypha.do("say -- No!", seat=seat_of(apocrypha))
    assert since == apocrypha.table.open_since == 3


def test_speech_is_undone_retracted_and_replaced(apocrypha):
    apocrypha.do("say -- One.", "say as Bob -- Two.", "say -- Three.", "undo", "retract 3")
    apocrypha.do("replace 4 with say as Rob")
    assert heard(apocrypha) == [Speech("Rob", "other", "Two.")]


@pytest.mark.parametrize(("later", "address"), [((), "4"), (("session start",), "1.4")])
def test_new_words_are_withheld_from_like_the_first(apocrypha, later, address):
    apocrypha.do(VEX, "say -- A shape.", *later)
    told = apocrypha.do(f"reword {address} -- It is [[Vex the Traitor]]. (GM: she lies)")
    assert "she lies" in told
    if later:
        assert apocrypha.table.rewordings[0].text == "It is someone."
    else:
        assert heard(apocrypha)[0].words == "It is someone."


def test_a_players_corrected_words_stay_theirs_unless_given_to_another(apocrypha):
    apocrypha.do("say -- Helo.", seat=seat_of(apocrypha))
    apocrypha.do("replace 3 with say -- Hello.")
    assert heard(apocrypha) == [Speech("Mira Voss", "player", "Hello.")]
    apocrypha.do("replace 3 with say as Bob")
    assert heard(apocrypha) == [Speech("Bob", "other", "Hello.")]
    assert [entry.by for entry in public_log(apocrypha.bus.journal) if entry.speaker] == [""]


def test_the_gm_is_told_of_a_first_name_that_is_secret_and_of_a_true_name_in_the_words(apocrypha):
    apocrypha.do(VEX)
    assert "Vex is still secret" in apocrypha.do("say as Vex -- Ha.")
    told = apocrypha.do(STRANGER, "say -- Vex the Traitor bows.")
    assert "whom the players know as The Stranger" in told
    assert "warning" not in apocrypha.do("say -- [[Vex the Traitor]] bows.")


def test_a_campaign_that_has_say_as_a_word_of_its_own_keeps_that_meaning(aprpg):
    aprpg.house_rules('[luck]\nname = "Say"\n')
    assert "Dell spends" in aprpg.do("roll Dell strong dice 1 1", "say Dell roll")
    assert aprpg.do("say -- Fog.") == "Narration — Fog."


def test_a_true_name_that_is_quoted_or_marked_up_gives_the_published_one(apocrypha):
    apocrypha.do(VEX, STRANGER, 'say as "Vex" -- One.', "say as **Vex the Traitor** -- Two.")
    assert [each.speaker for each in heard(apocrypha)] == ["The Stranger"] * 2
    assert "Vex" not in all_that_players_have(apocrypha)


def test_a_manner_after_a_name_neither_gives_a_true_name_nor_passes_for_a_player(apocrypha):
    apocrypha.do(VEX)
    assert "Vex is still secret" in apocrypha.do("say as Vex (hissing) -- Ha.")
    apocrypha.do(STRANGER)
    for name in ("Vex the Traitor (softly)", "Vex, softly", "Mira Voss (softly)"):
        assert "Type only the name" in apocrypha.refused(f"say as {name} -- Come.")
    apocrypha.do("say as Bob, the cook -- Soup.")
    assert heard(apocrypha)[-1].speaker == "Bob, the cook"


def test_a_characters_name_is_marked_as_voiced_however_it_is_written(apocrypha):
    apocrypha.do("say as [[Mira Voss]] -- One.", "say as **Mira Voss** -- Two.")
    apocrypha.bus.send(Say(speaker=Someone(name="mira voss"), text="Three."))
    assert [each.voice for each in heard(apocrypha)] == ["for_player"] * 3


def test_correcting_a_reveal_takes_the_true_name_from_what_was_said_since(apocrypha):
    apocrypha.do(VEX, "card reveal Vex", "say as Vex -- Follow me.", f"replace 4 with {STRANGER}")
    assert heard(apocrypha) == [Speech("The Stranger", "other", "Follow me.")]
    assert "Vex" not in all_that_players_have(apocrypha)


def test_the_warning_about_a_link_to_a_file_names_the_file(apocrypha):
    assert "map is not revealed" in apocrypha.do("say -- You find [[map.png]].")
