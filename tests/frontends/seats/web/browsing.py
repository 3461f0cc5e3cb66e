"""Debian's Chromium as a phone or a TV at a served table.

Playwright's blocking interface keeps an event loop running in the thread that starts it, where no
other test could then run one. So it is started for one module at a time, and stopped after it.
"""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# The first has no windows to build, and opens a page in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
NO_CHROMIUM = "Chromium is not on PATH, so the phone and TV pages are not tested in a browser"
PHONE, SMALL_PHONE, SIDEWAYS = (360, 740), (320, 568), (740, 360)
TV, SMALL_TV = (1920, 1080), (1280, 720)
PATIENCE_MS = 60_000
_MS_TO_NOTICE, _MS_TO_SEE_A_RESULT = 400, 1500
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # Letters are placed and drawn alike, however the machine's fonts are set up.
    "--disable-lcd-text",
    "--font-render-hinting=none",
    # A page lives for a second, which is too short for compiling to pay.
    "--js-flags=--no-opt --no-maglev",
]
# A notice goes away by itself, perhaps before a busy machine has looked for it.
_KEEP_NOTICES = """
    window.notices = new Set();
    const keep = () => notices.add(document.querySelector(".notice")?.textContent ?? "");
    new MutationObserver(keep).observe(document, { childList: true, subtree: true });
"""
_UNTIL_ANSWERED = """(patience) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The tap got no answer.")), patience);
    const look = () => document.querySelector(".busy") || done(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document, { attributeFilter: ["class"], childList: true, subtree: true });
    look();
})"""
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Device:
    """One browser, with storage of its own. It notes every error in its page."""

    def __init__(self, browser, size=PHONE, *, theme="dark", motion="reduce", scale=1, watch=False):
        """With `watch`, it notes every request too."""
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=True,
            is_mobile=size not in (TV, SMALL_TV),
            color_scheme=theme,
            reduced_motion=motion,
            timezone_id="UTC",
            locale="en-GB",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        # Time passes as usual, and can also be moved on, so that no test waits for a timer.
        self.context.clock.install()
        self.context.add_init_script(_KEEP_NOTICES)
        self.errors, self.requests = [], []
        if watch:
            self.context.on("requestfinished", lambda request: self.requests.append(request))
        self.is_reusable = (theme, motion, scale, watch) == ("dark", "reduce", 1, False)
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._logged)
        page.on("dialog", lambda dialog: (self.errors.append(dialog.message), dialog.dismiss()))
        return page

    def _logged(self, message):
        # A socket that cannot connect is part of being offline.
        if message.type == "error" and "WebSocket" not in message.text:
            self.errors.append(message.text)

    def open(self, link):
        self.page.goto(link)
        return self

    def wipe(self, size):
        """Leave nothing of one test for the next. This is quicker than a new browser."""
        origin = self.page.evaluate("location.origin")
        for tab in self.context.pages[1:]:
            tab.close()
        self.open("about:blank").resize(size).page.emulate_media(color_scheme="dark")
        tools = self.context.new_cdp_session(self.page)
        tools.send(
            "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
        )
        tools.send("Page.resetNavigationHistory")
        tools.detach()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        return self

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        """By part of its name, among those that are not beneath a sheet."""
        named = self.page.get_by_role("button", name=name)
        return named.and_(self["button:not([inert] *)"]).first

    def pass_time(self, milliseconds):
        self.context.clock.run_for(milliseconds)
        return self

    def stop_time(self):
        """It leaps ahead to stop, so a ping may seem to have gone unanswered."""
        self.is_reusable = False
        self.context.clock.pause_at((self.page.evaluate("Date.now()") + PATIENCE_MS) / 1000)
        return self.pass_time(1000).lacks(".offline").pass_time(_MS_TO_NOTICE)

    def tap(self, *targets):
        """Each is a button's name or a locator. It is tapped once a person could have seen it."""
        for target in targets:
            found = self.button(target) if isinstance(target, str) else target
            is_slow = found.evaluate("(button) => Boolean(button.closest('[data-slow]'))")
            self.pass_time(_MS_TO_SEE_A_RESULT if is_slow else _MS_TO_NOTICE)
            found.tap()
            self.page.evaluate(_UNTIL_ANSWERED, PATIENCE_MS)
        return self

    def tab(self, name):
        return self.tap(self[".tab"].filter(has_text=name))

    def choose(self, words):
        """A keyword or skill, or a choice in a menu."""
        return self.tap(self[":is(.row, .choice):not([inert] *)"].filter(has_text=words).first)

    def roll(self):
        return self.tap(self[".sheet .button.large"]).shows("", ".result")

    def enter_dice(self, *faces):
        for place, face in enumerate(faces):
            self[".pad"].nth(place).get_by_label(str(face), exact=True).tap()
        return self.tap("Use these").shows("", ".result")

    def fill(self, label, text):
        """Key by key, as a person types. `label` may be a locator."""
        box = self.page.get_by_label(label, exact=True) if isinstance(label, str) else label
        box.first.clear()
        box.first.press_sequentially(text)
        return self

    def is_told(self, words):
        self.page.wait_for_function("(w) => [...notices].some((n) => n.includes(w))", arg=words)
        return self

    def shows(self, words, within="body"):
        expect(self[within].filter(has_text=words).first).to_be_visible()
        return self

    def lacks(self, selector):
        expect(self[selector]).to_have_count(0)
        return self
