"""Redraw the phone's and the TV's pictures in `screenshots/`, playing the example campaigns."""

import io
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.frontends.seats.hosting.serving import Served
from tests.frontends.seats.web.browsing import CHROMIUM, SMALL_TV, Device, chromium
from tests.frontends.tui.pilot import demo_of

FOLDER = Path(__file__).parents[2] / "screenshots"
CALL = "call Mira Tam vs 15 -- Across before the tide, or the bell is lost."
_SCALE, _GAP, _CORNER = 1.5, 24, 30


@contextmanager
def _demo(system):
    with tempfile.TemporaryDirectory() as scratch:
        library = CampaignLibrary(GAMES, scratch)
        with Served(library, launcher=demo_of(library, system)) as table:
            yield table


def _picture(device):
    return Image.open(io.BytesIO(device.page.screenshot()))


def _side_by_side(pictures):
    width, height = pictures[0].size
    row = Image.new("RGBA", (len(pictures) * (width + _GAP) - _GAP, height))
    screen = Image.new("L", (width, height))
    ImageDraw.Draw(screen).rounded_rectangle((0, 0, width - 1, height - 1), _CORNER, fill=255)
    for place, picture in enumerate(pictures):
        row.paste(picture, (place * (width + _GAP), 0), screen)
    return row


def draw(browser):
    """The pictures, by name."""
    with _demo("apocrypha") as table:
        phone = Device(browser, scale=_SCALE).open(table.do(CALL).link("Mira"))
        phones = [_picture(phone.shows("", ".called")), _picture(phone.choose("Smuggler"))]
        phones.append(_picture(phone.tap("Real dice").enter_dice(11, 5)))
        tv = _picture(Device(browser, SMALL_TV).open(table.link("tv")).shows("", ".result"))
    with _demo("aprpg") as table:
        phone = Device(browser, theme="light", scale=_SCALE).open(table.link("Dell"))
        phones.append(_picture(phone.shows("", ".row")))
    return {"phones": _side_by_side(phones), "tv": tv}


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The phone's and the TV's pictures need Chromium: install it, and try again.")
    with chromium() as started:
        for name, picture in draw(started).items():
            picture.save(FOLDER / f"{name}.png", optimize=True)
            print(f"screenshots/{name}.png")
