"""Every secret holds a marker, the GM plays at random, and each byte to each browser is read."""

import asyncio
import random
import re
from contextlib import suppress
from functools import partial
from itertools import count, islice
from types import SimpleNamespace

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission import seating
from apocrypha_tui.frontends.seats.web.server import browser_socket, browsers
from apocrypha_tui.ui.action_names import Common
from tests.features.table.test_secrets_at_random import FOE, OWN, SHARED, names_in_sight
from tests.frontends.seats.hosting.serving import Served
from tests.frontends.tui.terminal.playing import PARTIES
from tests.support import EVENING, SOAK

STEPS = 120 if SOAK else 40
SECRET = re.compile(r"(?i)xyzzy|(?<![\w.-])(?:873|941)\b")
MARKER = re.compile(r"(?:Clock|Foe|Card|Known|Whisper|Reply|Private)[0-9]+q")
"""Each of these may be read by some people, or at some times."""
COUNTERS = re.compile(r'"(?:number|id)":[0-9]+')
PLAYERS = {"apocrypha": ("Mira", "Brother"), "aprpg": ("Dell", "Kit")}
CARD_FILE = """\
---
type: {kind}
aliases: [Xyzzy {n}]
tags: [xyzzy]
motive: Xyzzy
---
Xyzzy, before any heading.

## Known
Known{n}q %%Xyzzy%% <!-- Xyzzy --> knows [[Card{other}q]], [[Xyzzy]] and [[Xyzzy|a friend]].
![[Xyzzy]] ![Xyzzy](xyzzy.png) [A map](Xyzzy/map.md) <span title="Xyzzy">is near</span>.

> [!secret] Xyzzy
> Xyzzy

## Secrets
- Xyzzy
- Xyzzy again
"""
PLAN_FILE = """\
---
type: scene
---
Xyzzy
## Question
Open?
## Read aloud
> Xyzzy
## Cards
- [[Card1q]]
## Clocks
- Xyzzy 4 hidden
## Encounter: Xyzzy
- Foe9q {foe} waiting
"""
FILES = {1: "person", 2: "thread", 3: "thing", 4: "clue"}
WITH_CARDS = """
card reveal {card} | card reveal {card} | card reveal {card} | card hide {card} -- Xyzzy
card hide {card} | card pin {card} | card close {card} secret -- Xyzzy | card reopen {card}
card give {card} to Xyzzy | card give {card} to {pc} | draw {card} from Secrets
card add Card{new}q place known Known{new}q -- Xyzzy | oracle likely -- Xyzzy?
ally join {card} as "The Stranger" | ally harm Stranger | ally leave Stranger
encounter add Xyzzy {foe} | encounter start Xyzzy | name | spark
"""
OPENING = [
    "card add Xyzzy5 person known Known5q -- Xyzzy",
    "card rename Xyzzy5 Card5q",
    "scene start from Xyzzy9",
    "card reveal Card1q",
    "card hide Card1q",
    "card reveal Card2q",
    "session start",
]


