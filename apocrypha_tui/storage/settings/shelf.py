"""All that a campaign can be started from: the app's games, and files of games and settings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from apocrypha_tui.core.refusal import Refusal, WrongUsage, suggestion
from apocrypha_tui.core.text import NAME_LIMIT, as_id, capital, fold, one_line, shorten, some
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.files import (
    move,
    read_bytes,
    read_text,
    refusing,
    shipped,
    slug,
    stamp,
    unused,
    write_whole,
)
from apocrypha_tui.storage.game_files import FromFile, StoredGames, usual_rules
from apocrypha_tui.storage.settings.rules_file import CheckedFile, RulesToml, check_file
from apocrypha_tui.storage.typed_toml.faults import FaultyFile, FileFault
from apocrypha_tui.storage.typed_toml.syntax import parse

MOST_LAYERS = 10
_FOUNDRY_KEY = "rollformula"
Origin = Literal["built-in", "shipped", "installed"]


class Listed(NamedTuple):
    """What a list needs. The file has not been checked."""

    id: str
    name: str
    origin: Origin
    about: str = ""
    extends: str | None = None
    path: Path | None = None

    @property
    def example(self) -> Path | None:
        """The campaign that a shipped file comes with, to try it."""
        folder = shipped("saves", self.id)
        return folder if self.origin == "shipped" and stamp(folder) else None


@dataclass(frozen=True)
class Playable:
    """A file without a fault, or one of the app's own games."""

    name: str
    system: str
    """The id of the game that plays it."""
    file: CheckedFile
    """With the rules, cards and adversaries of whatever it extends."""
    text: str | None = None
    """Its file, in our format."""
    below: "Playable | None" = None
    """What it extends."""
    unused: Sequence[FileFault] = ()
    """What was not used of a Foundry sheet."""

    @property
    def rules(self) -> Rules:
        assert self.file.rules is not None
        return self.file.rules

    def report(self, source: object) -> list[str]:
        warnings = (f"warning: {each.in_file(source)}" for each in self.file.warnings)
        return [*warnings, *(f"not used: {each.in_file(source)}" for each in self.unused)]


def is_path(typed: str) -> bool:
    return typed.casefold().endswith(".toml") or "/" in typed or "\\" in typed


def name_of_file(path: Path) -> str:
    words = " ".join(one_line(path.stem).replace("_", " ").replace("-", " ").split())
    return shorten(words.title() if words.islower() else capital(words), NAME_LIMIT) or "Game"


