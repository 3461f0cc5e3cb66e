"""A chronicle holds nothing secret, and people's words in it stay words."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.wiring import GAMES
from tests.exchange.chronicle.pages import chronicle_of
from tests.exchange.files import contents, import_into, saved
from tests.features.table.test_public import MARKERS, OWN, SHARED, leaks
from tests.support import EVENING

SECRETS = """
pc secret {pc} -- Xyzzy
dice 1d20 secret -- Xyzzy
oracle likely -- Xyzzy?
card add "Xyzzy Plot" faction known "Xyzzy" -- Xyzzy
card add Ilka person known "Mends nets for [[Xyzzy Plot]]. %%Xyzzy%%" -- Xyzzy
card reveal Ilka
card add "Xyzzy Debt" thread known "Xyzzy"
card reveal "Xyzzy Debt"
card add Oath thread known "Sworn at dusk."
card reveal Oath
card close Oath secret -- Xyzzy
card add "Xyzzy Spy" person
ally join "Xyzzy Spy" as Pilgrim
clock add "Xyzzy Poison" 2
clock tick "Xyzzy Poison" 2
note -- Xyzzy, which is retracted in the next session
"""
SCRIPT = "<script>alert(1)</script>"
IMAGE = "<img src=x onerror=alert(2)>"
MARKUP = {
    "apocrypha": [
        'pc add "Zed {0}" concept "{0}" "Sly {0} +2" origin "{1}" "Old {1} +1" "Third +1"',
        'foe add "Foe {0}" minor vs 14 threshold 3 "Claws +1"',
        "roll Zed Sly dice 6 6 -- {1}",
    ],
    "aprpg": [
        'pc add "Zed {0}" strong 2 swift 1 smooth -2 sharp 0 strange -1 '
        'trait "Sly {0}" trait "Old {1}" flaw Rash',
        'foe add "Foe {0}" takes 3 deals 1',
        "roll Zed strong dice 6 6 -- {1}",
    ],
}
SHARED_MARKUP = [
    'pc edit Zed notes "{0} {1} [a](javascript:alert(3)) ![b](https://example.org/b.png)"',
    "scene start -- {0}?",
    "note -- {1} </style></title> &amp;",
    'clock add "Clock {0}" 4',
    'card add "Card {0}" person known "[a](javascript:alert(3)) 1 < 2 & 3"',
    'card reveal "Card {0}"',
    'ally add "Ally {0}" role "{1}"',
]


@pytest.fixture(params=GAMES)
def game(request):
    return request.getfixturevalue(request.param)


def test_no_secret_whisper_or_private_note_is_in_any_byte(game):
    system, who = game.folder.system, game.table.characters[0]
    lines = (OWN[system] + SHARED + SECRETS).format(pc=who.name.split()[0]).splitlines()
    game.do(*filter(None, lines))
    slip = len(game.bus.journal.entries)
    game.do("session start", f"retract 1.{slip}", "note -- In the open")
    game.do('card hide "Xyzzy Debt"', 'clock hide "Xyzzy Poison"')
    if system == "apocrypha":
        history = "## Session 1\nOpen\n## Session 2: GM notes\nXyzzy"
        import_into(game, [saved(game, "history.md", history), saved(game, "world.md", "Xyzzy")])
        game.do('pc edit Ode notes "**Secret**: Xyzzy"')
    gm = GmController(GAMES[system], game.campaign)
    for from_gm in (True, False):
        gm.whispers.send(who.id, "Xyzzy", from_gm=from_gm, at=EVENING)
    SeatService(gm).join(Seat(who.id)).write_private_notes("Xyzzy")
    assert repr(contents(game.folder.path / "players")).count("Xyzzy") == 3
    assert leaks(contents(game.folder.path)) == [*MARKERS]

    whole, *sessions = (chronicle_of(game.library, game.folder, n) for n in (None, 1, 2))
    for page in (whole, *sessions):
        assert leaks(page.source) == []
        assert "Mends nets" in page["cards"] and "Pilgrim" in page["party"]
    assert "In the open" in whole["story"] and "Ogre" in sessions[0]["story"]


@pytest.mark.parametrize("session", [None, 1])
def test_markup_in_every_name_and_text_shows_as_typed(game, session):
    game.do(*(x.format(SCRIPT, IMAGE) for x in (*MARKUP[game.folder.system], *SHARED_MARKUP)))
    game.campaign.close()
    folder = game.library.rename(game.folder, f"</title>{SCRIPT}")
    page = chronicle_of(game.library, folder, session)
    assert "<script" not in page.source and "<img" not in page.source
    assert all(link.startswith("#") for link in page.values("href"))
    assert f"</title>{SCRIPT}" in page[None]
    for words in (f"Zed {SCRIPT}", f"Sly {SCRIPT}", f"Old {IMAGE}", f"Ally {SCRIPT} · {IMAGE}"):
        assert words in page["party"]
    for words in (f"{SCRIPT}?", f"{IMAGE} </style></title> &amp;", f"Foe {SCRIPT}", f"k {SCRIPT}"):
        assert words in page["story"]
    assert f"Card {SCRIPT}" in page["cards"] and "1 < 2 & 3" in page["cards"]
    assert f"Zed {SCRIPT}" in page["highlights"]