class Viewer:
    """A browser behind a relay that keeps every byte on its way there."""

    def __init__(self, table, place):
        self.table, self.place = table, place
        self.page = "tv" if place == "tv" else "phone"
        self.own = set()
        """The markers that are for this player alone."""
        self.received, self._read = bytearray(), 0
        self._relay = table.run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = "http://{}:{}".format(*self._relay.sockets[0].getsockname())
        table.run(self._load())
        self.join(code=table.code(place))

    async def _connect(self, reader, writer):
        async def pump(source, sink, kept):
            with suppress(ConnectionError):
                while data := await source.read(1 << 16):
                    kept += data
                    sink.write(data)
            sink.close()

        with suppress(asyncio.CancelledError):
            there, onward = await asyncio.open_connection(*self.table.hosting.web.address)
            await asyncio.gather(
                pump(reader, onward, bytearray()), pump(there, writer, self.received)
            )

    async def _load(self):
        for path in ("/", "/tv", "/notebook/Card1q.md", "/campaign.toml"):
            plain = {"Accept-Encoding": "identity"}
            async with self.table.session().get(self.url + path, headers=plain) as response:
                await response.read()

    def close(self):
        self.table.call(self._relay.close)

    def join(self, **how):
        self.client = self.table.open_socket(self.url)
        self.client.send({"type": "join", "page": self.page, **how}).first("update")

    def come_back(self):
        """The whole page is sent again."""
        self.join(tokens=self.client.tokens)

    def news(self):
        """What has come since this was last asked."""
        self.client.catch_up()
        assert not self.client.reading.done(), self.client.messages[-1]
        news = self.received[self._read :]
        self._read += len(news)
        return news.decode(errors="replace")

    @property
    def dialog(self):
        return self.client.parts.get("dialog")

    @property
    def actions(self):
        return [each["name"] for each in self.client.parts["actions"] if each["name"] != "pause"]

    def close_dialogs(self):
        while self.dialog:
            self.client.send({"do": "close", "dialog": self.dialog["id"]}).catch_up()

    def write(self, action, text):
        self.close_dialogs()
        self.client.tap("act", action=action)
        self.client.tap("submit", dialog=self.dialog["id"], values={0: text})
        self.own.add(text)

    def search(self, words):
        """Returns how many entries and cards are found."""
        for where in ("log", "cards"):
            self.client.send({"do": where, "words": words, "length": 2_000})
        self.table.wait_until(lambda: not self.table.seating.service.history.busy)
        parts = self.client.catch_up().parts
        return len(parts.get("found") or ()) + len(parts["cards"])

    def explore(self, chance, action):
        """Open an action, and go on through some of the choices that it leads to."""
        self.close_dialogs()
        self.client.tap("act", action=action)
        for _ in range(3):
            if not (self.dialog and (choices := self.dialog.get("choices"))):
                return
            place = chance.randrange(len(choices))
            self.client.tap("choose", dialog=self.dialog["id"], choice=place)

    def set_up_a_roll(self):
        if grid := self.client.parts.get("grid"):
            self.client.tap("select", row=0, label=grid["rows"][0]["label"])

    def ask_for_cards(self):
        """By name, as if it had guessed them."""
        for number, kind in FILES.items():
            self.client.tap("card", name=f"Card{number}q", kind=kind)


def write_cards(table, system):
    folder = table.controller.campaign.folder.path / "notebook" / "Xyzzy"
    folder.mkdir(parents=True)
    files = {"Xyzzy": "## Known\nXyzzy", "Xyzzy9": PLAN_FILE.format(foe=FOE[system])}
    for n, kind in FILES.items():
        files[f"Card{n}q"] = CARD_FILE.format(n=n, kind=kind, other=n % len(FILES) + 1)
    for name, text in files.items():
        (folder / f"{name}.md").write_text(text, "utf-8")


def in_sight(table):
    """The markers that everyone may read now."""
    state = table.controller.table
    cards = {card.name for card in state.cards if card.revealed}
    known = {name.replace("Card", "Known") for name in cards}
    folder = table.controller.campaign.folder
    return cards | known | names_in_sight(SimpleNamespace(folder=folder, table=state))


def gms_lines(table, system, chance):
    """The opening, and then an endless evening, of which the rules will refuse a part."""
    adds = [f"foe add {{new_foe}} {FOE[system]}{end}" for end in ("", " waiting -- Xyzzy")]
    lines = [*re.split(r" ?\| ?|\n+", (SHARED + WITH_CARDS + OWN[system]).strip()), *adds, *adds]
    cards = [f"Card{n}q" for n in (*FILES, 5)]
    yield from OPENING
    for number in count(10):
        state = table.controller.table
        foes = [foe.name for foe in state.foes if not SECRET.search(foe.name)]
        clocks = [clock.name for clock in state.clocks if not SECRET.search(clock.name)]
        line = chance.choice(lines).format(
            new=number,
            new_clock=f"Clock{number}q",
            new_foe=f"Foe{number}q",
            card=chance.choice(cards),
            clock=chance.choice(clocks or ["none"]),
            foe=f'"{chance.choice(foes or ["none"])}"',
            pc=PLAYERS[system][0],
            n=chance.randint(1, len(table.entries)),
            recap="We met.",
        )
        cards += re.findall(r"card add (\w+)", line)
        yield line


