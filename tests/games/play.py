"""A bus with no files behind it, and random but plausible commands to send to it."""

import random
from itertools import count

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.pictures.rules.interface import NoPictures
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.context import Services
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.campaign import make_die
from apocrypha_tui.storage.game_files import improvising_tables, load_pack
from apocrypha_tui.wiring import GAMES
from tests.features.moves.settings import SETTINGS
from tests.pictures import BLUE, RED, draw
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, EVENING, Game

TOLLKEEPER = (
    'foe add Tollkeeper standard vs 15 threshold 5 "Knows Every Debt +2" "Ledger +1" "Cold +1" '
    'ability "Call In" 1 light ability Drown 2 deep ability Mend 1 heal 2'
)
CRAB = 'foe add Crab minor vs 12 threshold 2 "Pincers +1" "Shell +2"'
GHOUL = "foe add Ghoul takes 3 deals 2"
OPENING = {"apocrypha": [*APOCRYPHA_PARTY, TOLLKEEPER, CRAB], "aprpg": [*APRPG_PARTY, GHOUL]}


class NoStore:
    def append(self, entry):
        pass

    def begin_session(self, opening, first):
        pass


class Beasts(dict):
    def entries(self):
        return [*self.values()]

    def save(self, foe):
        self[foe.name] = foe

    def remove(self, name):
        del self[name]


class Cards(NoNotebook):
    """A notebook with no files."""

    def __init__(self):
        self._cards, self._texts, self._trash, self._ids = {}, {}, {}, count(1)

    def cards(self):
        return [*self._cards.values()]

    def get(self, card):
        return self._cards.get(card)

    def find(self, typed):
        return [card for card in self.cards() if identity(card.name) == identity(typed)]

    def label(self, card):
        return self._cards[card].name

    def body(self, card):
        return self._texts[card]

    def new_id(self, name):
        require_unused(name, "a card", self.cards())
        return f"card{next(self._ids)}"

    def add(self, card, known, text):
        self._cards[card.id], self._texts[card.id] = card, text

    def take_back(self, card, known, text):
        self.trash(card.id)
        return True

    def rename(self, card, name, everywhere=False):
        self._cards[card] = replace(self._cards[card], name=name)
        return []

    def trash(self, card):
        self._trash[card] = self._cards.pop(card)

    def restore(self, card):
        if card in self._trash:
            self._cards[card] = self._trash.pop(card)


class Pictures(NoPictures):
    """Every name is that of a picture."""

    def publish(self, source, access):
        picture = Picture(id=f"{make_id(source.file) * 2}.png", width=1, height=1)
        return replace(source, published=picture)


def memory_bus(system, script=(), *, seed=1, store=None, house=None):
    """`house` is a table's house rules, which then hold from the start."""
    game, pack = GAMES[system].game, load_pack(GAMES[system].files)
    services = Services(
        store=store or NoStore(),
        die=make_die(seed),
        now=lambda: EVENING,
        bestiary=Beasts(),
        house_rules=lambda table: house or {},
        notebook=Cards(),
        pictures=Pictures(),
        improvising=improvising_tables,
    )
    table = game.new_table(game.rules_type.model_validate(pack))

    def other_games():
        return [GAMES[other].game for other in GAMES if other != system]

    bus = Bus(game, pack, Journal(table), services, other_games)
    for line in ["rules reload", *script] if house else script:
        bus.send_line(split_line(line))
    return bus