class Shelf:
    def __init__(self, games: StoredGames, data_dir: Path) -> None:
        self._games, self._data_dir = games, data_dir
        self.installed_dir = data_dir / "games"

    def _files(self) -> dict[str, tuple[Path, Origin]]:
        """By id, in its plain form. An installed file takes the place of a shipped one."""
        folders: Sequence[tuple[Path, Origin]] = (
            (shipped("rules", "games"), "shipped"),
            (shipped("rules", "settings"), "shipped"),
            (self.installed_dir, "installed"),
        )
        files = {}
        for folder, origin in folders:
            with suppress(OSError):
                for path in sorted(folder.iterdir()):
                    is_file = path.suffix.casefold() == ".toml" and not path.name.startswith(".")
                    if is_file and not self._built_in(path.stem):
                        files[as_id(path.stem)] = path, origin
        return files

    def _built_in(self, typed: str) -> str | None:
        return next((system for system in self._games if as_id(system) == as_id(typed)), None)

    def listed(self) -> list[Listed]:
        own = [Listed(system, self._games[system].game.title, "built-in") for system in self._games]
        return [*own, *(_listed(*each) for each in self._files().values())]

    def _no_such(self, typed: str) -> str:
        ids = [*self._games, *(path.stem for path, _ in self._files().values())]
        advice = suggestion(typed, ids) or f" Choose {some(ids, 'or')}."
        return f'There is no game "{shorten(typed)}".{advice}'

    def load(self, typed: str | Path) -> Playable:
        """By its id, or its file's path. A `FaultyFile` has every fault."""
        if isinstance(typed, Path) or is_path(typed):
            return self._read(Path(typed).expanduser())
        if system := self._built_in(typed):
            stored = self._games[system]
            return Playable(stored.game.title, system, CheckedFile([], rules=usual_rules(stored)))
        return self._read(self._file(typed)[0])

    def find(self, typed: str) -> Listed:
        """The shipped or installed file with that id."""
        return _listed(*self._file(typed))

    def _file(self, typed: str) -> tuple[Path, Origin]:
        if found := self._files().get(as_id(typed)):
            return found
        raise WrongUsage(self._no_such(typed))

    def add(self, path: Path) -> tuple[Playable, Path, Path | None]:
        """Install a file. Returns it, its copy, and where any that it replaces has gone."""
        if self._built_in(path.stem) or not as_id(path.stem) or path.stem.startswith("."):
            raise Refusal(f'A game cannot have the id "{path.stem}": rename the file.')
        data, playable = read_bytes(path), self._read(path, chain=[as_id(path.stem)])
        copy, replaced = self.installed_dir / f"{one_line(path.stem)}.toml", None
        old, origin = self._files().get(as_id(path.stem), (copy, ""))
        if origin == "installed":
            copy = old
            if read_bytes(old) != data:
                with refusing("move", old):
                    (trash := self._data_dir / "trash").mkdir(exist_ok=True)
                    replaced = move(old, unused(trash / old.name))
        write_whole(copy, data)
        return playable, copy, replaced

    def _read(self, path: Path, chain: Sequence[str] = ()) -> Playable:
        """`chain` has the ids that have led here."""
        toml = RulesToml(text := read_text(path))
        if not toml.is_read:
            raise FaultyFile(path, toml.faults)
        if _FOUNDRY_KEY in toml.values:
            return self._foundry_sheet(toml, path)
        if "extends" not in toml.values:
            return self._whole_game(toml, text, path)
        below = self._extended(toml, path, chain)
        own = check_file(toml, self._games[below.system], under=below.file.house).sound(path)
        name = own.heading.name or name_of_file(path)
        system = FromFile(below.system, name)
        return Playable(name, system, own.over(below.file), text, below)

    def _whole_game(self, toml: RulesToml, text: str, path: Path) -> Playable:
        if not toml.values.keys() & {"stats", "roll"}:
            cause = (
                f'a setting names its game at the top, as in extends = "{next(iter(self._games))}"'
                ", and a whole game has [stats] and [roll]. This file does neither"
            )
            raise FaultyFile(path, [*toml.faults, toml.at((), cause)._replace(line=1)])
        system = self._system_of(path)
        file = check_file(toml, self._games[system]).sound(path)
        name = file.heading.name or system.name
        return Playable(name, FromFile(system, name), file, text)

    def _foundry_sheet(self, toml: RulesToml, path: Path) -> Playable:
        from apocrypha_tui.storage.settings.foundry.sheet import translated

        system = self._system_of(path)
        text, file, unused = translated(
            toml, system.name, lambda text: check_file(RulesToml(text), self._games[system])
        )
        if toml.faults:
            raise FaultyFile(path, toml.in_order())
        return Playable(system.name, system, file, text, unused=unused)

    def _system_of(self, path: Path) -> FromFile:
        """A whole game's id is its file's name, if that can name a file on any system."""
        system = slug(path.stem, "game")
        if fold(path.stem).replace("_", "-") == system:
            system = fold(path.stem)
        return FromFile(f"{system}-file" if self._built_in(system) else system, name_of_file(path))

    def _extended(self, toml: RulesToml, path: Path, chain: Sequence[str]) -> Playable:
        typed = toml.values["extends"]
        if not isinstance(typed, str) or is_path(typed):
            cause = "this should be a game's id, in quotes, and never a file. Install that first"
        elif as_id(typed) in chain:
            loop = " extends ".join([*chain[chain.index(as_id(typed)) :], as_id(typed)])
            cause = f"this is a loop: {loop.replace('_', '-')}"
        elif len(chain) >= MOST_LAYERS:
            cause = f"at most {MOST_LAYERS} files can extend one another"
        elif self._built_in(typed):
            return self.load(typed)
        elif found := self._files().get(as_id(typed)):
            return self._read(found[0], [*chain, as_id(typed)])
        else:
            cause = self._no_such(typed)
        toml.blame(("extends",), cause)
        raise FaultyFile(path, toml.in_order())


def _listed(path: Path, origin: Origin) -> Listed:
    values: dict[str, str] = {}
    with suppress(Refusal):
        top = parse(read_text(path)).values.items()
        values = {as_id(key): one_line(text).strip() for key, text in top if isinstance(text, str)}
    name = values.get("name") if _FOUNDRY_KEY not in values else None
    name = shorten(name or name_of_file(path), NAME_LIMIT)
    about = shorten(values.get("about", ""), 500)
    return Listed(one_line(path.stem), name, origin, about, values.get("extends"), path)
