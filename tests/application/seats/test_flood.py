"""Everyone does everything, as fast as they can and in any order."""

import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.requests import NEWCOMER_LIMIT, REQUEST_LIMIT
from apocrypha_tui.storage.players.character_drafts import DRAFTS_KEPT
from apocrypha_tui.ui.dialogs import Form, Menu, Page, Question
from apocrypha_tui.ui.form_state import FormState
from tests.support import SOAK

TYPED = ["", " ", "1", "+1", "-1", "99999", "2d6", "Pilot", "[/]", '"', "\x1b[2J", "x" * 30_000]
GM_LINES = ["approve"] * 4 + ["deny", "undo", "redo", "resume", "resume", "session start"]


def one_step(person, chance):
    step = person.step
    if chance.random() < 0.1 or not isinstance(step, Form | Question | Menu | Page):
        person.act(chance.choice(person.actions).name)
    elif isinstance(step, Question):
        person.answer(chance.choice(TYPED))
    elif isinstance(step, Form):
        state = FormState(step)
        for field in state.shown:
            if chance.random() < 0.3:
                state.set(field, chance.choice(state.options(field) or TYPED))
            elif not state.value(field):
                state.set(field, f"Word{chance.randrange(999)}")
        person.follow(state.submit())
    elif person.reads() and step.choices:
        person.choose(chance.choice(step.choices).label)
    else:
        person.step = None


@pytest.mark.long
def test_random_steps_at_every_seat_are_done_or_refused_and_the_save_adds_up(table):
    chance = random.Random(1)
    people = [table.player(0), table.player(1), table.newcomer("a"), table.newcomer("b")]
    for _ in range(30_000 if SOAK else 1_500):
        person = chance.choice(people)
        with suppress(Refusal):
            if chance.random() < 0.1:
                table.do(chance.choice(GM_LINES))
            else:
                one_step(person, chance)
        assert len(table.table.requests) <= REQUEST_LIMIT * len(people)
        if table.gm.cue and table.table.requests:
            with suppress(Refusal):
                table.gm.read_cue_and_follow().reads()
    kinds = {entry.kind for journal in table.folder.journals([]) for entry in journal.entries}
    assert {"request", "approve", "dice", "pc_edit"} <= kinds
    played = table.table
    table.reopen()
    assert table.table == played


def test_a_crowd_of_newcomers_leaves_only_so_many_requests_and_files(salt):
    first = salt.newcomer("first").send_character("Tam")
    first.controller.close()
    for n in range(DRAFTS_KEPT + 10):
        stranger = salt.newcomer(str(n))
        with suppress(Refusal):
            stranger.send_character(f"Name{n}x")
        stranger.controller.close()
    assert len(salt.table.requests) == NEWCOMER_LIMIT
    assert len([*(salt.folder.path / "players").iterdir()]) <= DRAFTS_KEPT
    salt.do("approve")
    assert salt.newcomer("first").controller.who.name == "Tam"


def test_every_write_of_a_seat_counts_towards_its_limit(salt):
    allowed = [True]
    mira = salt.player(may_act=lambda: bool(allowed), acted=allowed.clear).controller
    writes = [(mira.whisper, "Psst"), (mira.write_private_notes, "Mine")]
    writes += (
        (mira.send_line, line) for line in ("dice 1d6", "hope Mira 3", "pc edit Mira notes x")
    )
    for write, text in writes:
        allowed[:] = [True]
        write(text)
        with pytest.raises(Refusal, match="too fast"):
            write(text)
