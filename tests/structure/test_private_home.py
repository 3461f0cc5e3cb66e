"""The tests stay out of the user's own folders."""

import subprocess
import sys
from pathlib import Path

WHERE = """
import pathlib, platformdirs as p
print(pathlib.Path.home(), p.user_data_dir(), p.user_config_dir(), p.user_state_dir(), sep="\\n")
print(p.user_log_dir())
"""


def test_the_users_folders_are_the_tests_own_here_and_in_a_child_process(tmp_path, capsys):
    exec(WHERE)
    child = subprocess.check_output([sys.executable, "-X", "utf8", "-c", WHERE], encoding="utf-8")
    folders = [*capsys.readouterr().out.splitlines(), *child.splitlines()]
    assert [Path(folder).is_relative_to(tmp_path) for folder in folders] == [True] * 10
