"""A character as commented TOML, to be corrected in an editor."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from apocrypha_tui.engine.commands.party import correct
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.exchange.fault import naming
from apocrypha_tui.exchange.typed_toml import TypedToml
from apocrypha_tui.exchange.sheet_checks import load_vetting, require_distinct
from apocrypha_tui.storage.campaign import Campaign

_SOURCE = "The sheet"
_HINTS = {
    "name": "Edit, save and close. The changes are logged as one correction, which can be undone.",
    "status": '"active", "benched" or "dead".',
    "notes": 'The players can read these. For several lines, use """triple quotes""".',
}


def sheet_text(game: Game, character: Character) -> str:
    hints = {**_HINTS, **load_vetting(game).hints}
    fields = character.model_dump(mode="json", exclude={"id"})
    # TOML wants plain values before tables.
    order = sorted(fields, key=lambda key: isinstance(fields[key], dict | list))
    return "".join(part for key in order for part in _field(key, fields[key], hints)).strip() + "\n"


def _field(key: str, value: Any, hints: Mapping[str, str]) -> Iterator[str]:
    if key in hints:
        yield "\n" + "".join(f"# {line}\n" for line in hints[key].split("\n"))
    if isinstance(value, list):
        yield "\n".join(f"[[{key}]]\n{_dumps(row)}" for row in value)
    else:
        yield _dumps({key: value})


def _dumps(fields: Mapping[str, Any]) -> str:
    return tomli_w.dumps(fields, multiline_strings=True)


def apply_sheet(
    campaign: Campaign, who_id: int, text: str, since: Character | None = None
) -> Entry:
    """Make a character what the edited text says, as one correction, or raise `Refusal`.

    `since` is the character as the text began. What play has changed since then is kept.
    """

    def decide(context: RuleContext) -> None:
        who = next((c for c in context.characters if c.id == who_id), None)
        if who is None:
            raise Refusal("That character has left the campaign: import the sheet as a file.")
        new = _merged(since or who, _read(context, text).replace(id=who_id), who)
        if new == who:
            raise Refusal(f"{who.name}'s sheet is as it was, so nothing is logged.")
        if new.status == "active" != who.status:
            context.require_room_in_party()
        correct(context, who, dict(new))
        warnings = load_vetting(context.game).character_warnings
        known = set(warnings(who, context.rules))
        for warning in warnings(new, context.rules):
            if warning not in known:
                context.say_to_gm(f"warning: {warning}")

    return campaign.perform("pc_edit", decide)


def _merged(began: Any, edited: Any, played: Any) -> Any:
    """Both sets of changes. Where both touch one value, the edit wins."""
    if began in (edited, played):
        return played if began == edited else edited
    if isinstance(began, Model):
        fields = ((name, getattr(edited, name), getattr(played, name)) for name, _ in began)
        return began.replace(**{n: _merged(getattr(began, n), e, p) for n, e, p in fields})
    if isinstance(began, tuple) and len(began) == len(edited) == len(played):
        return tuple(map(_merged, began, edited, played))
    return edited


def _read(context: RuleContext, text: str) -> Character:
    with naming(_SOURCE):
        toml = TypedToml(text, _SOURCE)
        new: Character = toml.model(context.game.character_type, toml.values)
        for field, cap in load_vetting(context.game).over_cap(dict(new), context.rules).items():
            raise toml.fault((field,), f"it holds at most {cap}. Lower it")
        toml.check(("name",), lambda: require_distinct(new))
    return new
