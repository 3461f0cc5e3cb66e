"""No mix of passes, shares, undo, corrections, amendments and merges makes or loses anything, and
no hidden track reaches a player.

Money comes only from a move, which adds as much to the hidden count Zminted, and goes only on
Flares, at one price. So the total of money is known whichever of those entries stand.
"""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from apocrypha_tui.application.chronicle import make_chronicle
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.actions import actions_now
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.features.gear.rules.holdings import gear_of
from apocrypha_tui.features.table.rules.json_and_text import entry_json, state_json
from apocrypha_tui.features.table.rules.public import public_foes, public_log, public_table
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Menu, Page
from apocrypha_tui.wiring import GAMES
from tests.features.tables import PARTIES, StoryGame
from tests.storage.sync.laptops import two_laptops
from tests.support import SOAK

PRICE = 3
SECRETS = re.compile(r"(?i)z(minted|debt|rage|leak|doomed|opal|lurker|map)|\b8,?675,?\d{3}\b")
"""Each hidden track's name, state and value, and what else the players must not learn."""
OUTCOMES = {
    "apocrypha": ("success_hope", "success_fear", "failure_hope"),
    "aprpg": ("full_success", "mixed_success", "failure"),
}
SETTING = """
[tracks.coins]
start = 11
[tracks.zminted]
for = "gm"
start = 8675000
hidden = true
[tracks.zdebt]
start = 8675300
hidden = true
states = {{ Zdoomed = {{ at_least = 8675302 }} }}
[groups.kestrel]
tracks.fuel = {{ max = 9, start = 7 }}
tracks.zleak = {{ start = 8675309, hidden = true }}
items = [{{ name = "Rope", count = 4 }}]
[moves.scavenge]
on.{0} = {{ text = "A haul.", add = {{ coins = 17, zminted = 17 }} }}
on.{1} = {{ text = "Scraps.", add = {{ coins = 5, zminted = 5, zdebt = 1 }} }}
on.{2} = {{ text = "Nothing.", add = {{ zdebt = 2 }} }}
"""
OPENING = """
ally add Ilka | foe add Ghoul {numbers} | foe add Zlurker {numbers} waiting
track add Coins start 100 | track add Coins for Ghoul start 23 hidden
track add Fuel for Mira max 4 start 2 | track add Zrage for Ghoul start 8675100 hidden
item add rope to Mira count 3 | item add Gem to Ghoul count 5 | item add GEM count 2
item add Zopal to Zlurker | item add Lamp to Ode | card add Key thing | card reveal Key
card give Key to Ode | card add Zmap thing | card give Zmap to Ghoul | session start
"""
TRADES = """
track pass Coins {n} from {a} to {b} | track pass Coins {n} from {pc} to {b}
track pass Fuel {few} from {a} to {b} | track share Coins {n} | track share Coins {n} from {a}
item pass {item} from {a} to {b} | item pass {item} count {few} from {a} to {b}
item pass {item} from {pc} to {b} | item loot {a} to {b}
item add Flare to {a} count {few} pay {price} Coins each
"""
OTHERS = """
undo | undo | redo | retract {entry} | replace {entry} with {trade} | replace {entry} with {trade}
approve | pc bench {pc} | pc return {pc} | pc return {pc} | track pass Zdebt 1 from {pc} to {b}
track set Zrage of Ghoul +1 | item pass Zmap from {a} to {b}
"""
ROLLS = """
move {pc} Scavenge with {option} | overrule {pc} {outcome} -- So be it. | adjust {pc} {step}
"""
PROBES = """
track set "" 1 | track set Z +1 | track pass Z 1 from Mira to Ode | track share Z 9 | item use Z
track set Coins of Z +1 | item add Gem pay 1 Z | item pass Gem from Mira to Z | move Mira Z
"""
BEGUN = (
    "track set",
    "track pass",
    "track share",
    "item use",
    "item add Gem pay 1",
    "item add Gem to",
)


def listed(text):
    return [line.strip() for line in text.strip().replace("\n", "|").split("|")]


def totals(bus):
    table, counted = bus.table, Counter()
    tracks = bus.game.tracks(bus.rules, table)
    for _, holder in table.holders():
        for item in gear_of(table, holder):
            counted[item.name.lower()] += item.number
        for track in tracks.of(holder):
            if track.name in ("Coins", "Fuel", "Zminted"):
                assert 0 <= track.value(holder) <= track.cap
                counted[track.name] += track.value(holder)
    counted["Coins"] += PRICE * counted.pop("flare", 0) - counted.pop("Zminted")
    return counted


def random_line(bus, chance, lines):
    a, b = chance.sample(["Mira", "Ode", "party", "party", "Kestrel", "Ilka", "Ghoul"], 2)
    last, line = len(bus.journal.entries), chance.choice(listed(lines))
    return line.format(
        a=a,
        b=b,
        pc=chance.choice(["Mira", "Ode"]),
        item=chance.choice(["Rope", "Gem", "Lamp", "Key", "Flare"]),
        n=chance.randint(1, 30),
        few=chance.randint(1, 3),
        price=PRICE,
        entry=chance.randint(max(last - 8, 1), last),
        trade=random_line(bus, chance, TRADES) if "{trade}" in line else "",
        option="Smuggler" if bus.game.id == "apocrypha" else "strong",
        outcome=chance.choice(OUTCOMES[bus.game.id]),
        step=chance.choice(["+6", "-6"]),
    )


