"""A rewording changes what quotes the entry, and nothing that only happens to say the same."""

import re

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.storage.sessions.file_format import parse_session

NEXT = "session start"
DEEP = "stress {} deep free -- SAME"


def read_by_players(game):
    journals = game.folder.journals([])
    return [entry.line for journal in journals for entry in public_log(journal, game.table)]


def with_word(game, word):
    return [line for line in read_by_players(game) if word in line]


def sources(game):
    return [
        source for who in game.table.characters for each in who.keywords for source in each.deep
    ]


@pytest.mark.parametrize("breaks", [[], [1], [3], [1, 3], [1, 1, 2, 3]])
def test_a_later_scene_with_the_same_question_keeps_it(apocrypha, breaks):
    for place, line in enumerate(["scene start -- SAME", "scene end -- So"] * 2):
        apocrypha.do(*[NEXT] * breaks.count(place), line)
    apocrypha.do(NEXT, "reword 1.3 -- NEW")
    assert re.findall("NEW|SAME", str(read_by_players(apocrypha))) == ["NEW"] * 2 + ["SAME"] * 2


def test_a_note_or_a_name_with_the_same_words_stays(apocrypha):
    apocrypha.do(
        "act start -- SAME", NEXT, "note -- SAME", "card add SAME clue", "card reveal SAME"
    )
    apocrypha.do("scene start -- SAME", "act end -- So", "reword 1.3 -- NEW")
    assert with_word(apocrypha, "NEW") == ["Act 1 begins — NEW", "Act 1 ends: NEW — So"]
    assert (len(with_word(apocrypha, "SAME")), apocrypha.table.story.scene_question) == (3, "SAME")


def test_of_equal_sources_of_stress_only_the_reworded_one_changes(apocrypha):
    apocrypha.do(*(DEEP.format(whose) for whose in ("Mira Smuggler", "Mira Keeper", "Ode Bell")))
    apocrypha.do(NEXT, "resolve Mira Smuggler -- First", NEXT, "reword 1.4 -- NEW")
    assert sources(apocrypha) == ["NEW", "SAME"]
    assert "(SAME)" in with_word(apocrypha, "First")[0]
    assert "(NEW)" in apocrypha.do("resolve Mira Keeper -- Second")


def test_the_text_is_followed_when_its_keyword_moves_on_the_sheet(apocrypha):
    apocrypha.do(DEEP.format("Mira Keeper"), "keyword retire Mira Smuggler -- Sold", NEXT)
    apocrypha.do("keyword add Mira Trader", NEXT, "reword 1.3 -- NEW")
    assert sources(apocrypha) == ["NEW"]


def test_the_text_is_followed_when_a_split_puts_the_keywords_in_a_new_order(apocrypha):
    level_up = 'levelup Mira deepen Owes split Smuggler into "Pilot +1" "Liar +1" -- So'
    apocrypha.do(DEEP.format("Mira Keeper"), level_up)
    apocrypha.do(NEXT, "reword 1.3 -- NEW")
    assert sources(apocrypha) == ["NEW"]


def test_a_rewording_that_was_saved_without_its_places_still_reaches_later_sessions(apocrypha):
    apocrypha.do("act start -- OLD", NEXT, "act end -- So", NEXT, "reword 1.3 -- NEW")
    path = apocrypha.folder.session_path(3)
    earlier, changed = re.subn(
        rb"kept = \[.*?\]", b"kept = true", path.read_bytes(), flags=re.DOTALL
    )
    path.write_bytes(earlier)
    assert (changed, with_word(apocrypha, "OLD"), len(with_word(apocrypha, "NEW"))) == (1, [], 2)


def test_a_roll_with_stakes_of_its_own_keeps_them(apocrypha):
    apocrypha.do("call Mira Ode vs 12 -- SAME", "roll Mira", "roll Ode -- SAME", NEXT)
    apocrypha.do("reword 1.3 -- NEW")
    texts = [entry.text for entry in apocrypha.folder.journal(1).standing() if entry.roll]
    assert texts == ["NEW", "SAME"]


def test_a_corrected_roll_still_has_the_stakes_of_its_call(apocrypha):
    apocrypha.do("call Mira vs 12 -- OLD", "roll Mira", "replace 4 with roll Mira dice 1 2", NEXT)
    apocrypha.do("reword 1.3 -- NEW")
    assert (with_word(apocrypha, "OLD"), len(with_word(apocrypha, "NEW"))) == ([], 2)


@pytest.mark.parametrize("later", [[], [NEXT]])
def test_rewording_a_request_rewords_what_was_approved(apocrypha, later):
    apocrypha.do("hope Mira 2")
    apocrypha.do("declare Mira -- OLD", seat=Seat(1))
    apocrypha.do("approve", *later, "reword 1.4 -- NEW")
    assert (with_word(apocrypha, "OLD"), len(with_word(apocrypha, "NEW"))) == ([], 2)


def test_an_entry_can_be_reworded_again_and_again(apocrypha):
    apocrypha.do("scene start -- OLD", NEXT, "scene end -- So")
    for words in ("Why: OLD", "A long question " * 20, "NEW"):
        apocrypha.do(f"reword 1.3 -- {words}")
    assert with_word(apocrypha, "NEW") == ["Scene 1 begins — NEW", "Scene ends: NEW — So"]


def test_a_correction_after_a_rewording_does_not_bring_the_old_words_back(apocrypha):
    apocrypha.do("scene start -- OLD", NEXT, "scene end -- So", "reword 1.3 -- NEW", "retract 2")
    assert apocrypha.table.story.scene_question == "NEW"


def test_the_old_words_go_even_if_a_session_in_between_is_missing(apocrypha):
    apocrypha.do("act start -- OLD", NEXT, NEXT, "act end -- So", NEXT)
    apocrypha.folder.session_path(2).unlink()
    apocrypha.do("reword 1.3 -- NEW")
    assert (with_word(apocrypha, "OLD"), len(with_word(apocrypha, "NEW"))) == ([], 2)


def test_a_new_published_name_changes_only_the_name_in_a_line(apocrypha):
    apocrypha.do("card add closed thread", "card reveal closed", "card close closed -- Paid")
    apocrypha.do("card reveal closed as Debt")
    assert with_word(apocrypha, "Paid") == ["Debt is closed — Paid"]


def test_a_save_that_names_no_quotes_is_given_those_that_play_records(apocrypha):
    apocrypha.do(
        "act start -- Why?", "scene start -- Who?", "scene start -- How?", "scene end -- So"
    )
    apocrypha.do(DEEP.format("Ode Bell"), "resolve Ode Bell -- Talk", "act end -- So")
    apocrypha.do("call Mira vs 12 -- The toll", "roll Mira", "roll Ode -- His own", "hope Mira 2")
    apocrypha.do("declare Mira -- A skiff", seat=Seat(1))
    apocrypha.do("approve", "card add Key thing", "card reveal Key as Iron", "card give Key to Ode")
    path, played = apocrypha.folder.session_path(1), apocrypha.bus.journal.entries
    listed = rb"quotes = \[\n.*?\n\]\n|\[\[entry\.quotes\]\].*?\n\n"
    bare = re.sub(listed, b"", path.read_bytes(), flags=re.DOTALL)
    read, _ = parse_session(bare, path, apocrypha.bus.game)
    assert b"quotes" not in bare and sum(bool(entry.quotes) for entry in played) == 8
    assert read.entries == played
