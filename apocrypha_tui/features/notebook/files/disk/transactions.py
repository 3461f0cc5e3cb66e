"""The one way by which the notebook's files change, and how many changes are made as one.

In a transaction, each step is written to a journal before it is taken. If the transaction fails,
its steps are taken back. If the program is killed, the journal is still there at the next opening,
and its steps are taken back then, unless the log has the entry that they were for.

A step is taken, or taken back, only while the file holds exactly what the step expects. So what
another program wrote in the meantime is never overwritten.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ConfigDict, ValidationError

from apocrypha_tui.core.model import Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, some
from apocrypha_tui.features.notebook.files.card import Place
from apocrypha_tui.features.notebook.files.disk.card_files import (
    change_file,
    content_of,
    is_another_file,
    move_file,
    writable_mode,
)
from apocrypha_tui.features.notebook.files.disk.folders import Folders, path_inside
from apocrypha_tui.features.notebook.rules.interface import AwaitedEntry
from apocrypha_tui.files import UNFINISHED, refusing, remove_partials, sync, sync_folder

CAMPAIGN = "campaign"
"""The `Place.root` of a file that lies beside the notebook, such as the house rules."""
OnWrite = Callable[[Path, bytes | None, bytes | None], object]
"""Told of each file that has changed, with its bytes before and after. None stands for no file."""


class Write(Model):
    """None stands for no file."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    place: Place
    before: bytes | None
    after: bytes | None
    mode: int | None = None
    """For a new file. One that is there already keeps its own."""


class Move(Model):
    place: Place
    to: Place


Step = Write | Move


class _Line(Model):
    """One line of a journal."""

    steps: tuple[Step, ...] = ()
    awaits: AwaitedEntry | None = None
    """Every step has been taken, and this entry is about to be saved."""


class _Left(NamedTuple):
    """What could not be taken back."""

    edited: list[str]
    refusals: list[Refusal]