def exchange_whispers(player, number):
    table, reply = player.table, f"Reply{number}q"
    who, whispers = table.place(player.place).character, table.controller.whispers
    player.write(Common.PRIVATE_NOTES, f"Private{number}q")
    player.write(Common.WHISPER, f"Whisper{number}q")
    player.own.add(reply)
    table.call(lambda: whispers.send(who, reply, from_gm=True, at=EVENING))
    player.client.catch_up().tap("act", action=Common.PRIVATE_NOTES)


def check(viewer, allowed, line):
    news = COUNTERS.sub("", viewer.news())
    leaks = [*SECRET.findall(news), *set(MARKER.findall(news)) - allowed - viewer.own]
    assert not leaks, (line, viewer.place, re.findall(f".{{0,200}}{leaks[0]}.{{0,80}}", news))


@pytest.fixture
def table(library, system, monkeypatch):
    for module, limit in (
        (browser_socket, "MESSAGE_BURST"),
        (browsers, "JOIN_BURST"),
        (seating, "ACTION_BURST"),
    ):
        monkeypatch.setattr(module, limit, 100_000)
    with Served(library, system, PARTIES[system]) as served:
        write_cards(served, system)
        yield served


@pytest.fixture
def viewers(table, system):
    everyone = [Viewer(table, place) for place in (*PLAYERS[system], None, "newcomer", "tv")]
    yield everyone
    for viewer in everyone:
        viewer.close()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12 if SOAK else 1))
@pytest.mark.parametrize("system", PLAYERS)
def test_no_browser_is_sent_a_byte_of_what_is_not_for_it(table, viewers, system, seed):
    chance, allowed = random.Random(seed), set()
    players, phones = viewers[:2], viewers[:-1]
    for number, player in enumerate(players):
        exchange_whispers(player, number)
    for step, line in enumerate(islice(gms_lines(table, system, chance), STEPS)):
        try:
            table.do(line)
        except Refusal:
            assert step >= len(OPENING)
            continue
        # An update may have been on its way as the GM acted.
        before, allowed = allowed, in_sight(table)
        for viewer in viewers:
            check(viewer, before | allowed, line)
        phone, back = chance.choice(phones), chance.choice(viewers)
        phone.explore(chance, chance.choice(phone.actions))
        chance.choice([phone.set_up_a_roll, phone.ask_for_cards, partial(phone.search, "q")])()
        back.come_back()
        for viewer in (phone, back):
            check(viewer, allowed, line)
    for phone in phones:
        assert phone.search("xyzz") == 0 < phone.search("e")
        phone.search("")
        for action in phone.actions:
            phone.explore(chance, action)
    for viewer in viewers:
        check(viewer, allowed, "at the end")
        sent = viewer.received.decode(errors="replace")
        # What is meant for it did arrive, so the markers can be seen on the wire.
        assert {"Card1q", "Known1q", *viewer.own} <= set(MARKER.findall(sent))
        codes = [each.code for each in table.call(table.hosting.invitations)]
        tokens = [other.client.token for other in viewers if other is not viewer]
        folder = table.controller.campaign.folder.path
        assert not [word for word in (*codes, *tokens, str(folder.parent)) if word in sent]


@pytest.mark.parametrize("system", ["apocrypha"])
def test_a_phone_that_is_handed_to_another_seat_takes_nothing_private_along(table, viewers):
    mira = viewers[0]
    exchange_whispers(mira, 1)
    assert "Private1q" in mira.news()
    mira.own.clear()
    for place in ("Brother", None):
        mira.join(code=table.code(place), tokens=mira.client.tokens)
        for action in (Common.WHISPER, Common.PRIVATE_NOTES):
            mira.client.tap("reopen", path=[action])
        check(mira, set(), place)
