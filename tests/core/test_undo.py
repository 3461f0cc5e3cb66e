from apocrypha_tui.core.refusal import Refusal


def test_undo_says_what_it_undid_and_erases_nothing(apocrypha):
    line = apocrypha.do("fear 5")
    assert apocrypha.do("undo") == f"Undid: {line}"
    journal = apocrypha.bus.journal
    assert [entry.kind for entry in journal.entries[2:]] == ["fear", "undo"]
    assert journal.undone == {3}


def test_undo_takes_back_no_more_than_the_action_did(apocrypha):
    apocrypha.do("fear 12", "hope Mira 6", "roll Mira dice 2 9", "roll Mira dice 9 2")
    apocrypha.do("undo", "undo")
    assert (apocrypha.table.fear, apocrypha.pc("Mira")["hope"]) == (12, 6)


def test_undo_and_redo_work_across_restarts(apocrypha):
    tables = [apocrypha.table]
    for line in ("roll Mira dice 2 9", "reroll hope", "pc remove Ode", "clock add Tide 4"):
        apocrypha.do(line)
        tables.append(apocrypha.table)
    for line, wanted in (("undo", tables[-2::-1]), ("redo", tables[1:])):
        for table in wanted:
            apocrypha.reopen()
            apocrypha.do(line)
            assert apocrypha.table == table


def test_undo_reaches_back_to_the_start_of_the_session_and_no_further(aprpg):
    aprpg.do("undo", "undo")
    assert aprpg.state["characters"] == []
    assert "Nothing to undo" in aprpg.refused("undo")
    aprpg.do("redo", "session start", "harm Dell 1", "undo")
    assert "start of the session" in aprpg.refused("undo")


def test_redo_keeps_the_dice_and_a_new_roll_draws_new_ones(apocrypha):
    def dice(*lines):
        apocrypha.do(*lines)
        return apocrypha.table.last_roll.dice

    first = dice("roll Mira")
    assert dice("undo", "redo") == first
    assert dice("undo", "roll Mira") != first


def test_a_new_action_ends_redo_but_a_refusal_does_not(aprpg):
    aprpg.do("harm Dell 1", "undo")
    aprpg.refused("heal Dell 1")
    aprpg.do("redo", "undo", "note -- Instead")
    assert "Nothing to redo" in aprpg.refused("redo")


def test_an_earlier_roll_that_undo_opens_again_is_amended_from_before_itself(apocrypha):
    apocrypha.do("roll Mira dice 2 9", "roll Ode dice 2 9", "undo", "reroll hope 11")
    assert (apocrypha.table.fear, apocrypha.pc("Mira")["hope"]) == (1, 1)


def test_a_refused_roll_uses_up_no_dice(apocrypha):
    wanted = apocrypha.do("roll Mira")
    apocrypha.do("undo")
    apocrypha.reopen()
    apocrypha.refused("roll Mira vs 14 oops")
    assert apocrypha.do("roll Mira") == wanted


def test_saved_comes_before_shown(aprpg, monkeypatch):
    def fail(entry):
        raise Refusal("The disk is full.")

    shown = []
    aprpg.bus.subscribe(shown.append)
    monkeypatch.setattr(aprpg.bus.services.store, "append", fail)
    assert "disk is full" in aprpg.refused("harm Dell 1")
    assert shown == []
