"""The pictures that a seat in a terminal can look at."""

from collections.abc import Sequence
from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.pictures.rules.players_pictures import SeenPicture
from apocrypha_tui.ui.dialogs import Choice, Menu, Page
from apocrypha_tui.ui.pictures import PictureView


def _all(seat: SeatController) -> list[SeenPicture]:
    """The latest first, and then the portraits."""
    seen, party = seat.service.view.pictures(), seat.state.characters
    portraits = (SeenPicture(seen.portraits[c.id], c.name) for c in party if c.id in seen.portraits)
    return [*reversed(seen.gallery), *portraits]


def pictures(seat: SeatController) -> Menu | Page:
    """The one on the screens, if there is one."""
    now = seat.service.view.pictures().on_screens
    if now is None:
        return _gallery(seat)
    return _page(seat, now, [Choice("all pictures", partial(_gallery, seat), "enter", closes=True)])


def _gallery(seat: SeatController) -> Menu:
    choices = [
        Choice(
            shorten(one_line(each.caption)) or "A picture",
            partial(_page, seat, each),
            picture=seat.service.view.preview(each.picture),
        )
        for each in _all(seat)
    ]
    if not choices:
        raise Refusal("The GM has not shown any picture.")
    return Menu(
        "Pictures", choices, "latest first", searchable=True, refresh=partial(_gallery, seat)
    )


def _page(seat: SeatController, opened: SeenPicture, choices: Sequence[Choice] = ()) -> Page:
    """It closes if the picture is withdrawn."""

    def shown() -> list[PictureView]:
        same = [each for each in _all(seat) if each.picture == opened.picture]
        if not same:
            raise Refusal("The GM has put that picture away.")
        picture, caption = opened if opened in same else same[0]
        return [seat.service.view.preview(picture, caption)]

    return Page("A picture", lambda _: (), choices, pictures=shown)