_SHARED = """
undo | undo | redo | note -- {new} | secret -- {new} | dice 2d6+1 | scene start -- {new}
say -- {new} | say as {pc} -- {new}
scene end -- {new} | act start -- {new} | act end -- {new} | session start | clock add {new} 4
clock add {new} 2 hidden | clock tick {clock} {n} | clock remove {clock} | pc bench {pc}
pc return {pc} | pc rename {pc} {new} | foe copy {foe} count 2 | foe copy {foe} waiting
foe enter {foe} | foe withdraw {foe} | foe defeat {foe} fled | foe remove {foe}
foe heal {foe} {n} | overrule {outcome} -- {new} | approve | deny
track add Coins for everyone start 9 | track add {new} for {foe} max 4 hidden | group add {new}
track pass Coins {n} from {pc} to {foe} | track share Coins 4 from {pc}
track hide Coins | track reveal Coins of everyone | track edit Coins of {pc} max 7
track set Coins of {pc} {n}
item add Rope to {pc} count {n} | item add rope to {foe} -- {new} | item use Rope of {pc}
item pass Rope from {pc} to party | item loot {foe} to {pc} | item edit Rope of {pc} count {n}
"""
_NOTEBOOK = """
card add {new} person known {new} -- - Fog - Rain | card add {new} thread | card add {new} thing
card add {new} clue | card add {new} scene -- Question: Who? | card reveal {card}
card reveal {card} | card hide {card} | card close {card} -- {new} | card reopen {card}
card give {card} to {pc} | card give {card} to {ally} | card pin {card} | card unpin {card}
card rename {card} {new} | card remove {card} | scene start from {card} | ally add {new}
ally join {card} | ally join {card} as {new} | ally harm {ally} {n} | ally heal {ally}
ally edit {ally} boxes {n} | ally leave {ally} | encounter add Ambush {foe} | encounter start Ambush
encounter remove Ambush | pc secret {pc} -- {new} | draw {card} | oracle likely -- {new}
name | spark | picture show red -- {new} | picture show blue | picture hide | picture withdraw
pc picture {pc} red | pc picture {pc} none | card reveal {card} known "![[blue.png]]" pictures
"""
_OWN = {
    "apocrypha": """
roll {pc} {keyword} | roll {pc} vs hard | roll {pc} {keyword} at {foe} | roll {pc} at {foe} {part}
roll {pc} {keyword} at {foe} dice 12 9 | reroll hope | reroll fear | forgo | aim {part}
roll {pc} {keyword} -{n} for {new} | roll {pc} vs 0 at {foe} tokenless | reroll {pc} hope
forgo {pc} | aim {pc} {part} | adjust {pc} +{n} -- {new} | spare {pc} | call all vs 14 -- {new}
stress {pc} {keyword} light | stress {pc} {keyword} deep -- {new} | stress {pc} {keyword} light free
stress {pc} {keyword} deep free | soothe {pc} {keyword} | resolve {pc} {keyword} -- {new}
declare {pc} | complicate | interrupt | rest | rest {pc} | montage | hope {pc} 6 | hope {pc} +{n}
fear 12 | fear -{n} | session end | call vs 12 | foe stress {foe} {n} | ability {foe} Mend
ability {foe} Drown {pc} {keyword} | ability {foe} Rally | foe edit {foe} threshold {n}
foe add Queen major vs 17 threshold 9 "Crown +3" "Sting +2" ability Rally 1 summon Crab 2
foe add Crab minor vs 10 threshold 2 "Pincers +1" | levelup {pc} new {new} deepen {keyword} -- M
levelup {pc} split {keyword} into "A{n} +1" "B{n} +1" new {new} -- M | keyword add {pc} {new}
keyword retire {pc} {keyword} -- {new} | pc add {new} level 2 "One +3" "Two +1"
""",
    "aprpg": """
roll {pc} {skill} | roll {pc} {skill} dice 1 1 | attack {pc} {skill} at {foe}
attack {pc} {skill} at {foe} harm {n} | attack {pc} {skill} at {foe} dice 6 6 | pick vicious
pick guard | pick advantage | pick force | pick reveal {pc} | invoke {pc} Brave raise
invoke {pc} Kind | luck {pc} roll | luck {pc} wound | harm {pc} {n} | heal {pc} {n}
stabilize {pc} | stress {pc} {n} | calm {pc} {n} | condition {pc} {new} physical {n}
endure {pc} unstable {n}
condition {pc} {new} mental | endure {pc} {n} | scar {pc} {condition} | strike {foe} {pc}
severity {pc} {condition} -1 | advance {pc} skill {skill} | advance {pc} trait {new}
advance {pc} heal | advance {pc} stabilize | advance {pc} remove {condition} | correct {pc} xp 4
session end yes 1 2 3 | foe add Ghoul takes {n} deals {n} | foe edit {foe} takes {n}
foe harm {foe} 1 | combat start {pc} | combat end | strange rename {new} | strange drop
harm {pc} {pc2} {n} | stress all {n} | heal {pc} {pc2} 1 | calm all 1 | harm all 1 | spare {pc}
roll {pc} {skill} +{n} for Rope | attack {pc} {skill} at {foe} -1 tokenless | adjust {pc} +{n}
call {pc} {pc2} harm {n} at {foe} -- {new} | call all with {skill} | call off | pick guard by {pc}
condition {pc} {new} physical wound | condition {pc} {new} mental apart | endure {pc} {condition}
""",
}


