"""Checks whatever a browser is showing: with axe, dark and light, and at several sizes."""

from axe_playwright_python.sync_playwright import Axe

_OVERFLOWING = """() =>
    [...document.querySelectorAll("html, .top, .tab-body, .sheet, .sheet-body, .tv")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


class Inspector:
    def __init__(self, device, sizes):
        self.device, self.sizes, self.faults = device, sizes, []

    def look(self, view, *typed):
        page = self.device.page
        for words in typed:
            self.device.shows(words)
        self.device.lacks("body script, body img:not(.picture), a[href^=javascript]")
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
            # The markup is the same in both themes, so the second needs only its colours checked.
            only = {"runOnly": ["color-contrast"]} if theme == "light" else {}
            found = Axe().run(page, options={"resultTypes": ["violations"], **only})
            self.faults += [
                (view, theme, fault["id"], [node["html"] for node in fault["nodes"]])
                for fault in found.response["violations"]
                if fault["impact"] in ("serious", "critical")
            ]
        self.measure(view)

    def measure(self, view):
        for size in self.sizes:
            self.device.resize(size)
            self.faults += [(view, size, box) for box in self.device.page.evaluate(_OVERFLOWING)]
