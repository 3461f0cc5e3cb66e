"""The rest of the source sees only today's shapes."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "apocrypha_tui"
EARLIER = re.compile(r"(?i)formats? [1-3]\b|before format|earlier releases?|version 0\.[1-3]\b")


def test_only_the_upgrade_speaks_of_earlier_formats():
    speaking = {
        path.parent for path in SOURCE.rglob("*.py") if EARLIER.search(path.read_text("utf-8"))
    }
    assert speaking == {SOURCE / "storage" / "upgrade"}
