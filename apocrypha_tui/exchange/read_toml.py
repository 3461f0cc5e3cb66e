"""Characters and adversaries in TOML: one at the top of a file, or lists of them.

A file may also list allies, groups, encounters, the party's things and notes on characters.
"""

from collections.abc import Collection, Iterator

from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import shorten
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.parsed_import import (
    IncomingEncounter,
    IncomingNotes,
    IncomingParty,
    Moment,
    ParsedImport,
)
from apocrypha_tui.exchange.report import Fault, ReportLine
from apocrypha_tui.exchange.sheet_checks import require_distinct, require_system
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.typed_toml.reader import M, TypedToml

_CHARACTERS = ("character", "characters", "pc", "pcs")
_FOES = ("foe", "foes", "adversary", "adversaries", "enemy", "enemies")
_SHARED = {*Character.model_fields, *Foe.model_fields}
Kind = type[Character] | type[Foe]


def read_toml_sheets(
    text: str,
    folder: Folder,
    exchange: GameExchange,
    rules: Rules,
    parsed: ParsedImport,
    *,
    named: bool,
) -> None:
    game, toml = folder.game, TypedToml.sound(text)
    values = dict(toml.values)
    if "system" in values:
        require_system(str(values.pop("system")), game, toml.line(("system",)))
    if isinstance(values.get("as_of"), dict):
        parsed.as_of = toml.model(Moment, values.pop("as_of"), ("as_of",))
    for setting in exchange.settings:
        if isinstance(values.get(setting.field), str):
            parsed.settings[setting] = values.pop(setting.field).strip()
    parsed.allies += _take_list(toml, values, Ally, "ally", "allies")
    parsed.groups += _take_list(toml, values, Group, "group", "groups")
    if isinstance(values.get("party"), dict):
        parsed.party = toml.model(IncomingParty, values.pop("party"), ("party",))
    parsed.encounters += _take_list(toml, values, IncomingEncounter, "encounter", "encounters")
    parsed.gm_notes += _take_list(toml, values, IncomingNotes, "gm_notes")

    def take(kind: Kind, fields: object, place: Place) -> None:
        if not isinstance(fields, dict):
            raise toml.fault(place, "this should be a table of fields")
        _require_this_game(toml, fields, folder, place)
        defaults = (
            game.tracks(rules).starting(of_table=False)
            if kind is game.character_type
            else game.usual_foe(rules)
        )
        usual = kind is game.foe_type and exchange.usual_difficulty(fields.get("tier"), rules)
        if usual and "difficulty" not in fields:
            defaults = {"difficulty": usual}
            name = shorten(str(fields.get("name")))
            parsed.remarks.append(
                ReportLine.warn(f"{name} has no difficulty, so it takes its tier's usual, {usual}")
            )
        sheet: Character | Foe = toml.model(kind, {**defaults, **fields}, place)
        toml.check((*place, "name"), lambda: require_distinct(sheet))
        parsed.sheets.append(sheet)

    if not values.keys() & {*_CHARACTERS, *_FOES}:
        kinds: tuple[Kind, Kind] = (game.character_type, game.foe_type)
        kind = max(kinds, key=lambda kind: _fit(values, kind))
        if _fit(values, kind) or (named and values):
            take(kind, values, ())
        return
    for key, value in values.items():
        kind = game.character_type if key in _CHARACTERS else game.foe_type
        if key not in (*_CHARACTERS, *_FOES):
            raise toml.fault((key,), "put this under a [[character]] or a [[foe]], or remove it")
        if isinstance(value, list):
            for place, fields in enumerate(value):
                take(kind, fields, (key, place))
        else:
            take(kind, value, (key,))


def _take_list(toml: TypedToml, values: Toml, kind: type[M], *keys: str) -> Iterator[M]:
    """Remove these tables from `values`. Anything else under such a key is a field of a sheet."""
    for key in keys:
        value = values.get(key)
        if isinstance(value, dict):
            yield toml.model(kind, values.pop(key), (key,))
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield from (toml.model(kind, item, (key, n)) for n, item in enumerate(values.pop(key)))


def _fit(keys: Collection[str], kind: Kind) -> int:
    """How many of these keys tell of this kind of sheet."""
    return sum(key in kind.model_fields and key not in _SHARED for key in keys)


def _require_this_game(
    toml: TypedToml, keys: Collection[str], folder: Folder, place: Place
) -> None:
    game = folder.game

    def fit(to: Game) -> int:
        return max(_fit(keys, to.character_type), _fit(keys, to.foe_type))

    for other in folder.other_games():
        if fit(other) > fit(game):
            raise Fault(
                toml.line(place) or 1,
                f"this is a sheet for {other.title}, and this campaign plays {game.title}. "
                f"Import it into a campaign of {other.title}.",
            )
