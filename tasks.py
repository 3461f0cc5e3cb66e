"""Set up .venv, and start the app or the tests: python tasks.py run|test [ARGUMENTS]

`setup` only installs what the tests need. This file keeps to the syntax of old Pythons, so that
it can tell them that they are too old.
"""

import os
import signal
import subprocess
import sys

OLDEST = (3, 11)
WINDOWS = sys.platform == "win32"
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PROGRAMS = os.path.join(VENV, "Scripts" if WINDOWS else "bin")
PYTHON = os.path.join(PROGRAMS, "python")


def succeeds(*command):
    try:
        subprocess.check_output(command, stderr=subprocess.STDOUT)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def make_venv():
    """One that works is kept, whichever Python runs this. Any other is made again."""
    works = "import sys; assert sys.version_info >= %r and sys.prefix != sys.base_prefix"
    if succeeds(PYTHON, "-I", "-c", works % (OLDEST,)):
        return
    if sys.version_info < OLDEST:
        sys.exit(
            "apocrypha-tui needs Python %d.%d or later, and this is %d.%d: install a newer one, "
            "and run tasks.py with it (or make PYTHON=python3.13)."
            % (OLDEST + sys.version_info[:2])
        )
    import venv

    try:
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    except (OSError, ValueError) as error:
        sys.exit("Could not make .venv (%s): delete it, and try again." % error)


def read(path):
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def install(dev):
    """Unless it was done to the end, for this pyproject.toml and in this folder."""
    make_venv()
    wanted = os.fsencode(ROOT) + b"\n" + read(os.path.join(ROOT, "pyproject.toml"))
    records = [os.path.join(VENV, name) for name in ([".dev", ".app"] if dev else [".app"])]
    if all(read(record) == wanted for record in records):
        return
    sys.stderr.write("Installing into .venv ...\n")
    pip = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if not (succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip")):
        sys.exit("This Python has no pip: on Debian or Ubuntu install python3-venv, and try again.")
    if subprocess.call(pip + ["install", "--editable", ".[dev]" if dev else "."], cwd=ROOT):
        sys.exit("The installation failed, for the reason above: see to that, and try again.")
    subprocess.call([PYTHON, "-m", "compileall", "-q", "apocrypha_tui"], cwd=ROOT)
    for record in records:
        with open(record, "wb") as file:
            file.write(wanted)


def become(command):
    if WINDOWS:
        # Its exec returns to the shell at once. While this waits, ctrl+c is the program's.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(task="", *arguments):
    if task not in ("run", "test", "setup"):
        sys.exit(__doc__.splitlines()[0])
    install(dev=task != "run")
    if task == "run":
        become([os.path.join(PROGRAMS, "apocrypha-tui")] + list(arguments))
    if task == "test":
        os.chdir(ROOT)
        # Without their byte code, every worker takes ten seconds to read the tests.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        how = ["-q", "-n", "auto", "--dist", "worksteal", "-m", "not long and not slow"]
        become([PYTHON, "-m", "pytest"] + how + list(arguments))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
