"""Pictures that a script or an assistant shows."""

import sys
from contextlib import nullcontext

import pytest

from apocrypha_tui.core.command import SavedCommand
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.programs.channel.link import Link
from tests.frontends.programs.headless_app import headless_app
from tests.pictures import BLUE, GREEN, colours_in_sight, draw


def seen(folder):
    return colours_in_sight(folder, folder.journal().table)


@pytest.mark.parametrize("standing", ["assistant", "trusted assistant"])
def test_an_assistant_can_show_only_pictures_of_the_campaign(library, salt, tmp_path, standing):
    outside, notebook = draw(tmp_path / "private" / "photo.png"), salt.path / "notebook"
    draw(notebook / "map.png", GREEN), draw(notebook / ".trash" / "old.png")
    ways_out = [outside, notebook / ("../" * 4) / "private/photo.png", ".trash/old.png"]
    ways_out.append("../../../../private/photo.png")
    assert ways_out[1].exists()
    if sys.platform != "win32":
        (notebook / "linked.png").symlink_to(outside)
        (notebook / "album").symlink_to(outside.parent)
        ways_out += ["linked.png", "album/photo.png", "photo"]
    with Link(salt, library, standing=standing, name="assistant") as link:
        for n, path in enumerate(ways_out):
            link.send(f'card add Card{n} known "![[{path}]]"')
            saved = SavedCommand(kind="picture_show", values={"source": {"file": str(path)}})
            lines = f'picture show "{path}"', f'pc picture Mira "{path}"', f"picture show Card{n}"
            for line in (*lines, saved):
                with pytest.raises(Refusal):
                    link.send(line)
            link.send(f"card reveal Card{n} pictures")
        link.send("picture show map")
    assert seen(salt) == [GREEN]


def test_an_assistant_is_not_told_whether_a_file_outside_exists(library, salt, tmp_path):
    def answer():
        with pytest.raises(Refusal) as refusal:
            link.send(f'picture show "{tmp_path / "photo.png"}"')
        return str(refusal.value)

    with Link(salt, library, standing="assistant", name="assistant") as link:
        missing = answer()
        draw(tmp_path / "photo.png")
        assert answer() == missing and "an assistant can show no other" in missing


@pytest.mark.parametrize("app_is_open", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_scripts_path_starts_at_its_own_folder(library, salt, tmp_path, monkeypatch, app_is_open):
    monkeypatch.chdir(draw(tmp_path / "prep" / "map.png", BLUE).parent)
    cut = draw(tmp_path / "prep" / "cut.png", size=(400, 300))
    cut.write_bytes(cut.read_bytes()[:200])
    with headless_app(library) if app_is_open else nullcontext(), Link(salt, library) as link:
        assert link.send("picture show map.png -- Sea").text == "Picture shown: map.png — Sea"
        with pytest.raises(Refusal, match="is damaged"):
            link.send("picture show cut.png")
    assert seen(salt) == [BLUE]
