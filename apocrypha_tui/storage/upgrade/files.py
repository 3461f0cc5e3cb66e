"""The files that earlier versions left in the data folder, and the copies made of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.party.rules.makings import Making
from apocrypha_tui.files import read_bytes, refusing, unused, write_whole

SPARE_COPIES = ".played"
"""Where versions before format 4 kept spare copies of sessions, inside the campaign's folder."""
_ORIGINAL = r"\.format-[0-9]+(-[0-9]+)?\.toml$"
_SET_ASIDE_FROM = r"[^.]+\.(?P<how>from|carried)-(?P<start>[0-9]{1,9})\."
_NOT_CARRIED = ("session_start", "rules_reload", "session_end", "undo", "redo")


def keep_original(path: Path, content: bytes, version: int) -> Path:
    """Back a file up before it is upgraded, unless an attempt that failed later has done so."""
    backup = path.parent / "backups" / f"{path.stem}.format-{version}.toml"
    with suppress(Refusal):
        if read_bytes(backup, len(content)) == content:
            return backup
    write_whole(backup := unused(backup), content)
    return backup


def move_host_key(data_dir: Path, to: Path) -> None:
    """Version 0.3 kept the SSH host key in the data folder, which may be on another drive."""
    former = data_dir / "ssh_host_ed25519_key"
    if former.exists() and not to.exists():
        write_whole(to, read_bytes(former), 0o600)
        with refusing("move", former):
            former.unlink()


def is_original(backup: Path) -> bool:
    """Whether `keep_original` made it."""
    return bool(re.search(_ORIGINAL, backup.name))


def left_out_by_name(set_aside: Path, entries: Callable[[], Sequence[Entry]]) -> Iterator[str]:
    """Before format 4, a file's name said from which entry on it was left out or carried over."""
    if name := re.match(_SET_ASIDE_FROM, set_aside.name):
        with suppress(Refusal):
            later = entries()[int(name["start"]) - 1 :]
            yield from (e.id for e in later if name["how"] == "from" or e.kind in _NOT_CARRIED)


def origin_of_owner(
    first_id: CharacterId, name: str, made_in: int, logged: Sequence[Making]
) -> str:
    """A player's file of format 3 does not give it. `logged` is of the session that it names."""
    since = [m for m in logged if m.n >= made_in]
    exact = [m for m in since if (m.n, m.who) == (made_in, first_id)]
    named = [m for m in since if m.name == name]
    # If the entry there made someone else who is still so named, play was joined.
    moved = [m for m in named if m.who != first_id]
    return next((m.origin for m in [*(m for m in exact if m in named), *moved, *exact]), "")
