"""What the bus lets an assistant do."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import UNDECLARED, Rulebook
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.wiring import GAMES

WOLF = 'foe add Wolf minor vs 10 threshold 9 "Fangs +1" "Pack +1"'


def sends(game, *lines, standing="assistant", seated=()):
    seats = [who.id for who in game.table.characters if who.name.startswith(tuple(seated))]
    program = Program(standing, "assistant", "1", seats)
    return [game.bus.send_for(program, split_line(line)) for line in lines][-1]


def refused(game, line, **how):
    table, entries = game.table, len(game.bus.journal.entries)
    with pytest.raises(Refusal) as refusal:
        sends(game, line, **how)
    assert (game.table, len(game.bus.journal.entries)) == (table, entries)
    return str(refusal.value)


@pytest.mark.parametrize("system", GAMES)
def test_every_rule_declares_what_an_assistant_may_do_with_it(system):
    rules = GAMES[system].game.rulebook.rules.values()
    assert [rule.kind for rule in rules if rule.assistant is UNDECLARED] == []


@pytest.mark.parametrize("system", GAMES)
def test_a_rule_that_takes_faces_is_final_and_keeps_them_where_the_bus_looks(system):
    game = GAMES[system].game
    for rule in game.rulebook.rules.values():
        if " dice " in rule.usage.replace("[", " ") or "FACE" in rule.usage:
            assert {"face", "faces"} & set(rule.command_type.model_fields), rule.kind
            assert rule.assistant.level == "final", rule.kind


def test_a_rule_that_is_not_classed_is_refused_unless_the_assistant_is_trusted(
    apocrypha, monkeypatch
):
    book, undeclared = apocrypha.bus.game.rulebook, Rulebook()
    rule = book.of_kind("complicate")
    undeclared.rule(rule.command_type, rule.usage, rule.example)(rule.decide)
    monkeypatch.setattr(apocrypha.bus.game, "rulebook", Rulebook.joined([book, undeclared]))
    assert "without --trust" in refused(apocrypha, "complicate")
    assert sends(apocrypha, "complicate", standing="trusted assistant").sender == "assistant"


@pytest.mark.parametrize(
    "line",
    [
        *("roll Mira Smuggler dice 12 12", "reroll Mira hope 12", "oracle dice 1 -- Is it?"),
        *("overrule Mira critical_success -- I say so", "adjust Mira +9 -- Luck", "spare Mira"),
        *("hope Mira 5", "fear 9", "pc level Mira 3", "keyword edit Mira Smuggler modifier 3"),
        *("foe edit Wolf vs 3", "foe heal Wolf 1", "pc remove Ode"),
        *("undo", "retract 5", "replace 5 with roll Ode", "reword 5 -- Nothing was at stake."),
    ],
)
def test_only_a_trusted_assistant_may_fudge_in_apocrypha(apocrypha, line):
    apocrypha.do(WOLF, "hope Mira 3")
    sends(apocrypha, "roll Mira Smuggler at Wolf dice 9 8", standing="trusted assistant")
    assert "--trust" in refused(apocrypha, line)
    assert "(by assistant)" in sends(apocrypha, line, standing="trusted assistant").line


@pytest.mark.parametrize(
    "line",
    [
        *("roll Kit swift dice 6 6", "attack Kit swift at Rat dice 6 6", "correct Dell luck 1"),
        *("overrule Dell full_success -- So", "adjust Dell +3 -- So", "foe edit Rat takes 1"),
        *("undo", "strange drop"),
    ],
)
def test_only_a_trusted_assistant_may_fudge_in_aprpg(aprpg, line):
    aprpg.do("foe add Rat takes 9 deals 1")
    sends(aprpg, "roll Dell strong dice 1 1", standing="trusted assistant")
    assert "--trust" in refused(aprpg, line)
    assert sends(aprpg, line, standing="trusted assistant").sender == "assistant"


@pytest.mark.parametrize("throw", ["roll Mira", "dice 1d20", "oracle -- Is it?", "name", "spark"])
def test_nothing_that_threw_dice_or_came_before_them_can_be_taken_back(apocrypha, throw):
    cause = sends(apocrypha, "call Mira vs 20 -- Or she drowns.").n
    thrown = sends(apocrypha, throw).n
    for line in ("undo", f"retract {thrown}", f"retract {cause}", f"reword {cause} -- Or not."):
        assert f"Entry {thrown} is a roll" in refused(apocrypha, line)


def test_it_can_correct_its_own_slips_and_nobody_elses(apocrypha):
    theirs = apocrypha.campaign.send("secret -- The GM's own.").n
    note = sends(apocrypha, "note -- The fery is gone.").n
    sends(apocrypha, "roll Mira", f"reword {note} -- The ferry is gone.", f"retract {note}")
    clock = sends(apocrypha, "clock add Dawn 6").n
    sends(apocrypha, "clock add Dusk 4", "undo", "redo", f"retract {clock}")
    assert [each.name for each in apocrypha.table.clocks] == ["Dusk"]
    assert "not the assistant's own" in refused(apocrypha, f"retract {theirs}")
    apocrypha.do("fear 7")
    assert "not the assistant's own" in refused(apocrypha, "undo")
    apocrypha.do("roll Ode", "undo")
    assert "is a roll" in refused(apocrypha, "redo")


def test_in_an_earlier_session_it_cannot_reword_the_stakes_of_a_roll(apocrypha):
    note = sends(apocrypha, "note -- A slip").n
    roll = sends(apocrypha, "roll Mira -- Or she drowns.").n
    sends(apocrypha, "session start", f"reword 1.{note} -- Mended")
    assert "is a roll" in refused(apocrypha, f"reword 1.{roll} -- Or she gets wet.")
    assert "no session 7" in refused(apocrypha, "retract 7.1")


@pytest.mark.parametrize(
    "line",
    ["reroll hope", "reroll Mira fear", "forgo", "declare Mira -- A skiff", "soothe Mira Smuggler"],
)
def test_the_hope_of_a_player_with_a_seat_is_theirs_to_spend(apocrypha, line):
    apocrypha.do("hope Mira 4", "stress Mira Smuggler light", "roll Mira vs 20 dice 5 2")
    assert "has a seat" in refused(apocrypha, line, seated=["Mira"])
    assert sends(apocrypha, line, seated=["Brother"]).who == (apocrypha.table.characters[0].id,)


def test_it_cannot_spend_their_luck_late_either(aprpg):
    aprpg.do("roll Dell strong dice 1 1", "harm Dell 1", "roll Kit swift dice 1 1")
    for line in ("luck Dell roll", "luck Dell wound"):
        assert "has a seat" in refused(aprpg, line, seated=["Dell"])
    assert sends(aprpg, "luck Kit roll", seated=["Dell"]).amends
    assert sends(aprpg, "luck Dell roll", seated=["Dell"], standing="trusted assistant").amends


def test_it_may_approve_what_a_seated_player_asks_for_but_not_undo_that(apocrypha):
    apocrypha.do("hope Mira 4")
    apocrypha.do("declare Mira -- A skiff", seat=Seat(apocrypha.table.characters[0].id))
    assert "(by Mira Voss, through assistant)" in sends(apocrypha, "approve", seated=["Mira"]).line
    assert "final" in refused(apocrypha, "undo")


def test_the_campaigns_own_word_for_a_command_gets_round_nothing(aprpg):
    aprpg.house_rules('[luck]\nname = "Grace"')
    aprpg.do("roll Dell strong dice 1 1")
    assert "has a seat" in refused(aprpg, "grace Dell roll", seated=["Dell"])
    assert "--trust" in refused(aprpg, "rules reload")


@pytest.mark.parametrize("line", ["bestiary save Wolf", "bestiary remove Wolf"])
def test_not_even_a_trusted_assistant_writes_the_bestiary(apocrypha, line):
    apocrypha.do(WOLF)
    assert "outside the campaign" in refused(apocrypha, line, standing="trusted assistant")


def test_a_correction_by_the_gm_leaves_the_later_entries_marked(apocrypha):
    first = apocrypha.campaign.send("fear 5").n
    later = sends(apocrypha, "complicate")
    apocrypha.do(f"replace {first} with fear 7")
    assert apocrypha.bus.journal.as_told(later).line == "A complication · Fear 7→6 (by assistant)"
