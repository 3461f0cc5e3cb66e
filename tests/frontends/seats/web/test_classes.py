"""A page's classes and its styles agree: each class has a rule, and each rule's class is used.

A script writes every class with its dot, as in `"p.note"` or `".on"`, and tsc holds it to that.
"""

import re
from typing import get_args, get_type_hints

import pytest

from apocrypha_tui.core.tones import Tone
from apocrypha_tui.frontends.seats.web.server.static_files import FOLDER, PAGES, stylesheet
from apocrypha_tui.markdown.safe_html import markdown_html
from apocrypha_tui.ui.views import Meter

COMPUTED = {
    "tone-${toneName}": [f"tone-{name}" for name in get_args(Tone) if name != "plain"],
    "${marksName}": get_args(get_type_hints(Meter)["marks"]),
}
"""Every class that a script makes from a value, and what it can come to."""
MARKDOWN = markdown_html("a | b | c\n:- | :-: | -:\nd | e | f")
NAME = r"[a-z][\w-]*"
COMMENT = re.compile(r"/\*.*?\*/|^ *//[^\n]*", re.S | re.M)
SELECTOR = re.compile(rf"""(\w+\()?["`](?:{NAME})?((?:\.[\w${{}}-]+)+)["`]""")
LOOKUPS = ("querySelector(", "querySelectorAll(", "closest(", "find(")


def in_scripts(page):
    """The classes that the page's scripts set, and those that they look for."""
    given, sought = set(), set()
    for path in (path for folder in ("shared", page) for path in (FOLDER / folder).rglob("*.js")):
        for call, classes in SELECTOR.findall(COMMENT.sub("", path.read_text("utf-8"))):
            for name in classes.split(".")[1:]:
                (sought if call in LOOKUPS else given).update(COMPUTED.get(name, [name]))
    return given, sought


def in_html(html):
    return {name for names in re.findall(r'class="([^"]*)"', html) for name in names.split()}


def in_rules(css):
    selectors = re.findall(r"([^{};]*)\{", COMMENT.sub("", css))
    return {name for selector in selectors for name in re.findall(rf"\.({NAME})", selector)}


@pytest.mark.parametrize("page", PAGES.values())
def test_every_class_has_a_rule_and_every_rule_a_use(page):
    given, sought = in_scripts(page)
    given |= in_html((FOLDER / page / "index.html").read_text("utf-8") + MARKDOWN)
    styled = in_rules(stylesheet(page).decode())
    faults = {"no rule": given - styled, "never set": (styled | sought) - given}
    assert faults == {"no rule": set(), "never set": set()}
