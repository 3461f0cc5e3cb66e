"""The GM's roll with 16 phones, of which one is stuck, and a phone's taps in Chromium."""

import re
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks import report
from tests.benchmarks.campaigns import NAME
from tests.benchmarks.players import (
    PLAYERS,
    ROLLS,
    SIZE,
    TABLES,
    campaign_for_players,
    drain,
    gms_roll,
    undo,
)
from tests.frontends.seats.hosting.screens import GmProcess
from tests.frontends.seats.web.browsing import CHROMIUM, PHONE, chromium
from tests.frontends.tui.terminal.playing import Console, app

PHONES, TAPS = 16, 30
ECHO = [sys.executable, Path(__file__).with_name("echo.py")]
# The page ignores a button that has only just appeared, and a seat may act once a second.
_SECONDS_BEFORE_A_TAP = 0.5
_CALLS = {"apocrypha": ["call Wren vs 14"], "aprpg": []}
_TIME_NEXT_TAP = """() => {
  window.timed = new Promise((done) => {
    let tapped;
    addEventListener("click", () => (tapped = performance.now()), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".result")) return;
      observer.disconnect();
      const inPage = performance.now() - tapped;
      // A task that a frame's callback posts runs once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done([performance.now() - tapped, inPage]);
      requestAnimationFrame(() => port2.postMessage(0));
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""


@contextmanager
def _hosting(library):
    """The GM's app at its table, and the code of each player. None is a spectator."""
    with GmProcess.playing(library, NAME, "--web", "0", "--seed", 1, size=SIZE) as gm:
        gm.at_seats()
        codes = {who: gm.code(who) for who in (*PLAYERS, None)}
        yield gm.press("\r", "Next roll"), codes


def _seat_a_stuck_phone(gm, code):
    """It asks for the whole log, again and again, and reads none of it."""

    async def stop_reading():
        stuck.stop_reading()

    stuck = gm.browse(code=code)
    gm.run(stop_reading())
    for _ in range(25):
        stuck.send({"do": "log", "length": 2_000}).send({"do": "log", "length": 1})
        drain([gm], 0.5)
        if "1 lagging" in gm.text:
            return stuck
    raise AssertionError("the phone never fell behind")


def _roll_before(gm, phones):
    """Milliseconds to the GM's last byte and to the slowest phone's, and the most bytes to one."""
    drawn, _, start = gms_roll(gm)
    gm.wait_until(lambda: all(phone.arrivals[-1].at > start for phone in phones))
    last = max(phone.arrivals[-1].at for phone in phones)
    sent = (sum(each.size for each in phone.arrivals if each.at > start) for phone in phones)
    return drawn, (last - start) * 1000, max(sent)


def _full_table(table):
    with (
        Console(app(campaign_for_players(*table), "play", NAME, "--seed", 1), SIZE) as alone,
        _hosting(campaign_for_players(*table)) as (gm, codes),
    ):
        stuck, *others = [*PLAYERS, *[None] * PHONES][:PHONES]
        live = [gm.browse(code=codes[who]) for who in others]
        alone.wait_for("Next roll")
        drain([alone, gm], 0.5)
        # A client that nothing refers to would be collected, and hang up.
        turns, stuck_ones = [], []
        while len(turns) < ROLLS:
            # A phone that stays stuck is dropped in the end, and only turns with one count.
            if "1 lagging" not in gm.text:
                stuck_ones.append(_seat_a_stuck_phone(gm, codes[stuck]))
            turn = (gms_roll(alone)[0], *_roll_before(gm, live))
            if f"{PHONES} seated, 1 lagging" in gm.text:
                turns.append(turn)
            assert not any(phone.reading.done() for phone in live)
    lone, hosting, last, sent = map(median, zip(*turns, strict=True))
    report.ratio("the GM's roll, against alone", hosting, lone, 2, aim=1.2)
    report.ratio("the last live phone, against alone", last, lone)
    report.figure("sent to a phone for that roll", sent, 6_000, "B")


class _Tab:
    """A page at a phone's size, with an empty cache. It counts what it is sent."""

    def __init__(self, browser, url):
        size = dict(zip(("width", "height"), PHONE, strict=True))
        self.page = page = browser.new_page(viewport=size, has_touch=True, is_mobile=True)
        self._requests, self._frames = [], []
        page.on("requestfinished", lambda request: self._requests.append(request))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: self._frames.append(f)))
        page.goto(url, wait_until="networkidle")

    def close(self):
        self.page.close()

    def take_bytes(self):
        """Headers, bodies as they were compressed, and messages, since this was last asked."""
        sizes = [request.sizes() for request in self._requests]
        files = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
        messages = len("".join(self._frames).encode())
        self._requests, self._frames = [], []
        return files + messages

    def tap(self, selector):
        time.sleep(_SECONDS_BEFORE_A_TAP)
        self.page.locator(selector).first.tap()

    def timed_tap(self, selector):
        """Milliseconds until the result is painted, and until it is in the page."""
        self.page.locator(selector).wait_for()
        self.page.evaluate(_TIME_NEXT_TAP)
        self.tap(selector)
        return self.page.evaluate("window.timed")


def _tap_to_roll(gm, phone):
    """The GM then undoes the roll, so that the same call stands for the next."""
    phone.take_bytes()
    phone.tap(".row")
    painted, in_page = phone.timed_tap(".sheet .button.large")
    drain([gm], 0.2)
    sent = phone.take_bytes()
    phone.tap(".sheet .button.wide")
    undo(gm)
    return painted, in_page, sent


def _tap_to_echo(echo):
    times = echo.timed_tap("button")
    echo.page.evaluate("document.querySelector('main').replaceChildren()")
    return times


def _one_phone(browser, system, size):
    with (
        _hosting(campaign_for_players(system, size, *_CALLS[system])) as (gm, codes),
        Console(ECHO) as server,
    ):
        url = re.search(r"http://[0-9.:]+", server.showing("CTRL+C").text)[0]
        with (
            closing(_Tab(browser, url)) as echo,
            closing(_Tab(browser, f"{gm.url}/#{codes['Wren']}")) as phone,
        ):
            phone.page.locator(".row").first.wait_for()
            first_load = phone.take_bytes()
            turns = [(*_tap_to_echo(echo), *_tap_to_roll(gm, phone)) for _ in range(TAPS)]
    echo_painted, echo_in_page, painted, in_page, sent = map(median, zip(*turns, strict=True))
    report.ratio("a tap to its result, against an echo", painted, echo_painted, 4, aim=2)
    report.ratio("the same, short of painting", in_page, echo_in_page)
    report.figure("the first load", first_load, 120_000, "B")
    report.figure("choosing a roll and making it", sent, 6_000, "B")


def main():
    for name, table in TABLES.items():
        report.heading(f"{PHONES} phones, of which one has stopped reading ({name})")
        _full_table(table)
    if CHROMIUM is None:
        report.heading("Chromium is not on PATH, so a phone's taps and first load are not measured")
        return
    with chromium() as browser:
        for name, table in TABLES.items():
            report.heading(f"A phone in Chromium ({name})")
            _one_phone(browser, *table)