_SETTING = """
move {pc} jury | move {pc} burn | move {pc} resupply | choose {pc} 1 | choose {pc} 2
choose {pc} 1 | choose {pc} 2 | pc learn {pc} burn | pc forget {pc} burn | call all move jury
track set credits of party +40 | track share credits 20 | item add Flare to {pc} pay 15 credits
"""
_OWN_SETTING = {
    "apocrypha": """
move {pc} jury with {keyword} at {foe} | move {pc} jury dice 5 2 | move {pc} jury dice 2 5
""",
    "aprpg": """
move {pc} burn with swift at {foe} | move {pc} scavenge with {skill} | move {pc} overload
move {pc} jury dice 4 4 | move {pc} burn with swift dice 3 3
""",
}
EXTRAS = ["plain", "notebook", "setting"]
"""What else an evening of random play has. For "setting", a campaign needs `SETTINGS[system]`."""


def moves(system, extra="plain"):
    """With an `extra`, about half of them are its commands."""
    more = {"notebook": _NOTEBOOK * 2, "setting": (_SETTING + _OWN_SETTING[system]) * 4}
    text = _OWN[system] + _SHARED + more.get(extra, "")
    return [move.strip() for move in text.strip().replace("\n", "|").split("|") if move]


def opened(library, system, name, extra="plain"):
    """A campaign that is ready for `moves(system, extra)`."""
    game = Game(library, system, name)
    if extra == "setting":
        game.house_rules(SETTINGS[system])
    if extra == "notebook":
        draw(game.folder.path / "red.png", RED), draw(game.folder.path / "blue.png", BLUE)
    game.do(*OPENING[system])
    return game


def fill(move, bus, seed):
    """A move with names from the table as it stands. It favours whoever rolled last."""
    chance, table = random.Random(seed), bus.table

    def one(items):
        return chance.choice(items) if items else None

    def name(item):
        return quote(item.name) if item else "Nobody"

    roller = [c for c in table.characters if table.last_roll and c.id == table.last_roll.who]
    pc = one([*table.characters, *roller * 3])
    foe = one([*table.foes, *[f for f in table.foes if f.status == "in_play"] * 3])
    return move.format(
        pc=name(pc),
        pc2=name(next((c for c in table.characters if c is not pc), None)),
        foe=name(foe),
        keyword=name(one(getattr(pc, "keywords", ()))),
        part=name(one(getattr(foe, "keywords", ()))),
        condition=name(one(getattr(pc, "conditions", ()))),
        skill=name(one(getattr(table, "skills", ()))),
        clock=name(one(table.clocks)),
        outcome=one([*bus.game.outcomes]),
        new=f'"{one(["Zoë [b]", "影の子", "a.0", "Tide"])} {chance.randrange(99)}"',
        n=chance.randint(1, 4),
        card=name(one(bus.services.notebook.cards())) if "{card}" in move else "",
        ally=name(one(table.allies)),
    )
