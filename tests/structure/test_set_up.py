"""tasks.py, on a copy of itself. pip is a stand-in, so that nothing is downloaded."""

import ast
import runpy
import shutil
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest

from tests.tools.requirements import ROOT


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    """Its names. `installs` lists what pip was asked for, and `status` is how pip ends."""
    for name in ("tasks.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    tasks = SimpleNamespace(**runpy.run_path(str(tmp_path / "tasks.py")), installs=[], status=0)

    def call(command, cwd):
        if "install" in command:
            tasks.installs.append(command[-1])
        return tasks.status

    def check_output(command, **how):
        return b"" if "pip" in command else really(command, **how)

    really = subprocess.check_output
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "check_output", check_output)
    return tasks


def test_old_pythons_can_read_it_and_it_asks_for_the_python_that_the_package_does(tasks):
    ast.parse((ROOT / "tasks.py").read_bytes(), feature_version=(3, 6))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*tasks.OLDEST)


def test_too_old_a_python_is_told_so_and_makes_nothing(tasks, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as leaving:
        patch.setattr(sys, "version_info", (3, 9, 6))
        tasks.main("run")
    assert "needs Python 3.11 or later, and this is 3.9:" in leaving.value.code
    assert not (tmp_path / ".venv").exists()


def test_a_half_made_venv_is_made_again(tasks, tmp_path):
    tasks.main("setup")
    (tmp_path / ".venv" / "pyvenv.cfg").unlink()
    tasks.main("setup")
    assert (tmp_path / ".venv" / "pyvenv.cfg").exists() and tasks.installs == [".[dev]"] * 2


def test_an_installation_is_repeated_only_if_it_failed_or_something_else_is_wanted(tasks, tmp_path):
    tasks.status = 1
    with pytest.raises(SystemExit, match="The installation failed"):
        tasks.install(dev=False)
    tasks.status = 0
    for dev in (False, False, True, True, False):
        tasks.install(dev)
    assert tasks.installs == [".", ".", ".[dev]"]
    (tmp_path / "pyproject.toml").write_text("changed")
    tasks.install(dev=False)
    assert len(tasks.installs) == 4
