"""A campaign's folder, as anyone may read it without a lock."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.rules import overlay
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import as_name, listing
from apocrypha_tui.games import SYSTEMS, load_game
from apocrypha_tui.storage.files import read_bytes, refusing, stamp, write_whole
from apocrypha_tui.storage.packs import load_pack
from apocrypha_tui.storage.session_file import (
    FORMAT,
    Damaged,
    Session,
    parse_stored,
    read_session,
)

MANIFEST = "campaign.toml"
_SESSION = re.compile(r"session-([0-9]{3}|[1-9][0-9]{3,8})\.toml")


def campaign_name(typed: object) -> str:
    try:
        return str(as_name(typed))
    except ValueError as error:
        raise Refusal(f"{str(error).capitalize()}: choose another for the campaign.") from None


@dataclass(frozen=True)
class Folder:
    path: Path
    name: str
    system: str

    @classmethod
    def read(cls, path: Path) -> "Folder":
        manifest = path / MANIFEST
        stored = parse_stored(read_bytes(manifest), manifest)
        if not isinstance(stored.get("name"), str):
            raise Damaged(f"{manifest}: name: this should be the campaign's name, in quotes")
        if stored.get("system") not in SYSTEMS:
            raise Damaged(f"{manifest}: system: this should be {listing(SYSTEMS, 'or')}")
        try:
            return cls(path, str(as_name(stored["name"])), stored["system"])
        except ValueError as error:
            raise Damaged(f"{manifest}: name: {error}") from None

    def write_manifest(self) -> None:
        stored = {"format": FORMAT, "name": self.name, "system": self.system}
        write_whole(self.path / MANIFEST, tomli_w.dumps(stored))

    @property
    def game(self) -> Game:
        return load_game(self.system)

    def session_path(self, number: int) -> Path:
        return self.path / f"session-{number:03}.toml"

    def sessions(self) -> list[int]:
        with refusing("read", self.path):
            matches = [_SESSION.fullmatch(file.name) for file in self.path.iterdir()]
        return sorted(int(match[1]) for match in matches if match)

    def latest(self) -> int:
        if not (sessions := self.sessions()):
            raise Refusal(f"{self.path} has no session file: restore one from a backup.")
        return sessions[-1]

    def session(self, number: int) -> Session:
        """One session's file, which is refused if it could not be played on."""
        path = self.session_path(number)
        if stamp(path) is None and number not in self.sessions():
            raise Refusal(f"{self.name} has no session {number}: the latest is {self.latest()}.")
        session = read_session(path, self.game)
        if {session.journal.opening.session, session.journal.table.session} != {number}:
            raise Damaged(
                f"{path}: opening.session: this should be {number}, as in the file's name"
            )
        self.rules(session.journal.table)
        return session

    def journal(self, number: int | None = None) -> Journal:
        """One session, or the latest. An entry that is still being written is left out."""
        return self.session(self.latest() if number is None else number).journal

    def journals(self, skipped: list[str], since: int = 1) -> Iterator[Journal]:
        """The sessions, oldest first. The reason for each that cannot be read joins `skipped`."""
        for number in self.sessions():
            if number >= since:
                try:
                    yield self.journal(number)
                except Refusal as refusal:
                    skipped.append(str(refusal))

    def rules(self, table: Table) -> Any:
        """The rules that were in force at that table."""
        try:
            return self.game.rules_type.model_validate(overlay(load_pack(self.system), table.house))
        except (ValidationError, TypeError, AttributeError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else "no such rule exists"
            path = self.session_path(table.session)
            raise Damaged(f"{path}, in its house rules: {cause}") from None
