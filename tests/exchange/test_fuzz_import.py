"""Whatever is done to a file, it is refused by name with nothing changed, or it comes in whole."""

import random
import re

import pytest

from apocrypha_tui.core.refusal import Refusal
from tests.exchange.files import export, import_into, sample, saved, sheets
from tests.support import SOAK, Game

ROUNDS = 2_000 if SOAK else 25
FILES = ("adventure.md", "history.md", "world.md", "mira.md", "ode.md", "foes.toml", "dell.toml")
MARKS = "# ## #### - * ** _ ` ``` ~~~ | |-|-| > --- === ... <!-- --> <br> <div> \\ : , ( ) [ ]"
VALUES = '0 -1 +99 1e9 1.5 ٣ ² ½ 99999999999999999999 true "" [] [[1]] {} {a=1} &a *a !!x &#0;'
PIECES = [
    *MARKS.split(),
    *VALUES.split(),
    *("\n", "\n\n", "\r", "\t", "    ", "\xa0", "\u2028", "\x00", "\x1b[2J", "\ufeff", "İ", "ſ"),
    *(
        "(+2)",
        "(Minor)",
        "[Stress: deep]",
        "(Cost: 1 Fear)",
        "(Current: 9)",
        "x" * 300,
        "9" * 5_000,
    ),
    *("Keywords", "Notes", "GM Notes", "Status: defeated", "Hope:", "Does: heal 0", "| Modifier |"),
]


def mangle(text, chance):
    for _ in range(chance.randint(1, 4)):
        unit = chance.choice((r"(?s).", r"\w+|\W", r".*\n|.+"))
        parts = re.findall(unit, text) or [""]
        at = chance.randrange(len(parts))
        other = chance.choice(sample(chance.choice(FILES)).splitlines(keepends=True))
        parts[at : at + chance.choice((0, 1, 1, 3))] = chance.choice(
            ([], [chance.choice(PIECES)], [chance.choice(PIECES)], [other], [chance.choice(parts)])
        )
        text = "".join(parts)
    return text


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_a_mangled_file_is_refused_or_comes_in_and_goes_out_again(library, tmp_path, capsys, name):
    system, taken = "aprpg" if name == "dell.toml" else "apocrypha", 0
    for seed in range(ROUNDS):
        with Game(library, system, "Fuzz") as game:
            before, text = game.table, mangle(sample(name), random.Random(seed))
            capsys.readouterr()
            print("seed", seed, text, sep="\n")
            try:
                import_into(game, [saved(game, name, text)])
            except Refusal as refusal:
                assert name in str(refusal) or "nothing new" in str(refusal)
                assert game.table == before
            else:
                taken += 1
                come_back(game, before, tmp_path / "out")
        library.delete(game.folder)
    assert taken


def come_back(game, before, out):
    after = game.table
    export(game.folder, out)
    game.reopen()
    game.do("undo")
    assert game.table == before
    if sheets(after):
        import_into(game, [out])
        assert sheets(game.table) == sheets(after)
