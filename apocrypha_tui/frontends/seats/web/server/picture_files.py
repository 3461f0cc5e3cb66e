"""Published pictures, for a browser that has a seat.

Its token comes in a header, so an address that is logged or passed on opens nothing.
"""

import asyncio

from aiohttp import web

from apocrypha_tui.features.pictures.files.copies import read_copy
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.admission.tokens import digest_of

PICTURES = "/pictures/"
# Nothing may keep an answer, since the GM can withdraw a picture.
_NOT_KEPT = {"Cache-Control": "private, no-store"}


def _has_seat(seating: Seating, request: web.BaseRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return scheme == "Bearer" and token.isascii() and digest_of(token) in seating.tokens.holders


async def picture_response(seating: Seating, request: web.BaseRequest) -> web.Response:
    """One that is secret or withdrawn is answered just as one that never was."""
    service = seating.service

    def in_sight() -> Picture | None:
        return service.view.pictures().by_id().get(request.path.removeprefix(PICTURES))

    if not _has_seat(seating, request):
        return web.Response(status=403, text="Only a seat may see pictures.", headers=_NOT_KEPT)
    if picture := in_sight():
        data = await asyncio.to_thread(read_copy, service.host.folder.path, picture.id)
        if data and in_sight():
            return web.Response(body=data, content_type=picture.media_type, headers=_NOT_KEPT)
    return web.Response(status=404, text="There is no such picture.", headers=_NOT_KEPT)
