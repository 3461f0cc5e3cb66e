"""Published copies in checks, rescues, merges, exports and the chronicle."""

import re
from base64 import b64decode

import pytest

from apocrypha_tui.application.chronicle import make_chronicle
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from apocrypha_tui.storage.checking.check import examine, rescue
from tests.pictures import BLUE, GREEN, RED, colour_of, colours_in_sight, draw
from tests.storage.sync.laptops import two_laptops

GREY = (9, 9, 9)


@pytest.fixture
def shown(game, tmp_path):
    """Players have a red map, a card in green and Mira in blue. A grey picture is withdrawn."""
    red, blue, grey = (
        draw(tmp_path / f"SECRET{n}.png", c) for n, c in enumerate((RED, BLUE, GREY))
    )
    draw(game.folder.path / "notebook" / "SECRET3.png", GREEN)
    game.write("Vex", "## Known\n![[SECRET3.png]]")
    game.do(f'picture show "{grey}" -- SECRET4', f'picture show "{red}" -- The <b>weir</b>')
    game.do("card reveal Vex pictures", f'pc picture Mira "{blue}"', "picture withdraw 1")
    return game


def faults(game):
    return [*map(str, examine(game.folder, game.library.games).faults)]


@pytest.mark.parametrize("harm", ["missing", "damaged"])
def test_check_names_a_lost_copy_and_showing_its_file_again_restores_it(shown, tmp_path, harm):
    assert faults(shown) == []
    path = shown.folder.path / PUBLISHED / shown.table.gallery[0].picture.id
    path.unlink() if harm == "missing" else path.write_bytes(path.read_bytes()[:40])
    (fault,) = faults(shown)
    assert fault.startswith(f"{path} is {harm}") and "weir" in fault
    shown.do(f'picture show "{tmp_path / "SECRET0.png"}"')
    assert faults(shown) == []


def test_a_rescued_campaign_has_its_pictures(shown):
    copy = rescue(shown.library, examine(shown.folder, shown.library.games))
    assert colours_in_sight(copy, copy.journal().table) == [RED, GREEN, BLUE]


def test_a_merge_keeps_both_sides_pictures_without_their_source_files(game, tmp_path):
    red, green, blue = (draw(tmp_path / f"{c}.png", c) for c in (RED, GREEN, BLUE))
    game.campaign.close()
    n = game.last + 1
    a, b = two_laptops(game.library, game.folder)
    a.play(f'picture show "{red}"')
    b.play(f'picture show "{red}"', f'replace {n} with picture show "{green}"')
    b.play(f'pc picture Mira "{blue}"')
    for path in (red, green, blue):
        path.unlink()
    for name in (name for name in b.files() if name.startswith(PUBLISHED)):
        a.receive(b, name)
    a.receive(b, "session-001.toml", "copy.toml")
    a.keep("both")
    a.close()
    assert {*colours_in_sight(a.folder, a.folder.journal().table)} == {RED, GREEN, BLUE}


def test_what_both_computers_did_to_a_picture_merges(shown):
    shown.campaign.close()
    a, b = two_laptops(shown.library, shown.folder)
    both = "picture hide", "picture withdraw", "pc picture Mira none"
    a.play(*both, "note -- Ours")
    b.play("note -- Theirs", *both)
    a.receive(b, "session-001.toml", "copy.toml")
    a.keep("both")
    a.close()
    assert colours_in_sight(a.folder, a.folder.journal().table) == [GREEN]


def test_players_get_nothing_while_a_sync_has_lost_the_withdrawal_of_a_picture(shown, tmp_path):
    shown.do("session start")
    shown.campaign.close()
    a, b = two_laptops(shown.library, shown.folder)
    a.play("picture withdraw")
    a.mirror(b)
    with pytest.raises(Refusal, match="takes something out of the players' sight"):
        make_chronicle(a.folder, shown.plugin, tmp_path / "story.html")


def test_the_players_export_has_their_pictures_and_loses_one_that_is_withdrawn(shown, tmp_path):
    def exported():
        export_campaign(shown.folder, shown.plugin.exchange(), tmp_path / "out", players=True)
        return {p: p.read_bytes() for p in (tmp_path / "out").rglob("*") if p.is_file()}

    def colours(files):
        return {colour_of(data) for path, data in files.items() if path.suffix == ".png"}

    files = exported()
    assert colours(files) == {RED, GREEN, BLUE} and "SECRET" not in str(files)
    links = [
        (path.parent / link.decode()).resolve()
        for path, data in files.items()
        for link in re.findall(rb"!\[\]\((.*?)\)", data)
    ]
    assert {colour_of(link.read_bytes()) for link in links} == {RED, GREEN}
    shown.do("card hide Vex")
    assert colours(exported()) == {RED, BLUE}


def chronicle_of(game, path, **how):
    written = make_chronicle(game.folder, game.plugin, path, **how)
    page = path.read_text("utf-8")
    pictures = re.findall(r'src="data:image/png;base64,([^"]+)"', page)
    return page, [colour_of(b64decode(each)) for each in pictures], written.unreadable


def test_the_chronicle_holds_shown_pictures_portraits_and_cards_in_its_one_file(shown, tmp_path):
    page, colours, unreadable = chronicle_of(shown, tmp_path / "story.html")
    assert colours == [RED, BLUE, GREEN] and not unreadable
    assert "SECRET" not in page and "<figcaption>The &lt;b&gt;weir" in page


def test_an_earlier_sessions_chronicle_lacks_what_was_withdrawn_since(shown, tmp_path):
    shown.do("session start", "card hide Vex", "picture withdraw", "pc picture Mira none")
    page, colours, _ = chronicle_of(shown, tmp_path / "story.html", session=1)
    assert colours == [] and "weir" not in page


def test_a_chronicle_is_written_without_a_missing_copy_and_says_so(shown, tmp_path):
    (shown.folder.path / PUBLISHED / shown.table.gallery[0].picture.id).unlink()
    _, colours, (reason,) = chronicle_of(shown, tmp_path / "story.html")
    assert colours == [BLUE, GREEN] and "1 picture cannot be read" in reason
