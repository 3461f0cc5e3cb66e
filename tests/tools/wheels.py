"""Check that installing the app compiles nothing on other people's laptops."""

import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import parse_wheel_filename

from tests.tools.requirements import APP, for_system, pip

PYTHONS = ("3.11", "3.14")
_ARM_LINUX = ["manylinux2014_aarch64", *(f"manylinux_2_{n}_aarch64" for n in range(17, 37))]
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Intel Mac": ("darwin", "x86_64", ["macosx_12_0_x86_64"]),
    "Arm Mac": ("darwin", "arm64", ["macosx_12_0_arm64"]),
    "Arm Linux": ("linux", "aarch64", _ARM_LINUX),
}


@cache
def resolve(wanted, python, platforms=()):
    """The version of each wheel that pip chooses, by default for this machine."""
    flags = [f"--python-version={python}", *(f"--platform={tag}" for tag in platforms)]
    with TemporaryDirectory() as folder:
        pip("download", "--only-binary=:all:", "--dest", folder, *flags, *wanted)
        return dict(parse_wheel_filename(wheel.name)[:2] for wheel in Path(folder).iterdir())


def main():
    status = 0
    for python in PYTHONS:
        for name, (system, machine, platforms) in SYSTEMS.items():
            wanted = tuple(for_system(APP, system, machine))
            here, there = resolve(wanted, python), resolve(wanted, python, tuple(platforms))
            # Held to wheels, pip goes back to an older release. A user's pip compiles the newest.
            behind = [
                f"{key} {here[key]}" for key in there if there[key] < here.get(key, there[key])
            ]
            verdict = f"no wheel of {', '.join(behind)}" if behind else f"{len(there)} wheels"
            print(f"{name}, Python {python}: {verdict}", flush=True)
            if behind:
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
