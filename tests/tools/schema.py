"""The JSON Schema of settings and game files, made from the models. `make docs` writes it."""

import ast
import inspect
import json
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from textwrap import dedent

from pydantic import ValidationError
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from apocrypha_tui.core.model import Model
from apocrypha_tui.storage.game_files import FromFile
from apocrypha_tui.storage.settings.rules_file import ADVERSARIES, Heading
from apocrypha_tui.wiring import GAMES

SCHEMA = Path(__file__).parents[2] / "docs" / "game-file.schema.json"
_OF_PLAY = {"id", "stable_id", "status", "encounter", "added_tracks"}
"""An adversary's fields that only a table gives it."""


def _field_docstrings(model):
    found = {}
    for kind in reversed(model.__mro__):
        if issubclass(kind, Model):
            [definition] = ast.parse(dedent(inspect.getsource(kind))).body
            for field, after in pairwise(definition.body):
                if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                    found[field.target.id] = " ".join(after.value.value.split())
    return found


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema):
        return False

    def nullable_schema(self, schema):
        """TOML has no null."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema):
        made = super().default_schema(schema)
        if made.get("default") in (None, "", [], {}):
            made.pop("default", None)
        return made

    def model_schema(self, schema):
        made, model = super().model_schema(schema), schema["cls"]
        made.pop("title", None)
        properties = made["properties"]
        properties.pop("stable_id", None)
        for name, words in _field_docstrings(model).items():
            if (field := model.model_fields.get(name)) and (field.alias or name) in properties:
                properties[field.alias or name]["description"] = words
        with suppress(ValidationError):
            model.model_validate("A name alone")
            return {"anyOf": [{"type": "string"}, made]}
        return made

    def sort(self, value, parent_key=None):
        """The keys stay in the order in which the models give them."""
        return value


def schema():
    games = {system: GAMES[system].game for system in GAMES}
    whole = GAMES[FromFile("any", "Any")].game
    kinds = [kind for game in (*games.values(), whole) for kind in (game.rules_type, game.foe_type)]
    refs, top = models_json_schema(
        [(kind, "validation") for kind in (Heading, *kinds)], schema_generator=_ForEditors
    )
    definitions = top["$defs"]

    def taken(kind):
        return definitions.pop(refs[kind, "validation"]["$ref"].rpartition("/")[2])

    def make_optional(table):
        """A setting gives only what it changes."""
        table.pop("required", None)
        for inner in table.get("properties", {}).values():
            if "$ref" in inner:
                make_optional(definitions[inner["$ref"].rpartition("/")[2]])

    heading = taken(Heading)["properties"]

    def file_of(game):
        rules, foe = taken(game.rules_type), taken(game.foe_type)
        make_optional(rules)
        foe["properties"] = {k: v for k, v in foe["properties"].items() if k not in _OF_PLAY}
        foes = {"type": "array", "items": foe, "description": "They join the bestiary."}
        return rules | {"properties": heading | rules["properties"] | {ADVERSARIES: foes}}

    files = []
    for system, game in games.items():
        files.append(file_of(game) | {"description": f"A setting for {game.title}."})
        files[-1]["required"] = ["extends"]
        files[-1]["properties"]["extends"] = heading["extends"] | {"const": system}
    files.insert(0, file_of(whole) | {"description": "A whole game, or a setting for one."})
    files[0]["properties"]["extends"] = heading["extends"] | {"not": {"enum": [*games]}}
    files[0]["anyOf"] = [{"required": ["name", "stats", "roll"]}, {"required": ["extends"]}]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A setting or a game for apocrypha-tui",
        "anyOf": files,
        "$defs": dict(sorted(definitions.items())),
    }


def schema_text():
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"
