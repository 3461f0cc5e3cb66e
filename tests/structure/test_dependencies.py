"""pyproject.toml declares what is imported."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from tests.tools.requirements import APP, MCP, ROOT, TESTS, lower_bound

MCP_SERVER = ROOT / "apocrypha_tui/frontends/programs/mcp"


def imported_libraries(folder, but=None):
    modules = set()
    for path in (ROOT / folder).rglob("*.py"):
        if but in path.parents:
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    packages = {module.partition(".")[0] for module in modules}
    outside = packages - sys.stdlib_module_names - {"apocrypha_tui", "tests"}
    libraries = packages_distributions()
    return {canonicalize_name(libraries.get(name, [name])[0]) for name in outside}


def bounded(requirements):
    return {canonicalize_name(wanted.name) for wanted in requirements if lower_bound(wanted)}


def test_the_app_declares_just_the_libraries_that_it_imports_each_with_a_lower_bound():
    assert imported_libraries("apocrypha_tui", but=MCP_SERVER) == bounded(APP)


def test_the_extra_is_just_what_the_mcp_server_imports_besides_and_is_tested_as_declared():
    assert imported_libraries(MCP_SERVER) - bounded(APP) == bounded(MCP)
    assert set(MCP) <= set(TESTS)


def test_the_tests_import_only_what_is_declared_with_a_lower_bound():
    assert imported_libraries("tests") <= bounded([*APP, *TESTS])


@pytest.mark.parametrize("wanted", [*APP, *MCP], ids=lambda wanted: wanted.name)
def test_no_library_of_the_app_is_pinned(wanted):
    assert "==" not in {rule.operator for rule in wanted.specifier}
