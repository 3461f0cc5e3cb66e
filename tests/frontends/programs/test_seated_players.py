"""An assistant leaves a seated player's rolls, growth and death to them, and respects a pause."""

import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.party.rules.party import Die
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.features.requests.rules.requests import REQUEST_LIMIT, Approve
from apocrypha_tui.wiring import GAMES
from tests.application.seats.players import Seated
from tests.frontends.programs.test_assistant_rights import WOLF, refused, sends
from tests.games.play import OPENING, fill, memory_bus, moves
from tests.support import SOAK

FIRST, SECOND = Seat(1), Seat(2)
MIRA = {"seated": ["Mira"]}
DEATH = "pc die Mira -- Holding the door."


@pytest.fixture
def apocrypha(library):
    with Seated(library, "apocrypha") as game:
        yield game


@pytest.fixture
def aprpg(library):
    with Seated(library, "aprpg") as game:
        yield game


def test_it_calls_and_a_seated_player_rolls(apocrypha):
    sends(apocrypha, "call Mira vs 20", **MIRA)
    apocrypha.do("roll Mira Smuggler dice 1 2", seat=FIRST)
    assert '"call"' in refused(apocrypha, "roll Mira Smuggler vs 10 +5", **MIRA)
    assert sends(apocrypha, "roll Ode", **MIRA).roll
    assert sends(apocrypha, "roll Mira", standing="trusted assistant", **MIRA).roll


@pytest.mark.parametrize(
    ("system", "before", "line"),
    [
        ("apocrypha", "roll Mira at Wolf dice 12 9", "aim Mira Pack"),
        ("aprpg", "call Dell", "roll Dell sharp"),
        ("aprpg", "call Dell", "attack Dell strong at Rat"),
        ("aprpg", "attack Dell strong at Rat dice 6 6", "pick vicious"),
        ("aprpg", "attack Dell strong at Rat dice 6 6", "pick reveal Kit"),
        ("aprpg", "roll Dell sharp dice 1 1", "invoke Dell Brave raise"),
        ("aprpg", "condition Dell Limp physical", "endure Dell"),
    ],
)
def test_it_neither_makes_nor_amends_a_seated_players_roll(request, system, before, line):
    game = request.getfixturevalue(system)
    foe = "foe add Rat takes 9 deals 1" if system == "aprpg" else WOLF.replace("minor", "standard")
    game.do(foe, before)
    assert "has a seat" in refused(game, line, seated=["Mira", "Dell"])
    assert sends(game, line, seated=["Brother", "Kit"]).kind != "request"


ASKED = [
    ("apocrypha", "", DEATH),
    ("apocrypha", "", "levelup Mira new Pilot -- The crossing."),
    ("apocrypha", "", "keyword retire Mira Smuggler -- She sells the boat."),
    ("apocrypha", "keyword retire Mira Smuggler -- Sold.", "keyword add Mira Trader"),
    ("apocrypha", "", "pc bench Mira"),
    ("apocrypha", DEATH, "pc return Mira"),
    ("apocrypha", "", "pc rename Mira Wren"),
    ("apocrypha", "", 'pc edit Mira notes "A coward."'),
    ("aprpg", "", "pc die Dell"),
    ("aprpg", "correct Dell xp 5", "advance Dell skill sharp"),
    ("aprpg", "", "aspect add Dell flaw Hunted"),
    ("aprpg", "", "aspect improve Dell Brave"),
    ("aprpg", "", "aspect edit Dell Brave name Bold"),
    ("aprpg", "", "aspect remove Dell Brave"),
    ("aprpg", "condition Dell Dread mental", "scar Dell Dread"),
]


@pytest.mark.parametrize(("system", "before", "line"), ASKED)
def test_growth_and_death_are_a_request_that_the_player_answers(request, system, before, line):
    game = request.getfixturevalue(system)
    game.do(*filter(None, [before]))
    was, seats = game.table.characters, {"seated": ["Mira", "Dell"]}
    game.do(line)
    wanted = game.table.characters
    game.do("undo")
    player = game.player()

    assert "The GM asks" in sends(game, line, **seats).line
    assert player.cue.startswith("The GM asks you to accept")
    player.act("requests").choose("turn it down").answer("Not yet.")
    assert (game.table.characters, game.table.requests) == (was, ())

    sends(game, line, **seats)
    game.reopen()
    game.player().act("requests").choose("accept")
    assert (game.table.characters, game.table.requests) == (wanted, ())
    assert game.bus.journal.entries[-1].seat == 1


def test_it_needs_no_consent_for_someone_without_a_seat_or_when_it_is_trusted(apocrypha):
    assert sends(apocrypha, "pc die Ode", **MIRA).kind == "pc_die"
    assert sends(apocrypha, DEATH, standing="trusted assistant", **MIRA).kind == "pc_die"


def test_nobody_but_the_player_approves_what_it_has_asked(apocrypha):
    n = sends(apocrypha, DEATH, **MIRA).n
    assert "asks" not in (apocrypha.gm.cue or "")
    for line in ("approve", "approve Mira", "deny", "undo", f"retract {n}"):
        assert f'deny "Mira Voss" {n}' in refused(apocrypha, line, **MIRA)
    assert "Only Mira Voss's player" in refused(apocrypha, f"approve Mira {n}")
    assert "Only the GM" in apocrypha.refused(f"approve {n}", seat=SECOND)
    mira = apocrypha.player()
    assert "no longer asks" in sends(apocrypha, f'deny "Mira Voss" {n}', **MIRA).line
    assert "The GM withdraws" in mira.notices[-1]
    assert apocrypha.table.requests == ()


