"""A revealed card from a vault has a marker in every secret part. No view of the players has it."""

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.cli import main
from apocrypha_tui.core.context import Seat
from apocrypha_tui.wiring import GAMES
from tests.features.table.test_secrets_at_random import at_a_seat, from_the_files

CARD = """---
type: {kind}
title: {name}, the Xyzzy
aliases: [Xyzzy {name}]
tags: [xyzzy]
owner: "[[Xyzzy Master]]"
---
Xyzzy comes before any heading. #xyzzy

## Known
Rings for [[Xyzzy Master]], [[Xyzzy Master#Xyzzy|someone]] and [her](../Xyzzy%20Master.md).
Also [[Xyzzy Ann]] ![[Xyzzy Master]] ![Xyzzy](xyzzy.png) %%Xyzzy%% <!-- Xyzzy --> ^xyzzy

> [!secret] Xyzzy
> Xyzzy

### Secret
Xyzzy

## Wants
- Xyzzy
"""


def test_the_players_get_what_is_known_and_no_marker(either_game, tmp_path, capsys):
    game, vault = either_game, tmp_path / "Xyzzy vault"
    (vault / "xyzzy").mkdir(parents=True)
    (vault / "Xyzzy Master.md").write_text("## Known\nXyzzy knows [[Ann]].")
    for name, kind in (("Ann", "person"), ("Oath", "thread")):
        (vault / "xyzzy" / f"{name}.md").write_text(CARD.format(name=name, kind=kind))
    game.campaign.notebook.link(vault)
    gm = GmController(GAMES[game.folder.system], game.campaign)
    seat = SeatService(gm).join(Seat(game.table.characters[0].id))
    game.roll("Mira")
    game.do('card reveal "Xyzzy Ann"', "card reveal xyzzy/Oath", "ally join Ann", "draw Ann")
    game.do('card give Oath to "Xyzzy Master"', 'card pin "Xyzzy Master"')
    printed = []
    for command in (["notebook", "--players"], ["notebook", "--players", "--json"]):
        assert main(["--data-dir", str(game.library.data_dir), *command, "Salt"]) == 0
        printed.append(capsys.readouterr())
    *files, chronicle, export = from_the_files(game, tmp_path / "out")
    with_cards = [seat.cards(), seat.big_screen(), files[0], chronicle, export, *printed]
    assert all("Rings for" in repr(view) for view in with_cards)
    assert "The thread “Oath” is open" in game.recap
    for view in (*with_cards, *files, game.recap, *at_a_seat(seat, game.bus, "Mira")):
        assert "xyzzy" not in repr(view).lower()
