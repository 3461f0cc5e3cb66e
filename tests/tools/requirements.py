"""What pyproject.toml asks for, as the tools that try other systems and versions need it."""

import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
"""What the tools download and make. git ignores it."""
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
APP = [Requirement(line) for line in PROJECT["dependencies"]]
MCP = [Requirement(line) for line in PROJECT["optional-dependencies"]["mcp"]]
DEV = [Requirement(line) for line in PROJECT["optional-dependencies"]["dev"]]
_LINTERS = ("ruff", "mypy", "import-linter", "types-")
TESTS = [wanted for wanted in DEV if not wanted.name.startswith(_LINTERS)]


def lower_bound(wanted):
    return next((rule.version for rule in wanted.specifier if rule.operator in (">=", "==")), None)


def for_system(requirements, system, machine):
    """Those that apply there. pip judges markers by this machine, whatever --platform says."""
    there = {"sys_platform": system, "platform_machine": machine}
    return [
        f"{wanted.name}{wanted.specifier}"
        for wanted in requirements
        if not wanted.marker or wanted.marker.evaluate(there)
    ]


def pip(*args, python=sys.executable):
    command = [python, "-m", "pip", "--quiet", "--disable-pip-version-check", *args]
    if subprocess.call(command):
        sys.exit(f"pip {args[0]} failed, for the reason above.")