def assert_no_secret(*seen):
    for text in map(str, seen):
        found = SECRETS.search(text)
        assert not found, text[max(found.start() - 300, 0) : found.end() + 100]


def play(campaign, chance, steps, seen):
    bus = campaign.bus
    expected = totals(bus)
    for _ in range(steps):
        lines = chance.choice([TRADES, TRADES, OTHERS, ROLLS])
        undone = bus.journal.redoable and chance.random() < 0.4
        line = "redo" if undone else random_line(bus, chance, lines)
        by_player = "Z" not in line and chance.random() < 0.25
        try:
            entry = campaign.send(line, Seat(chance.randint(1, 2)) if by_player else None)
        except Refusal as refusal:
            assert_no_secret(refusal if by_player else "")
            seen["spent already"] += "already spent" in str(refusal)
            continue
        seen["late amendment" if entry.amends and entry.revision else entry.kind] += 1
        assert totals(bus) == expected, line
        table = public_table(bus.game, bus.table, bus.rules)
        assert_no_secret(repr(table), public_foes(bus.table, bus.rules))
    log = [*public_log(bus.journal)]
    assert_no_secret(log, [entry_json(entry, 2, undone=False) for entry in log])


def shown(step, depth=2):
    """A dialog's words, and those of the dialogs that it leads to."""
    if isinstance(step, Page):
        return [step.title, step.content("")]
    if not isinstance(step, Menu):
        return []
    words = [step.title, step.caption]
    for choice in step.choices:
        words += choice.label, choice.price, choice.preview, choice.why_not
        if depth and choice.command is None and not choice.why_not:
            with suppress(Refusal):
                words += shown(choice.run(), depth - 1)
    return words


def look_as_a_player(laptop, out):
    campaign = laptop.open()
    plugin, bus = GAMES[campaign.folder.system], campaign.bus
    service = SeatService(GmController(plugin, campaign))
    for seat in map(service.join, (Seat(1), Seat(None))):
        assert_no_secret(seat.view(), [*seat.receipts()], seat.big_screen(), seat.recap())
        assert_no_secret(state_json(bus.game, seat.table, bus.rules))
        assert_no_secret([seat.completions(f"{begun} ") for begun in BEGUN])
        for probe in listed(PROBES):
            with pytest.raises(Refusal) as refusal:
                seat.send_line(probe)
            assert_no_secret(refusal.value)
        looks = Common.SHEET, Common.GEAR, Common.CLOCKS, Common.MOVES, Common.REFERENCE
        for action in (each for each in actions_now(seat) if each.name in looks):
            with suppress(Refusal):
                assert_no_secret(shown(action.run(seat)))
        seat.close()
    service.close()
    laptop.close()
    export_campaign(laptop.folder, plugin.exchange(), out, players=True)
    make_chronicle(laptop.folder, plugin, out / "chronicle.html")
    assert_no_secret(*(file.read_text("utf-8") for file in out.rglob("*") if file.is_file()))


def evening(library, system, seed, out):
    """Play at one table, then apart on two computers, merge, and play on."""
    chance, seen = random.Random(seed), Counter()
    with StoryGame(library, system, f"Trade {seed}", PARTIES[system]) as game:
        game.house_rules(SETTING.format(*OUTCOMES[system]))
        game.do(*listed(OPENING.format(numbers=game.foe_numbers)))
        expected = totals(game.bus)
        play(game.campaign, chance, 60, seen)
    ours, theirs = two_laptops(library, game.folder)
    for laptop in (ours, theirs):
        play(laptop.open(), chance, 12, seen)
        laptop.close()
    ours.receive(theirs, "session-002.toml", "copy.toml")
    if ours.forks:
        try:
            ours.keep("both")
            seen["merge"] += 1
        except Refusal:
            ours.keep(chance.choice(["table", "other"]))
    assert totals(ours.open().bus) == expected
    play(ours.open(), chance, 20, seen)
    look_as_a_player(ours, out / str(seed))
    assert totals(ours.open().bus) == expected
    ours.close()
    return seen


WAYS = {"track_pass", "track_share", "item_pass", "item_loot", "item_add", "undo", "redo"}
WAYS |= {"replace", "retract", "late amendment", "merge"}


@pytest.mark.parametrize("system", OUTCOMES)
def test_trade_keeps_every_total_and_every_secret(library, system, tmp_path):
    seen = sum((evening(library, system, seed, tmp_path) for seed in range(3)), Counter())
    assert set(seen) >= WAYS


@pytest.mark.long
@pytest.mark.parametrize("system", OUTCOMES)
def test_trade_keeps_every_total_and_every_secret_over_many_evenings(library, system, tmp_path):
    seeds = range(100, 400 if SOAK else 115)
    seen = sum((evening(library, system, seed, tmp_path) for seed in seeds), Counter())
    assert set(seen) >= {*WAYS, "spent already", "request", "approve"}
