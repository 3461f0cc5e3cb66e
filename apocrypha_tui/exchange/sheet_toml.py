"""A character as commented TOML, to be corrected in an editor."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

import tomli_w

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import kind_for
from apocrypha_tui.core.model import CharacterId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.importing.holdings import with_moves_found
from apocrypha_tui.exchange.pages import toml_table
from apocrypha_tui.exchange.report import in_file
from apocrypha_tui.exchange.sheet_checks import require_distinct
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.features.party.rules.corrections import correct_character
from apocrypha_tui.features.party.rules.party import EditCharacter
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.rules.caps import over_cap
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.part_ids import fields_without_ids, with_ids_of
from apocrypha_tui.storage.typed_toml.reader import TypedToml

_M = TypeVar("_M", bound=Model)
_SOURCE = "The sheet"
_HINTS = {
    "name": "Edit, save and close. The changes are logged as one correction, which can be undone.",
    "status": '"active", "benched" or "dead".',
    "moves": "The moves that they have been given, besides those that everyone has.",
    "added_tracks": "The tracks that only they have. The values are under [tracks].",
    "items": "One [[items]] table each, with a name, and perhaps a count and an about.",
    "notes": 'The players can read these. For several lines, use """triple quotes""".',
}


def sheet_text(exchange: GameExchange, character: Character, tracks: Tracks) -> str:
    hints = {**_HINTS, **exchange.hints}
    fields = fields_without_ids(replace(character, tracks=tracks.listed(character)))
    # TOML wants plain values before tables.
    order = sorted(
        fields, key=lambda key: isinstance(fields[key], dict) or _are_tables(fields[key])
    )
    return "".join(part for key in order for part in _field(key, fields[key], hints)).strip() + "\n"


def _field(key: str, value: object, hints: Mapping[str, str]) -> Iterator[str]:
    if key in hints:
        yield "\n" + "".join(f"# {line}\n" for line in hints[key].split("\n"))
    if isinstance(value, list) and _are_tables(value):
        yield "\n".join(toml_table(key, row) for row in value)
    else:
        yield tomli_w.dumps({key: value}, multiline_strings=True)


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def apply_sheet(
    campaign: Campaign,
    exchange: GameExchange,
    who_id: CharacterId,
    text: str,
    since: Character | None = None,
) -> Entry:
    """Make a character what the edited text says, as one correction, or raise `Refusal`.

    `since` is the character as the text began. What play has changed since then is kept.
    """

    def decide(context: RuleContext) -> None:
        who = next((c for c in context.characters if c.id == who_id), None)
        if who is None:
            raise Refusal("That character has left the campaign: import the sheet as a file.")
        began = since or who
        edited = _read(text, campaign.game, context, began)
        edited = with_ids_of(began, edited, by_position=True)
        new = _merged_model(began, edited, who)
        if new == who:
            raise Refusal(f"{who.name}'s sheet is as it was, so nothing is logged.")
        if new.status == "active" != who.status:
            context.require_room_in_party()
        correct_character(context, new)
        warnings = exchange.character_warnings
        known = set(warnings(who, context.rules))
        for warning in warnings(new, context.rules):
            if warning not in known:
                context.warn(warning)

    return campaign.perform(kind_for(EditCharacter), decide)


def _merged_model(began: _M, edited: _M, played: _M) -> _M:
    """Both sets of changes. Where both touch one value, the edit wins."""
    fields = zip(began, edited, played, strict=True)
    return began.model_validate({name: _merged(b, e, p) for (name, b), (_, e), (_, p) in fields})


def _merged(began: object, edited: object, played: object) -> object:
    if began in (edited, played):
        return played if began == edited else edited
    if isinstance(began, Model) and isinstance(edited, Model) and isinstance(played, Model):
        return _merged_model(began, edited, played)
    if isinstance(began, dict) and isinstance(edited, dict) and isinstance(played, dict):
        values = {k: _merged(began.get(k), edited.get(k), played.get(k)) for k in played | edited}
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(began, tuple) and isinstance(edited, tuple) and isinstance(played, tuple):
        same_length = len(began) == len(edited) == len(played)
        return tuple(map(_merged, began, edited, played)) if same_length else edited
    return edited


def _read(text: str, game: Game, context: RuleContext, began: Character) -> Character:
    tracks = context.tracks
    listed = tracks.listed(began)
    with in_file(_SOURCE):
        toml = TypedToml.sound(text)
        new = toml.model(game.character_type, toml.values)
        own = tuple(replace(each, scope=None) for each in new.added_tracks)
        new = with_moves_found(replace(new, added_tracks=own), context.rules).holder
        for key in new.tracks.keys() - listed.keys() - tracks.listed(new).keys():
            raise toml.fault(("tracks", key), "this campaign has no such track")
        for place, move in enumerate(new.moves):
            if move not in context.rules.moves and move not in began.moves:
                raise toml.fault(("moves", place), "this campaign has no such move")
        for track in tracks.of(new):
            where = (track.field,) if track.field else ("tracks", track.id)
            if over_cap([track], new):
                raise toml.fault(where, f"it holds at most {track.cap}. Lower it")
            if track.value(new) < track.least:
                raise toml.fault(where, f"it holds at least {track.least}. Raise it")
        toml.check(("name",), lambda: require_distinct(new))
    changed = {key: value for key, value in new.tracks.items() if value != listed.get(key)}
    return replace(new, id=began.id, tracks=began.tracks | changed, items=stacked((), new.items))
