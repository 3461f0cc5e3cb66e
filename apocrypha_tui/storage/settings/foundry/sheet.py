"""A whole sheet, as a game file."""

from collections.abc import Callable, Iterator
from itertools import count

import tomli_w

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Place, spelt
from apocrypha_tui.core.text import NAME_LIMIT, as_id, one_line
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.settings.foundry.attributes import SIGNED_FROM, Attribute, attributes_of
from apocrypha_tui.storage.settings.foundry.results import outcomes_of
from apocrypha_tui.storage.settings.foundry.source import Source
from apocrypha_tui.storage.settings.rules_file import CheckedFile
from apocrypha_tui.storage.typed_toml.faults import FileFault
from apocrypha_tui.storage.typed_toml.reader import TypedToml

_INTRODUCTION = (
    "# Made from a sheet for Foundry's PbtA system, which has no moves. Add your own.\n\n"
)
_OPTIONS = ("stattoggle", "statshifting", "stattoken", "statclock", "statclocks", "rollshifting")
"""The tables at the top that are no kind of actor."""
_MOST_TRIES = 5


def translated(
    toml: TypedToml, name: str, check: Callable[[str], CheckedFile]
) -> tuple[str, CheckedFile, list[FileFault]]:
    """The game file's text, what `check` makes of it, and what was not used.

    A part of a sheet that our format refuses is left out. Other faults are blamed in `toml`.
    """
    game = _Game(toml, name)
    for _ in range(_MOST_TRIES):
        text = _INTRODUCTION + tomli_w.dumps(game.values, multiline_strings=True)
        file = check(text)
        if not [fault for fault in reversed(file.faults) if game.leave_out(fault)]:
            break
    for fault in file.faults:
        toml.blame(game.origin(fault.place), _bare(fault))
    file.warnings = [toml.at(game.origin(each.place), _bare(each)) for each in file.warnings]
    unused = (
        toml.at(place, cause) if cause else FileFault(toml.line(place), place, spelt(place))
        for place, cause in game.unused
    )
    return text, file, sorted(unused, key=lambda each: each.line)


def _bare(fault: FileFault) -> str:
    """Without its place, which is one in the game file."""
    return fault.cause.removeprefix(f"{spelt(fault.place)}: ")


def _free(word: str, is_taken: Callable[[str], bool], gap: str) -> str:
    words = (f"{word}{gap}{n}" if n > 1 else word for n in count(1))
    return next(each for each in words if not is_taken(each))


