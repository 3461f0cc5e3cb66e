"""Second versions of `campaign.toml` and `house-rules.toml`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.core.text import as_id
from apocrypha_tui.files import TYPED_FILE_LIMIT, decode, parse_toml
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.game_files import load_pack
from apocrypha_tui.storage.settings import house_rules
from apocrypha_tui.storage.sync.copies import Copy, SetAside, read_copies


class OtherSettings(NamedTuple):
    path: Path
    """The campaign's own file."""
    ours: Copy | None
    theirs: Copy
    differences: dict[str, tuple[object, object]]
    """By key: the value in force, and the other."""


def other_settings(
    folder: Folder, strays: Iterable[Copy], aside: SetAside, nothing_new: list[Copy]
) -> Iterator[OtherSettings]:
    """A copy that says what the campaign's own file says joins `nothing_new`."""
    own = {name: read_copies(folder, folder.path / name) for name in (MANIFEST, house_rules.FILE)}
    for copy in (*own[MANIFEST][1:], *own[house_rules.FILE][1:], *strays):
        if aside.holds(copy.data) or not (read := _settings(folder, copy)):
            continue
        name, theirs = read
        ours = own[name][0] if own[name] else None
        usual = dict(flatten(load_pack(folder.files))) if name == house_rules.FILE else {}
        in_force = ((ours and _settings(folder, ours)) or (name, {}))[1]
        pairs = {
            key: (in_force.get(key, usual.get(key)), theirs.get(key, usual.get(key)))
            for key in in_force | theirs
        }
        differences = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
        if differences or copy.path.name == name:
            yield OtherSettings(folder.path / name, ours, copy, differences)
        else:
            nothing_new.append(copy)


def _settings(folder: Folder, copy: Copy) -> tuple[str, Json] | None:
    """Which of the two files it is a version of, and what it says."""
    if len(copy.data) > TYPED_FILE_LIMIT:
        return None
    with suppress(Refusal):
        text = decode(copy.data, copy.path)
        stored = parse_toml(text.replace("\xa0", " "), copy.path)
        if stored.keys() - {"id", "from_file"} == {"format", "name", "system"}:
            return MANIFEST, {"name": stored["name"], "system": stored["system"]}
        file = house_rules.check_house_rules(text, folder)
        # A file with only a name in it may be anything.
        is_rules = {*map(as_id, stored)} - {"name", "about"} or copy.path.name == house_rules.FILE
        if is_rules and file.lacks_only_tracks:
            foes = {f"adversaries.{foe.name}": foe.plain() for foe in file.adversaries}
            return house_rules.FILE, file.house | foes
    return None
