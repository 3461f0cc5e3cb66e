"""Finding a picture's file by its path, or by its name anywhere in the campaign or its vault."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal, suggestion
from apocrypha_tui.core.text import identity, one_line, shorten, some
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.disk.folders import Folders, markdown_files
from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from apocrypha_tui.features.pictures.rules.interface import PictureAccess
from apocrypha_tui.markdown.picture_links import PICTURE_SUFFIX, is_remote

_SECONDS_LISTED = 5
"""How long a listing of the folders is used. A name that it lacks is looked for again at once."""


class Found(NamedTuple):
    path: Path
    called: str
    """For the GM: its path from the top of the campaign or vault, or else its name."""


class PictureFinder:
    """Any thread may use it."""

    def __init__(self, campaign: Path) -> None:
        self._campaign, self._folders = campaign, Folders(campaign)
        self._listed: tuple[float, list[Found]] | None = None

    def _roots(self) -> list[Path]:
        """The notebook's own folder, any vault, and the campaign's folder."""
        return [_real(root) for root in (*self._folders.roots().values(), self._campaign)]

    def listed(self, *, anew: bool = False) -> list[Found]:
        """Every picture in those folders, by name."""
        listed = self._listed
        if anew or listed is None or time.monotonic() - listed[0] > _SECONDS_LISTED:
            found: dict[Path, Found] = {}
            for root in self._roots():
                for where, _ in markdown_files(root, [], self._copies, PICTURE_SUFFIX):
                    found.setdefault(root / where, Found(root / where, one_line(where)))
            by_name = sorted(found.values(), key=lambda f: (identity(f.path.name), f.called))
            listed = self._listed = time.monotonic(), by_name
        return listed[1]

    @property
    def _copies(self) -> Path:
        return _real(self._campaign) / PUBLISHED

    def typed(self, typed: str, access: PictureAccess) -> Found:
        """A path from the top of the campaign or vault, any other path, or a name."""
        _require_local(typed)
        if found := self.at_path(typed, access):
            return found
        matches = self.named(typed)
        if matches[1:]:
            twins = some([f'"{each.called}"' for each in matches], "or")
            raise Refusal(f"That could be {twins}: type one of those.")
        if matches:
            return matches[0]
        if not access.anywhere:
            raise Refusal(
                f'The campaign and its vault have no picture "{shorten(typed)}", and an assistant '
                f"can show no other.{self._suggestion(typed)}"
            )
        raise Refusal(
            f'There is no picture "{shorten(typed, 200)}": give its path, or the name of one in '
            f"the campaign or its vault.{self._suggestion(typed)}"
        )

    def at_path(self, typed: str, access: PictureAccess) -> Found | None:
        path = Path(os.path.expanduser(typed))  # noqa: PTH111
        if found := next(self._inside(root / path for root in self._roots()), None):
            return found
        path = Path(access.folder) / path
        if found := next(self._inside(iter([path])), None):
            return found
        is_there = access.anywhere and os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
        return Found(_real(path), one_line(path.name)) if is_there else None

    def in_card(self, written: str, card: Card) -> Found:
        """As Obsidian finds it: beside the card, from the top of its folder, or else by name.

        It is never outside the campaign and its vault, since an assistant can write cards.
        """
        _require_local(written)
        path = written.replace("\\", "/")
        near = card.path.parent / path, card.folder / path.lstrip("/")
        if found := next(self._inside(iter(near)), None):
            return found
        own = _real(card.folder)
        if matches := self.named(path):
            return min(matches, key=lambda f: (not f.path.is_relative_to(own), f.called.count("/")))
        raise Refusal(
            f'"{shorten(written)}" is not in the campaign or its vault: put the file there.'
        )

    def named(self, typed: str) -> list[Found]:
        """Those whose path ends so, whatever its case. The suffix may be left out."""
        wanted = "/" + identity(typed.replace("\\", "/"))

        def fits(found: Found) -> bool:
            path = "/" + identity(found.called)
            return any(each.endswith(wanted) for each in (path, path.rpartition(".")[0]))

        before = self._listed
        matches = [*filter(fits, self.listed())]
        if self._listed is before and not (matches and all(f.path.is_file() for f in matches)):
            matches = [*filter(fits, self.listed(anew=True))]
        return [*self._inside(each.path for each in matches)]

    def _inside(self, paths: Iterator[Path]) -> Iterator[Found]:
        """Those that are files of the campaign or its vault, once links and `..` are followed."""
        roots = self._roots()
        for path in map(_real, paths):
            root = next((root for root in roots if path.is_relative_to(root)), None)
            if root and os.path.isfile(path) and not path.is_relative_to(self._copies):  # noqa: PTH113
                where = path.relative_to(root)
                if not any(part.startswith(".") for part in where.parts):
                    yield Found(path, one_line(where.as_posix()))

    def _suggestion(self, typed: str) -> str:
        return suggestion(typed, (each.path.name for each in self.listed()))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _require_local(address: str) -> None:
    if is_remote(address):
        raise Refusal(
            f'"{shorten(address)}" is a web address, and nothing is ever fetched: '
            "save the picture as a file."
        )
