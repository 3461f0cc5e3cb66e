"""What a seat is told is about the story: it names no command, file, setting or entry."""

import re

import pytest

from apocrypha_tui.application.seats.opportunities import opportunities
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.party.views import ailments, sheet_of
from apocrypha_tui.ui.dialogs import Form, Menu
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import plain_text

FOR_THE_GM = re.compile(
    r'\b[Ee]ntry \d|(with|use|by|add) "[a-z]|: "[a-z]|\bundo\b| -- |\w_\w|\.toml'
)
EVENINGS = {
    "salt": [
        "call vs 14",
        "roll Mira Smuggler dice 5 2",
        "hope Mira 6",
        "stress Mira Smuggler light free",
        "roll Mira Smuggler dice 2 5",
        "pause",
        "resume",
        "pc bench Mira",
    ],
    "night": [
        "foe add Ghoul takes 9 deals 2",
        "attack Dell strong at Ghoul dice 6 6",
        "pick guard",
        "harm Dell 4",
        "correct Dell xp 4",
        "roll Dell smooth dice 1 1",
        "advance Dell skill swift",
        "correct Kit xp 5",
        "pc die Dell -- The train takes him.",
    ],
}


def words_behind(player, run):
    try:
        step = run()
    except Refusal as refusal:
        return [refusal.brief]
    if isinstance(step, Menu):
        rows = ((c.label, c.price, c.preview, c.why_not) for c in step.choices)
        return [step.title, step.caption, *(words for row in rows for words in row)]
    if isinstance(step, Form):
        verdict = FormState(step).verdict
        return [step.title, verdict.text if verdict else "", *(f.question for f in step.fields)]
    return []


@pytest.mark.parametrize("game", EVENINGS)
def test_nothing_that_a_player_is_offered_or_refused_speaks_as_to_the_gm(request, game):
    table = request.getfixturevalue(game)
    player, said = table.player(), set()
    seat = player.controller
    for line in EVENINGS[game]:
        table.do(line)
        seat.mark_seen()
        looks = (a for a in player.actions if a.name not in ("roll", "pause", "down", "up"))
        runs = [*(lambda a=a: a.run(seat) for a in looks), *(o.run for o in opportunities(seat))]
        said.update(words for run in runs for words in words_behind(player, run))
        said.add(player.cue or "")
    said.update(plain_text(receipt.headline) for receipt in seat.receipts())
    assert len(said) > 50 and not [words for words in said if FOR_THE_GM.search(words)]


def test_a_level_up_that_stops_play_is_put_to_each_player_in_their_own_terms(night):
    night.do("correct Dell xp 5")
    assert night.refused("roll Dell strong", seat=Seat(1)).endswith("choose what you gain first.")
    assert night.refused("roll Kit strong", seat=Seat(2)).endswith("Dell must choose first.")
    assert '"advance"' in night.refused("roll Kit strong")


def test_a_player_is_not_told_the_gms_way_to_bring_someone_back(night):
    night.do("pc bench Dell")
    assert night.refused("roll Dell strong", seat=Seat(1)) == "Dell is benched."


def test_levels_of_stress_are_counted(salt):
    salt.do("keyword edit Mira Smuggler light 2")
    seat = salt.player().controller
    [ailment] = ailments(sheet_of(seat.state, seat.who))
    assert plain_text(ailment) == "Smuggler 2 light stress"
