"""The pages' files. They are read once, so a request never names a path on the disk."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from apocrypha_tui.files import read_bytes

FOLDER = Path(__file__).with_name("static")
_PAGES = {"/": "index.html", "/tv": "tv.html"}
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class StaticFile(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    etag: str

    @classmethod
    def read(cls, path: Path, content_type: str) -> "StaticFile":
        data = read_bytes(path)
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


def static_files() -> dict[str, StaticFile]:
    """By the path of their URL."""
    pages = {
        url: StaticFile.read(FOLDER / name, "text/html; charset=utf-8")
        for url, name in _PAGES.items()
    }
    return pages | {
        f"/static/{path.name}": StaticFile.read(path, _TYPES[path.suffix])
        for path in FOLDER.iterdir()
        if path.suffix in _TYPES
    }
