"""Writing an export into a folder, without harm to what else is there.

A record in the folder holds a digest of each file that was written. Only a file that still has
its digest is the export's own, to overwrite or to remove.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

import tomli_w

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import some
from apocrypha_tui.exchange.pages import JOURNALS, PICTURES, SHEETS
from apocrypha_tui.features.notebook.files.disk.folders import NOTEBOOK, markdown_files
from apocrypha_tui.files import read_toml, refusing, write_whole

RECORD = ".apocrypha-export.toml"


class InTheWay(Refusal):
    def __init__(self, directory: Path, names: list[str]) -> None:
        self.names = some(names)
        super().__init__(
            f"Nothing was exported, as it would overwrite {self.names} in {directory}, edited or "
            "not written by this campaign's export: choose another folder, or add --force."
        )


def write_export(
    files: Mapping[str, str | bytes],
    directory: Path,
    owner: str,
    spared: Collection[str],
    *,
    force: bool,
) -> tuple[list[str], list[str]]:
    """Returns the earlier export's files that were removed, and the other files that are left.

    An earlier file that is `spared` stays though it is not among `files`.
    """
    digests = {name: sha256(_as_bytes(each)).hexdigest() for name, each in files.items()}
    with refusing("write", directory):
        _require_writable(directory, files)
        recorded = _recorded(directory, owner)
        there = {*_present(directory), *(name for name in files if (directory / name).exists())}
        found = {name: _digest(directory / name) for name in there & {*files, *recorded}}
        ours = {name for name, digest in found.items() if digest == recorded.get(name)}
        changed = [name for name in files if found.get(name) != digests[name]]
        if (foreign := [name for name in changed if name in there - ours]) and not force:
            raise InTheWay(directory, foreign)
        stale = sorted(ours - {*files, *spared})
        for name in stale:
            (directory / name).unlink()
            _remove_empty_folders(directory, name)
    for name in changed:
        write_whole(directory / name, files[name])
    digests |= {name: recorded[name] for name in ours if name in spared}
    record = {"campaign": owner, "files": dict(sorted(digests.items()))}
    write_whole(directory / RECORD, tomli_w.dumps(record))
    return stale, sorted(there - {*files, *stale})


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def is_as_exported(path: Path) -> bool:
    """Whether a file at the top of an export still holds what the export wrote."""
    with suppress(Refusal, OSError):
        files = read_toml(path.with_name(RECORD)).get("files")
        return isinstance(files, dict) and files.get(path.name) == _digest(path)
    return False


def _remove_empty_folders(directory: Path, name: str) -> None:
    """The name of a folder of cards may be a secret too."""
    if name.startswith(f"{NOTEBOOK}/"):
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (directory / folder).rmdir()


def _require_writable(directory: Path, files: Collection[str]) -> None:
    """What even `force` cannot get past is found before anything is written."""
    for folder in sorted({directory / inner for name in files for inner in Path(name).parents}):
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{folder} is a file, not a folder: move it, or export elsewhere.")
        if folder != directory and folder.is_symlink():
            raise Refusal(f"{folder} is a link to another folder: export elsewhere.")
    for path in (directory / name for name in files):
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file: move it, or export elsewhere.")


def _recorded(directory: Path, owner: str) -> dict[str, str]:
    with suppress(Refusal):
        record = read_toml(directory / RECORD)
        if record.get("campaign") == owner and isinstance(record.get("files"), dict):
            return dict(record["files"])
    return {}


def _present(directory: Path) -> Iterator[str]:
    for folder in (directory, directory / SHEETS, directory / JOURNALS, directory / PICTURES):
        if folder.is_dir() and (folder == directory or not folder.is_symlink()):
            files = (p for p in folder.iterdir() if p.is_file() and not p.name.startswith("."))
            yield from (path.relative_to(directory).as_posix() for path in files)
    yield from cards_in(directory)


def cards_in(directory: Path) -> set[str]:
    cards = directory / NOTEBOOK
    found = () if cards.is_symlink() else markdown_files(cards, [])
    return {f"{NOTEBOOK}/{where}" for where, _ in found}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