class _Game:
    def __init__(self, toml: TypedToml, name: str) -> None:
        self.unused: list[tuple[Place, str]] = []
        self._about: list[str] = []
        sheet = Source(toml.values, (), self.unused)
        self._origins: dict[Place, Place] = {
            ("roll",): sheet.at("rollformula"),
            ("roll", "outcomes"): sheet.at("rollresults"),
            ("roll", "min_value"): sheet.at("minmod"),
            ("roll", "max_value"): sheet.at("maxmod"),
            ("stats",): ("character", "stats"),
        }
        bounds = {"min_value": sheet.number("minmod"), "max_value": sheet.number("maxmod")}
        roll: Json = {"dice": sheet.text("rollformula")}
        roll |= {key: bound for key, bound in bounds.items() if bound is not None}
        self.values: Toml = {"name": name, "stats": {"names": []}, "roll": roll}
        roll["outcomes"] = outcomes_of(sheet, toml)
        if character := sheet.table("character"):
            self._add_stats(character)
            self._add_actor(character, {})
        if npc := sheet.table("npc"):
            self._add_actor(npc, {"for": "adversaries"})
        for key in [key for key in sheet.unread() if key not in _OPTIONS]:
            if actor := sheet.table(key):
                self._add_group(key, actor)
        sheet.close()
        if self._about:
            self.values["reference"] = [{"title": "The tracks", "text": "\n".join(self._about)}]

    def _put(self, table: Place, key: str, values: Json, origin: Place) -> None:
        """Under a key and a name that nothing else of that holder has."""
        listed = self.values
        for step in table:
            listed = listed.setdefault(str(step), {})
        key = _free(
            f"npc_{key}" if key in listed and "for" in values else key, listed.__contains__, "_"
        )
        names = {
            as_id(each["name"]) for each in listed.values() if each.get("for") == values.get("for")
        }
        name = _free(str(values["name"]), lambda each: as_id(each) in names, " ")
        listed[key] = {**values, "name": name}
        self._origins[(*table, key)] = origin

    def _add_stats(self, character: Source) -> None:
        """Each is known by its id, and is called by its label where that is another word."""
        stats = self.values["stats"]
        for key, label, place in _stats(character):
            typed = " ".join(one_line(str(place[-1])).split())
            if typed.lower() == label.lower() or not as_id(typed) or len(typed) > NAME_LIMIT:
                stats["names"].append(label)
            else:
                stats["names"].append(typed)
                stats.setdefault("called", {})[key] = label

    def _add_actor(self, actor: Source, scope: Json) -> None:
        for each in attributes_of(actor):
            values = {"name": each.name, **scope, **each.values}
            if not each.is_track:
                about = {"about": each.about} if each.about else {}
                self._put(("fields",), each.id, values | about, each.place)
            elif scope and self._takes_harm(each):
                health = {"health": each.values["max"]} if "max" in each.values else {}
                self.values["foes"] = {"hurt": each.name, **health, "in_tracks": True}
                self._origins["foes",] = each.place
            else:
                self._put(("tracks",), each.id, values, each.place)
                self._about += [f"- {each.name}: {each.about}"] if each.about and not scope else []
        actor.close()

    def _takes_harm(self, track: Attribute) -> bool:
        """Whether it is what every adversary has already: the track that defeats it when full."""
        is_harm = as_id(track.name) == "harm" or (track.id == "harm" and "max" in track.values)
        return is_harm and "start" not in track.values and "foes" not in self.values

    def _add_group(self, key: str, actor: Source) -> None:
        stats, attributes = [*_stats(actor)], [*attributes_of(actor)]
        notes = (_note(each) for each in attributes if not each.is_track or each.about)
        group: Json = {"name": actor.label(), "notes": "\n".join(notes)}
        self._put(("groups",), key, {k: value for k, value in group.items() if value}, actor.place)
        for stat, name, place in stats:
            self._put(("groups", key, "tracks"), stat, {"name": name, "min": SIGNED_FROM}, place)
        for each in attributes:
            if each.is_track:
                values = {"name": each.name, **each.values}
                self._put(("groups", key, "tracks"), each.id, values, each.place)
        actor.close()

    def _defined(self, place: Place) -> Place:
        """The innermost part of the game file, on the way there, that has an origin."""
        parts = (place[:end] for end in range(len(place), 0, -1))
        return next((part for part in parts if part in self._origins), ())

    def origin(self, place: Place) -> Place:
        return self._origins.get(self._defined(place), ())

    def leave_out(self, fault: FileFault) -> bool:
        """The faulty value of a track, a field or a group, or else all of that."""
        part = self._defined(fault.place)
        if not part or part[0] in ("roll", "stats"):
            return False
        listed = self.values
        for step in part[:-1]:
            listed = listed.get(str(step), {})
        key = str(part[-1])
        if "start" in listed.get(key, ()) and (
            fault.place[-1] == "start" or "start" in _bare(fault)
        ):
            del listed[key]["start"]
            self.unused.append(((*self._origins[part], "default"), _bare(fault)))
        elif listed.pop(key, None) is not None:
            self.unused.append((self._origins[part], _bare(fault)))
        return True


def _stats(actor: Source) -> Iterator[tuple[str, str, Place]]:
    """Each with its id, a name that no other has, and its place."""
    if listed := actor.table("stats"):
        taken: set[str] = set()
        for key in listed.unread():
            if stat := listed.short_form(key, "label"):
                taken.add(as_id(name := _free(stat.label(), lambda n: as_id(n) in taken, " ")))
                stat.close()
                yield key, name, stat.place
        listed.close()


def _note(attribute: Attribute) -> str:
    """A group has no fields, so each is a line of its notes."""
    options = attribute.values.get("options")
    listed = f"({', '.join(options)})" if isinstance(options, list) else ""
    start = None if attribute.is_track else attribute.values.get("start")
    parts = ("yes" if start is True else start, listed, attribute.about)
    return " ".join([f"{attribute.name}:", *(str(part) for part in parts if part)])
