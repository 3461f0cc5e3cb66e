"""Format 1 kept one `wound` for the whole table, where there now are `wounds`, one a character.

Later versions went on from such a table, and cleared `wound` whenever they changed `wounds`. So
it can always stand first in that list.
"""

from collections.abc import Sequence
from contextlib import suppress

from apocrypha_tui.core.changes import copied, patch
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.upgrade.records import MALFORMED, change_lists, with_versions

_UNUSED = "sealed"


def list_wounds(game: Game, opening: Toml, entries: Sequence[Toml]) -> None:
    if "wounds" not in game.table_type.model_fields:
        return
    if any("flow" in entry and "command" not in entry for entry in entries):
        _say_what_opens(opening, entries)
    with suppress(*MALFORMED):
        if "wound" in opening:
            opening["wounds"] = [opening.pop("wound"), *opening.get("wounds", ())]
        for wound in opening.get("wounds", ()):
            wound.pop(_UNUSED, None)
        for changes in change_lists(entries):
            if [change for change in changes if change["path"].startswith("wound")]:
                changes[:] = _in_the_list(changes)


def _say_what_opens(opening: Toml, entries: Sequence[Toml]) -> None:
    """The wound was open to amendment for as long as its entry was."""
    with suppress(*MALFORMED):
        table, opens = {"wound": copied(opening.get("wound"))}, {}
        for entry in entries:
            changes = entry.get("changes", ())
            patch(table, (change for change in changes if _is_of_the_wound(change)))
            concerns_it = entry.get("flow") == "opens" or "amends" in entry
            if table["wound"] and (concerns_it or entry["kind"] == "condition"):
                opens[entry["n"]] = [{"who": table["wound"]["who"], "what": "wound"}]
        for entry in with_versions(entries):
            if "command" not in entry and entry["n"] in opens:
                entry.setdefault("opens", opens[entry["n"]])


def _is_of_the_wound(change: Toml) -> bool:
    return bool(change["path"].partition(".")[0] == "wound")


def _in_the_list(changes: list[Toml]) -> list[Toml]:
    """It leaves the list before any other change to that, and joins it after them."""
    leaving, others, joining = [], [], []
    for change in changes:
        path = change["path"]
        if path.startswith("wound"):
            if path.endswith(f".{_UNUSED}"):
                continue
            for side in (change.get("before"), change.get("after")):
                if isinstance(side, dict):
                    side.pop(_UNUSED, None)
        if _is_of_the_wound(change):
            change["path"] = path.replace("wound", "wounds.0", 1)
        if path != "wound":
            others.append(change)
        elif "before" in change:
            leaving.append(change)
        else:
            joining.append(change)
    return [*leaving, *others, *joining]
