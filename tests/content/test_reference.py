import re
import tomllib

import pytest

from apocrypha_tui.core.rules import flatten, overlay
from apocrypha_tui.storage.game_files import load_pack, pack_text, reference, usual_rules
from apocrypha_tui.wiring import GAMES

PLACEHOLDER = re.compile(r"\{([^{}:]*)(?::\+)?\}")
each_game = pytest.mark.parametrize("system", GAMES)


def written(system):
    return "\n\n".join(
        a["text"] for a in tomllib.loads(pack_text(GAMES[system].files)[1])["reference"]
    )


def articles(system, house=None):
    rules = GAMES[system].game.rules_type.model_validate(
        overlay(load_pack(GAMES[system].files), house or {})
    )
    return dict(reference(GAMES[system].files, rules))


@each_game
def test_no_placeholder_is_unknown(system):
    known = set(usual_rules(GAMES[system]).placeholders())
    for key, value in flatten(load_pack(GAMES[system].files)):
        items = range(len(value)) if isinstance(value, list) else ()
        known |= {key, *(f"{key}.{place}" for place in items)}
    assert set(PLACEHOLDER.findall(written(system))) <= known
    assert [title for title, text in articles(system).items() if re.search("[{}]", text)] == []


@each_game
def test_every_value_of_the_pack_is_explained(system):
    used = {re.sub(r"\.[0-9]+$", "", key) for key in PLACEHOLDER.findall(written(system))}
    for key, value in flatten(load_pack(GAMES[system].files)):
        if key not in used:
            # Names, and what describes or adds to them, are shown by other means.
            own = [{"name": "Zymurgy"}] if value == [] else "Zymurgy"
            assert "Zymurgy" in " ".join(articles(system, {key: own}).values()), key


@each_game
def test_no_figure_is_written_into_the_text(system):
    assert re.findall(r".*[0-9].*", PLACEHOLDER.sub("", written(system))) == []


@each_game
def test_a_paragraph_is_one_line_so_that_the_screen_can_wrap_it(system):
    for text in articles(system).values():
        for block in text.split("\n\n"):
            assert "\n" not in block or all(line.startswith("- ") for line in block.split("\n"))


@pytest.mark.parametrize(
    ("system", "key", "value", "title", "usual", "changed"),
    [
        ("apocrypha", "fear.max", 9, "Fear", "the pool holds 12.", "the pool holds 9."),
        ("apocrypha", "keywords.starting", [3, 1], "Making a character", "+2, +1 and", "+3 and +1"),
        ("apocrypha", "rulings.deepen_once", False, "House rules", "once is on.", "once is off."),
        ("aprpg", "luck.points", 3, "Luck", "has 8 Luck", "has 3 Luck"),
    ],
)
def test_a_house_rule_changes_the_text(system, key, value, title, usual, changed):
    before, after = articles(system)[title], articles(system, {key: value})[title]
    assert usual in before and changed not in before
    assert changed in after and usual not in after


@pytest.mark.parametrize(
    ("system", "credit"), [("apocrypha", "Ronald Roy"), ("aprpg", "The APRPG Format")]
)
def test_the_game_is_credited(system, credit):
    assert credit in articles(system)["Credits"]
