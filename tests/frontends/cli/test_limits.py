"""Past each limit: a refusal that states it, from a process with little memory and time."""

import subprocess
import sys

import pytest

from tests.support import APP, SOAK

MB = 1_000_000
SHEET = '"A +2" "B +1" "C +1"'
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def capped(library, *args, stdin=""):
    """The reason that the command line gives for a refusal."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (150 * MB, 150 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    command = [*APP, "--data-dir", library.data_dir, *args]
    result = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", preexec_fn=cap
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr[-2_000:]
    return result.stderr


def grow(path, size):
    with path.open("ab") as file:
        file.truncate(size)
    return path


SCRIPTS = {
    "a name": (f"pc add {'n' * 200} {SHEET}\npc add {'m' * 201} {SHEET}", "line 2", "200"),
    "a text": (f"note -- {'x' * 20_000}\nnote -- {'x' * 20_001}", "line 2", "20,000"),
    "characters": ("\n".join(f"pc add P{n} {SHEET}" for n in range(51)), "line 51", "50"),
    "adversaries": (
        "\n".join(f'foe add F{n}x minor vs 10 threshold 2 "A +1" "B +1"' for n in range(201)),
        "line 201",
        "200",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", SCRIPTS)
def test_up_to_a_limit_is_taken_and_one_more_is_refused(library, what):
    script, line, limit = SCRIPTS[what]
    library.create("Salt")
    where, _, reason = capped(library, "run", "salt", stdin=script).partition(": ")
    assert (where, limit in reason) == (line, True)


@pytest.mark.slow
def test_a_script_of_one_endless_line_is_refused(library, tmp_path):
    library.create("Salt")
    assert "20,000" in capped(library, "run", "salt", grow(tmp_path / "script", 2_000 * MB))


@pytest.mark.slow
@pytest.mark.parametrize("size", [5 * MB + 1, 2_000 * MB])
def test_an_imported_file_holds_at_most_5_mb(library, tmp_path, size):
    library.create("Salt")
    assert "5 MB" in capped(library, "import", "salt", grow(tmp_path / "big.md", size))


@pytest.mark.slow
def test_a_file_of_small_sections_is_imported_in_little_memory(library, tmp_path):
    size, memory = (4.9 * MB, 500 * MB) if SOAK else (1.2 * MB, 150 * MB)
    library.create("Salt")
    path = tmp_path / "world.md"
    path.write_text("".join(f"## Place {n:06}\nSome text.\n\n" for n in range(int(size / 28))))

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))

    command = [*APP, "--data-dir", library.data_dir, "import", "salt", path]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.slow
def test_house_rules_hold_at_most_5_mb(library):
    grow(library.create("Salt").path / "house-rules.toml", 2_000 * MB)
    assert "5 MB" in capped(library, "run", "salt")


def test_a_session_file_over_100_mb_is_not_read(library):
    grow(library.create("Salt").session_path(1), 100 * MB + 1)
    assert "100 MB" in capped(library, "show", "salt")


def test_a_full_session_file_asks_for_the_next_session(apocrypha, monkeypatch):
    size = apocrypha.folder.session_path(1).stat().st_size
    monkeypatch.setattr("apocrypha_tui.storage.session_writer.SESSION_LIMIT", size + 50)
    assert "session start" in apocrypha.refused("fear 3")
    assert apocrypha.do("session start") == "Session 2 begins"
