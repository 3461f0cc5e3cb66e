"""Types reach from the rules to the screens: a slip of the fingers anywhere fails mypy."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each is a file, something in it, and the same with a typo.
TYPOS = {
    "a field read in a rule": ("games/apocrypha/rules/hope_and_fear.py", "hope.max", "hoep.max"),
    "a field set in a rule": ("games/apocrypha/rules/stress.py", "k, light=", "k, lihgt="),
    "a field of a sheet in a choice": (
        "games/apocrypha/menus/hope_and_fear.py",
        "who.hope",
        "who.hoep",
    ),
    "a field of a command": ("features/party/menus/party.py", "Bench(who=", "Bench(woh="),
    "an action's function": ("games/apocrypha/menus/keys.py", "stress.rest", "stress.resst"),
    "an action's name": ("application/action_lists.py", "Common.UNDO", "Common.UNDOO"),
    "a field of a sheet in a view": ("games/aprpg/views.py", "c.luck", "c.lukc"),
    "a field of a view in a pane": (
        "frontends/tui/widgets/table/tracks.py",
        "clock.hidden",
        "clock.hiden",
    ),
    "a controller's method in a screen": (
        "frontends/tui/screens/table.py",
        "controller.select_row",
        "controller.select_rwo",
    ),
}


@pytest.mark.long
def test_a_typo_in_a_rule_a_choice_or_a_screen_fails_mypy(tmp_path):
    pytest.importorskip("mypy", reason="the linters are not installed for every system")
    command, places = [sys.executable, "-m", "mypy", "--cache-dir", str(tmp_path / "cache")], set()
    for number, (file, right, wrong) in enumerate(TYPOS.values()):
        path = Path("apocrypha_tui", file)
        before, found, after = (ROOT / path).read_text("utf-8").partition(right)
        assert found, f"{file} no longer has {right!r}"
        (shadow := tmp_path / f"{number}.py").write_text(before + wrong + after, "utf-8")
        command += ["--shadow-file", str(path), str(shadow)]
        places.add(path.as_posix())
    command.append("apocrypha_tui")
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert set(re.findall(r"(?m)^(\S+\.py):\d+: error", report.replace("\\", "/"))) == places, (
        report
    )
