"""Writing a campaign's setting for another GM: every definition, and nothing of its play."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from apocrypha_tui.core.holders import Holder, TrackShape
from apocrypha_tui.core.model import CardId, Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.core.text import as_id, counted, listing, one_line, some
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import SETTING_TABLES, Rules, name_from_id
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks, place_of
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.files import MB, TYPED_FILE_LIMIT, read_bytes, read_text, stamp, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import FromFile
from apocrypha_tui.storage.part_ids import without_ids
from apocrypha_tui.storage.settings.house_rules import (
    FILE,
    check_house_rules,
    last_taken_up,
    read_house_rules,
    rules_text,
    text_in_force,
    without_examples,
)
from apocrypha_tui.storage.settings.references import tracks_named_in
from apocrypha_tui.storage.settings.rules_file import ADVERSARIES, CARDS
from apocrypha_tui.storage.settings.text_edits import edited, with_lists
from apocrypha_tui.storage.unsynced_folders import APP

_NOUNS = {"playbooks": "ready-made character"}


class FileInTheWay(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is there already: choose another name, or give --force.")
        self.path = path


def write_setting(
    folder: Folder,
    path: Path,
    *,
    cards: Sequence[CardId] = (),
    adversaries: Sequence[Foe] = (),
    force: bool = False,
) -> list[ReportLine]:
    """Returns the report. Another file at `path` is replaced only with `force`."""
    path = path.expanduser().absolute()
    if path.is_dir():
        raise Refusal(f"{path} is a folder: give a file's name, such as my-setting.toml.")
    if path.suffix.casefold() != ".toml":
        path = path.with_name(f"{path.name}.toml")
    if path.resolve().is_relative_to(folder.path.parent.resolve()):
        raise Refusal(f"{path} is among the campaigns' own files: write it elsewhere.")
    remarks: list[ReportLine] = []
    text, name = setting_text(folder, folder.latest_journal(), remarks)
    foes = [without_ids(foe.fresh()).plain() for foe in adversaries]
    text = with_lists(text, {ADVERSARIES: foes, CARDS: _cards(folder, cards)})
    if len(text.encode()) > TYPED_FILE_LIMIT:
        raise Refusal(f"A setting holds at most {TYPED_FILE_LIMIT // MB} MB: tick fewer cards.")
    checked = check_house_rules(text, folder)
    if checked.faults:
        raise Refusal(f"The setting could not be played elsewhere: {checked.faults[0].cause}")
    if stamp(path) and not force and not _holds(path, text):
        raise FileInTheWay(path)
    write_whole(path, text)
    sizes = {_NOUNS.get(t, t[:-1]): len(vars(checked.rules)[t]) for t in SETTING_TABLES}
    held = [counted(n, noun) for noun, n in (sizes | {"card": len(cards)}).items() if n]
    held += [counted(len(foes), "adversary", "adversaries")] if foes else []
    said = (
        f"Wrote {name} to {path}",
        f"It has {listing(held) if held else 'no definitions'}, and nothing of the play",
        'Another GM picks "Start from a file" on the first screen',
        f'Or, in a shell: {APP} new NAME --system "{path.name}"',
    )
    return [*(ReportLine(one_line(line)) for line in said), *remarks]


def _holds(path: Path, text: str) -> bool:
    with suppress(Refusal):
        return read_bytes(path) == text.encode()
    return False


def _cards(folder: Folder, cards: Sequence[CardId]) -> Iterator[Json]:
    notebook = folder.notebook()
    for card in map(notebook.require, cards):
        kind = {} if card.kind == "note" else {"kind": card.kind}
        yield {"name": card.name, **kind, "text": f"{card.text.strip()}\n"}


def setting_text(folder: Folder, journal: Journal, remarks: list[ReportLine]) -> tuple[str, str]:
    """The campaign's file with what play has defined, and the setting's name."""
    table, system = journal.table, folder.system
    text = _own_text(folder, journal, remarks)
    file = check_house_rules(text, folder, table).sound(folder.path / FILE)
    assert file.rules is not None
    name = file.heading.name or (system.name if isinstance(system, FromFile) else folder.name)
    extends = str(system) if system in folder.games else None
    house = _FromPlay(folder, table, file.rules, file.house, remarks).house()

    plain = rules_text(house, name, extends, file.heading.about)
    old = {"name": file.heading.name, "extends": file.heading.extends and extends, **file.house}
    new = {"name": name, "extends": extends, **house}
    text = edited(without_examples(text, folder), old, new, (ADVERSARIES, CARDS)) or plain
    # Comments are kept unless that would change what the file means.
    is_right = check_house_rules(text, folder).house == check_house_rules(plain, folder).house
    return text if is_right else plain, name


def _own_text(folder: Folder, journal: Journal, remarks: list[ReportLine]) -> str:
    """As the GM wrote it, unless it cannot be read, or what it says has been undone."""
    table, path = journal.table, folder.path / FILE
    try:
        house = read_house_rules(folder, table)
        if house == table.house or house != last_taken_up(journal):
            return read_text(path) if stamp(path) else ""
    except Refusal as refusal:
        remarks.append(ReportLine.warn(f"it has the rules in force, and not the file's. {refusal}"))
    return text_in_force(folder, table)


def _free(key: str, taken: Container[str]) -> str:
    keys = (f"{key}_{n}" if n > 1 else key for n in count(1))
    return next(each for each in keys if each not in taken)


class _FromPlay:
    """Lays the tracks and groups that play has added, changed or removed over a file's."""

    def __init__(
        self, folder: Folder, table: Table, rules: Rules, house: Json, remarks: list[ReportLine]
    ) -> None:
        self._table, self._rules, self._house, self._remarks = table, rules, dict(house), remarks
        self._tracks: Tracks = folder.game.under(rules).tracks(rules, table)
        self._named = tracks_named_in(overlay({}, house))
        """What a move or a playbook names has to stay."""
        self._groups_in_force = {key for key in rules.groups if f"groups.{key}" in table.house}

    def house(self) -> Json:
        self._add_tracks()
        self._add_groups()
        self._add_tracks_of_one()
        self._fit_playbooks()
        return self._house

    def _add_tracks(self) -> None:
        tracks = {(track.id, place_of(track.scope)): track for track in self._tracks if track.added}
        for key, shape in self._rules.tracks.items():
            if track := tracks.pop((key, place_of(shape.scope)), None):
                self._put(key, track)
            elif key not in self._named:
                del self._house[f"tracks.{key}"]
        for track in tracks.values():
            self._put(_free(f"tracks.{track.id}", self._house).removeprefix("tracks."), track)

    def _put(self, key: str, track: Track) -> None:
        scope = {"for": track.scope} if track.scope not in (None, "everyone") else {}
        self._house[f"tracks.{key}"] = scope | _shape(key, track)

    def _fit_playbooks(self) -> None:
        """A ready-made character starts within a track that play has made smaller."""
        tracks = self._tracks.of_characters
        caps = {as_id(name): track.cap for track in tracks for name in (track.name, track.id)}
        for key in self._rules.playbooks:
            playbook = self._house[f"playbooks.{key}"]
            if isinstance(playbook, dict) and isinstance(values := playbook.get("tracks"), dict):
                fitted = {
                    name: min(value, caps.get(as_id(name), value))
                    if isinstance(value, int)
                    else value
                    for name, value in values.items()
                }
                self._house[f"playbooks.{key}"] = {**playbook, "tracks": fitted}

    def _add_groups(self) -> None:
        for key in self._groups_in_force - {group.key for group in self._table.groups}:
            if self._named.isdisjoint(self._rules.groups[key].tracks):
                del self._house[f"groups.{key}"]
        for group in self._table.groups:
            if not group.key:
                key = _free(f"groups.{as_id(group.name) or 'group'}", self._house)
                self._house[key] = self._group(group, {"notes": group.notes}, group.name)
            elif written := self._rules.groups.get(group.key):
                renamed = group.name != (written.name or name_from_id(group.key))
                name = group.name if renamed else written.name
                self._house[f"groups.{group.key}"] = self._group(group, written.plain(), name)

    def _group(self, group: Group, written: Mapping[str, object], name: str | None) -> Json:
        tracks = {track.id: _shape(track.id, track) for track in self._tracks.of(group)}
        fields = {**written, "name": name, "tracks": tracks}
        return {key: value for key, value in fields.items() if value}

    def _add_tracks_of_one(self) -> None:
        """A setting has no characters, so it has no place for a track that only one of them has."""
        left = []
        holders: Sequence[Holder] = (*self._table.characters, *self._table.allies)
        for holder in holders:
            for track in self._tracks.of(holder):
                if track.scope is None and f"tracks.{track.id}" not in self._house:
                    if track.id in self._named:
                        self._put(track.id, track)
                        self._remarks.append(ReportLine(f"{track.name} is there for everyone"))
                    else:
                        left.append(track.called(holder))
        if left:
            self._remarks.append(ReportLine(f"Left out, as one character's own: {some(left)}"))


def _shape(key: str, track: Track) -> Json:
    keys = TrackShape.model_fields.keys() - {"name"}
    shape = track.shape.model_dump(mode="json", include=keys, exclude_defaults=True)
    is_named = track.shape.name or track.name != name_from_id(key)
    return {"name": track.name, **shape} if is_named else shape
