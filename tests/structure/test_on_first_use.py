import ast
from importlib import import_module
from pathlib import Path

import apocrypha_tui
from apocrypha_tui.ui.on_first_use import OnFirstUse


def _stand_ins():
    """Each block that imports modules for mypy, and otherwise gives their names to stand-ins."""
    for path in Path(apocrypha_tui.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "= OnFirstUse(" in source:
            yield from (n for n in ast.parse(source).body if isinstance(n, ast.If) and n.orelse)


def test_each_name_stands_for_the_module_that_mypy_checks():
    blocks = [*_stand_ins()]
    assert blocks
    for block in blocks:
        checked = {
            each.asname or each.name: f"{line.module}.{each.name}"
            for line in block.body
            for each in line.names
        }
        for line in block.orelse:
            module = f"apocrypha_tui.{line.value.args[0].value}"
            assert checked[line.targets[0].id] == import_module(module).__name__


def test_a_module_is_not_imported_until_its_function_is_called():
    OnFirstUse("no_such_module", seldom=True).anything  # noqa: B018
    assert OnFirstUse("safe_text", seldom=True).one_line("a\nb") == "a b"
