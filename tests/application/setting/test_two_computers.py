import shutil
from datetime import timedelta
from itertools import count

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.wiring import GAMES
from tests.application.seats.players import Person
from tests.storage.sync.laptops import Laptop
from tests.support import EVENING


def test_a_change_on_one_computer_merges_with_play_on_another(night, tmp_path):
    night.campaign.close()
    ticks = count()
    paths = night.folder.path, shutil.copytree(night.folder.path, tmp_path / "other" / "salt")
    here, there = (
        Laptop(night.library, path, lambda: EVENING + timedelta(seconds=next(ticks)))
        for path in paths
    )
    gm = Person(GmController(GAMES["aprpg"], there.open()))
    gm.act("house_rules").choose("Money").fill(Name="Gold", Starts_at="9")
    gm.act("house_rules").choose("Ready-made").choose("Save a").choose("Kit").fill(Name="Scout")
    there.play("track set Gold -2", "pc add Wren from scout")
    here.play("harm Dell 1")
    session = there.folder.session_path(1).relative_to(there.path)
    for name in there.files().keys() - here.files().keys():
        here.receive(there, name)
    here.receive(there, session, under=session.with_stem(f"{session.stem} 2"))
    here.keep("both")
    table = here.open().bus.table
    assert (table.tracks, table.characters[0].harm) == ({"gold": 7}, 1)
    assert table.characters[-1].name == "Wren"
    assert here.files()["house-rules.toml"] == there.files()["house-rules.toml"]
    here.close()