def test_a_player_who_accepts_gets_only_what_was_asked(apocrypha):
    sends(apocrypha, "pc bench Mira", **MIRA)
    other = apocrypha.bus.saved(Die(who=2))
    apocrypha.bus.send(replace(Approve.to(apocrypha.table.requests[0]), granted=other), FIRST)
    assert [who.status for who in apocrypha.table.characters] == ["benched", "active"]


def test_an_accepted_change_survives_a_correction_of_what_came_before(apocrypha):
    slip = apocrypha.campaign.send("fear 9").n
    sends(apocrypha, DEATH, **MIRA)
    accepted = apocrypha.campaign.send("approve", FIRST)
    assert "final" in refused(apocrypha, "undo", **MIRA)
    apocrypha.do(f"retract {slip}")
    assert apocrypha.table.characters[0].status == "dead"
    assert "as the GM asked" in apocrypha.bus.journal.as_told(accepted).line


def test_it_can_ask_one_player_only_so_much(apocrypha):
    sends(apocrypha, *(f"pc die Mira -- {n}" for n in range(REQUEST_LIMIT)), **MIRA)
    assert f"At most {REQUEST_LIMIT}" in refused(apocrypha, DEATH, **MIRA)
    assert "asks the GM" in apocrypha.do("hope Mira 3", seat=FIRST)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([DEATH, "undo"], "redo"),
        (["levelup Mira new Pilot -- The crossing."], "undo"),
        (["pc bench Mira", "pc return Mira"], "retract 4"),
        (['pc add Miranda "A +2" "B +1" "C +1"'], "undo"),
    ],
)
def test_a_correction_does_not_change_someone_who_has_since_sat_down(apocrypha, before, line):
    sends(apocrypha, *before)
    assert "has a seat" in refused(apocrypha, line, **MIRA)


def who_they_are(who):
    """All that only a character's player may change."""
    parts = getattr(who, "keywords", None) or getattr(who, "aspects", ())
    parts = [(part.name, getattr(part, "modifier", 0)) for part in parts]
    return who.name, who.status, who.level, parts, getattr(who, "luck", 0)


@pytest.mark.parametrize("system", GAMES)
def test_no_run_of_its_commands_rolls_for_or_changes_a_seated_character(system):
    chance, kinds = random.Random(1), set()
    lines = [*moves(system), "pc die {pc}", "retract LAST", "call {pc}"]
    for _ in range(200 if SOAK else 10):
        bus = memory_bus(system, OPENING[system])
        seated = bus.table.characters[0]
        program = Program("assistant", "assistant", "1", [seated.id])
        for _ in range(120):
            line = fill(chance.choice(lines), bus, chance.random())
            line = line.replace("LAST", str(len(bus.journal.entries) - chance.randrange(3)))
            with suppress(Refusal):
                entry = bus.send_for(program, split_line(line))
                kinds.add(entry.kind)
                assert not (entry.roll and entry.roll.who == seated.id), line
            assert who_they_are(bus.table.characters[0]) == who_they_are(seated), line
    assert {"request", "roll", "undo", "pc_die"} <= kinds


@pytest.mark.parametrize("system", GAMES)
def test_in_a_pause_it_only_takes_notes_and_a_person_ends_it(request, system):
    game = request.getfixturevalue(system)
    sends(game, "clock add Dawn 6", "clock tick Dawn", "undo")
    n = game.campaign.send("pause", FIRST).n
    roll = "roll Ode" if system == "apocrypha" else "roll Kit swift"
    for line in (roll, "call all", "dice 1d6", "clock tick Dawn", "session start", "undo", "redo"):
        assert "paused" in refused(game, line)
    assert "paused" in refused(game, f"retract {n}")
    assert "--trust" in refused(game, f"replace {n} with note -- Nothing.")
    assert "a person ends a pause" in refused(game, "resume")
    sends(game, "note -- No spiders.", "secret -- Drop the nest.", "card add Limits")
    game.do("resume")
    assert "not the assistant's own" in refused(game, "undo")
    assert sends(game, roll).roll


def test_it_cannot_end_a_pause_that_it_called_itself(apocrypha):
    sends(apocrypha, "pause")
    for line in ("resume", "undo"):
        assert "pause" in refused(apocrypha, line)


def test_whoever_paused_can_end_it_unnamed_and_no_other_player_can(apocrypha):
    apocrypha.player().act("pause").controller.close()
    for other in (apocrypha.player(1), apocrypha.spectator()):
        with pytest.raises(Refusal, match="whoever asked"):
            other.act("pause").choose("End the pause")
    apocrypha.player().act("pause").choose("End the pause")
    entry = apocrypha.bus.journal.entries[-1]
    assert (entry.line, entry.seat, entry.who) == ("Play resumes", None, ())
    apocrypha.spectator().act("pause")
    for other in (apocrypha.player(), apocrypha.spectator()):
        with pytest.raises(Refusal, match="whoever asked"):
            other.controller.send_line("resume")


def test_each_repeat_of_a_roll_stays_in_the_log_under_its_name(apocrypha):
    rolls = [sends(apocrypha, "roll Mira vs 14 -- The lock.") for _ in range(4)]
    for roll in rolls:
        assert "is a roll" in refused(apocrypha, f"retract {roll.n}")
        assert roll.public_lines and "(by assistant)" in roll.line
