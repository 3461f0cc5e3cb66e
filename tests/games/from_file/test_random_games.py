"""Any valid file can be played, undone, corrected, edited in play and opened again."""

import random
from collections import Counter
from contextlib import suppress

import pytest
import tomli_w

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.menus.reference import reference_pages
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.features.history.views.charts import Counted, statistics_view
from apocrypha_tui.features.history.views.gains import Gains
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.storage.checking.check import examine
from tests.exchange.chronicle.pages import chronicle_of
from tests.games.from_file.files import checked
from tests.support import SOAK

SECRET = "Doomwheel"
STATS = ["Nerve", "Hard Luck", "Wits", "Élan"]
OUTCOMES = ["crit", "hit", "close call", "miss"]


def some(chance, items, least=0):
    picked = chance.sample(items, chance.randint(least, len(items)))
    return [item for item in items if item in picked]


def changes(chance):
    tracks = some(chance, ["xp", "harm", "coin", "heat", SECRET.lower()])[:2]
    return {track: chance.choice([-2, -1, 1, 2]) for track in tracks}


def random_roll(chance):
    count = {"pool": chance.choice(["d6", "d10"]), "score": "count"}
    table, scores = chance.choice(
        [
            ({"dice": chance.choice(["2d6", "d8+d6", "d6+d4+2"]), "max_value": 3}, range(5, 12)),
            ({"dice": "4dF", "difficulty": 1, "difficulties": {"hard": 3}}, range(-2, 4)),
            ({"dice": "1d6", "under": True}, range(-5, 1)),
            ({"pool": "d6", "score": "highest"}, range(2, 7)),
            (count | {"at_least": 5}, range(1, 4)),
            (count | {"size": 2, "against": chance.choice(["under", "over"])}, range(1, 4)),
        ]
    )
    names = some(chance, OUTCOMES, 1)
    leasts = sorted(chance.sample(scores, len(names) - 1), reverse=True)
    outcomes = [
        {"name": name, "add": changes(chance), "deals": chance.randrange(2)} for name in names
    ]
    for outcome, least in zip(outcomes, leasts, strict=False):
        outcome |= {"min": least, "matches": chance.choice([0, 0, 2])}
    return table | {"outcomes": outcomes}


def random_move(chance, stats, usual):
    move = {"pay": dict.fromkeys(some(chance, ["harm", "coin"]), 1)}
    if chance.random() < 0.3:
        move["roll"] = random_roll(chance)
    elif chance.random() < 0.2:
        return move | {"add": changes(chance)}
    options = [{"text": f"Way {n}.", "add": changes(chance)} for n in (1, 2)]
    results = {
        outcome["name"]: {"add": changes(chance), "choose": options[: chance.choice([0, 2])]}
        for outcome in some(chance, move.get("roll", usual)["outcomes"], 1)
    }
    return move | {"on": results, "stat": some(chance, stats)}


FIELDS = {
    "look": {},
    "angry": {"kind": "flag", "modifier": -1},
    "gear": {
        "kind": "any_of",
        "options": ["Mop", {"name": "Torch", "modifier": 1}],
        "start": ["Torch"],
    },
    "shift": {"kind": "one_of", "options": ["Early", {"name": "Late", "modifier": 2}]},
    "blade": {"kind": "dice", "start": "d8"},
    "tactic": {"for": "adversaries"},
}


def random_file(chance):
    names, roll = some(chance, STATS, 1), random_roll(chance)
    start = chance.choice([{}, {"starting": [2, 1, 0, 0][: len(names)]}])
    moves = {
        key: random_move(chance, names, roll) for key in some(chance, ["peek", "shove", "bluff"])
    }
    game = {
        "name": chance.choice(["Trial", "Other *Trial*"]),
        "stats": {"names": names, "min": -1, "max": 4} | start,
        "roll": roll,
        "tracks": {
            "xp": {"max": chance.randint(2, 5)},
            "harm": {"max": 4, "harmful": True, "states": {"Down": {"at_least": 4}}},
            "coin": {"start": 5, "for": chance.choice(["everyone", "party"])},
            "heat": {"min": -2, "max": 2, "for": "party"},
            SECRET.lower(): {"max": 9, "hidden": True, "for": chance.choice(["gm", "everyone"])},
        },
        "fields": {key: FIELDS[key] for key in some(chance, [*FIELDS])},
        "moves": moves,
        "playbooks": {"guard": {"moves": [*moves][:1], "stats": dict.fromkeys(names, 1)}},
        "adversaries": [{"name": "Ghost"}],
    }
    if chance.random() < 0.7:
        game["advance"] = {"at": chance.choice([{}, {"xp": 2}]), "choices": ["stat", "move"]}
    return tomli_w.dumps(game)


