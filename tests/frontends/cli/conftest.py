import json
from typing import NamedTuple

import pytest

from apocrypha_tui.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        """Each line of the output."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def app(library, capsys):
    """The command line, in this process. `script` is saved to a file that ends the arguments."""

    def app(*args, script=None):
        if script is not None:
            path = library.data_dir.with_name("script.txt")
            path.write_bytes(script if isinstance(script, bytes) else script.encode())
            args = (*args, path)
        try:
            status = main(["--data-dir", str(library.data_dir), *map(str, args)])
        except SystemExit as leaving:
            status = leaving.code
        return Result(status, *capsys.readouterr())

    return app
