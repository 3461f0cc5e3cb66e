"""Run the tests with each library at its lower bound. Arguments go to pytest."""

import subprocess
import sys
import venv

from tests.tools.requirements import APP, BUILD, ROOT, TESTS, lower_bound, pip

FOLDER = BUILD / "lowest"
PYTHON = FOLDER / "bin" / "python"


def main():
    pins = [
        f"{wanted.name}=={lower_bound(wanted)}" if lower_bound(wanted) else str(wanted)
        for wanted in (*APP, *TESTS)
        if not wanted.marker
    ]
    venv.create(FOLDER, with_pip=True, symlinks=True)
    pip("install", "--editable", ROOT, *pins, python=PYTHON)
    return subprocess.call([PYTHON, "-m", "pytest", "-q", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
