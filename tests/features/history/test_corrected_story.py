"""All that reads the log follows the story as corrected, and players never get old words."""

import json

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.public_view import PublicView
from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.cli import main
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.features.history.menus.correcting import latest_entries, ways_to_correct
from apocrypha_tui.features.history.views.log import Log
from apocrypha_tui.features.history.views.statistics import StatisticsReader
from apocrypha_tui.features.history.views.summaries import summaries_of
from apocrypha_tui.features.story.views.recap import recap_text, retrospective_text
from apocrypha_tui.features.table.views.table_view import big_screen_view
from apocrypha_tui.features.table.views.view_state import Selection
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.search_index import index_steps
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.storage.upgrade.earlier_formats import FORMAT_1

PLUGIN = GAMES["apocrypha"]
CRITICAL = "roll Mira Smuggler dice 9 9 -- WRONG"


def finish(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def exported(game, directory, *, players):
    export_campaign(game.folder, PLUGIN.exchange(), directory, players=players)
    return "\n".join(path.read_text("utf-8") for path in sorted(directory.rglob("*.md")))


def recaps(game):
    told = [recap_text(game.folder, game.table, n) for n in game.folder.sessions()]
    return "\n".join([*told, retrospective_text(game.folder, game.table)])


def shown_to_players(game, seats, tmp_path):
    watcher = Watcher(game.folder, PLUGIN)
    live = [*seats.receipts(), big_screen_view(seats.state(Selection()), PLUGIN.views, "")]
    watched = [*watcher.receipts(), watcher.big_screen()]
    return f"{live} {watched} {recaps(game)} {exported(game, tmp_path / 'out', players=True)}"


@pytest.mark.parametrize(
    ("script", "correction"),
    [
        (["note -- WRONG"], "reword 3 -- RIGHT"),
        (["note -- WRONG"], "retract 3"),
        (["note -- WRONG"], "replace 3 with secret"),
        (["note -- WRONG", "replace 3 with note -- WRONG again"], "reword 3 -- RIGHT"),
        (["scene start -- WRONG", "note -- So", "scene end -- Yes"], "reword 3 -- RIGHT"),
        (
            ["scene start -- WRONG", "note -- So", "scene end -- Yes"],
            "replace 3 with scene start -- RIGHT",
        ),
        (["scene start -- WRONG", "recap -- Ours.", "note -- So"], "reword 3 -- RIGHT"),
        (["scene start -- WRONG", "recap -- Ours.", "note -- So"], "retract 3"),
        (["scene start -- WRONG", "act start -- Why?", "note -- So"], "retract 3"),
        (["act start -- WRONG", "act end -- Done"], "reword 3 -- RIGHT"),
        (["recap -- WRONG"], "reword 3 -- RIGHT"),
        (["note -- WRONG", "recap -- We met. WRONG. We left."], "retract 3"),
        (["clock add WRONG 4"], "retract 3"),
        (["clock add WRONG 4", "clock tick WRONG"], "replace 3 with clock add WRONG 4 hidden"),
        ([CRITICAL, "reroll fear 9"], "reword 3 -- RIGHT"),
        (["stress Mira Keeper deep free -- WRONG"], "reword 3 -- RIGHT"),
        (["call Mira vs 12 -- WRONG", "roll Mira Smuggler dice 9 9"], "reword 3 -- RIGHT"),
        (
            ["call Mira vs 12 -- WRONG", "roll Mira Smuggler dice 9 9", "session start"],
            "reword 1.3 -- RIGHT",
        ),
        (["note -- WRONG", "session start"], "retract 1.3"),
        (["note -- WRONG", "session start"], "reword 1.3 -- RIGHT"),
        (["note -- WRONG", "session start", "recap -- We met. WRONG."], "reword 1.3 -- RIGHT"),
        (["note -- WRONG", "session start", "recap -- WRONG. We left."], "retract 1.3"),
        (["recap -- WRONG", "session start"], "reword 1.3 -- RIGHT"),
        ([CRITICAL, "session start"], "reword 1.3 -- RIGHT"),
        (["scene start -- WRONG", "session start", "scene end -- Yes"], "reword 1.3 -- RIGHT"),
        (
            ["act start -- WRONG", "session start", "act end -- So", "session start"],
            "reword 1.3 -- RIGHT",
        ),
        (["stress Mira Keeper deep free -- WRONG", "session start"], "reword 1.3 -- RIGHT"),
    ],
)
def test_players_are_never_shown_the_old_words_again(apocrypha, tmp_path, script, correction):
    game = apocrypha
    game.do(*script)
    seats = PublicView(game.folder, game.bus.journal)
    assert "WRONG" in shown_to_players(game, seats, tmp_path)
    game.do(correction)
    seats.follow(game.folder, game.bus.journal)
    shown = shown_to_players(game, seats, tmp_path)
    assert "WRONG" not in shown, shown[shown.index("WRONG") - 200 :][:300]
    assert ("RIGHT" in shown) == ("RIGHT" in correction)
    game.do("session start")
    assert "WRONG" not in shown_to_players(game, seats, tmp_path)
    for session in game.folder.sessions():
        journal = game.folder.journal(session)
        rewordings = game.folder.rewordings()
        assert finish(index_steps(game.folder, session, rewordings)).summaries == summaries_of(
            journal
        )
        assert finish(game.folder.journal_steps(session, rewordings)).story == journal.story


def test_a_short_note_is_not_cut_out_of_other_sentences_of_an_edited_recap(apocrypha):
    apocrypha.do("note -- boat", "session start", "recap -- We lost the boat. boat.", "retract 1.3")
    assert recap_text(apocrypha.folder, apocrypha.table) == "We lost the boat."


def test_a_session_that_rewords_an_earlier_one_reads_as_it_was_played(apocrypha):
    apocrypha.do("scene start -- Who?", "session start", "reword 1.3 -- Why?")
    assert apocrypha.folder.journal().table == apocrypha.table


def corrected_evening(game):
    game.do("roll Mira Smuggler dice 11 4", "note -- A slip", "roll Mira Keeper dice 2 9")
    game.do("replace 3 with roll Ode Bell", "retract 4", "retract 5", "undo")


def test_skimming_follows_corrections_without_reading_a_session_in_full(apocrypha, monkeypatch):
    corrected_evening(apocrypha)
    apocrypha.do("session start")
    expected = summaries_of(apocrypha.folder.journal(1))
    monkeypatch.delattr(Folder, "journal_steps")
    assert finish(apocrypha.campaign.index_steps(1)).summaries == expected
    assert [(s.n, s.retracted) for s in expected if s.undone] == [(4, True), (8, False)]


def test_a_reworded_session_is_searched_in_steps(apocrypha, monkeypatch):
    apocrypha.do("note -- fery", "session start", "reword 1.3 -- ferry")
    monkeypatch.delattr(Folder, "session")
    log = Log(apocrypha.campaign, PLUGIN.views)
    log.search_for("ferry")
    while log.busy:
        log.step()
    assert [(hit.session, hit.n, hit.corrected) for hit in log.hits] == [(1, 3, True)]


def test_the_statistics_count_the_corrected_roll(apocrypha):
    corrected_evening(apocrypha)
    view = StatisticsReader(apocrypha.campaign).view()
    assert {row.name: row.rolls for row in view.spotlight} == {"Mira Voss": 1, "Brother Ode": 1}


@pytest.mark.parametrize("players", [False, True])
def test_an_export_tells_the_story_as_if_nobody_had_erred(apocrypha, tmp_path, players):
    corrected_evening(apocrypha)
    told = exported(apocrypha, tmp_path / "out", players=players)
    assert "with Bell Priest" in told
    for gone in ("with Smuggler", "A slip", "correct", "Retracted"):
        assert gone not in told


def test_the_details_show_the_table_of_the_corrected_story(apocrypha):
    apocrypha.do("fear +3", "complicate", "replace 3 with fear +5")
    log = Log(apocrypha.campaign, PLUGIN.views)
    log.select(1)
    details = log.details()
    assert "Fear 5" in details.pools[0].text
    assert "Worked out again by entry 5" in str(details.facts)


def test_the_command_lines_log_marks_and_numbers_what_was_corrected(apocrypha, capsys):
    corrected_evening(apocrypha)
    log = ["--data-dir", str(apocrypha.library.data_dir), "log", "Salt"]
    main([*log, "--numbers"])
    text = capsys.readouterr().out
    assert "1.3 20:41 [corrected] Brother Ode rolls" in text
    assert "1.4 20:41 [retracted] Note" in text
    main([*log, "--json"])
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    fates = [(row["undone"], row["retracted"], row["corrected"]) for row in rows[2:5]]
    assert fates == [(False, False, True), (True, True, False), (False, False, False)]


@pytest.mark.parametrize("lost", range(3, 10))
def test_a_session_with_corrections_is_rescued_whichever_entry_is_damaged(apocrypha, lost):
    game = apocrypha
    corrected_evening(game)
    game.do("note -- The end")
    game.campaign.close()
    assert not examine(game.folder, GAMES).faults
    path = game.folder.session_path(1)
    path.write_bytes(
        path.read_bytes().replace(b"[[entry]]\nn = %d\n" % lost, b"[[entry]]\nn = ?\n")
    )
    copy = rescue(game.library, examine(game.folder, GAMES))
    assert not examine(copy, GAMES).faults
    journal = copy.journal()
    assert len(journal.entries) == 10
    assert (4 in journal.retracted) == (lost != 7)
    with Campaign(copy, game.library) as campaign:
        log = Log(campaign, PLUGIN.views)
        for at in range(10):
            log.select(at)
            assert log.details().facts


def test_a_damaged_correction_does_not_bring_an_unknown_outcome_into_the_story(apocrypha):
    apocrypha.do("roll Mira Smuggler dice 11 4", "replace 3 with roll Mira Smuggler dice 1 2")
    path = apocrypha.folder.session_path(1)
    path.write_bytes(path.read_bytes().replace(b'outcome = "failure_fear"', b'outcome = "x"'))
    assert examine(apocrypha.folder, GAMES).damaged


# The choices


def corrected(game, n, **values):
    """Fill in an entry's form by its labels, and accept the preview."""
    form = FormState(ways_to_correct(GmController(PLUGIN, game.campaign), 1, n).choices[0].run())
    for field in form.form.fields:
        form.set(field, values.get(field.label, form.value(field)))
    form.submit().choices[0].run()
    return game.bus.journal.entry_to_correct(n)


def test_a_note_becomes_secret_and_public_again(apocrypha):
    apocrypha.do("note -- He did it")
    assert not corrected(apocrypha, 3, Secret="yes").public_lines
    assert corrected(apocrypha, 3, Secret="no").line == "Note — He did it"


def test_a_tick_is_moved_to_another_clock(apocrypha):
    apocrypha.do("clock add Dawn 6", "clock add Dusk 6", "clock tick Dawn")
    corrected(apocrypha, 5, Clock="Dusk", Ticks="3")
    assert [clock.filled for clock in apocrypha.table.clocks] == [0, 3]


def test_another_character_is_benched(apocrypha):
    apocrypha.do("pc bench Mira -- Away")
    assert corrected(apocrypha, 3, Who="Brother Ode").text == "Away"
    assert [who.status for who in apocrypha.table.characters] == ["active", "benched"]


def test_loose_dice_take_other_faces_but_none_that_they_lack(apocrypha):
    apocrypha.do("dice 2d6")
    assert "[6, 5] = 11" in corrected(apocrypha, 3, **{"2d6": "6 5"}).line
    for faces in ("7 1", "3"):
        with pytest.raises(Refusal):
            corrected(apocrypha, 3, **{"2d6": faces})


def test_a_form_that_is_unchanged_adds_no_entry(apocrypha):
    apocrypha.do("note -- So")
    with pytest.raises(Refusal, match="Change a field first"):
        corrected(apocrypha, 3)


def test_a_players_note_is_still_theirs_once_it_is_corrected(apocrypha):
    apocrypha.do("note -- Mien", seat=Seat(apocrypha.table.characters[0].id))
    assert corrected(apocrypha, 3, Text="Mine").by == "Mira Voss"


def test_an_entry_with_no_form_is_corrected_at_the_prompt(apocrypha):
    apocrypha.do("scene start -- Who?")
    menu = latest_entries(GmController(PLUGIN, apocrypha.campaign)).choices[0].run()
    assert menu.choices[0].run().then.begun == "replace 3 with "


def test_an_entry_of_format_1_says_that_only_undo_reaches_it(library):
    folder = library.install_example("apocrypha")
    path = folder.session_path(folder.latest())
    path.write_bytes((FORMAT_1["apocrypha"] / path.name).read_bytes())
    with Campaign(folder, library) as campaign:
        n = next(e.n for e in campaign.bus.journal.standing() if e.roll)
        menu = ways_to_correct(GmController(PLUGIN, campaign), folder.latest(), n)
    correct, _, retract = menu.choices
    assert menu.selected == 0
    assert "only undo reaches it" in correct.why_not
    assert "only undo reaches it" in retract.why_not
