"""Each private name of Textual that is used still does its job, and only the adapter uses any."""

import ast
import asyncio
import inspect
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import textual
from textual import events
from textual.app import App

import apocrypha_tui
from apocrypha_tui.frontends.tui.terminal import textual_adapter
from apocrypha_tui.frontends.tui.terminal.textual_adapter import SequenceParser, divert_crashes
from tests.support import WINDOWS

PACKAGE = Path(apocrypha_tui.__file__).parent


def test_the_parser_names_keys_and_clicks_and_forgets_what_it_does_not_know():
    parser = SequenceParser()
    assert parser.parse("\x1b[?62;4c") == []
    assert [key.key for each in ("\x1b[A", "r") for key in parser.parse(each)] == ["up", "r"]
    (click,) = parser.parse("\x1b[<0;5;3M")
    assert (type(click), click.x, click.y) == (events.MouseDown, 4, 2)


def test_a_crash_is_handed_over_and_closes_the_app_without_printing(capfd):
    class Faulty(App):
        def on_mount(self):
            self.call_later(lambda: 1 / 0)

    app, crashes = Faulty(), []
    divert_crashes(app, crashes.append)
    asyncio.run(app.run_async(headless=True))
    assert [type(crash) for crash in crashes] == [ZeroDivisionError]
    assert capfd.readouterr() == ("", "")


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


def is_self(node):
    return isinstance(node, ast.Name) and node.id in ("self", "cls")


def members(tree):
    """The private names that the classes in a tree define, or use on themselves."""
    names = set()
    for kind in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        names |= {
            n.name for n in kind.body if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)
        }
        attributes = (n for n in ast.walk(kind) if isinstance(n, ast.Attribute))
        names |= {n.attr for n in attributes if is_self(n.value)}
    return set(filter(is_private, names))


@cache
def members_of(kind):
    return members(ast.parse(inspect.getsource(kind))) | set(filter(is_private, vars(kind)))


@cache
def all_textuals_members():
    files = Path(textual.__file__).parent.rglob("*.py")
    return set().union(*(members(ast.parse(path.read_text("utf-8"))) for path in files))


def private_names_used(source, namespace):
    """Imported, reached on another object, or used or overridden by a subclass of Textual's."""
    used = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            paths = [(prefix + alias.name).split(".") for alias in node.names]
            used |= {part for path in paths if path[0] == "textual" for part in path}
        elif isinstance(node, ast.Attribute) and not is_self(node.value):
            if ast.unparse(node) != "os._exit":
                used |= {node.attr} & all_textuals_members()
        elif isinstance(node, ast.ClassDef):
            bases = [eval(ast.unparse(base).partition("[")[0], namespace) for base in node.bases]
            for ancestor in (a for base in bases for a in getattr(base, "__mro__", ())):
                if ancestor.__module__.partition(".")[0] == "textual":
                    used |= members(node) & members_of(ancestor)
    # NamedTuple's public methods have such names too.
    return set(filter(is_private, used)) - {"_replace", "_asdict", "_fields"}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from textual._time import get_time", "_time"),
        ("from textual.keys import _character_to_key", "_character_to_key"),
        ("app.screen._compositor", "_compositor"),
        ("class Ours(App):\n def _display(self): pass", "_display"),
        ("class Ours(App):\n def stop(self): self._running = False", "_running"),
    ],
)
def test_each_way_to_use_a_private_name_is_noticed(source, name):
    assert private_names_used(source, {"App": App}) == {name}


@pytest.mark.skipif(WINDOWS, reason="it imports every module, and the POSIX driver is one")
def test_only_the_adapter_uses_private_names_of_textual():
    used = {}
    for path in (PACKAGE / "frontends").rglob("*.py"):
        module = import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        if names := private_names_used(path.read_text("utf-8"), dict(vars(module))):
            used[module.__name__] = names
    assert used == {textual_adapter.__name__: {"_xterm_parser", "_handle_exception"}}
