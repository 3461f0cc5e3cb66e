"""What `check` says of cards, players' files and house rules, and `--restore` and `--decline`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line, some
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import Lock
from apocrypha_tui.storage.record.file_versions import Versions
from apocrypha_tui.storage.restoring.file_kinds import kind_of
from apocrypha_tui.storage.restoring.lost_files import Loss, LostFiles


def report_losses(folder: Folder, losses: list[Loss]) -> Iterator[str]:
    for loss in losses:
        yield one_line(f"{loss.headline}: {loss.file.path}")
    if losses:
        yield f"This computer has a copy. Put it back with: {folder.check_command} --restore [FILE]"
        yield f"If the change was meant: {folder.check_command} --decline [FILE]"


def _named(typed: str, paths: list[Path]) -> Path | None:
    """By its path or the end of that, in any case, with or without the suffix."""
    ending = f"/{identity(Path(typed).as_posix()).lstrip('/')}"
    names = {path: (f"/{path.as_posix()}", f"/{path.with_suffix('').as_posix()}") for path in paths}
    found = [path for path in paths if any(identity(n).endswith(ending) for n in names[path])]
    if found[1:]:
        raise Refusal(one_line(f'"{typed}" could be {some([*map(str, found)], "or")}: say which.'))
    return found[0] if found else None


def settle_losses(folder: Folder, typed: str, *, restore: bool) -> None:
    """All that were lost, or the one file that is named."""
    with Lock(folder.path, folder.name), closing(Versions(folder)) as versions:
        files = LostFiles(folder, versions, folder.notebook())
        chosen = {loss.file.path: loss.good for loss in files.find()}
        if typed and (path := _named(typed, [*chosen])):
            chosen = {path: chosen[path]}
        elif typed:
            path = _named(typed, versions.files()) if restore else None
            earlier = files.earlier_versions(path) if path else []
            if not (path and earlier):
                wanted = "earlier version" if restore else "loss"
                raise Refusal(one_line(f'This computer knows no {wanted} of "{typed}".'))
            chosen = {path: earlier[0].data or b""}
        if not chosen:
            print(f"{folder.name} has lost no card, player's file or house rules.")
        for path, data in chosen.items():
            if restore:
                files.restore(path, data)
            else:
                files.decline(path)
            title = kind_of(path, folder).title(data)
            print(
                f"Restored {title}." if restore else f"You will not be asked again about {title}."
            )
