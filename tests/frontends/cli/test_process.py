"""Usage, exit statuses, streams and imports."""

import os
import subprocess
import sys
from importlib.metadata import version
from inspect import signature

import pytest

from apocrypha_tui.frontends.cli.handler import load_handler
from apocrypha_tui.frontends.cli.parser import build_parser
from apocrypha_tui.wiring import GAMES
from tests.support import APP, cli

COMMANDS = build_parser(list(GAMES))._subparsers._group_actions[0].choices


def test_the_version_is_the_packages(app):
    assert app("--version")[:2] == (0, f"apocrypha-tui {version('apocrypha-tui')}\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_a_function(app, name):
    status, out, _ = app(name, "--help")
    assert (status, out.startswith(f"usage: apocrypha-tui {name}")) == (0, True)
    handler = load_handler(COMMANDS[name].get_default("handler"))
    assert [*signature(handler).parameters] == ["options", "games"]


@pytest.mark.parametrize(
    "line",
    ["fly", "show", "odds", "odds --mod x", "new A --system chess", "demo chess", "list --js"],
)
def test_wrong_usage_exits_with_2(app, line):
    status, out, err = app(*line.split())
    assert (status, out, err.startswith("usage:")) == (2, "", True)


@pytest.mark.parametrize("name", ["play", "show", "run", "log", "check", "delete", "house-rules"])
def test_an_unknown_campaign_exits_with_1_and_one_sentence(app, name):
    assert app(name, "Salt") == (
        1,
        "",
        'There is no campaign "Salt" yet: make it with "apocrypha-tui new NAME".\n',
    )


def test_the_app_without_a_terminal_says_what_to_do(library):
    result = cli(library, "demo")
    assert (result.returncode, result.stdout, "ssh -t" in result.stderr) == (1, "", True)


@pytest.mark.slow
def test_commands_without_a_screen_import_neither_textual_nor_the_ssh_server(apocrypha):
    program = """if True:
        import sys
        from apocrypha_tui.cli import main
        for line in "show salt", "odds --mod 1", "log salt", "list", "check", "run salt":
            assert main(["--data-dir", sys.argv[1], *line.split()]) == 0
        sys.exit(sorted({"textual", "rich", "asyncssh"} & {*sys.modules}) or 0)
    """
    apocrypha.campaign.close()
    command = [sys.executable, "-c", program, apocrypha.library.data_dir]
    result = subprocess.run(command, input="fear 2", capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_the_version_and_the_help_load_no_game_and_no_engine(flag):
    command = [sys.executable, "-X", "importtime", *APP[1:], flag]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert [name for name in ("pydantic", ".games", "apocrypha_tui.core") if name in imported] == []


def test_output_is_utf_8_whatever_the_locale(library):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    library.create("Zoë")
    command = [*APP, "--data-dir", library.data_dir, "list"]
    assert subprocess.check_output(command, env=ascii_only).startswith("Zoë".encode())


@pytest.mark.slow
def test_a_reader_that_has_had_enough_is_no_error_message():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*APP, "dice", "d6"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.slow
@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_sentence():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = subprocess.run(
            [*APP, "dice", "d6"], stdout=full, stderr=subprocess.PIPE, encoding="utf-8"
        )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "no space left" in result.stderr