VERBS = [
    *["roll", "move"] * 5,
    *["overrule", "adjust", "choose", "pc set", "advance"] * 2,
    *("call", "correct", "foe summon", "foe set", "foe harm", "foe heal", "approve"),
]


def random_line(chance, game, seat, verb=None):
    """It follows the completions, with numbers where they give out, until the line can be read."""
    line = readable = verb or chance.choice(VERBS)
    for _ in range(7):
        with suppress(Refusal):
            game.bus.parse(split_line(line), seat)
            readable = line
            if chance.random() < 0.5:
                break
        words = [
            quote(word.text) if word.quoted else word.text
            for word in game.bus.expected_after(split_line(line), seat)
            if word.text not in ("for", "dice")
        ]
        line += f" {chance.choice(words if words and chance.random() < 0.9 else ['1', '+1', '-2'])}"
    return f"{readable} -- Why not."


def look_at_all(game, gm, seats):
    for controller in (gm, *seats):
        controller.view(), [*controller.receipts()], sheet_page(controller.state, 1)
    pages = reference_pages(game.plugin, game.bus.rules, game.table)
    assert SECRET not in repr((pages, game.players_log, seats[0].view()))
    for track in game.bus.game.tracks(game.bus.rules, game.table).everywhere(game.table):
        assert track.track.least <= track.value <= track.track.cap


def step(chance, game):
    """The kind of entry that it made, if it was not refused."""
    before, luck, seat = game.table, chance.random(), chance.choice([None, None, None, Seat(1)])
    n = chance.randint(max(game.last - 6, 1), game.last)
    if luck < 0.04:
        game.house_rules(random_file(chance))
        assert game.table.house != before.house, game.campaign.notices
        return "reload"
    if luck < 0.2:
        seat = None
        line = (
            f"retract {n}"
            if luck < 0.1
            else f"replace {n} with {random_line(chance, game, seat, 'roll')}"
        )
    elif luck < 0.6 and (owed := game.state.get("choices")):
        line = f"choose {owed[0]['name']} {chance.randint(1, 2)}"
    else:
        line = random_line(chance, game, seat)
    try:
        entry = game.campaign.send(line, seat)
    except Refusal:
        assert game.table == before, line
        return None
    if entry.kind != "request":
        after = game.table
        game.do("undo")
        assert game.table == before, line
        game.do("redo")
        assert game.table == after, line
    return entry.kind


def evening(start, tmp_path, seed, length):
    chance = random.Random(seed)
    text = random_file(chance)
    assert checked(text).faults == []
    game = start(text, "pc add Kit from guard", "pc add Ode from guard", "foe summon Ghost")
    gm, kinds = GmController(game.plugin, game.campaign), Counter()
    seats = [SeatService(gm).join(Seat(1))]
    for _ in range(length):
        if kind := step(chance, game):
            kinds[kind] += 1
            look_at_all(game, gm, seats)
    for entry in game.bus.journal.standing():
        with suppress(Refusal):
            then = game.bus.before_entry(entry.n)
            if old := then.command_of(entry):
                correction_form(then, old)
    live = game.bus.journal
    game.reopen()
    assert (game.table, game.bus.journal.entries) == (live.table, live.entries)
    assert examine(game.folder, game.library.games).faults == []
    figures = Statistics.of(game.folder.game, live, game.folder.rules)
    rows = statistics_view(
        Counted(figures, game.table, "scene", [], Gains()), game.bus.rules
    ).outcomes
    assert sum(row.thrown for row in rows) == len(figures.rollers)
    assert sum(row.expected for row in rows) == pytest.approx(len(figures.rollers))
    out = tmp_path / f"out{seed}"
    export_campaign(game.folder, game.plugin.exchange(), out, players=True)
    files = [path.read_text("utf-8") for path in out.rglob("*") if path.is_file()]
    page = chronicle_of(game.library, game.folder).path.read_text("utf-8")
    assert not any(SECRET.lower() in each.lower() for each in (*files, page, game.recap))
    return kinds


@pytest.mark.parametrize("seed", range(3))
def test_a_short_evening_of_a_random_game(start, tmp_path, seed):
    assert evening(start, tmp_path, seed, 30).total() > 5


@pytest.mark.long
def test_many_evenings_of_random_games_reach_every_command(start, tmp_path):
    seeds = range(10, 210 if SOAK else 18)
    kinds = sum((evening(start, tmp_path, seed, 100) for seed in seeds), Counter())
    wanted = {verb.replace(" ", "_") for verb in VERBS} | {"reload", "replace", "retract"}
    assert wanted <= kinds.keys()
