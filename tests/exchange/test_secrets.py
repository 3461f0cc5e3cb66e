"""A marker in every secret field, and none of it in the players' export or the recap."""

import pytest

from apocrypha_tui.exchange.export_folder import RECORD
from apocrypha_tui.storage.history import recap_text
from apocrypha_tui.wiring import GAMES
from tests.engine.test_public import MARKERS, OWN, SHARED, leaks
from tests.exchange.files import contents, export, import_into, sample, saved, tried

GM_ONLY = [
    "## GM Notes\nXyzzy\n### Later\nXyzzy",
    "## Secrets\n- Xyzzy",
    "## The Truth (GM only)\nXyzzy",
    "## DM's notes: the ending\nXyzzy",
    "**GM Notes**\n\nXyzzy\n\nXyzzy",
    "**Secret**: Xyzzy,\nand Xyzzy.",
    "GM note: Xyzzy",
    "<!-- Xyzzy -->",
]


def seen_by_players(game, out):
    export(game.folder, out, players=True)
    files = contents(out)
    # Digests hold any three digits sooner or later.
    files[RECORD] = [line.partition("=")[0] for line in files[RECORD].splitlines()]
    return [files, *(recap_text(game.folder, game.table, n) for n in game.folder.sessions())]


@pytest.fixture(params=GAMES)
def game(request):
    game = request.getfixturevalue(request.param)
    game.do("act start -- Why?", *filter(None, (OWN[request.param] + SHARED).splitlines()))
    game.do("act end -- Xyzzy", "undo", "session start", "secret -- Xyzzy", "note -- In the open")
    text = {
        "apocrypha": 'tier = "minor"\ndifficulty = 941\nthreshold = 873',
        "aprpg": "takes = 873\ndeals = 941",
    }[request.param]
    import_into(game, [saved(game, "xyzzy.toml", f'name = "Xyzzy Too"\n{text}')])
    return game


def test_no_secret_is_in_the_players_export_or_a_recap(game, tmp_path):
    seen = seen_by_players(game, tmp_path / "out")
    assert leaks(seen) == []
    assert ("Ogre" in repr(seen), "In the open" in repr(seen)) == (True, True)


def test_a_players_export_over_the_gms_leaves_none_of_its_secrets(game, tmp_path):
    export(game.folder, tmp_path / "out")
    assert leaks(contents(tmp_path / "out")) == [*MARKERS]
    assert leaks(seen_by_players(game, tmp_path / "out")) == []


def test_other_files_in_a_folder_for_the_players_draw_a_caution(apocrypha):
    out = saved(apocrypha, "plot.md", "Xyzzy").parent
    assert (
        "plot.md. Look for secrets" in export(apocrypha.folder, out, players=True).report[-1].text
    )


def test_the_imported_world_is_the_gms_alone(empty, tmp_path):
    text = sample("world.md").replace("eels", "Xyzzy").replace("Tollkeeper", "Xyzzy")
    import_into(empty, [saved(empty, "world.md", text)])
    assert leaks(seen_by_players(empty, tmp_path / "out")) == []


@pytest.mark.parametrize("name", ["adventure.md", "history.md", "mira.md"])
@pytest.mark.parametrize("secret", GM_ONLY)
def test_what_a_public_file_marks_for_the_gm_stays_with_the_gm(empty, tmp_path, name, secret):
    text = f"{sample(name)}\n{secret}\n\n## Afterwards (public)\nIn the open"
    import_into(empty, [saved(empty, name, text)])
    seen = seen_by_players(empty, tmp_path / "out")
    assert (leaks(seen), "In the open" in repr(seen)) == ([], True)
    assert leaks(empty.table.lore) or secret.startswith("<!--")


@pytest.mark.parametrize("name", ["adventure.md", "mira.md"])
@pytest.mark.parametrize(
    "title",
    [
        *("Notes for GM", "Note to GM", "Game Master Notes", "Backstory (secret)", "Hidden"),
        *("Secret Backstory", "Hidden agenda", "Private", "Plot Secrets", "Secrets & Clues"),
        "Twist (do not read aloud)",
    ],
)
def test_a_section_whose_title_hints_at_a_secret_is_moved_and_reported(empty, name, title):
    table, report = tried(empty, name, f"{sample(name)}\n### {title}\nZZ")
    assert "ZZ" not in repr((table.characters, table.lore.premise))
    assert "ZZ" in repr(table.lore.world) and f'"{title}" is kept with the world' in report


def test_only_the_gms_journal_marks_entries_as_secret(apocrypha, tmp_path):
    apocrypha.do("note -- Open", "secret -- Shut")
    for players, marks in ((False, 1), (True, 0)):
        export(apocrypha.folder, out := tmp_path / str(players), players=players)
        assert (out / "journals/session-001.md").read_text("utf-8").count("(secret)") == marks
