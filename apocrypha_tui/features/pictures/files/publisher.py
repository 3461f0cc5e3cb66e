"""The pictures of one campaign: finding their files, and keeping a copy of each that is shown."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path

from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.pictures.files import worker
from apocrypha_tui.features.pictures.files.copies import Converted, keep_copy
from apocrypha_tui.features.pictures.files.finding import Found, PictureFinder
from apocrypha_tui.features.pictures.files.jobs import in_a_thread
from apocrypha_tui.features.pictures.files.limits import require_picture
from apocrypha_tui.features.pictures.files.previews import copy_preview, file_preview
from apocrypha_tui.features.pictures.rules.gallery import MOST_IN_A_REVEAL
from apocrypha_tui.features.pictures.rules.interface import Converting, PictureAccess, blank
from apocrypha_tui.features.pictures.state import Picture, PictureSource
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.markdown.picture_links import PICTURE_SUFFIX, WrittenPicture, is_remote
from apocrypha_tui.markdown.pictures import pictures_in
from apocrypha_tui.ui.pictures import PictureView


class CampaignPictures:
    def __init__(self, campaign: Path, notebook: Callable[[], NotebookReader]) -> None:
        self.campaign, self._notebook = campaign, notebook
        self.finder = PictureFinder(campaign)
        self._conversion = lru_cache(2 * MOST_IN_A_REVEAL)(_start_converting)

    def names(self) -> Sequence[str]:
        return [found.called for found in self.finder.listed()]

    def is_file(self, typed: str, access: PictureAccess) -> bool:
        if PICTURE_SUFFIX.search(typed) or "://" in typed or self.finder.at_path(typed, access):
            return True
        return not is_remote(typed) and bool(self.finder.named(typed))

    def of_card(self, card: CardId) -> Sequence[WrittenPicture]:
        found = self._notebook().require(card)
        return [*found.pictures, *pictures_in(found.text, found.name)]

    def find(self, source: PictureSource, access: PictureAccess) -> Found:
        """It refuses a file that is plainly no picture, or is too large."""
        if source.card:
            found = self.finder.in_card(source.file, self._notebook().require(source.card))
        else:
            found = self.finder.typed(source.file, access)
        require_picture(*found)
        return found

    def publish(self, source: PictureSource, access: PictureAccess) -> PictureSource:
        found, picture = self.find(source, access), blank()
        if access.converts != "never":
            data, suffix, width, height = self._converted(found, access)
            picture = Picture(id=keep_copy(self.campaign, data, suffix), width=width, height=height)
        return replace(source, file=found.called, published=picture)

    def _converted(self, found: Found, access: PictureAccess) -> Converted:
        if access.converts == "at once":
            return worker.converted_here(*found)
        conversion = self._conversion(found, stamp(found.path))
        if not conversion.done():
            raise Converting(lambda then: conversion.add_done_callback(lambda _: then()))
        return conversion.result()

    def preview(self, source: PictureSource, label: str = "") -> PictureView:
        """For the GM."""
        if source.published:
            return self.copy_preview(source.published, label)
        return file_preview(source, partial(self.find, source, PictureAccess()), label)

    def copy_preview(self, picture: Picture, label: str = "") -> PictureView:
        return copy_preview(self.campaign, picture, label)


def _start_converting(found: Found, _: Stamp | None) -> Future[Converted]:
    return in_a_thread(partial(worker.converted_apart, *found))
