"""The pages' files. They are read once, so a request never names a path on the disk."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from apocrypha_tui.files import read_bytes

FOLDER = Path(__file__).parents[1] / "static"
PAGES = {"/": "phone", "/tv": "tv"}
"""Each page's folder, by the path of its URL."""
_TYPES = {".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}


class StaticFile(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    etag: str

    @classmethod
    def of(cls, data: bytes, content_type: str) -> "StaticFile":
        return cls(content_type, data, gzip.compress(data), hashlib.sha256(data).hexdigest()[:20])

    def response(self, request: web.BaseRequest) -> web.Response:
        # A browser keeps the file but asks each time, so that an upgrade is never half loaded.
        headers = {
            "Cache-Control": "no-cache",
            "ETag": f'W/"{self.etag}"',
            "Vary": "Accept-Encoding",
        }
        if any(tag.value == self.etag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self.content_type
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self.plain, headers=headers)
        return web.Response(body=self.compressed, headers={**headers, "Content-Encoding": "gzip"})


def stylesheet(page: str) -> bytes:
    """The shared styles and then the page's own, a folder's before those of the folders in it."""
    paths = [
        path
        for folder in ("shared", page)
        for path in sorted((FOLDER / folder).rglob("*.css"), key=lambda p: (len(p.parts), p))
    ]
    return b"\n".join(map(read_bytes, paths))


def static_files() -> dict[str, StaticFile]:
    """By the path of their URL."""
    files = {
        f"/static/{path.relative_to(FOLDER).as_posix()}": StaticFile.of(read_bytes(path), kind)
        for suffix, kind in _TYPES.items()
        for path in FOLDER.rglob(f"*{suffix}")
    }
    for url, page in PAGES.items():
        html = read_bytes(FOLDER / page / "index.html")
        files[url] = StaticFile.of(html, "text/html; charset=utf-8")
        files[f"/static/{page}.css"] = StaticFile.of(stylesheet(page), "text/css; charset=utf-8")
    return files
