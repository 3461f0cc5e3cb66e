"""Run the tests on the Windows build of CPython, under Wine. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from tests.tools.requirements import APP, BUILD, PROJECT, ROOT, TESTS, for_system, pip

FOLDER = BUILD / "windows"
PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
# Later ones call functions that Wine 8 lacks.
VERSION = "3.11"
COMPILER = "x86_64-w64-mingw32-gcc"
PROGRAMS = {
    "wine": "Wine (on Debian: apt install wine wine64)",
    COMPILER: "mingw-w64 (on Debian: apt install gcc-mingw-w64-x86-64-win32)",
    "micromamba": "micromamba (it fetches conda-forge's Python for Windows)",
}
# Extensions written in Rust get their random bytes from this function, which Wine 8 lacks.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) {
    return SystemFunction036(to, (ULONG)size);
}
"""
WINE = os.environ | {
    "HOME": str(FOLDER),
    "WINEPREFIX": str(FOLDER / "wine"),
    "WINEDEBUG": "-all",
    # These would add to the desktop's menus, or offer downloads. And with Wine's own C library,
    # in place of the one beside Python, a held lock gives errno 0. Asking mountmgr about the drive
    # makes each look at a file many times slower.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winemenubuilder.exe,mscoree,mshtml,mountmgr.sys=",
    # Wine reads file names in the locale's encoding.
    "LC_ALL": "C.UTF-8",
}


def install_python():
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", PYTHON]
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    as_windows = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    subprocess.run([*create, *source, f"python={VERSION}"], env=as_windows, check=True)
    build = [COMPILER, "-shared", "-o", PYTHON / "bcryptprimitives.dll", "-xc", "-", "-ladvapi32"]
    subprocess.run(build, input=PROCESS_PRNG, text=True, check=True)


def install_packages():
    shutil.rmtree(PACKAGES, ignore_errors=True)
    # pytest and the MCP SDK need the last two on Windows, which pip cannot tell from here.
    wanted = [*for_system([*APP, *TESTS], "win32", "AMD64"), "colorama", "pywin32"]
    wheels = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary=:all:"]
    pip("install", "--target", PACKAGES, "--no-compile", *wheels, *wanted)
    # The project is installed as editable, which pip cannot do for another system.
    name, version = PROJECT["name"], PROJECT["version"]
    (record := PACKAGES / f"apocrypha_tui-{version}.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (PACKAGES / "checkout.pth").write_text(os.path.relpath(ROOT, PACKAGES))


def make_wine_prefix():
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=WINE, check=True)


def once(step, until_changed=""):
    done = FOLDER / f"{step.__name__}.done"
    if not done.exists() or done.read_text("utf-8") != until_changed:
        step()
        done.write_text(until_changed, "utf-8")


def main():
    if missing := [what for program, what in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"To run the tests under Wine, install {' and '.join(missing)}.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    once(install_python)
    once(install_packages, (ROOT / "pyproject.toml").read_text("utf-8"))
    once(make_wine_prefix)
    command = ["wine", PYTHON / "python.exe", "-m", "pytest", "-q", *sys.argv[1:]]
    # Through pipes, since Wine's console garbles the output, and Python cannot start on its files.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=WINE, **streams) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