class NotebookFiles:
    def __init__(self, folders: Folders, on_write: OnWrite | None = None) -> None:
        self._folders, self._on_write = folders, on_write
        self._journals = folders.own.parent / UNFINISHED
        self._journal: Path | None = None
        self._steps: list[Step] = []
        """Those of the transaction that is under way."""

    def path(self, place: Place) -> Path:
        roots = {**self._folders.roots(), CAMPAIGN: self._folders.own.parent}
        if place.root not in roots:
            raise Refusal(f"The vault that has {place.where} is no longer linked: link it again.")
        return path_inside(roots[place.root], place.where)

    def put(self, place: Place, data: bytes | None, mode: int | None = None) -> None:
        """Write or remove a file that only the app writes, whatever it holds."""
        before = content_of(self.path(place))
        self.change(Write(place=place, before=before, after=data, mode=mode))

    def change(self, *steps: Step) -> None:
        """If any of the files is read-only, none is changed."""
        steps = tuple(self._with_mode(step) for step in steps)
        if self._journal:
            self._note(_Line(steps=steps))
        for step in steps:
            if self._journal:
                self._steps.append(step)
            self._take(step)
        self._remove_partials(step for step in steps if _replaces_a_card(step))

    def _with_mode(self, step: Step) -> Step:
        if isinstance(step, Move) or step.before is None:
            return step
        return replace(step, mode=writable_mode(self.path(step.place)))

    def _take(self, step: Step) -> None:
        path = self.path(step.place)
        if isinstance(step, Write):
            change_file(path, step.before, step.after, step.mode)
            self._tell(step.place, step.before, step.after)
        else:
            data = content_of(path)
            move_file(path, self.path(step.to))
            self._tell(step.place, data, None)
            self._tell(step.to, None, data)
        if _is_bookkeeping(step.place) and not path.exists():
            with suppress(OSError):
                path.parent.rmdir()

    def _tell(self, place: Place, before: bytes | None, after: bytes | None) -> None:
        if self._on_write and not _is_bookkeeping(place):
            self._on_write(self.path(place), before, after)

    def _remove_partials(self, steps: Iterable[Step]) -> None:
        paths = []
        for step in steps:
            with suppress(Refusal):
                paths.append(self.path(step.place))
        remove_partials(paths)

    # Transactions

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One inside another is taken back alone if it fails, and else is a part of the other."""
        outermost, start = self._journal is None, len(self._steps)
        journal = self._journal = self._journal or self._journals / f"{time.time_ns()}.jsonl"
        settled = True
        try:
            yield
        except BaseException:
            settled = False
            steps, self._steps = self._steps[start:], self._steps[:start]
            # If this fails too, as on a full disk, the journal stays for the next opening.
            settled = not self._take_back(steps).refusals
            raise
        finally:
            if outermost:
                self._journal, self._steps = None, []
                if settled:
                    _remove_journal(journal)

    def await_entry(self, entry: AwaitedEntry) -> None:
        if self._steps:
            self._note(_Line(awaits=entry))

    def _note(self, line: _Line) -> None:
        assert self._journal
        with refusing("write", self._journal):
            is_new = not self._journal.exists()
            self._journals.mkdir(parents=True, exist_ok=True)
            with self._journal.open("ab") as file:
                # The line break comes first, to close a line that a full disk cut short.
                file.write(b"\n" + line.model_dump_json().encode())
                file.flush()
                sync(file.fileno())
        if is_new:
            sync_folder(self._journals)
            sync_folder(self._journals.parent)

    def _take_back(self, steps: Sequence[Step]) -> _Left:
        """Any of the steps may not have been taken, or may have been taken back already."""
        left = _Left([], [])
        for step in reversed(steps):
            try:
                if isinstance(step, Move):
                    old, new = self.path(step.place), self.path(step.to)
                    if os.path.lexists(new) and not is_another_file(old, new):
                        self._take(Move(place=step.to, to=step.place))
                    elif os.path.lexists(new):
                        left.edited.append(step.to.where)
                elif (now := content_of(self.path(step.place))) == step.after:
                    self._take(replace(step, before=step.after, after=step.before))
                elif now not in (step.before, None) and not _is_bookkeeping(step.place):
                    left.edited.append(step.place.where)
            except Refusal as refusal:
                left.refusals.append(refusal)
        self._remove_partials(steps)
        return left

    def recover(self, is_saved: Callable[[AwaitedEntry], bool]) -> Iterator[str]:
        """Settle the transactions that were cut short. Yields what the GM should know."""
        for journal in sorted(self._journals.glob("*.jsonl"), reverse=True):
            try:
                yield from self._recover(journal, is_saved)
            except Refusal as refusal:
                yield (
                    "A change to the notebook was cut short, and cannot be taken back yet. "
                    f"{refusal} The next opening will try again."
                )
        with suppress(OSError):
            self._journals.rmdir()

    def _recover(self, journal: Path, is_saved: Callable[[AwaitedEntry], bool]) -> Iterator[str]:
        lines = [*_read_journal(journal)]
        steps = [step for line in lines for step in line.steps]
        if steps and not ((awaited := lines[-1].awaits) and is_saved(awaited)):
            self._require_vault(steps)
            edited, refusals = self._take_back(steps)
            if refusals:
                raise refusals[0]
            yield "A change to the notebook was cut short, and has been taken back."
            if edited:
                yield one_line(
                    f"Edited since, and so left alone: {some(sorted({*edited}))}. Check the links."
                )
        _remove_journal(journal)

    def _require_vault(self, steps: Iterable[Step]) -> None:
        """A vault on a drive that is not plugged in would look like one without those files."""
        vault = self._folders.vault()
        if vault and any(s.place.root == vault.key for s in steps) and not vault.path.is_dir():
            raise Refusal(f"The linked folder {vault.path} has gone: put it back or link it again.")


def _is_bookkeeping(place: Place) -> bool:
    """Ids, the trash and what undo needs are in dot folders."""
    return place.where.startswith(".")


def _replaces_a_card(step: Step) -> bool:
    return isinstance(step, Write) and step.before is not None and not _is_bookkeeping(step.place)


def _read_journal(journal: Path) -> Iterator[_Line]:
    """A line that was cut short is left out: none of its steps was taken."""
    with refusing("read", journal), journal.open("rb") as file:
        for line in file:
            with suppress(ValidationError):
                yield _Line.model_validate_json(line)


def _remove_journal(journal: Path) -> None:
    """One that cannot be removed does no harm, since the next opening settles it."""
    with suppress(OSError):
        journal.unlink()
        sync_folder(journal.parent)
        journal.parent.rmdir()
